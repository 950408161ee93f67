"""What holds for all pull requests at once."""

from dataclasses import dataclass, field
from datetime import datetime

from wloop.core.model.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Controls(Stored):
    paused: bool = False
    limit_reached: dict[str, datetime] = field(default_factory=dict)  # by agent: when its usage limit resets
    limit_near: dict[str, datetime] = field(default_factory=dict)
