"""A command that the daemon ran for an agent, on the head and on the base. No agent can write one of these."""

from dataclasses import dataclass, field

from wloop.core.model.stored import Stored


@dataclass(frozen=True)
class RunResult:
    exit: int | None  # None if it was stopped at the time limit
    output: str

    def repeats(self, earlier: "RunResult") -> bool:
        """Whether it shows what the earlier one did. A probe that only prints shows its fault in its output."""
        return self.exit != 0 if earlier.exit != 0 else self == earlier


@dataclass(frozen=True)
class Proof:
    id: str  # as in X1, numbered per pull request
    command: str
    commit: str  # the head that it ran on
    files: dict[str, str] = field(default_factory=dict)
    head: RunResult | None = None  # None if it did not run on that side
    base: RunResult | None = None
    caveat: str = ""  # why a difference, or none, may not be the change's doing


@dataclass(frozen=True)
class Rerun:
    """A finding's proof on a later head."""

    commit: str
    result: RunResult | None  # None if it could not be run


@dataclass(frozen=True, kw_only=True)
class Experiment(Stored):
    turn_id: int
    proof: Proof
