"""The instructions of a review's turns."""

from collections.abc import Sequence

from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope, Turn
from wloop.core.text.wording import code, short
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import (
    assemble,
    conversation_section,
    diff_section,
    finding_entry,
    finding_line,
    guidance_section,
    pull_request_section,
    questions_of,
    section,
)

MOST_EARLIER_TURNS = 5


def review_instructions(
    state: PullRequestState, round_: Round, scope: Scope, diffs: TurnDiff, briefing: Sequence[str]
) -> str:
    """`briefing` is the procedure, the profile and the project's rules."""
    reviewed = state.watch.reviewed
    known = reviewed.conversation if reviewed and scope.since else frozenset()
    return assemble(
        *briefing,
        section("Why this round runs", code(round_.cause)),
        pull_request_section(state.pr, scope, known),
        conversation_section(state, known),
        findings_section(state),
        earlier_turns_section(state, round_),
        diff_section(diffs, scope),
        guidance_section(round_.guidance),
    )


def findings_section(state: PullRequestState) -> str:
    drafts = [finding for finding in state.findings if finding.status == "draft"]
    settled = [finding for finding in state.findings if finding.is_known and finding.status not in ("open", "draft")]
    groups = {
        "Open. Account for each in `earlier`:": map(finding_entry, state.open_findings),
        "Drafted, but never published. List each in `earlier`; one that you keep `open` is published now:": map(
            finding_entry, drafts
        ),
        "Settled. Do not raise these again, unless a fixed one is back:": map(finding_line, settled),
    }
    listings = {title: "\n".join(lines) for title, lines in groups.items()}
    return section("Known findings", *(f"{title}\n{lines}" for title, lines in listings.items() if lines))


def earlier_turns_section(state: PullRequestState, current: Round) -> str:
    turns = [turn for turn in state.turns if turn.round_id != current.id and turn.kind == "review"]
    return section("Earlier turns", *(_earlier_turn(state, turn) for turn in turns[-MOST_EARLIER_TURNS:]))


def _earlier_turn(state: PullRequestState, turn: Turn) -> str:
    lines = [
        f"Turn {turn.id} read {short(turn.scope.revision.head)} and is {turn.state}: {turn.summary or 'no record'}"
    ]
    if turn.state != "done":
        round_ = state.round(turn.round_id)
        lines += [f"The person's guidance for it: {round_.guidance}"] if round_.guidance else []
        lines += [f"Its notes: {turn.record.notes}"] if turn.record and turn.record.notes else []
    return "\n".join([*lines, *questions_of(state, turn)])
