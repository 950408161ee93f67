"""Reads the view, filter, pull request and tab from the page's address."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from wloop.core.views.row import VIEWS, Row, View, in_view
from wloop.server.row_filter import matches_filter

TABS = {"overview": "Overview", "findings": "Findings", "changes": "Changes", "work": "Work"}


@dataclass(frozen=True)
class Place:
    view: View | None  # None: the activity page
    filter: str
    pr: int | None
    tab: str
    typed_for: int | None  # the question that the text in the answer box was written for

    def shown(self, rows: list[Row]) -> list[Row]:
        listed = in_view(rows, self.view) if self.view else []
        return [row for row in listed if not self.filter or matches_filter(partial(getattr, row), self.filter)]


def place_of(query: Mapping[str, str], rows: list[Row], counts: Mapping[View, int]) -> Place:
    """An address is typed, bookmarked and cut short, so a part that makes no sense takes its default."""
    pr, tab = number(query.get("pr")), query.get("tab", "")
    views: list[View] = [view for view in VIEWS if view == query.get("view")]
    views += [row.view for row in rows if row.id == pr]
    views += ["needs-me" if counts["needs-me"] else "in-loop"]
    return Place(
        view=None if query.get("view") == "activity" else views[0],
        filter=query.get("q", ""),
        pr=pr,
        tab=tab if tab in TABS else "overview",
        typed_for=number(query.get("typed_for")),
    )


def number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 18 else None
