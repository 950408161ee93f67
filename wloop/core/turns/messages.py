"""What the daemon says to a session after its instructions."""

from wloop.core.model.question import Question
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Turn
from wloop.core.turns.prompts import (
    assemble,
    finding_entry,
    finding_line,
    own_text_section,
    questions_of,
    quoted,
    section,
)
from wloop.core.turns.records import as_json

REMINDER = (
    "You stopped without calling `turn_end`, so none of your work has reached anyone. "
    "Call it now: done, asked, or failed with what broke."
)

INTERRUPTED = (
    "Your process was interrupted. Carry on where you were, and end with `turn_end`. "
    "The `instructions` tool has your instructions."
)


def answer_message(state: PullRequestState, question: Question) -> str:
    own = [finding for finding in state.findings if finding.round_id == question.round_id and not finding.in_fix_loop]
    edited = [
        finding_entry(finding, "" if finding.by_person else "edited by the person") for finding in own if finding.edited
    ]
    dropped = [finding_line(finding, "dropped by the person") for finding in own if finding.status == "dismissed"]
    return assemble(
        section("The question", question.text),
        section("What the second reader found", *_second_opinion(state, question)),
        section("The person's answer", question.answer),
        section("Their changes to the draft, which stand", "\n".join([*edited, *dropped])),
        own_text_section(state),
        "Carry on, and end with `turn_end` again. The new record replaces the last one, so send all of it. "
        "Give a suspicion or a claim again even if it is settled now, with its new outcome.",
    )


def _second_opinion(state: PullRequestState, question: Question) -> list[str]:
    draft = state.round(question.round_id).draft
    findings = draft.opinion.findings if draft and draft.opinion else ()
    return [quoted(f"{f.title} ({f.severity}, {f.path}:{f.line})\n\n{f.body}") for f in findings]


def handover(state: PullRequestState, turn: Turn) -> str:
    """What a new session needs, beside the instructions, to take over from one that is gone."""
    if turn.ask:
        return ""  # its instructions say it all
    if turn.record is None:
        return turn.message if turn.message != REMINDER else ""
    record = as_json(turn.record)
    intro = "An earlier session of this turn is gone. Its last record, with its draft and notes:"
    return assemble(section("You are taking over", intro, record, *questions_of(state, turn)), turn.message)
