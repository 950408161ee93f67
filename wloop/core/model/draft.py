"""A review before it is published."""

from dataclasses import dataclass

from wloop.core.model.finding import FindingStatus
from wloop.core.model.pull_request import Verdict
from wloop.core.model.record import Severity


@dataclass(frozen=True)
class Update:
    """What a draft says of a finding that is published already."""

    number: int
    status: FindingStatus
    severity: Severity
    reply: str = ""


@dataclass(frozen=True)
class Draft:
    verdict: Verdict
    body: str = ""
    findings: tuple[int, ...] = ()  # the numbers of its new ones
    updates: tuple[Update, ...] = ()
    unread: tuple[str, ...] = ()
    risky: tuple[str, ...] = ()
    is_silent: bool = False  # the agent had nothing to publish
    credential: str | None = None  # the kind that was cut out of it
    dismissal: str | None = None  # what somebody said when they dismissed the approval that this one repeats
    version: int = 1  # rises with each edit, so that an answer can name what the person saw
    is_chosen: bool = False  # the person picked its verdict
    overridden: frozenset[str] | None = frozenset()  # the keys of the concerns that they saw. None if 0.1.0 took it
