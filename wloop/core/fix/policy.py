"""The policies of `fix`, `loopfix` and `address`."""

from wloop.core.config.schema import RepoConfig
from wloop.core.fix import checks, feedback, guidance, next_steps, only, progress, questions, records, report, starting
from wloop.core.fix.steps import (
    AskPerson,
    Describe,
    Hear,
    LookFirst,
    PassOn,
    RaiseChecks,
    Resume,
    Settle,
    TakeInCriteria,
)
from wloop.core.fix.updates import loop_of, save_case
from wloop.core.model.finding import Finding
from wloop.core.model.question import Answer, Question
from wloop.core.model.record import Record
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.model.write import Write
from wloop.core.planning.decisions import Conditions
from wloop.core.rounds.lifecycle import resume_turn
from wloop.core.rounds.policy import Policy
from wloop.core.rounds.steps import Finish, Step, StoreStep
from wloop.core.text.wording import one_line
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.messages import answer_message
from wloop.core.turns.prompts import assemble, guidance_section


class _LoopPolicy(Policy):
    waits_for_agents_exit = True
    takes_guidance = True

    def apply(self, tx: Transaction, round_: Round, step: StoreStep, config: RepoConfig) -> None:
        match step:
            case AskPerson():
                questions.put(tx, step.topic, config.fix, step.finding)
            case PassOn():
                questions.pass_on(tx, step.turn)
            case Hear():
                questions.hear(tx, config.fix)
            case Resume():
                progress.resume(tx, config.fix)
            case TakeInCriteria():
                progress.take_in_criteria(tx, config.fix)
            case RaiseChecks():
                checks.raise_failing(tx, config.fix)
            case Describe():
                feedback.describe(tx)
            case Settle():
                only.settle(tx, config.review.signature)
            case Finish():
                report.finish(tx, step, config.fix)

    def record_problems(self, state: PullRequestState, turn: Turn, record: Record, diffs: TurnDiff) -> list[str]:
        return list(records.problems(state, turn, record))

    def answered(self, tx: Transaction, question: Question, answer: Answer, config: RepoConfig) -> str:
        if answer.text.strip():
            guidance.add(tx, answer.text)
        if question.turn_id is None:
            return "The loop stops." if question.chosen == "stop" else "The loop has your answer."
        message = assemble(guidance_section(guidance.hand_over(tx)), answer_message(tx.state, question))
        resume_turn(tx, tx.state.turn(question.turn_id), message)
        return "The agent has your answer."

    def guided(self, tx: Transaction, round_: Round, text: str) -> str:
        guidance.add(tx, text)
        tx.note(f"Your guidance for the loop: {one_line(text)}", round_)
        return "Your guidance goes to the loop's next turn, and to every later one."

    def closing(self, tx: Transaction, round_: Round) -> None:
        if round_.state == "active":
            report.cut_short(tx)

    def finding_dismissed(self, tx: Transaction, round_: Round, finding: Finding) -> None:
        if case := loop_of(tx.state).case(finding.number):
            save_case(tx, case, standing="dismissed")


class FixPolicy(_LoopPolicy):
    def next_step(self, state: PullRequestState, round_: Round, config: RepoConfig) -> Step:
        return _informed(state, next_steps.fix_step(state, round_, loop_of(state), config.fix))

    def weigh(self, tx: Transaction, given: Conditions) -> None:
        starting.obey_commands(tx, given.repo.fix)


class GoalPolicy(_LoopPolicy):
    def next_step(self, state: PullRequestState, round_: Round, config: RepoConfig) -> Step:
        return _informed(state, next_steps.goal_step(state, round_, loop_of(state), config.fix))


class AddressPolicy(_LoopPolicy):
    def next_step(self, state: PullRequestState, round_: Round, config: RepoConfig) -> Step:
        return _informed(state, next_steps.address_step(state, round_, loop_of(state), config.fix))

    def weigh(self, tx: Transaction, given: Conditions) -> None:
        starting.plan_address(tx, given)

    def may_send(self, state: PullRequestState, write: Write, config: RepoConfig) -> bool:
        if write.kind != "resolve" or not state.active:
            return True
        origins = [case.origin for case in loop_of(state).cases if case.origin]
        return not any(feedback.has_changed(state.pr, origin) for origin in origins if origin.thread == write.thread)


def _informed(state: PullRequestState, step: Step) -> Step:
    """These steps can write the report, which says where the commits are."""
    return LookFirst(step.reason, step) if isinstance(step, (Finish, Hear)) and loop_of(state).checkout else step
