"""Prepare, read, take in, hold or publish, finish: the way of a review, and of a trial."""

from dataclasses import replace

from wloop.core.config.schema import RepoConfig, ReviewConfig
from wloop.core.errors import Problem
from wloop.core.model.finding import Finding
from wloop.core.model.question import Answer, Question
from wloop.core.model.record import Record
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.planning.decisions import Conditions
from wloop.core.review import draft, findings, holds, starting
from wloop.core.review.markdown import as_report
from wloop.core.review.steps import CheckDismissal, GiveUp, Hold, Publish
from wloop.core.rounds.lifecycle import ask, end_round, plan_now, resume_turn
from wloop.core.rounds.policy import Policy
from wloop.core.rounds.steps import Finish, Prepare, Read, Step, StoreStep, TakeIn
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.messages import answer_message


class ReviewPolicy(Policy):
    waits_while_draft = True
    is_followed_to_end = False

    def next_step(self, state: PullRequestState, round_: Round, config: RepoConfig) -> Step:
        match round_.phase:
            case "starting" if round_.has_trigger("dismissal"):
                return CheckDismissal("Checking what dismissed your approval")
            case "starting":
                return Prepare("Preparing the round")
            case "prepared":
                return Read("Preparing the round", (("review", ""),))
            case "reading":
                problem = _failure(state, round_)
                return GiveUp(problem.cause, problem) if problem else TakeIn()
            case "published":
                return Finish(draft.outcome(state, round_), "done")
            case _:
                return self._decide(state, round_, config.review)

    def _decide(self, state: PullRequestState, round_: Round, config: ReviewConfig) -> Step:
        is_chosen = round_.draft is not None and round_.draft.is_chosen
        if not is_chosen and (asking := holds.agents_question(state, round_, config)):
            return asking
        assert round_.draft
        if round_.draft.verdict == "approve" and state.is_overtaken(round_):
            return Finish(f"{draft.OVERTAKEN}, so it is not approved", "replaced")
        hold = None if is_chosen else holds.own_question(state, round_, round_.draft, config)
        return hold or Publish("Publishing")

    def apply(self, tx: Transaction, round_: Round, step: StoreStep, config: RepoConfig) -> None:
        match step:
            case GiveUp():
                tx.update(round_, problem=step.problem)
            case Hold(question=question):
                ask(tx, round_, step.turn, step.topic, question.text, question.options, question.recommend)
            case Publish():
                draft.publish(tx, round_, config.review)
            case Finish(ending="done"):
                draft.finish(tx, round_, step.headline)
            case Finish():
                end_round(tx, round_, "replaced", step.headline)
                tx.rest(step.headline)

    def record_problems(self, state: PullRequestState, turn: Turn, record: Record, diffs: TurnDiff) -> list[str]:
        round_ = state.round(turn.round_id)
        if record.review or record.state == "done":
            return findings.problems(state, round_, record.review, diffs)
        if round_.draft is None and record.question and any(option.verdict for option in record.question.options):
            return ["an option with a verdict publishes the draft, so the record needs `review`"]
        return []

    def answered(self, tx: Transaction, question: Question, answer: Answer, config: RepoConfig) -> str:
        round_ = tx.state.round(question.round_id)
        turn = tx.state.turn(question.turn_id) if question.turn_id else None
        if question.option and (verdict := question.option.verdict):
            draft.as_seen(round_, answer.version)
            draft.choose(tx, round_, verdict, config.review)
            if turn:
                tx.update(turn, state="recorded")
            return "Publishing."
        if turn:
            resume_turn(tx, turn, answer_message(tx.state, question))
            tx.update(round_, phase="reading")
        else:
            end_round(tx, round_, "replaced", "Your answer starts a new round")
            plan_now(tx, round_.kind, question.answer)
        return "The agent has your answer."

    def weigh(self, tx: Transaction, given: Conditions) -> None:
        starting.weigh(tx, given)

    def reopened(self, tx: Transaction, stopped: Round) -> None:
        starting.plan_again(tx, stopped)

    def finding_dismissed(self, tx: Transaction, round_: Round, finding: Finding) -> None:
        if round_.draft:  # the draft speaks of earlier findings, so what the person saw of it is out of date
            tx.update(round_, draft=replace(round_.draft, version=round_.draft.version + 1))

    def retry(self, tx: Transaction, round_: Round) -> bool:
        """A step that failed is taken again. After a reader's failure or a stop, a new round starts."""
        is_active = round_.state == "active"
        if round_.state in ("failed", "cancelled") or (is_active and _failure(tx.state, round_)):
            starting.start_over(tx, round_)
            return True
        return super().retry(tx, round_)

    def is_outdated(self, state: PullRequestState, round_: Round) -> bool:
        return state.is_overtaken(round_)

    def holds_work(self, state: PullRequestState, round_: Round) -> bool:
        return round_.draft is not None and not state.is_overtaken(round_)


class TrialPolicy(ReviewPolicy):
    """A review that ends in a report, where it would be held or published."""

    is_followed_to_end = True

    def _decide(self, state: PullRequestState, round_: Round, config: ReviewConfig) -> Step:
        return Finish(state.turns_of(round_)[-1].summary, "done")

    def apply(self, tx: Transaction, round_: Round, step: StoreStep, config: RepoConfig) -> None:
        match step:
            case GiveUp():
                end_round(tx, round_, "failed", str(step.problem))
            case Finish():
                tx.update(round_, report=as_report(tx.state, round_))
                end_round(tx, round_, "done", step.headline)

    def weigh(self, tx: Transaction, given: Conditions) -> None:
        """Only the person starts a trial."""


def _failure(state: PullRequestState, round_: Round) -> Problem | None:
    """Returns the first reader's problem, if every reader has failed."""
    turns = state.turns_of(round_)
    return turns[0].problem if turns and all(turn.state == "failed" for turn in turns) else None
