"""Checks the records of a loop's turns. What they say is taken in later, once all the turns of a step have ended."""

import re
from collections.abc import Iterator

from wloop.core.fix.goal import accepted_proposal, unnamed
from wloop.core.fix.triage import case_named
from wloop.core.fix.updates import loop_of
from wloop.core.model.record import FixDecision, Record
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Turn
from wloop.core.text.quoting import BOT_COMMAND

_MERE_POLISH = re.compile(r"\W*((it|this|that)('s| is) )?((only|just|mere(ly)?) )?(a )?(polish|nit|cosmetic)\W*", re.I)


def problems(state: PullRequestState, turn: Turn, record: Record) -> Iterator[str]:
    if turn.may_edit and record.credential:  # its words go into commits, replies and the description
        yield f"the record holds {record.credential}: say where it is, and leave out its value"
    if record.state == "asked":
        return
    criteria = accepted_proposal(state, record) or loop_of(state).criteria
    if turn.kind == "criteria" and record.criteria is None:
        yield "this turn needs `criteria`"
    if criteria and turn.kind == "fix-review":
        for index, finding in enumerate(record.findings):
            if not finding.evidence.strip() or finding.confidence is None:
                yield f"review.findings[{index}] ({finding.title}) needs `evidence` and `confidence`"
    if not turn.may_edit:
        return
    yield from _decision_problems(state, record.decisions, is_answered=turn.kind == "address")
    for outcome in unnamed(criteria, record.criteria_status):
        yield f"`criteria_status` must say whether this outcome holds, and name it word for word: {outcome}"
    if criteria and record.criteria not in (None, criteria):
        yield "the criteria change only through a question: end with asked to propose these, or leave `criteria` out"


def _decision_problems(
    state: PullRequestState, decisions: tuple[FixDecision, ...], *, is_answered: bool
) -> Iterator[str]:
    decided = [case_named(state, decision.id) for decision in decisions]
    for case in loop_of(state).having("waiting"):
        if case not in decided and case.source not in ("remark", "verify"):
            yield f"`decisions` lacks F{case.number} {state.finding(case.number).title}"
    for decision in decisions:
        if state.finding_named(decision.id) is None:
            yield f"{decision.id} is not a finding of this loop"
        if command := BOT_COMMAND.search(decision.reply or decision.evidence) if is_answered else None:
            yield f"{decision.id}: a bot may take {command[0].strip()} in a reply as the person's command; reword it"
        if decision.decision == "applied":
            continue
        needed = "severity" if decision.decision == "calibrated" else "reason"
        if getattr(decision, needed) is None:
            yield f"{decision.id} is {decision.decision}, which needs `{needed}`"
        if not decision.evidence.strip():
            yield f"{decision.id} is {decision.decision}, which needs `evidence`"
        elif _MERE_POLISH.fullmatch(decision.evidence):
            yield f"{decision.id}: being only polish is no ground to decline; apply it, or show why it is wrong"
