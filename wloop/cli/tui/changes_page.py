"""The Changes page: the stretch of the diff around what is in sight, with findings and threads on their lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from wloop.cli.client import Json
from wloop.cli.tui import page_parts
from wloop.cli.tui.pager import Block, Stop
from wloop.cli.tui.styles import QUIET, text
from wloop.core.text.wording import counted, short

ABOVE, BELOW = 100, 200  # how many lines are loaded on either side of the top of the screen

_GAP = Block(text, ())


@dataclass
class Bookmark:
    """Where the person is in one pull request's diff."""

    whole: bool = False
    top: int = 0
    cursor: Stop | None = None
    unfolded: Counter[str] = field(default_factory=Counter)
    uncut: set[int] = field(default_factory=set)

    def query(self, anchor: Stop | None) -> Json:
        """The line on which a selection began stays loaded."""
        needed = [self.top, anchor.item["at"]] if anchor else [self.top]
        start = max(min(needed) - ABOVE, 0)
        stretch = {"start": start, "size": max(needed) + BELOW - start}
        return {"whole": self.whole, "unfolded": dict(self.unfolded), "uncut": [*self.uncut], **stretch}


def changes(detail: Json, _: list[Json]) -> Iterator[Block]:
    if (page := detail.get("changes")) is None:
        yield Block(text, (("Not fetched yet. ", QUIET), ("enter", "bold blue"), (" fetches it.", QUIET)))
        return
    if page["start"] == 0:
        added, removed = (sum(file[key] for file in page["files"]) for key in ("added", "removed"))
        yield Block(text, ((counted(len(page["files"]), "file"), "bold"), "  ", *page_parts.tally(added, removed)))
        if page["carried"]:
            yield Block(text, ((f"{counted(len(page['carried']), 'other file')} still unread", "yellow"),))
    for item in page["items"]:
        yield from _blocks(item, detail)


def whereabouts(page: Json, stop: Stop | None) -> str:
    """The scope, and the file of that stop, whose heading may have scrolled away."""
    scope = f"New since {short(page['since'])}" if page["since"] else "The whole pull request"
    paths = [file["path"] for file in page["files"]]
    path = stop.item.get("path") if stop else None
    return f"{scope} · {paths.index(path) + 1:,} of {len(paths):,} · {path}" if path in paths else scope


def _blocks(item: Json, detail: Json) -> Iterator[Block]:
    kind, path, words = item["kind"], item["path"], item["text"]
    if kind == "file":
        yield from (_GAP, Block(page_parts.file_heading, (words,), Stop(kind, path, item)))
    elif kind == "line":
        stop = Stop(kind, f"{path}:{item['old']}:{item['new']}", item)
        yield Block(page_parts.CodeLine, (path, str(item["new"] or ""), words), stop)
    elif kind == "gap":
        yield Block(page_parts.gap, (words,))
    else:
        yield from (block._replace(stop=Stop(kind, words, item)) for block in _remark(kind, words, detail))


def _remark(kind: str, name: str, detail: Json) -> Iterator[Block]:
    if kind == "finding":
        found = (finding_block(f | {"excerpt": None}, detail) for f in detail["findings"] if f["id"] == name)
    elif kind == "ask":
        found = (Block(page_parts.ask, (each,)) for each in detail["asks"] if str(each["turn"]) == name)
    else:
        found = (Block(page_parts.thread, (each,)) for each in detail["threads"] if each["id"] == name)
    return (Block(page_parts.boxed, (block.draw, *block.arguments)) for block in found)


def finding_block(finding: Json, detail: Json) -> Block:
    said: list[Json] = next(
        (thread["comments"][1:] for thread in detail["threads"] if thread["finding"] == finding["id"]), []
    )
    return Block(page_parts.finding, (finding, said), Stop("finding", finding["id"]))
