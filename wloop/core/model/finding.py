"""One problem, numbered per pull request and followed across rounds."""

from dataclasses import dataclass
from typing import Literal

from wloop.core.model.diff import Hunk
from wloop.core.model.experiment import Proof, Rerun
from wloop.core.model.pull_request import Side
from wloop.core.model.record import Severity
from wloop.core.model.stored import Stored

FindingStatus = Literal["draft", "open", "fixed", "withdrawn", "dismissed"]

# Where a review can put it: on all its lines, on its last line alone, or only in the body.
Anchor = Literal["lines", "last-line", "body"]


@dataclass(frozen=True, kw_only=True)
class Finding(Stored):
    number: int
    round_id: int | None  # None if it was read back from the forge
    status: FindingStatus = "draft"
    severity: Severity
    title: str
    body: str = ""
    head: str  # the commit in which `path` and `line` are right
    path: str | None = None
    line: int | None = None
    start_line: int | None = None
    side: Side = "new"
    suggestion: str | None = None
    anchor: Anchor = "body"
    marker: str = ""  # set once it is published, and hidden in the first comment of its thread
    first_severity: Severity | None = None  # set when the person's approval, or an agent against its proof, regrades it
    first_title: str | None = None  # set when the person edits it; no later record overwrites their words
    excerpt: Hunk | None = None  # its lines, with a few around them
    proof: Proof | None = None  # None if it was only read
    rerun: Rerun | None = None
    by_person: bool = False  # they wrote it, so only they can withdraw it
    in_fix_loop: bool = False  # a fix loop's, which no review publishes or accounts for
    note: str = ""  # why it has its status, where the status does not say

    @property
    def name(self) -> str:
        return f"F{self.number}"

    @property
    def blocks(self) -> bool:
        return self.severity != "suggestion"

    @property
    def is_or_was_blocker(self) -> bool:
        return self.blocks or self.first_severity is not None

    @property
    def edited(self) -> bool:
        """Its words are the person's, whoever raised it."""
        return self.by_person or self.first_title is not None

    @property
    def lines(self) -> range:
        return range(self.start_line or self.line, self.line + 1) if self.line else range(0)

    @property
    def place(self) -> str:
        if self.path is None:
            return "the change as a whole"
        return f"{self.path}:{self.line}" if self.line else self.path

    @property
    def is_known(self) -> bool:
        """Later rounds are told of it. One that was withdrawn before anybody saw it is forgotten."""
        return not self.in_fix_loop and (bool(self.marker) or self.status in ("draft", "dismissed"))
