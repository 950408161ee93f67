"""Markdown as a forge takes it: with nothing hidden, and in pieces that fit."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from wloop.core.text.quoting import BOT_COMMAND, MENTION, outside_code

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FENCE = re.compile(r"^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.MULTILINE)
_LANGUAGE = re.compile(r"[\w+#.-]{1,20}(?=\s|$)")
_TAG = re.compile(r"\\.|<(?![a-zA-Z][\w+.-]+:[^\s<>]*>)(?=[a-zA-Z/!?])")
_TITLED_LINK = re.compile(r"""\]\((?=[^\s()]*(?:\([^\s()]*\)[^\s()]*)*\s+["'(]|\s*<|\s+\S)""")
_DEFINITION = re.compile(r"^([\s>*+\d.)-]*)\[(?=(?:\\.|[^\]\\]){1,999}\]:)", re.MULTILINE)
_DISGUISED_AT = re.compile(r"\\@|&#0*64;|&#x0*40;|&commat;", re.IGNORECASE)
_CELL_END = re.compile(r"(?<!\\)\|")


def with_nothing_hidden(text: str) -> str:
    """Turns into plain text whatever a forge or a screen would carry without showing it.

    Both get the result, so the person sees all that is published. That is HTML and its comments, a link's title or
    definition, an image, words after a fence's language, and the cells beyond a table's last column.
    """
    if not re.search(r"[<|]|\][(:]|```|~~~", text):
        return text
    return _changed(text, _visible_prose, lambda info: found[0] if (found := _LANGUAGE.match(info)) else "")


def without_side_effects(text: str, author: str) -> str:
    """For a model's words: they notify nobody but the author, and only a checked suggestion gets a commit button."""

    def quiet(found: re.Match[str]) -> str:
        line = found.string[found.string.rfind("\n", 0, found.start()) + 1 :][:200]
        is_kept = found[0][1:].casefold() == author.casefold() or BOT_COMMAND.match(line)  # the draft is held for that
        return found[0] if is_kept else f"`{found[0]}`"

    if not re.search("@|&#|&commat;", text) and "suggestion" not in text:
        return text
    return _changed(
        text,
        lambda prose: outside_code(prose, lambda part: MENTION.sub(quiet, _DISGUISED_AT.sub("@", part))),
        lambda info: "" if info.startswith("suggestion") else info,
    )


def closed(text: str) -> str:
    """A code fence that is left open would swallow all that follows it."""
    fence, _ = _open_fence(text)
    return f"{text}\n{fence}" if fence else text


def pieces(text: str, room: int) -> Iterator[str]:
    """Splits it between paragraphs where it can. Each piece is whole Markdown of at most `room` characters."""
    while len(text) > room:
        head = text[: room * 9 // 10]  # the rest is for closing a fence
        cut = next((at for mark in ("\n\n", "\n", " ") if (at := head.rfind(mark)) > room // 2), len(head))
        fence, info = _open_fence(text[:cut])
        yield closed(text[:cut]) if len(fence) < room // 10 else text[:cut]
        reopening = f"{fence}{info}\n" if fence and len(fence + info) < room // 10 else ""
        # Half a line must not pass for the start of one, where a bot looks for its commands.
        text = reopening + (text[cut:].lstrip("\n") if text[cut] == "\n" else f"…{text[cut:]}")
    yield text


def _open_fence(text: str) -> tuple[str, str]:
    opening = info = ""
    for fence, rest in _FENCE.findall(text):
        if not opening:
            opening, info = fence, rest
        elif fence.startswith(opening) and not rest.strip():
            opening = info = ""
    return opening, info


def _visible_prose(prose: str) -> str:
    def visible(part: str) -> str:
        part = _TITLED_LINK.sub(r"]\\(", part.replace("![", "["))
        return _TAG.sub(lambda found: "\\<" if found[0] == "<" else found[0], part)

    return _DEFINITION.sub(r"\1\\[", outside_code(prose, visible))


def _changed(text: str, change_prose: Callable[[str], str], change_info: Callable[[str], str]) -> str:
    """Changes each block of prose, and what follows each opening fence. Code stays as it is."""
    lines = re.split(r"\r\n?|\n", text)
    columns = 0
    tokens = _parser().parse(text)
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "fence" and (info := token.info.strip()):
            lines[start] = lines[start][: lines[start].rindex(info)] + change_info(info)
        elif token.type == "thead_open":
            columns = (next(at for at in range(index, len(tokens)) if tokens[at].type == "tr_close") - index) // 3
        elif token.type == "tr_open":
            lines[start] = _within_columns(change_prose(lines[start]), columns)
        elif token.type in ("paragraph_open", "heading_open"):
            lines[start:end] = change_prose("\n".join(lines[start:end])).split("\n")
    return "\n".join(lines)


def _within_columns(row: str, columns: int) -> str:
    cells = _CELL_END.split(row.rstrip())
    last = columns if re.fullmatch(r"[\s>]*", cells[0]) else columns - 1
    surplus = cells[last:-1] if cells[-1] == "" else cells[last:]
    return row if len(surplus) <= 1 else "|".join([*cells[:last], "\\|".join(surplus), ""])


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most texts need no parsing

    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(["reference", "inline"])
