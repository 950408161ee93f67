"""What a round asks of the person."""

from dataclasses import dataclass
from typing import Literal

from wloop.core.model.concern import Concern, keys_of
from wloop.core.model.record import Option
from wloop.core.model.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Question(Stored):
    round_id: int
    turn_id: int | None  # None when no agent ran in the round
    topic: str = "agent"  # the daemon's own questions name their subject
    text: str
    options: tuple[Option, ...] = ()
    recommend: str | None = None
    # The keys of the concerns that it was asked with, or that a command has shown since. None if 0.1.0 asked it.
    shown: frozenset[str] | None = frozenset()
    state: Literal["open", "answered", "replaced", "closed"] = "open"
    answer: str = ""  # the chosen option's label, the typed text, or both
    chosen: str | None = None  # the option's id

    @property
    def option(self) -> Option | None:
        return next((option for option in self.options if option.id == self.chosen), None)


@dataclass(frozen=True)
class Answer:
    """`question` and `version` name what the person saw. Without them it goes to whatever is open."""

    option: str | None = None
    text: str = ""
    question: int | None = None
    version: int | None = None
    seen: str | None = None  # as in `QuestionView.seen`: the concerns that were on the screen


@dataclass(frozen=True)
class OpenQuestion:
    """A question as it stands now. It is worked out afresh each time, and never stored."""

    question: Question
    lead: str  # its text without the list of concerns
    concerns: tuple[Concern, ...] = ()
    verdicts: tuple[Option, ...] = ()  # every one that its draft can be published with, whatever the agent offered

    @property
    def shown(self) -> frozenset[str]:
        return keys_of(self.concerns) if self.question.shown is None else self.question.shown
