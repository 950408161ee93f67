"""The Changes page: one part of the diff at a time, with findings and threads on their lines."""

from collections.abc import Iterator

from wloop.cli.client import Json
from wloop.cli.tui import page_parts
from wloop.cli.tui.pager import ASK, Block
from wloop.cli.tui.styles import QUIET, text
from wloop.core.text.wording import counted, short

_GAP = Block(text, ())


def changes(detail: Json, _: list[Json]) -> Iterator[Block]:
    if (page := detail.get("changes")) is None:
        yield Block(text, (("Not fetched yet.", QUIET),))
        return
    scope = f"What is new since {short(page['since'])}" if page["since"] else "The whole pull request"
    yield Block(text, ((scope, "bold"), (f"  {counted(page['files'], 'file')}", QUIET)))
    if page["carried"]:
        yield Block(text, ((f"{counted(len(page['carried']), 'other file')} still unread", "yellow"),))
    for item in page["items"]:
        yield from (_GAP, *_blocks(item, detail))
    if page["next"]:
        yield from (_GAP, Block(text, (("J", "bold blue"), (" shows the next part", QUIET))))


def _blocks(item: Json, detail: Json) -> Iterator[Block]:
    name = item["name"]
    if item["kind"] == "file":
        yield Block(page_parts.heading, ((name, "bold"),))
    elif item["kind"] == "lines":
        yield Block(page_parts.code, (name, [(str(number or ""), line, False) for number, line in item["rows"]]))
    elif item["kind"] == "finding":
        yield from (finding_block(f | {"excerpt": None}, detail) for f in detail["findings"] if f["id"] == name)
    elif item["kind"] == "ask":
        yield from (Block(page_parts.ask, (each,), ASK + name) for each in detail["asks"] if str(each["turn"]) == name)
    else:
        yield from (Block(page_parts.thread, (each,), name) for each in detail["threads"] if each["id"] == name)


def finding_block(finding: Json, detail: Json) -> Block:
    said: list[Json] = next(
        (thread["comments"][1:] for thread in detail["threads"] if thread["finding"] == finding["id"]), []
    )
    return Block(page_parts.finding, (finding, said), finding["id"])
