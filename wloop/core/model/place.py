"""The lines that the person points at."""

from dataclasses import dataclass

from wloop.core.model.pull_request import Side


@dataclass(frozen=True, kw_only=True)
class CodePlace:
    path: str | None = None  # None: the change as a whole
    line: int | None = None  # the last one
    start_line: int | None = None
    side: Side = "new"

    @property
    def label(self) -> str:
        lines = "-".join(str(line) for line in (self.start_line, self.line) if line)
        return ":".join(filter(None, [self.path, lines]))
