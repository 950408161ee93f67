"""The one budget of a turn's instructions, in characters. Whatever it cuts, a tool gives in pages.

The parts add up to 260,000, or about 70,000 tokens. The procedure, the profile and guidance are never cut.
"""

from collections.abc import Sequence
from itertools import accumulate

from wloop.core.errors import NeedsUser
from wloop.core.text.markdown import pieces
from wloop.core.text.wording import counted

DIFF = 110_000
LISTING = 20_000
RULES = 35_000
DESCRIPTION = 15_000
ISSUES = 10_000
CHECKS = 10_000
CONVERSATION = 25_000
FINDINGS = 25_000
EARLIER_TURNS = 10_000
READERS = 100_000  # the records that a judge gets beside all that

PAGE = 60_000


def first(entries: Sequence[str], room: int | None, where: str) -> list[str]:
    """Returns as many of the entries as fit, and then a line that says where the others are."""
    count = sum(room is None or used <= room for used in accumulate(len(entry) + 2 for entry in entries))
    rest = [f"[{len(entries) - count:,} more, {where}]"] if count < len(entries) else []
    return [*entries[:count], *rest]


def page_of(text: str, number: int) -> str:
    pages = list(pieces(text, PAGE))
    if not 1 <= number <= len(pages):
        raise NeedsUser(f"There is no page {number}: this has {counted(len(pages), 'page')}.")
    return pages[number - 1] + (f"\n[page {number} of {len(pages)}]" if len(pages) > 1 else "")
