"""Prepare, read, judge, take in, second opinion, hold or publish, finish: the way of a review, and of a trial."""

from dataclasses import replace
from typing import get_args

from wloop.core.config.schema import RepoConfig, ReviewConfig
from wloop.core.errors import NeedsUser, Outdated, Problem
from wloop.core.model.draft import Draft
from wloop.core.model.finding import Finding
from wloop.core.model.pull_request import Verdict
from wloop.core.model.question import Answer, OpenQuestion, Question
from wloop.core.model.record import Record
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.model.write import Write
from wloop.core.planning.decisions import Conditions
from wloop.core.review import draft, findings, holds, publishing, starting
from wloop.core.review.approval import own_standing_review, publishable
from wloop.core.review.doubted_fixes import after_dismissal, kept_open
from wloop.core.review.markdown import as_report
from wloop.core.review.proofs import to_run_again
from wloop.core.review.readers import authors_of, readers_at, readers_of
from wloop.core.review.replaced_blockers import lost_proofs
from wloop.core.review.steps import (
    AskSecondOpinion,
    CheckDismissal,
    GiveUp,
    Hold,
    Judge,
    Publish,
    RunProofs,
    TakeInOpinion,
)
from wloop.core.rounds.lifecycle import ask, end_round, mark_shown, plan_now, resume_turn
from wloop.core.rounds.policy import Policy
from wloop.core.rounds.steps import Finish, Prepare, Read, Step, StoreStep, TakeIn
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.messages import answer_message


class ReviewPolicy(Policy):
    waits_while_draft = True
    is_joinable = True
    is_followed_to_end = False

    def next_step(self, state: PullRequestState, round_: Round, config: RepoConfig) -> Step:
        match round_.phase:
            case "starting":
                return Prepare("Preparing the round")
            case "prepared" if to_run_again(state, round_):
                return RunProofs("Running the open findings' proofs again")
            case "prepared":
                return Read("Preparing the round", readers_at(round_.depth))
            case "reading" if problem := _failure(state, round_):
                return GiveUp(problem.cause, problem)
            case "reading" if round_.depth == "deep" and round_.draft is None and not _has_judge(state, round_):
                return Judge("Preparing the judge")
            case "reading" | "judging":
                return TakeIn()
            case "seconding":
                return TakeInOpinion("Reading the second opinion", state.turns_of(round_)[-1])
            case "published":
                return Finish(publishing.outcome(state, round_), "done")
            case _:
                return self._decide(state, round_, config.review)

    def _decide(self, state: PullRequestState, round_: Round, config: ReviewConfig) -> Step:
        own = own_standing_review(state.pr)
        if round_.draft and round_.draft.dismissal is None and own and own.verdict == "dismissed":
            return CheckDismissal("Checking what dismissed your review")
        if asking := holds.agents_question(state, round_, config):
            return asking
        assert round_.draft
        if draft.is_stale(state, round_):
            fate = "approved" if round_.draft.verdict == "approve" else "published"
            return Finish(f"{draft.OVERTAKEN}, so it is not {fate}", "replaced")
        if hold := holds.own_question(state, round_, round_.draft, config):
            return hold
        return (
            AskSecondOpinion("Asking for a second opinion") if _needs_opinion(state, round_) else Publish("Publishing")
        )

    def apply(self, tx: Transaction, round_: Round, step: StoreStep, config: RepoConfig) -> None:
        match step:
            case GiveUp():
                tx.update(round_, problem=step.problem)
            case Hold(question=question):
                ask(tx, round_, step.turn, step.topic, question.text, question.options, question.recommend)
                tx.update(round_, has_waited=True, draft=round_.draft and replace(round_.draft, is_chosen=False))
                mark_shown(tx, self.as_it_stands(tx.state, tx.state.questions[-1], config))
            case Publish():
                publishing.publish(tx, round_, config.review)
            case Finish(ending="done"):
                publishing.finish(tx, round_, step.headline)
            case Finish():
                end_round(tx, round_, "replaced", step.headline)
                tx.rest(step.headline)

    def record_problems(self, state: PullRequestState, turn: Turn, record: Record, diffs: TurnDiff) -> list[str]:
        round_ = state.own_round(turn)
        if turn.is_blind:
            return [] if record.review and record.state == "done" else ["a second opinion ends as done, with `review`"]
        if record.review or record.state == "done":
            return [
                *findings.problems(state, round_, record.review, diffs),
                *findings.reply_problems(state, record.review),
                *lost_proofs(state, turn, record),
            ]
        if round_.draft is None and record.question and any(option.verdict for option in record.question.options):
            return ["an option with a verdict publishes the draft, so the record needs `review`"]
        return []

    def answered(self, tx: Transaction, question: Question, answer: Answer, config: RepoConfig) -> str:
        round_ = tx.state.round(question.round_id)
        turn = tx.state.turn(question.turn_id) if question.turn_id else None
        if question.option and (verdict := question.option.verdict):
            shown = self.as_it_stands(tx.state, question, config).shown
            seen = shown if answer.seen is None else frozenset(answer.seen.split())
            chosen = _chosen(tx.state, round_, verdict, answer.version, seen, config.review)
            if question.option == holds.SEND_REPLIES:
                chosen = replace(chosen, only_replies=True)
            if chosen.verdict != "approve" and question.option != holds.accepting(tx.state, chosen, config.review):
                chosen = kept_open(tx.state, chosen)
            tx.update(round_, draft=chosen)
            if turn:
                tx.update(turn, state="recorded")
            is_next = holds.agents_question(tx.state, round_, config.review)
            return "Another reader has a question first." if is_next else "Publishing."
        _refuse_missing_option(tx.state, question.answer, config.review)
        if turn and not tx.state.is_overtaken(round_):
            resume_turn(tx, turn, answer_message(tx.state, question))
            tx.update(round_, phase="reading")
            return "The agent has your answer."
        end_round(tx, round_, "replaced", "Your answer starts a new round")
        starting.start_over(tx, round_, "you answered")
        if turn is None:  # otherwise the next round is told of that turn, with its question and answer
            plan_now(tx, round_.kind, question.answer)
            return "The agent has your answer."
        return f"{draft.OVERTAKEN}, so a new round starts with your answer."

    def as_it_stands(self, state: PullRequestState, question: Question, config: RepoConfig) -> OpenQuestion:
        return holds.as_it_stands(state, question, config.review)

    def may_send(self, state: PullRequestState, write: Write, config: RepoConfig) -> bool:
        round_ = state.round_of(write)
        if write.kind != "review" or round_ is None or round_.draft is None:
            return True
        if round_.holds_draft and not round_.draft.is_chosen:  # `--hold` came while it was on its way
            return False
        return not (draft.is_stale(state, round_) or holds.not_overridden(state, round_.draft, config.review))

    def weigh(self, tx: Transaction, given: Conditions) -> None:
        starting.weigh(tx, given)

    def reopened(self, tx: Transaction, stopped: Round) -> None:
        starting.plan_again(tx, stopped)

    def finding_dismissed(self, tx: Transaction, round_: Round, finding: Finding) -> None:
        if round_.draft:  # the draft speaks of earlier findings, so what the person saw of it is out of date
            left = after_dismissal(tx.state, round_.draft, finding)
            tx.update(round_, draft=replace(left, version=left.version + 1))

    def retry(self, tx: Transaction, round_: Round) -> bool:
        """A step that failed is taken again. After a reader's failure, a stop or a push, a new round starts."""
        is_stuck = round_.state == "active" and round_.problem
        is_outdated = not round_.is_published and tx.state.is_overtaken(round_)
        if round_.state in ("failed", "cancelled") or (is_stuck and (is_outdated or _failure(tx.state, round_))):
            starting.start_over(tx, round_, "you retried")
            return True
        if is_stuck:
            tx.update(round_, problem=None, has_waited=True)
        return bool(is_stuck)

    def is_outdated(self, state: PullRequestState, round_: Round) -> bool:
        return state.is_overtaken(round_)

    def holds_work(self, state: PullRequestState, round_: Round) -> bool:
        return round_.draft is not None and not state.is_overtaken(round_)


class TrialPolicy(ReviewPolicy):
    """A review that ends in a report, where it would be held or published."""

    is_joinable = False
    is_followed_to_end = True

    def _decide(self, state: PullRequestState, round_: Round, config: ReviewConfig) -> Step:
        return Finish(authors_of(state, round_)[-1].summary, "done")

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
    turns = readers_of(state, round_)
    return turns[0].problem if turns and all(turn.state == "failed" for turn in turns) else None


def _refuse_missing_option(state: PullRequestState, words: str, config: ReviewConfig) -> None:
    """An option's id that this question does not offer would go to the agent as text."""
    if words.strip() == holds.SEND_REPLIES.id and state.active and state.active.draft:
        raise NeedsUser("This draft needs a verdict.", "Answer with one, such as `comment`; nothing was sent.")
    if words.strip() == holds.ACCEPT:
        raise NeedsUser("No finding is in doubt.", "`wloop show` lists the options; nothing was sent.")
    barred = (verdict for verdict in get_args(Verdict) if publishable(verdict, state.pr, config) != verdict)
    if words.strip() in barred:
        why = "it is your own pull request" if state.pr.is_own else 'your settings say `approve = "never"`'
        raise NeedsUser(f"That verdict cannot go out, since {why}.", "Answer `comment`; nothing was sent.")


def _has_judge(state: PullRequestState, round_: Round) -> bool:
    return any(turn.kind == "judge" for turn in state.turns_of(round_))


def _needs_opinion(state: PullRequestState, round_: Round) -> bool:
    """An approval that nobody clicked needs a second reader, unless the person has approved that very diff."""
    draft = round_.draft
    if draft is None or draft.verdict != "approve" or draft.is_chosen or draft.opinion:
        return False
    return not (round_.has_trigger("dismissal") or state.watch.approves(round_.revision))


def _chosen(
    state: PullRequestState,
    round_: Round,
    verdict: Verdict,
    version: int | None,
    seen: frozenset[str],
    config: ReviewConfig,
) -> Draft:
    """The person's click overrides the concerns that they saw, and never a diff that nobody has read."""
    chosen = draft.as_seen(round_, version)
    if state.is_overtaken(round_):
        cause = f"{draft.OVERTAKEN}, so its verdict cannot be published."
        raise Outdated(cause, "Start the next round, or discard this one.")
    verdict = publishable(verdict, state.pr, config)
    chosen = replace(chosen, verdict=verdict, is_chosen=True, is_silent=False, only_replies=False, overridden=seen)
    if unseen := holds.not_overridden(state, chosen, config):
        cause = f"This has come up since you saw the question. {' '.join(concern.text for concern in unseen)}"
        raise Outdated(cause, "Nothing was published. Answer again to override it.")
    return chosen
