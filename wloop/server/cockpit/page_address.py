"""Reads the view, filter, pull request and tab from the page's address."""

from collections.abc import Mapping
from dataclasses import dataclass

from wloop.core.views.row import VIEWS, Row, View, in_view

TABS = {"overview": "Overview", "findings": "Findings", "changes": "Changes", "work": "Work"}


@dataclass(frozen=True)
class Place:
    view: View | None  # None: the activity page
    filter: str
    pr: int | None
    tab: str
    typed_for: int | None  # the question that the text in the answer box was written for

    def shown(self, rows: list[Row]) -> list[Row]:
        words = self.filter.casefold().split()
        return [row for row in in_view(rows, self.view) if _has_all(row, words)] if self.view else []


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


def _has_all(row: Row, words: list[str]) -> bool:
    text = f"{row.title} {row.name} @{row.author} {row.branch} {row.reason}".casefold() if words else ""
    return all(word in text or _is_link_to(row, word) for word in words)


def _is_link_to(row: Row, word: str) -> bool:
    """A pasted link may lack its scheme, and may go on to a page of the pull request."""
    _, found, rest = word.partition(row.url.casefold().partition("://")[2])
    return bool(found) and not rest[:1].isalnum()
