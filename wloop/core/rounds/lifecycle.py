"""How rounds, turns and questions of every kind begin and end."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from wloop.core.config.schema import AgentConfig
from wloop.core.errors import NeedsUser, Problem
from wloop.core.model.concern import keys_of
from wloop.core.model.question import OpenQuestion, Question
from wloop.core.model.record import Option, Record, TurnKind
from wloop.core.model.round import Round, RoundEnd, RoundKind, Trigger
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Instructions, Scope, Turn, TurnState
from wloop.core.text.wording import one_line, sentence
from wloop.core.turns.diff_pages import TurnDiff

MAX_RESTARTS = 5


def plan_round(tx: Transaction, kind: RoundKind, triggers: Sequence[Trigger], window: timedelta) -> Round:
    """Events share the round that is planned. A push restarts its countdown, but cannot put it off for ever."""
    triggers = [replace(trigger, at=trigger.at or tx.now) for trigger in triggers]
    if (round_ := tx.state.planned_of(kind)) is None:
        round_ = tx.add(Round(kind=kind, triggers=tuple(triggers)))
    else:
        round_ = tx.update(round_, triggers=(*round_.triggers, *triggers))
        pushed = any(trigger.kind == "push" for trigger in triggers)
        if pushed and round_.due_at and not round_.by_person and round_.restarts < MAX_RESTARTS:
            round_ = tx.update(round_, due_at=tx.now + window, restarts=round_.restarts + 1)
    for text in dict.fromkeys(trigger.text for trigger in triggers):
        tx.note(sentence(text), round_)
    return round_


def plan_now(tx: Transaction, kind: RoundKind, guidance: str = "", cause: str = "you asked") -> Round:
    """The person's own request, which no window, pause or cap holds back."""
    round_ = tx.state.planned_of(kind) or tx.add(Round(kind=kind, triggers=()))
    triggers = round_.triggers if round_.has_trigger("person") else (*round_.triggers, Trigger("person", cause))
    guidance = joined(round_.guidance, guidance)
    return tx.update(round_, triggers=triggers, by_person=True, due_at=tx.now, guidance=guidance)


def joined(earlier: str, guidance: str) -> str:
    return earlier if is_said(guidance, earlier) else "\n\n".join(filter(None, [earlier, guidance]))


def is_said(guidance: str, earlier: str) -> bool:
    """Only a repeat of the last one adds nothing: "approve" is part of "do not approve", and may follow it again."""
    return not guidance.strip() or f"\n\n{earlier}".endswith(f"\n\n{guidance}")


def start_round(tx: Transaction, round_: Round) -> Round:
    state, watch = tx.state, tx.state.watch
    if active := state.active:
        end_round(tx, active, "failed" if state.problem else "replaced", "Replaced by the next round")
    guidance = joined(watch.guidance, round_.guidance)
    tx.watch(guidance="", kept="", is_approved=False, undo=None)
    return tx.update(
        round_,
        state="active",
        started_at=tx.now,
        revision=watch.revision,
        conversation=watch.seen.conversation,
        guidance=guidance,
        holds_draft=round_.holds_draft or bool(active and active.holds_draft and not active.is_published),
    )


def end_round(tx: Transaction, round_: Round, end: RoundEnd, outcome: str) -> None:
    """Ends whatever of it is unfinished. A review that may have reached the forge is looked for and taken back."""
    state = tx.state
    turn_state: TurnState = "cancelled" if end == "skipped" else end
    for turn in state.turns_of(round_):
        if turn.is_live:
            tx.update(turn, state=turn_state, ended_at=tx.now)
    for question in state.questions:
        if (question.round_id, question.state) == (round_.id, "open"):
            tx.update(question, state="replaced" if end == "replaced" else "closed")
    for write in state.writes:
        if write.round_id == round_.id and write.state == "pending":
            tx.update(write, state="withdrawing" if write.kind == "review" and write.tried else "dropped")
            if write.kind != "review":
                tx.note(f"A {write.kind.replace('_', ' ')} was not sent, since the round ended first", round_)
    tx.update(round_, state=end, ended_at=tx.now, outcome=outcome)
    tx.note(outcome, round_)


def new_turn(
    round_: Round, kind: TurnKind, label: str, scope: Scope, folder: str, agents: AgentConfig, diffs: TurnDiff
) -> Turn:
    """The part of the diff that is in its instructions counts as served."""
    served = frozenset(part.key for part in diffs.inline)
    agent = agents.for_role(kind, label)
    return Turn(round_id=round_.id, kind=kind, label=label, scope=scope, folder=folder, agent=agent, served=served)


def heading(turn: Turn) -> str:
    return f"wloop turn {turn.id}: {turn.kind}\n\n"


def add_turn(tx: Transaction, turn: Turn, instructions: str) -> Turn:
    turn = tx.add(turn)
    tx.add(Instructions(turn_id=turn.id, text=heading(turn) + instructions))
    return turn


def record_turn(tx: Transaction, turn: Turn, record: Record) -> None:
    """Only stores it. A later step takes it in, with those of the round's other turns."""
    turn = tx.update(turn, state="recorded", record=record, summary=one_line(record.summary), message="", look="only")
    if record.state == "failed":
        fail_turn(tx, turn, Problem(f"The agent gave up: {turn.summary}", "Put that right, then retry."))
    elif turn.ask:
        tx.update(turn, state="done", ended_at=tx.now)


def fail_turn(tx: Transaction, turn: Turn, problem: Problem) -> None:
    tx.update(turn, state="failed", problem=problem, summary=problem.cause, ended_at=tx.now)
    tx.note(problem.cause, tx.state.round_of(turn))


def ask(
    tx: Transaction,
    round_: Round,
    turn: Turn | None,
    topic: str,
    text: str,
    options: Sequence[Option],
    recommend: str | None,
) -> None:
    turn_id = turn.id if turn else None
    tx.add(
        Question(
            round_id=round_.id, turn_id=turn_id, topic=topic, text=text, options=tuple(options), recommend=recommend
        )
    )
    if turn:
        tx.update(turn, state="asked")


def mark_shown(tx: Transaction, asked: OpenQuestion) -> None:
    """An answer that does not name the concerns that it saw may override these."""
    tx.update(asked.question, shown=asked.shown | keys_of(asked.concerns))


def resume_turn(tx: Transaction, turn: Turn, message: str) -> None:
    tx.update(turn, state="queued", message=message, reminded=False)


def agent_exited(tx: Transaction, turn: Turn) -> Turn:
    turn = tx.update(turn, process=None)
    return tx.update(turn, state="queued") if turn.state == "running" else turn


def cancel_asks(tx: Transaction) -> None:
    for turn in tx.state.asking:
        tx.update(turn, state="cancelled", ended_at=tx.now)


def keep_guidance(tx: Transaction, text: str) -> str:
    if not text.strip():
        raise NeedsUser("The guidance is empty.", "Say what the next round should look at.")
    tx.watch(guidance=joined(tx.state.watch.guidance, text))
    tx.note(f"Your guidance for the next round: {one_line(text)}")
    return "Your guidance is kept for the next round."


def is_unstarted(state: PullRequestState) -> bool:
    """Whether the active round is an automatic one that still waits for its first agent."""
    return state.active is not None and not state.active.by_person and is_queued(state, state.active)


def is_queued(state: PullRequestState, round_: Round) -> bool:
    turns = state.turns_of(round_)
    return bool(turns) and all(turn.state == "queued" and turn.started_at is None for turn in turns)
