"""Source code as coloured HTML. Pygments is imported on first use, since an idle daemon has no need of it."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from wloop.core.model.diff import Hunk
from wloop.core.text.wording import alike_at_start

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# A lexer's regular expressions block all other threads, and some take for ever on a minified line.
WIDEST_COLOURED = 500
MOST_COLOURED = 60_000
WIDEST_SHOWN = 5_000
AROUND_A_CHANGE = 100

CLASSES = {
    "Token.Comment": "t-comment",
    "Token.Keyword.Constant": "t-number",
    "Token.Keyword": "t-keyword",
    "Token.Operator.Word": "t-keyword",
    "Token.Literal.String": "t-string",
    "Token.Literal.Number": "t-number",
    "Token.Name.Function": "t-name",
    "Token.Name.Class": "t-name",
    "Token.Name.Decorator": "t-name",
    "Token.Name.Tag": "t-name",
    "Token.Name.Builtin": "t-number",
    "Token.Generic.Inserted": "t-added",
    "Token.Generic.Deleted": "t-removed",
}
# Characters that would hide code, or show it in another order than it runs.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True, slots=True)
class Line:
    old: int | None
    new: int | None
    sign: str
    html: Markup
    is_cut: bool


@lru_cache(maxsize=128)
def hunk_lines(path: str, hunk: Hunk) -> tuple[Line, ...]:
    """Colours the old and the new side separately, so that a removed quote does not colour the added lines."""

    @cache
    def without(sign: str) -> list[Markup]:
        return file_lines(path, [line[1:] for line in hunk.lines if line[0] != sign])

    def html(old: int | None, new: int | None) -> Markup:
        return without("+")[(old or 0) - hunk.old_start] if new is None else without("-")[new - hunk.new_start]

    parts, lines = _long_lines(hunk), []
    for row, (old, new, text) in enumerate(hunk.numbered()):
        shown = Markup("{}<mark>{}</mark>{}").format(*parts[row]) if row in parts else html(old, new)
        lines.append(Line(old, new, text[0], shown, is_cut=len(text) - 1 > WIDEST_SHOWN))
    return tuple(lines)


def shortened(hunk: Hunk) -> Hunk:
    """With each long line cut as the cockpit cuts it, for a client that colours by itself."""
    parts = _long_lines(hunk)
    texts = ("".join(parts[row]) if row in parts else _legible(line[1:]) for row, line in enumerate(hunk.lines))
    return replace(hunk, lines=tuple(line[0] + text for line, text in zip(hunk.lines, texts, strict=True)))


def _long_lines(hunk: Hunk) -> dict[int, tuple[str, str, str]]:
    """By row: how each line that is too long to show differs from its partner."""
    pairs = ((row, hunk.lines[row][1:], other[1:]) for row, other in _partners(hunk.lines).items())
    return {row: _difference(line, other) for row, line, other in pairs if len(line) > WIDEST_SHOWN}


def _partners(lines: tuple[str, ...]) -> dict[int, str]:
    """For each row that replaces another or is replaced, the text of that other."""
    partners: dict[int, str] = {}
    for run in re.finditer(r"(-+)(\++)", "".join(line[0] for line in lines)):
        for removed, added in zip(range(*run.span(1)), range(*run.span(2)), strict=False):
            partners |= {removed: lines[added], added: lines[removed]}
    return partners


def _difference(line: str, other: str) -> tuple[str, str, str]:
    """The part of a long line that differs from the other, between a little of what is on either side."""
    start = alike_at_start(line, other)
    end = len(line) - alike_at_start(line[start:][::-1], other[start:][::-1])
    first, last = max(start - AROUND_A_CHANGE, 0), end + AROUND_A_CHANGE
    before = f"{first:,} characters … " if first else ""
    after = f" … and {len(line) - last:,} more characters" if last < len(line) else ""
    return before + visible(line[first:start]), _legible(line[start:end]), visible(line[end:last]) + after


def file_lines(path: str, lines: list[str]) -> list[Markup]:
    name = PurePosixPath(path)
    return _coloured(_lexer(file=f"file{name.suffix}" if name.suffix else name.name), lines)


def block(text: str, language: str) -> Markup:
    return Markup("\n").join(_coloured(_lexer(language=language), text.split("\n")))


def _coloured(lexer: "Lexer | None", lines: list[str]) -> list[Markup]:
    lines = [_legible(line) for line in lines]
    text = "\n".join(lines) + "\n"
    if lexer is None or len(text) > MOST_COLOURED or any(len(line) > WIDEST_COLOURED for line in lines):
        return [escape(line) for line in lines]
    tokens = [(_class(kind), value) for _, kind, value in lexer.get_tokens_unprocessed(text)]
    if "".join(value for _, value in tokens) != text:  # a few lexers drop or rewrite what they do not expect
        return [escape(line) for line in lines]
    html = "".join(_span(name, "".join(value for _, value in run)) for name, run in groupby(tokens, itemgetter(0)))
    return [Markup(line) for line in html.split("\n")[: len(lines)]]


def _legible(line: str) -> str:
    more = f" … and {len(line) - WIDEST_SHOWN:,} more characters" if len(line) > WIDEST_SHOWN else ""
    return visible(line[:WIDEST_SHOWN].removesuffix("\r")) + more


def visible(text: str) -> str:
    return _UNSEEN.sub(lambda found: f"‹U+{ord(found[0]):04X}›", text)


def _span(name: str | None, text: str) -> str:
    safe = str(escape(text))
    return "\n".join(part and f'<span class="{name}">{part}</span>' for part in safe.split("\n")) if name else safe


@lru_cache(maxsize=256)
def _class(kind: Hashable) -> str | None:
    return next((name for family, name in CLASSES.items() if str(kind).startswith(family)), None)


@lru_cache(maxsize=128)
def _lexer(file: str = "", language: str = "") -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
    from pygments.util import ClassNotFound

    try:
        return get_lexer_for_filename(file) if file else get_lexer_by_name(language)
    except ClassNotFound:
        return None
