"""The lines around the list and the page."""

from functools import lru_cache

from rich.text import Text

from wloop.cli.client import Json
from wloop.cli.overview import conditions
from wloop.cli.questions import PUBLISHES
from wloop.cli.text import ago
from wloop.cli.tui import styles
from wloop.cli.tui.inbox import Inbox
from wloop.cli.tui.keys import hint
from wloop.cli.tui.page_parts import VERDICT_STYLES
from wloop.cli.tui.pages import PAGES
from wloop.cli.tui.row_list import next_round, whose_move, why
from wloop.cli.tui.styles import QUIET, line, text
from wloop.core.text.wording import counted
from wloop.server.labels import VIEW_TITLES

_EMPTY = {
    "needs-me": "Nothing needs you.",
    "in-loop": "Nothing is in the loop.",
    "requested": "Nobody is waiting for your review.",
    "done": "Nothing is done yet.",
}


def top(status: Json, view: str, width: int) -> Text:
    titles = {}
    for name, title in VIEW_TITLES.items():
        count = status["counts"][name] if status else ""
        titles[name] = line(title, (str(count), "bold yellow" if name == "needs-me" and count else ""))
    working = status.get("agents_working")
    right = line((f"◐ {counted(working, 'agent')} working" if working else "wloop", "cyan" if working else QUIET))
    return styles.spread(styles.tabs(titles, view, "view"), right, width)


def warnings(status: Json, lost: str) -> Text:
    if lost:
        return text((f"Not connected, so what you see may be old. Trying again. {lost}", "bold"))
    return Text("\n").join(line(words) for words in conditions(status)) if status else Text()


def empty(inbox: Inbox, status: Json, *, is_known: bool) -> Text:
    if not is_known:
        return text(("Waiting for the daemon…", QUIET))
    if inbox.filter:
        return text(f"Nothing here matches “{inbox.filter}”.\n\n") + styles.hints([hint("escape", "clear the filter")])
    if inbox.view == "requested" and any(forge["problem"] or forge["slowed"] for forge in status["forges"]):
        return text("A forge cannot be searched just now, so requests may be waiting there.")
    return text(f"{_EMPTY[inbox.view]}\n\n") + styles.hints([hint("new"), hint("turn_view 1")])


def head(row: Json, page: str, whereabouts: str, width: int) -> Text:
    titles = {name: Text(name.capitalize()) for name in PAGES}
    if row["open_findings"]:
        titles["findings"] += f" {row['open_findings']}"
    state = ("" if row["problem"] else why(row)), ""
    if question := row["question"]:
        verdict = question["verdict"]
        state = (f"the draft {PUBLISHES[verdict]}", VERDICT_STYLES[verdict]) if verdict else ("", "")
    facts = [
        line((row["title"], "bold")),
        line((row["name"], QUIET), (row["author"], QUIET), (ago(row["since"]), QUIET), between=" · "),
        line(whose_move(row), next_round(row), state, between=" · "),
    ]
    lines = [
        *(Text(" ") + fact for fact in facts),
        styles.tabs(titles, page, "page"),
        Text(" ") + line((whereabouts, QUIET)),
    ]
    return Text("\n").join(styles.spread(each, Text(), width) for each in lines)


@lru_cache(maxsize=32)
def foot(offered: tuple[tuple[str, str], ...], width: int) -> Text:
    """Shows as many key hints as fit, and always the one for the help."""
    right = styles.hints([hint("help")])
    while offered and styles.hints(offered).cell_len >= width - right.cell_len - 1:
        offered = offered[:-1]
    return styles.spread(styles.hints(offered), right, width)
