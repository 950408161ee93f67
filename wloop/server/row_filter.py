"""The list's filter, for the cockpit and the terminal client."""

from collections.abc import Callable


def matches_filter(field: Callable[[str], str], typed: str) -> bool:
    """`field` gives a field of the row by its name."""
    text = f"{field('title')} {field('name')} @{field('author')} {field('branch')} {field('reason')}".casefold()
    return all(word in text or _is_link_to(field("url"), word) for word in typed.casefold().split())


def _is_link_to(url: str, word: str) -> bool:
    """A pasted link may lack its scheme, and may go on to a page of the pull request."""
    _, found, rest = word.partition(url.casefold().partition("://")[2])
    return bool(found) and not rest[:1].isalnum()
