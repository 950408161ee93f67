"""All that differs between kinds of round. Shared code asks the round's policy, and never tests its kind."""

from abc import ABC, abstractmethod

from wloop.core.config.schema import RepoConfig
from wloop.core.model.finding import Finding
from wloop.core.model.question import Answer, OpenQuestion, Question
from wloop.core.model.record import Record
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.model.write import Write
from wloop.core.planning.decisions import Conditions
from wloop.core.rounds.lifecycle import keep_guidance
from wloop.core.rounds.steps import Step, StoreStep
from wloop.core.turns.diff_pages import TurnDiff


class Policy(ABC):
    """Pure rules. A subclass is registered in `planning/policies.py`, and its I/O is in `daemon/rounds/effects.py`."""

    waits_while_draft = False  # an automatic round waits until a draft pull request is ready
    waits_for_agents_exit = False  # its next step needs the agent's files, session or cost to be final
    takes_guidance = False  # while it is active; otherwise guidance waits for the next round
    is_joinable = False  # the person may add findings to it, and ask its agent meanwhile
    is_followed_to_end = True  # otherwise its command returns once the agent has started

    @abstractmethod
    def next_step(self, state: PullRequestState, round_: Round, config: RepoConfig) -> Step:
        """Called only while the round waits for no turn, answer or write. Each step must change the state."""

    @abstractmethod
    def apply(self, tx: Transaction, round_: Round, step: StoreStep, config: RepoConfig) -> None: ...

    @abstractmethod
    def record_problems(self, state: PullRequestState, turn: Turn, record: Record, diffs: TurnDiff) -> list[str]:
        """Returns why the record goes back to the agent. One with no problems is stored, and taken in by a step."""

    @abstractmethod
    def answered(self, tx: Transaction, question: Question, answer: Answer, config: RepoConfig) -> str:
        """Acts on the person's answer, and returns a sentence that says what happens now."""

    def weigh(self, tx: Transaction, given: Conditions) -> None:  # noqa: B027
        """Something has happened on the forge. Plans a round of this kind, if that calls for one."""

    def closing(self, tx: Transaction, round_: Round) -> None:  # noqa: B027
        """The pull request is closed or merged, which is about to stop that round."""

    def reopened(self, tx: Transaction, stopped: Round) -> None:  # noqa: B027
        """The pull request is open again, and closing it had stopped that round."""

    def finding_dismissed(self, tx: Transaction, round_: Round, finding: Finding) -> None:  # noqa: B027
        """The person has dismissed a finding while the round is active."""

    def as_it_stands(self, state: PullRequestState, question: Question, config: RepoConfig) -> OpenQuestion:
        return OpenQuestion(question, question.text)

    def may_send(self, state: PullRequestState, write: Write, config: RepoConfig) -> bool:
        """Asked again just before a write goes out. If not, it is taken back and the round decides anew."""
        return True

    def guided(self, tx: Transaction, round_: Round, text: str) -> str:
        """The person has added guidance while the round is active. Returns a sentence that says where it goes."""
        return keep_guidance(tx, text)

    def retry(self, tx: Transaction, round_: Round) -> bool:
        """Returns False if the round has nothing to retry."""
        if round_.state != "active" or round_.problem is None:
            return False
        tx.update(round_, problem=None)
        return True

    def is_outdated(self, state: PullRequestState, round_: Round) -> bool:
        """Whether a push has made its question pointless, so that the next round may replace it."""
        return False

    def holds_work(self, state: PullRequestState, round_: Round) -> bool:
        """Whether a round that is stuck has work which an automatic round must not throw away."""
        return True
