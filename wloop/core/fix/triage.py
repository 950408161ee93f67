"""What becomes of the reviewers' findings: which are one and the same, which reject, and which reach the fixer."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.config.schema import FixConfig
from wloop.core.fix.description import is_settled
from wloop.core.fix.updates import add_finding, loop_of, save_case
from wloop.core.model.fix_loop import DECLINED, Case, ReadingKind, Standing
from wloop.core.model.record import DraftedReview, RaisedFinding, at_least
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.rounds.new_findings import place_of, with_words_of, words_of
from wloop.core.rounds.sameness import match_findings, without_repeats

LEAST_CONFIDENCE = 80


class Triage:
    """Enters the reviews of one commit."""

    def __init__(self, tx: Transaction, config: FixConfig) -> None:
        self._tx, self._config = tx, config
        self._is_goal = loop_of(tx.state).goal is not None
        self.raised: set[int] = set()
        self.uncounted = 0

    def enter(self, kind: ReadingKind, lens: str, review: DraftedReview) -> bool:
        """Returns whether that review rejects."""
        raised = [(finding, False) for finding in without_repeats(review.findings)] + _failed_items(review)
        counted = [pair for pair in raised if not self._is_goal or _is_sure(pair[0])]
        self.uncounted += len(raised) - len(counted)
        cases = [self._judged(kind, lens, *pair) for pair in counted]
        findings = [finding for finding, _ in counted]
        for finding, case, number in zip(findings, cases, self._matches(findings), strict=True):
            self.raised.add(self._merge(number, finding, case) if number else self._add(finding, case))
        for known in self._still_open(review):
            again = RaisedFinding(severity=known.severity, title=self._tx.state.finding(known.number).title)
            case = self._judged(kind, lens, again, known.rejects and known.standing != "calibrated")
            self.raised.add(save_case(self._tx, raised_again(known, case)).number)
        return any(case.rejects for case in cases) or (review.verdict == "request_changes" and not raised)

    def _judged(self, kind: ReadingKind, lens: str, raised: RaisedFinding, is_failed_item: bool) -> Case:
        if self._is_goal:  # the lead triages, and must see whatever could make it unsafe to finish
            is_postponed = raised.deferred and raised.severity != "critical"
            return Case(0, kind, raised.severity, "postponed" if is_postponed else "waiting", lenses=(lens,))
        is_grave = is_failed_item or at_least(raised.severity, self._config.verdict_severity_threshold)
        rejects = (is_grave or (kind, raised.severity) == ("shadow", "critical")) and not raised.decided_by
        return Case(0, kind, raised.severity, _standing(kind, raised, is_grave, self._config), rejects, (lens,))

    def _matches(self, raised: Sequence[RaisedFinding]) -> list[int | None]:
        state = self._tx.state
        cases = loop_of(state).cases
        fellows = self.raised.difference(case.number for case in cases if case.standing in (*DECLINED, "dismissed"))
        return match_findings(raised, [state.finding(case.number) for case in cases], fellows)

    def _add(self, raised: RaisedFinding, case: Case) -> int:
        state, loop = self._tx.state, loop_of(self._tx.state)
        number = add_finding(self._tx, **(place_of(raised, loop.head) | words_of(raised)))
        is_edited = any(raised.path in commit.edits.paths for commit in loop.commits)
        if is_settled(state.pr.description, raised.path, raised.title) and not (case.rejects or is_edited):
            case = replace(case, standing="pushed_back")
        return save_case(self._tx, case, number=number).number

    def _merge(self, number: int, raised: RaisedFinding, case: Case) -> int:
        finding, loop = self._tx.state.finding(number), loop_of(self._tx.state)
        known = loop.case(number)
        assert known
        if number not in self.raised and raised.path:
            self._tx.update(finding, **place_of(raised, loop.head), suggestion=raised.suggestion)
        self._tx.update(finding, body=with_words_of(finding, raised))
        return save_case(self._tx, raised_again(known, case)).number

    def _still_open(self, review: DraftedReview) -> list[Case]:
        """Those that the fixer has dealt with, and the reviewer says are not."""
        state = self._tx.state
        named = (case_named(state, entry.id) for entry in review.earlier if entry.status == "open")
        return [case for case in named if case and case.standing in ("applied", *DECLINED)]


def case_named(state: PullRequestState, name: str) -> Case | None:
    finding = state.finding_named(name)
    return loop_of(state).case(finding.number) if finding else None


def raised_again(known: Case, new: Case) -> Case:
    known = replace(known, lenses=tuple(dict.fromkeys([*known.lenses, *new.lenses])))
    fresh = replace(known, source=new.source, severity=new.severity, standing=new.standing, rejects=new.rejects)
    if known.standing == "applied":
        return replace(fresh, returns=known.returns + 1, commit="")
    if known.standing in DECLINED:
        is_due = new.standing == "waiting" and (new.rejects or known.is_unsettled)
        return replace(fresh, is_unsettled=False) if is_due else known
    if known.standing in ("dismissed", "contested"):
        return known
    is_graver = not at_least(known.severity, new.severity)
    known = replace(known, severity=new.severity if is_graver else known.severity, rejects=known.rejects or new.rejects)
    is_news = new.source != "shadow" or is_graver or new.rejects
    if known.standing != "waiting" and new.standing == "waiting" and is_news:
        return replace(known, standing="waiting", source=new.source)
    return replace(known, standing="postponed") if known.rejects and known.standing != "waiting" else known


def _standing(kind: ReadingKind, raised: RaisedFinding, is_grave: bool, config: FixConfig) -> Standing:
    if raised.deferred:
        return "postponed"
    if is_grave or kind == "fix-check":
        return "waiting"
    if kind == "shadow":
        return "waiting" if at_least(raised.severity, "important") else "noted"
    return "waiting" if at_least(raised.severity, config.fix_severity_threshold) else "advisory"


def _failed_items(review: DraftedReview) -> list[tuple[RaisedFinding, bool]]:
    body = "This claim or requirement does not hold."
    return [
        (RaisedFinding(severity="important", title=item.claim, body=body, evidence=item.evidence, confidence=100), True)
        for item in review.checklist
        if item.result == "fail"
    ]


def _is_sure(raised: RaisedFinding) -> bool:
    return bool(raised.evidence.strip()) and (raised.confidence or 0) >= LEAST_CONFIDENCE
