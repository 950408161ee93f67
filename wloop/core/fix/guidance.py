"""What the person says during a loop, and how it reaches every later turn."""

from wloop.core.fix.updates import loop_of, round_of, save
from wloop.core.model.question import Question
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.rounds.lifecycle import joined
from wloop.core.turns.prompts import assemble, guidance_section, quoted, section

ABOUT_THE_WORK = ("contested", "outsider", "doubtful", "undoing", "stuck")


def add(tx: Transaction, words: str) -> None:
    """They wait with the pull request until a turn gets them, so that the next round does if the loop ends first."""
    tx.watch(guidance=joined(tx.state.watch.guidance, words))
    turns = map(tx.state.turn, loop_of(tx.state).turns)
    if unstarted := [turn for turn in turns if turn.state == "queued" and turn.started_at is None]:
        message = guidance_section(hand_over(tx))  # their instructions are written already
        for turn in unstarted:
            tx.update(turn, message=assemble(turn.message, message))


def hand_over(tx: Transaction) -> str:
    """Returns the words that wait, which are the loop's from now on."""
    if words := tx.state.watch.guidance:
        save(tx, guidance=(*loop_of(tx.state).guidance, words))
        tx.watch(guidance="")
    return words


def sections(state: PullRequestState, turn: Turn) -> list[str]:
    round_, loop = round_of(state), loop_of(state)
    first = "" if loop.goal else round_.guidance  # a goal has a section of its own
    words = [first, *loop.guidance, state.watch.guidance]
    answers = [
        f"{quoted(question.text)}\nThe person answered: {question.answer}"
        for question in state.questions
        if (question.round_id, question.state) == (round_.id, "answered") and _is_for(state, question, turn)
    ]
    return [
        section("What the person has answered: do not ask again", *answers),
        guidance_section("\n\n".join(filter(None, words))),
    ]


def _is_for(state: PullRequestState, question: Question, turn: Turn) -> bool:
    """A question may tell what earlier turns found, so a blind turn gets only those that blind turns asked."""
    if question.turn_id is None:
        return question.topic in ABOUT_THE_WORK and not turn.is_blind
    return state.turn(question.turn_id).is_blind or not turn.is_blind
