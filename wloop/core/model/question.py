"""What a round asks of the person."""

from dataclasses import dataclass
from typing import Literal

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
