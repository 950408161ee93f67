"""What an agent spent."""

from dataclasses import dataclass
from datetime import datetime

# Dollars for a million tokens, where an agent has named no price.
_READ, _REREAD, _WRITTEN = 3.0, 0.3, 15.0


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0.0
    is_estimate: bool = False  # the agent has not reported all of the cost, so wloop priced the tokens that it saw

    @classmethod
    def estimated(cls, read: int, cached: int, written: int) -> "Usage":
        """`cached` is the part of `read` that came from the model's cache."""
        cost = ((read - cached) * _READ + cached * _REREAD + written * _WRITTEN) / 1e6
        return cls(read, written, cost, is_estimate=True)

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cost_usd + other.cost_usd,
            self.is_estimate or other.is_estimate,
        )


@dataclass(frozen=True)
class Charge:
    """What one process of an agent spent. A turn that waits for an answer may have them on several days."""

    at: datetime  # when it started
    usage: Usage
