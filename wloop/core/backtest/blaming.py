"""Which of a fix's lines to blame, and which change they point to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from wloop.core.backtest.history import Change
from wloop.core.model.diff import Diff, FileDiff, Hunk

LARGEST_FIX = 80  # changed lines of source
MOST_FIXED_FILES = 4
LONGEST_WAIT = 365 * 86_400  # seconds from a change to its fix
RECENT = 3 * 365 * 86_400
SURE = 2  # signs of a real fault

_SOURCE = re.compile(
    r"\.(py|pyx|[cm]?[jt]s|[jt]sx|vue|svelte|go|rs|rb|php|java|kt|scala|groovy|swift|mm?|[ch]|cc|[ch]pp|cxx|cs|fs|exs?"
    r"|erl|hs|ml|cljs?|lua|pl|pm|r|jl|dart|zig|nim|sh|bash|ps1|sql|tf|sol)$",
    re.I,
)
_TEST = re.compile(
    r"(^|/)(_*(tests?|specs?)\w*_*|e2e|fixtures?|playgrounds?)/|(^|[/._-])(tests?|spec|conftest)[._-][^/]*$|Tests?\.\w+$"
)
_NOT_THE_PRODUCT = re.compile(
    r"(^|/)(docs?|examples?|bench(marks?)?|vendor|third_party|node_modules|dist|\.\w+)/|\.(d\.[cm]?ts|min\.js)$"
)
_COMMENT = re.compile(r"\s*(#(\s|$)|//|/\*|\*(\s|/|$)|-- )")
_IMPORT = re.compile(r"\s*(import|from \S+ import|use|using|#include)\b")
_LAYOUT = re.compile(r"[\s'\",;]")


@dataclass(frozen=True)
class BlamedLine:
    """As the commit that wrote it numbered it."""

    commit: str  # empty if it is too old to matter
    path: str
    number: int


@dataclass(frozen=True)
class Blame:
    change: Change
    fix: Change
    files: tuple[FileDiff, ...]
    lines: tuple[BlamedLine, ...]
    strength: int  # how many signs say that it is a real fault of that change


def is_source(path: str) -> bool:
    return bool(_SOURCE.search(path)) and not (_TEST.search(path) or _NOT_THE_PRODUCT.search(path))


def fixed_files(fix: Diff) -> tuple[FileDiff, ...]:
    """Returns none for a fix that is too large to be about one fault."""
    files = tuple(file for file in fix.files if is_source(file.path) and not file.is_submodule)
    is_small = len(files) <= MOST_FIXED_FILES and sum(file.added + file.removed for file in files) <= LARGEST_FIX
    return files if is_small else ()


def lines_to_blame(files: Sequence[FileDiff]) -> dict[str, list[int]]:
    """The old lines of code that it rewrote. Where it only added code, the lines on both sides of that."""
    edited = [file for file in files if file.status in ("modified", "renamed")]
    found = _rewritten(edited) or {
        file.old_path: [number for hunk in file.hunks for number in _around_additions(hunk)] for file in edited
    }
    return {path: numbers for path, numbers in found.items() if numbers}


def blame_for(fix: Change, whole: Diff, lines: Sequence[BlamedLine], change_of: Mapping[str, Change]) -> Blame | None:
    """The change that wrote most of the lines, unless it is ancient or did not mean to alter behaviour."""
    owners = Counter(change_of[line.commit].head.id for line in lines if line.commit in change_of)
    for head, count in owners.most_common(1):
        change, files = change_of[head], fixed_files(whole)
        is_recent = fix.head.committed - change.head.committed <= LONGEST_WAIT
        if count * 2 > len(lines) and is_recent and change.is_about_behaviour:
            own = tuple(line for line in lines if change_of.get(line.commit) is change)
            signs = [
                bool(_rewritten(files)) and count == len(lines),
                any(_TEST.search(path) for path in whole.paths),
                "regression" in fix.message.lower() or change.head.id[:7] in fix.message,
            ]
            return Blame(change, fix, files, own, sum(signs))
    return None


def by_change(blames: Iterable[Blame], now: int) -> list[list[Blame]]:
    """Each change's fixes. Recent changes come first, and among them the surest and then the newest."""
    groups: dict[str, list[Blame]] = defaultdict(list)
    for blame in sorted(blames, key=lambda blame: blame.fix.head.committed):
        group = groups[blame.change.head.id]
        if not any(_is_backport(blame, earlier) for earlier in group):
            group.append(blame)

    def rank(own: list[Blame]) -> tuple[bool, int, int]:
        age = now - own[0].change.head.committed
        return age > RECENT, -min(max(blame.strength for blame in own), SURE), age

    return sorted(groups.values(), key=rank)


def places_of(lines: Sequence[BlamedLine]) -> tuple[str, ...]:
    """The first line in each file."""
    ordered = sorted(lines, key=lambda line: (line.path, line.number))
    return tuple(f"{path}:{next(own).number}" for path, own in groupby(ordered, lambda line: line.path))


def patch_of(files: Sequence[FileDiff]) -> str:
    lines = []
    for file in files:
        lines.append(f"=== {file.path}")
        for hunk in file.hunks:
            lines += [f"@@ line {hunk.old_start} @@ {hunk.heading}", *hunk.lines]
    return "\n".join(lines)


def _is_backport(one: Blame, other: Blame) -> bool:
    """The same fix, made on two branches."""
    return one.lines == other.lines or one.fix.message == other.fix.message


def _rewritten(files: Sequence[FileDiff]) -> dict[str, list[int]]:
    """A line that was only moved or laid out afresh is not at fault."""
    found: dict[str, list[int]] = defaultdict(list)
    for file in files:
        added = {_bare(line) for hunk in file.hunks for line in hunk.lines if line[0] == "+"}
        for hunk in file.hunks:
            for old, _, line in hunk.numbered() if _alters_code(hunk) else ():
                if old and line[0] == "-" and _is_code(line) and _bare(line) not in added:
                    found[file.old_path].append(old)
    return dict(found)


def _around_additions(hunk: Hunk) -> list[int]:
    rows = [(old, line) for old, _, line in hunk.numbered() if _is_code(line)] if _alters_code(hunk) else []
    beside = (rows[max(index - 1, 0) : index + 2] for index, (old, _) in enumerate(rows) if old is None)
    return sorted({old for near in beside for old, _ in near if old})


def _alters_code(hunk: Hunk) -> bool:
    lines = [line for line in hunk.lines if not _COMMENT.match(line[1:])]
    old, new = ("".join(_bare(line) for line in lines if line[0] != other) for other in "+-")
    return old != new


def _is_code(line: str) -> bool:
    return any(map(str.isalnum, line)) and not (_COMMENT.match(line[1:]) or _IMPORT.match(line[1:]))


def _bare(line: str) -> str:
    return _LAYOUT.sub("", line[1:])
