"""Puts findings, threads and the person's questions on their lines of a diff."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

from wloop.core.model.diff import Diff
from wloop.core.model.pull_request import Side
from wloop.core.model.state import PullRequestState
from wloop.core.views.asks import AskView
from wloop.core.views.detail import Detail, FindingView
from wloop.core.views.threads import ThreadView
from wloop.daemon.views.comparison import Comparison

Spot = tuple[str, Side, int | None]  # with no line: under the file's heading


@dataclass(frozen=True)
class Remark:
    """A finding with its thread, another thread, or a question to the agent."""

    finding: FindingView | None = None
    thread: ThreadView | None = None
    ask: AskView | None = None

    @property
    def name(self) -> tuple[Literal["finding", "thread", "ask"], str]:
        if self.finding:
            return "finding", self.finding.id
        if self.thread:
            return "thread", self.thread.id
        return "ask", str(self.ask.turn if self.ask else "")

    @property
    def is_open(self) -> bool:
        if self.finding:
            return self.finding.status in ("draft", "open")
        return bool(self.thread and not self.thread.is_resolved)


class Margin:
    def __init__(self, state: PullRequestState, detail: Detail, comparison: Comparison) -> None:
        self._diff: Diff = comparison.diff
        self._remarks: dict[Spot, list[Remark]] = defaultdict(list)
        self.open_in: Counter[str] = Counter()

        def is_here(head: str, side: Side) -> bool:
            """The old side of what is new is not the base, on which old lines are counted."""
            return head == comparison.revision.head and (side == "new" or not comparison.since)

        threads = {thread.finding: thread for thread in detail.threads}
        for stored, finding in zip(state.findings, detail.findings, strict=False):
            if finding.path and (stored.is_known or finding.status == "open"):
                line = finding.line if is_here(stored.head, finding.side) else None
                self._add(Remark(finding, threads.get(finding.id)), finding.path, finding.side, line)
        for thread in detail.threads:
            if thread.finding is None:
                self._add(Remark(None, thread), thread.path, "new", thread.line)
        for view in detail.asks:
            if (ask := state.turn(view.turn).ask) and ask.path:
                self._add(Remark(ask=view), ask.path, ask.side, ask.line if is_here(view.head, ask.side) else None)

    def at(self, path: str, old: int | None = None, new: int | None = None) -> list[Remark]:
        """What is said on that line. With no line: what is said on the file, or on lines that the diff leaves out."""
        on_old = self._remarks.get((path, "old", old), []) if old else []
        return on_old + (self._remarks.get((path, "new", new), []) if new or not old else [])

    def _add(self, remark: Remark, path: str, side: Side, line: int | None) -> None:
        file = self._diff.by_path.get(path)
        is_shown = file and line and file.hunk_at(line, side)
        self._remarks[(path, side, line) if is_shown else (path, "new", None)].append(remark)
        self.open_in[path] += remark.is_open
