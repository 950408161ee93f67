"""Every pull request's row, kept in memory so that no view has to ask the store."""

from collections.abc import Callable

from wloop.core.model.pull_request import Address
from wloop.core.model.state import PullRequestState
from wloop.core.views.row import Row
from wloop.daemon.views.events import EventFeed

RowListener = Callable[[PullRequestState, Row | None, Row], None]  # is given the row before, and the row now


class Rows:
    def __init__(self, events: EventFeed) -> None:
        self._events = events
        self.by_id: dict[int, Row] = {}
        self.addresses: dict[int, Address] = {}
        self.listeners: list[RowListener] = []

    def listed(self) -> list[Row]:
        return [row for row in self.by_id.values() if row.is_listed]

    def show(self, state: PullRequestState, row: Row) -> None:
        before, self.by_id[state.id] = self.by_id.get(state.id), row
        self.addresses[state.id] = state.pr.address
        if row != before:
            self._events.tell(("state", state.id))
            for listener in self.listeners:
                listener(state, before, row)
