"""The one rule for when two findings are the same."""

import re
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache

from wloop.core.model.finding import Finding
from wloop.core.model.record import RaisedFinding
from wloop.core.text.wording import one_line

NEIGHBOURING = 3  # lines
_FILLERS = frozenset(["does", "from", "have", "into", "never", "only", "that", "this", "when", "with", "without"])


class Likeness(IntEnum):
    """How strongly a raised finding resembles a known one."""

    NONE = 0
    NEARBY = 1  # on neighbouring lines, and their titles share a word
    LINES = 2
    TITLE = 3  # in the same file
    TITLE_AND_LINES = 4
    NAMED = 5  # the agent said so, with `same_as`

    @property
    def is_certain(self) -> bool:
        return self >= Likeness.TITLE_AND_LINES


def likeness(raised: RaisedFinding, known: Finding) -> Likeness:
    if raised.same_as:
        return Likeness.NAMED if known.name in _spelt((raised.same_as,)) else Likeness.NONE
    if raised.path != known.path or known.name in disowned(raised):
        return Likeness.NONE
    shares_lines = _share_lines(raised, known)
    if title_key(raised.title) not in (title_key(known.title), title_key(known.first_title or known.title)):
        if shares_lines:
            return Likeness.LINES
        return Likeness.NEARBY if _is_nearby(raised, known) else Likeness.NONE
    is_here = shares_lines or not raised.line or _is_nearby(raised, known)
    return Likeness.TITLE_AND_LINES if is_here else Likeness.TITLE


def match_findings(
    raised: Sequence[RaisedFinding], known: Sequence[Finding], fellows: Collection[int]
) -> list[int | None]:
    """Returns, for each finding of one record, the number of the known finding that it is.

    The strongest likeness wins, and a known finding takes at most one uncertain match. The place alone counts only
    for `fellows`, which other readers have just raised on the same code: later, other code may stand on those lines.
    The title alone counts only for the others, whose lines may have moved.
    """
    pairs = [
        (strength, index, finding.number)
        for index, one in enumerate(raised)
        for finding in known
        if _counts(strength := likeness(one, finding), is_fellow=finding.number in fellows)
    ]
    matched: list[int | None] = [None] * len(raised)
    for strength, index, number in sorted(pairs, key=lambda pair: -pair[0]):
        if matched[index] is None and (strength.is_certain or number not in matched):
            matched[index] = number
    return matched


def without_repeats(raised: Iterable[RaisedFinding]) -> list[RaisedFinding]:
    """A record may hold one finding twice. Its last wording counts."""
    return list({(f.same_as, f.path, f.side, f.line, title_key(f.title)): f for f in raised}.values())


def is_reworded(first: RaisedFinding, second: RaisedFinding) -> bool:
    """Within one turn. Two faults of one kind, far apart in one file, may well have the same title."""
    is_here = not (first.line and second.line) or _overlap(_around(first.lines), second.lines)
    if first.path != second.path or not is_here:
        return False
    fewer, more = sorted((_words(first.title), _words(second.title)), key=len)
    says_the_same = bool(fewer and fewer <= more) or bool(first.body and first.body == second.body)
    is_on_its_lines = _overlap(first.lines, second.lines) or not (first.line or second.line)
    return title_key(first.title) == title_key(second.title) or (is_on_its_lines and says_the_same)


def shares_title_or_lines(one: RaisedFinding, other: RaisedFinding) -> bool:
    return one.path == other.path and (_share_lines(one, other) or title_key(one.title) == title_key(other.title))


def disowned(raised: RaisedFinding) -> frozenset[str]:
    """The names of the findings and proofs that the agent says it is distinct from."""
    return _spelt(raised.distinct_from)


def title_key(title: str) -> str:
    return one_line(title).casefold().rstrip(".")


def _counts(strength: Likeness, *, is_fellow: bool) -> bool:
    return strength not in (Likeness.NONE, Likeness.TITLE) if is_fellow else strength > Likeness.LINES


@lru_cache(maxsize=16)  # a raised finding is compared with every known one
def _spelt(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(name.strip().upper() for name in names)


def _share_lines(raised: RaisedFinding, other: RaisedFinding | Finding) -> bool:
    return raised.side == other.side and _overlap(raised.lines, other.lines)


def _overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)


def _around(lines: range) -> range:
    return range(lines.start - NEIGHBOURING, lines.stop + NEIGHBOURING)


def _is_nearby(raised: RaisedFinding, known: Finding) -> bool:
    if not raised.lines or raised.side != known.side:
        return False
    return _overlap(_around(raised.lines), known.lines) and not _words(raised.title).isdisjoint(_words(known.title))


def _words(title: str) -> set[str]:
    """Cut to their stems, roughly, so that "skips" meets "skipped"."""
    return {word[:4] for word in re.findall(r"\w{4,}", title.casefold()) if word not in _FILLERS}
