"""How rounds, turns and questions of every kind begin and end."""

from collections.abc import Sequence
from datetime import timedelta

from wloop.core.change import Change
from wloop.core.errors import Problem
from wloop.core.record import Option
from wloop.core.round import Instructions, Question, Round, RoundEnd, RoundKind, Trigger, Turn, TurnState
from wloop.core.wording import sentence

MAX_RESTARTS = 5


def plan_round(change: Change, kind: RoundKind, triggers: Sequence[Trigger], window: timedelta) -> Round:
    """Events share the round that is planned. A push restarts its countdown, but cannot put it off for ever."""
    if (round_ := change.loop.planned_of(kind)) is None:
        round_ = change.add(Round(kind=kind, triggers=tuple(triggers)))
    else:
        round_ = change.update(round_, triggers=(*round_.triggers, *triggers))
        pushed = any(trigger.kind == "push" for trigger in triggers)
        if pushed and round_.due_at and not round_.by_person and round_.restarts < MAX_RESTARTS:
            round_ = change.update(round_, due_at=change.now + window, restarts=round_.restarts + 1)
    for text in dict.fromkeys(trigger.text for trigger in triggers):
        change.note(sentence(text), round_)
    return round_


def plan_now(change: Change, kind: RoundKind, guidance: str = "", cause: str = "you asked") -> Round:
    """The person's own request, which no window, pause or cap holds back."""
    round_ = change.loop.planned_of(kind) or change.add(Round(kind=kind, triggers=()))
    triggers = round_.triggers if round_.has_trigger("person") else (*round_.triggers, Trigger("person", cause))
    guidance = joined(round_.guidance, guidance)
    return change.update(round_, triggers=triggers, by_person=True, due_at=change.now, guidance=guidance)


def joined(earlier: str, guidance: str) -> str:
    return earlier if not guidance or guidance in earlier else f"{earlier}\n\n{guidance}" if earlier else guidance


def start_round(change: Change, round_: Round) -> Round:
    loop, watch = change.loop, change.loop.watch
    if active := loop.active:
        end_round(change, active, "failed" if loop.problem else "replaced", "Replaced by the next round")
    guidance = joined(watch.guidance, round_.guidance)
    change.watch(guidance="", kept="", is_approved=False)
    return change.update(
        round_,
        state="active",
        started_at=change.now,
        revision=watch.revision,
        conversation=watch.seen.conversation,
        guidance=guidance,
    )


def end_round(change: Change, round_: Round, state: RoundEnd, outcome: str) -> None:
    """Ends whatever of it is unfinished. A review that may have reached the forge is looked for and taken back."""
    loop = change.loop
    turn_state: TurnState = "cancelled" if state == "skipped" else state
    for turn in loop.turns_of(round_):
        if turn.is_live:
            change.update(turn, state=turn_state, awaits_record=False, ended_at=change.now)
    for question in loop.questions:
        if (question.round_id, question.state) == (round_.id, "open"):
            change.update(question, state="replaced" if state == "replaced" else "closed")
    for write in loop.writes:
        if write.round_id == round_.id and write.state == "pending":
            change.update(write, state="withdrawing" if write.kind == "review" and write.tried else "dropped")
            if write.kind != "review":
                change.note(f"A {write.kind.replace('_', ' ')} was not sent, since the round ended first", round_)
    change.update(round_, state=state, ended_at=change.now, outcome=outcome)
    change.note(outcome, round_)


def add_turn(change: Change, turn: Turn, instructions: str) -> Turn:
    turn = change.add(turn)
    change.add(Instructions(turn_id=turn.id, text=f"wloop turn {turn.id}: {turn.kind}\n\n{instructions}"))
    return turn


def fail_turn(change: Change, turn: Turn, problem: Problem) -> None:
    change.update(
        turn, state="failed", problem=problem, summary=problem.cause, awaits_record=False, ended_at=change.now
    )
    change.note(problem.cause, change.loop.round(turn.round_id))


def ask(
    change: Change,
    round_: Round,
    turn: Turn | None,
    topic: str,
    text: str,
    options: Sequence[Option],
    recommend: str | None,
) -> None:
    turn_id = turn.id if turn else None
    change.add(
        Question(
            round_id=round_.id, turn_id=turn_id, topic=topic, text=text, options=tuple(options), recommend=recommend
        )
    )
    if turn:
        change.update(turn, state="asked", awaits_record=False)


def resume_turn(change: Change, turn: Turn, message: str) -> None:
    change.update(turn, state="running", awaits_record=True, message=message, reminded=False)
