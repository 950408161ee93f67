"""The instructions of a review's turns."""

from collections.abc import Sequence
from functools import partial

from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope, Turn
from wloop.core.review.approval import own_standing_review
from wloop.core.review.history import earlier_claims, open_doubts
from wloop.core.review.proofs import as_markdown, rerun_entry, unsettled
from wloop.core.review.readers import readers_of
from wloop.core.rounds.sameness import title_key
from wloop.core.text.wording import code, short
from wloop.core.turns import budget
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import (
    IN_THE_TOOL,
    LONGEST_COMMENT,
    assemble,
    awaiting_section,
    conversation_section,
    diff_section,
    finding_entry,
    finding_line,
    guidance_section,
    own_text_section,
    pull_request_section,
    questions_of,
    quoted,
    section,
)
from wloop.core.turns.records import as_json

_CLAIMS = "Claims that did not hold. Give each again, word for word, in `checklist`:"
_SUSPICIONS = (
    "Suspicions, which the author must not see. Give each again, word for word, in `suspicions`. If one proves true, "
    "raise a finding in other words, and give the suspicion as `refuted`, with that as its evidence:"
)
MOST_EARLIER_TURNS = 5


def reader_instructions(
    state: PullRequestState, round_: Round, scope: Scope, diffs: TurnDiff, briefing: Sequence[str], logs: str
) -> str:
    """`briefing` is the procedure, the profile and the project's rules."""
    reviewed = state.watch.reviewed
    known = reviewed.conversation if reviewed and scope.since else frozenset()
    return assemble(
        *briefing,
        section("Why this round runs", code(round_.cause), _standing_verdict(state)),
        section("What you must do without", *round_.receipt.missing),
        pull_request_section(state.pr, scope, known),
        logs,
        conversation_section(state, known),
        awaiting_section(state),
        findings_section(state),
        _reruns_section(state, round_),
        _doubts_section(state),
        own_text_section(state),
        earlier_turns_section(state, round_),
        diff_section(diffs, scope),
        guidance_section(round_.guidance),
    )


def judge_instructions(
    state: PullRequestState, round_: Round, scope: Scope, diffs: TurnDiff, briefing: Sequence[str], logs: str
) -> str:
    own = reader_instructions(state, round_, scope, diffs, briefing, logs)
    return assemble(own, readers_section(state, round_))


def second_opinion_instructions(round_: Round, scope: Scope, diffs: TurnDiff, briefing: Sequence[str]) -> str:
    """Nothing here is in the author's words but the code, so no description can talk both readers round."""
    return assemble(*briefing, section("What you must do without", *round_.receipt.missing), diff_section(diffs, scope))


def readers_section(state: PullRequestState, round_: Round, *, is_whole: bool = False) -> str:
    records = [(turn, turn.record) for turn in readers_of(state, round_) if turn.record and turn.state != "failed"]
    room = None if is_whole else budget.READERS // max(len(records), 1)
    entries = (
        f"The reader for {turn.label}:\n{quoted(as_json(record), room, IN_THE_TOOL)}" for turn, record in records
    )
    proofs = {f.experiment.id: f.experiment for _, record in records for f in record.findings if f.experiment}
    ran = [quoted(f"{proof.id}\n\n{as_markdown(proof)}") for proof in proofs.values()]
    return assemble(
        section("What the readers found", *entries),
        section("What their experiments really showed", *budget.first(ran, room, IN_THE_TOOL)),
    )


def _standing_verdict(state: PullRequestState) -> str:
    own = own_standing_review(state.pr)
    if own is None or own.verdict == "approve":
        return ""
    fate = "was dismissed" if own.verdict == "dismissed" else "is a request for changes, and still stands"
    return f"The person's last verdict {fate}. If nothing blocks any more, the author waits for a new one."


def _reruns_section(state: PullRequestState, round_: Round) -> str:
    entries = [entry for finding in unsettled(state) if (entry := rerun_entry(finding, round_))]
    return section(
        "The open findings' proofs, run again on this head", *budget.first(entries, budget.FINDINGS // 2, "not shown")
    )


def _doubts_section(state: PullRequestState) -> str:
    doubts, published = open_doubts(state), earlier_claims(state)
    claims = [doubt for doubt in doubts if title_key(doubt) in published]
    groups = {_CLAIMS: "\n".join(claims), _SUSPICIONS: "\n".join(doubt for doubt in doubts if doubt not in claims)}
    listings = (f"{title}\n{quoted(text, budget.FINDINGS // 8)}" for title, text in groups.items() if text)
    return section("Left open by earlier rounds", *listings)


def findings_section(state: PullRequestState, *, is_whole: bool = False) -> str:
    drafts = [finding for finding in state.findings if finding.status == "draft"]
    settled = [finding for finding in state.findings if finding.is_known and finding.status not in ("open", "draft")]
    live = len(state.open_findings) + len(drafts)
    room = None if is_whole else budget.FINDINGS
    entry = partial(finding_entry, longest=room and min(room // 2 // max(live, 1), LONGEST_COMMENT))
    groups = {
        "Open. Account for each in `earlier`:": list(map(entry, state.open_findings)),
        "Drafted, but never published. List each in `earlier`; one that you keep `open` is published now:": list(
            map(entry, drafts)
        ),
        "Settled. Do not raise these again, unless a fixed one is back:": list(map(finding_line, settled)),
    }
    lines = [line for title, entries in groups.items() if entries for line in (f"\n{title}", *entries)]
    return section("Known findings", "\n".join(budget.first(lines, room, IN_THE_TOOL)).lstrip())


def earlier_turns_section(state: PullRequestState, current: Round) -> str:
    turns = [turn for turn in state.turns if turn.round_id != current.id and turn.kind in ("review", "judge")]
    room = budget.EARLIER_TURNS // MOST_EARLIER_TURNS
    return section("Earlier turns", *(_earlier_turn(state, turn, room) for turn in turns[-MOST_EARLIER_TURNS:]))


def _earlier_turn(state: PullRequestState, turn: Turn, room: int) -> str:
    lines = [f"Turn {turn.id}, on {short(turn.scope.revision.head)} ({turn.state}): {turn.summary or 'no record'}"]
    if turn.state != "done":
        round_ = state.own_round(turn)
        lines += [f"The person's guidance for it: {round_.guidance}"] if round_.guidance else []
        lines += [f"Its notes: {turn.record.notes[:room]}"] if turn.record and turn.record.notes else []
    return "\n".join([*lines, *questions_of(state, turn)])
