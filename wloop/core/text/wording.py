"""Small turns of phrase that reasons, reviews and reports share."""

import re
from collections.abc import Sequence

from wloop.core.model.pull_request import Verdict

VERDICT_LABELS: dict[Verdict, str] = {"approve": "Approve", "comment": "Comment", "request_changes": "Request changes"}


def short(commit: str) -> str:
    return commit[:7]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], most: int = 3) -> str:
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def one_line(text: str) -> str:
    return " ".join(text.split())


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _backticks(text: str, least: int) -> str:
    return "`" * max(least, 1 + max(map(len, re.findall("`+", text)), default=0))


def code(text: str) -> str:
    """A Markdown code span that no text can break out of."""
    fence = _backticks(text, 1)
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{one_line(text)}{padding}{fence}"


def code_block(text: str, language: str = "") -> str:
    fence = _backticks(text, 3)
    lines = text.removesuffix("\n") + "\n" if text else ""
    return f"{fence}{language}\n{lines}{fence}"


def alike_at_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many of their first characters, or lines, are the same."""
    differences = (index for index, (ours, theirs) in enumerate(zip(one, other, strict=False)) if ours != theirs)
    return next(differences, min(len(one), len(other)))
