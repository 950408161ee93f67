"""The one rule for when two findings are the same."""

from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum

from wloop.core.model.finding import Finding
from wloop.core.model.record import RaisedFinding
from wloop.core.text.wording import one_line


class Likeness(IntEnum):
    """How strongly a raised finding resembles a known one."""

    NONE = 0
    LINES = 1
    TITLE = 2  # in the same file
    TITLE_AND_LINES = 3
    NAMED = 4  # the agent said so, with `same_as`

    @property
    def is_certain(self) -> bool:
        return self >= Likeness.TITLE_AND_LINES


def likeness(raised: RaisedFinding, known: Finding) -> Likeness:
    if raised.same_as:
        return Likeness.NAMED if _names(raised.same_as, known) else Likeness.NONE
    if raised.path != known.path or any(_names(name, known) for name in raised.distinct_from):
        return Likeness.NONE
    shares_lines = raised.side == known.side and _overlap(raised.lines, known.lines)
    if title_key(raised.title) not in (title_key(known.title), title_key(known.first_title or known.title)):
        return Likeness.LINES if shares_lines else Likeness.NONE
    return Likeness.TITLE_AND_LINES if shares_lines or not raised.line else Likeness.TITLE


def match_findings(
    raised: Sequence[RaisedFinding], known: Sequence[Finding], fellows: Collection[int]
) -> list[int | None]:
    """Returns, for each finding of one record, the number of the known finding that it is.

    The strongest likeness wins, and a known finding takes at most one uncertain match. Shared lines alone count only
    for `fellows`, which other readers have just raised on the same code: later, other code may stand on those lines.
    """
    pairs = [
        (strength, index, finding.number)
        for index, one in enumerate(raised)
        for finding in known
        if (strength := likeness(one, finding)) > Likeness.LINES or (strength and finding.number in fellows)
    ]
    matched: list[int | None] = [None] * len(raised)
    for strength, index, number in sorted(pairs, key=lambda pair: -pair[0]):
        if matched[index] is None and (strength.is_certain or number not in matched):
            matched[index] = number
    return matched


def without_repeats(raised: Iterable[RaisedFinding]) -> list[RaisedFinding]:
    """A record may hold one finding twice. Its last wording counts."""
    return list({(f.same_as, f.path, f.side, f.line, title_key(f.title)): f for f in raised}.values())


def title_key(title: str) -> str:
    return one_line(title).casefold().rstrip(".")


def _names(name: str, finding: Finding) -> bool:
    return name.strip().upper() == finding.name


def _overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)
