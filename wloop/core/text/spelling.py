"""Words as people type them: lists on one line, and slips of the finger."""

import difflib
import re
from collections.abc import Iterable

_ITEM = re.compile(r"(?:\{[^{}\n]*\}|[^,\n])+")


def split_list(text: str) -> list[str]:
    """The items of `a, b`. A comma in braces, as in `*.{js,ts}`, belongs to its item."""
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def nearest(word: str, real: Iterable[str]) -> str | None:
    """The real word that `word` was most likely meant to be, if any is close."""
    return next(iter(difflib.get_close_matches(word.lower(), list(real), n=1)), None)


def did_you_mean(word: str, real: Iterable[str]) -> str:
    """A remedy for a word that is not among the real ones."""
    choices = list(real)
    if close := nearest(word, choices):
        return f"Did you mean `{close}`?"
    return f"Use one of {', '.join(f'`{choice}`' for choice in choices)}."
