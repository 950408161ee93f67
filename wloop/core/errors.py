"""Errors, sorted by who acts next: the person, or the daemon."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """What broke and what to do about it, as it is stored and shown."""

    cause: str
    fix: str = ""

    def __str__(self) -> str:
        stop = "." if self.fix and self.cause[-1:].isalnum() else ""  # a cause may end in another program's words
        return f"{self.cause}{stop} {self.fix}".strip()


class NeedsUser(Exception):
    """Trying again changes nothing until the person acts."""

    def __init__(self, cause: str, fix: str = "") -> None:
        self.problem = Problem(cause, fix)
        super().__init__(str(self.problem))


class NotFound(NeedsUser):
    """The thing asked for does not exist, or the person may not see it."""


class Outdated(NeedsUser):
    """A request or a write expected a state that has moved on. Nothing was changed."""


class TryLater(Exception):
    """A passing fault. `after` is the wait in seconds, where the other side named one."""

    def __init__(self, cause: str, after: float | None = None) -> None:
        self.after = after
        super().__init__(cause)


class BadRecord(Exception):
    """A record goes back to the agent, with everything that is wrong with it."""

    def __init__(self, *problems: str) -> None:
        self.problems = problems
        listed = "".join(f"\n- {problem}" for problem in problems)
        super().__init__(f"The record was not accepted. Correct this and call turn_end again:{listed}")
