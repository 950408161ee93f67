"""The person's questions to the agent. Each is a turn beside the rounds, which changes no draft or question."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.errors import NeedsUser, NotFound, Outdated
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Ask, Turn
from wloop.core.planning.policies import policy_of
from wloop.core.review.prompts import findings_section
from wloop.core.rounds.lifecycle import add_turn, heading
from wloop.core.text.wording import code, one_line, short
from wloop.core.turns import budget
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import (
    assemble,
    conversation_section,
    diff_section,
    finding_entry,
    pull_request_section,
    quoted,
    section,
)


def checked(state: PullRequestState, ask: Ask) -> Ask:
    """A question about a finding is about its lines too."""
    if not ask.text.strip():
        raise NeedsUser("The question is empty.", "Say what you want to know.")
    if (active := state.active) and not policy_of(active).is_joinable:
        raise Outdated(f"A {active.kind} round is under way on {state.pr.address}.", "Ask when it has ended.")
    if ask.finding is None:
        return ask
    if (finding := state.finding_named(ask.finding)) is None:
        raise NotFound(f"{state.pr.address} has no finding {ask.finding}.", "`wloop show` lists them.")
    return replace(
        ask,
        finding=finding.name,
        path=finding.path,
        line=finding.line,
        start_line=finding.start_line,
        side=finding.side,
    )


def start(tx: Transaction, turn: Turn, diffs: TurnDiff, procedures: Sequence[str], judgment: Sequence[str]) -> Turn:
    """It carries on the session that read the code. Its instructions are for a new one, in case that is gone."""
    state, scope = tx.state, turn.scope
    assert turn.ask
    tx.note(f"You asked: {one_line(turn.ask.text)}")
    question = [findings_section(state), _question_section(state, turn.ask)]
    context = [pull_request_section(state.pr, scope), conversation_section(state), diff_section(diffs, scope)]
    turn = add_turn(tx, turn, assemble(*procedures, *judgment, *context, _earlier_section(state), *question))
    if (reader := _reader(state, turn)) is None:
        return turn
    has_moved = reader.scope.revision.head != scope.revision.head
    news = f"The head is now {short(scope.revision.head)}, and so is your folder. The `diff` tool gives the change."
    message = heading(turn) + assemble(*procedures, news if has_moved else "", *question)
    return tx.update(
        turn, agent=reader.agent, session=reader.session, session_usage=reader.session_usage, message=message
    )


def answer_of(state: PullRequestState, turn_id: int) -> tuple[Ask, str]:
    turn = next((turn for turn in state.turns if turn.id == turn_id), None)
    if not (turn and turn.ask and turn.record and turn.record.answer):
        raise NotFound(f"Turn {turn_id} is no answer on {state.pr.address}.", "`wloop show` lists the answers.")
    return turn.ask, turn.record.answer


def _reader(state: PullRequestState, turn: Turn) -> Turn | None:
    """A session belongs to its folder. One that is still reviewing would keep the person waiting."""
    readers = (each for each in reversed(state.turns) if each.kind in ("review", "judge", "ask"))
    reviewing = {each.session for each in state.turns if each.awaits_record and not each.ask}
    free = (each for each in readers if each.session and each.session not in reviewing and each.state != "failed")
    return next((each for each in free if each.folder == turn.folder), None)


def _question_section(state: PullRequestState, ask: Ask) -> str:
    about = ""
    if ask.finding and (finding := state.finding_named(ask.finding)):
        about = f"It is about this finding:\n{finding_entry(finding)}"
    elif ask.path:
        about = f"It is about {code(ask.label)}{', before the change' if ask.side == 'old' else ''}."
    return section("The person's question, in their own words", about, ask.text)


def _earlier_section(state: PullRequestState) -> str:
    entries = [
        f"They asked: {turn.ask.text}\nThe answer was:\n{quoted(turn.record.answer, budget.EARLIER_TURNS // 3)}"
        for turn in reversed(state.turns)
        if turn.ask and turn.record
    ]
    return section("Their earlier questions, latest first", *budget.first(entries, budget.EARLIER_TURNS, "not shown"))
