"""Which rows are listed, and which one is selected. Only the person moves the selection."""

from wloop.cli.client import Json
from wloop.server.row_filter import matches_filter


class Inbox:
    def __init__(self) -> None:
        self.view, self.filter = "needs-me", ""
        self.shown: list[Json] = []
        self.selected: Json | None = None
        self.has_left = False  # the selected row has left this view, but stays listed until the person moves on
        self._rows: dict[int, Json] = {}

    @property
    def index(self) -> int:
        return next((index for index, row in enumerate(self.shown) if row is self.selected), 0)

    def update(self, rows: list[Json]) -> None:
        self._rows, place = {row["id"]: row for row in rows}, self.index
        self.shown = self._listed()
        if self.selected is None:
            self.select(0)
            return
        self.selected = self._rows.get(self.selected["id"], self.selected)
        self.has_left = not any(row is self.selected for row in self.shown)
        if self.has_left:
            self.shown.insert(place, self.selected)

    def select(self, index: int) -> None:
        wanted = self.shown[max(0, min(index, len(self.shown) - 1))] if self.shown else None
        if wanted is not self.selected:
            self.selected, self.shown, self.has_left = wanted, self._listed(), False

    def show(self, view: str, words: str, wanted: int | None = None) -> None:
        self.view, self.filter, self.has_left = view, words, False
        self.shown = self._listed()
        self.selected = next((row for row in self.shown if row["id"] == wanted), next(iter(self.shown), None))

    def reveal(self, watch_id: int) -> None:
        if row := self._rows.get(watch_id):
            self.show(row["view"], "", watch_id)

    def select_next_question(self) -> None:
        index = self.index
        others = [*range(index + 1, len(self.shown)), *range(index)]
        self.select(next((other for other in others if self.shown[other]["question"]), index))

    def _listed(self) -> list[Json]:
        """Returns this view's rows that match the filter, in the daemon's order: open questions first."""
        return [
            row
            for row in self._rows.values()
            if row["view"] == self.view or (self.view == "in-loop" and row["question"])
            if not self.filter or matches_filter(row.__getitem__, self.filter)
        ]
