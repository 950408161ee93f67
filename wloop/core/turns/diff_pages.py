"""A diff as an agent reads it: in parts, so that the daemon knows what it really served."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import groupby

from wloop.core.errors import NeedsUser
from wloop.core.model.diff import Diff, FileDiff
from wloop.core.model.round import Omission
from wloop.core.text.wording import counted, one_line
from wloop.core.turns import budget

INLINE_LINES = 1_000
PAGE_CHARACTERS = 60_000

# Any other binary file may be code, or source that one NUL byte hides from git, so it never counts as read.
MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".woff", ".woff2", ".ttf", ".otf", ".mp3", ".mp4")


@dataclass(frozen=True)
class Part:
    key: str
    path: str
    text: str


def heading(file: FileDiff) -> str:
    facts = [f"renamed from {_spelt(file.old_path)}" if file.status == "renamed" else file.status]
    facts += ["binary" if file.is_binary else f"+{file.added} -{file.removed}", file.note]
    return f"{_spelt(file.path)} ({', '.join(filter(None, facts))})"


def _spelt(path: str) -> str:
    """On one line, and so that the agent can give it back exactly."""
    return path if path == one_line(path) and path.isprintable() else json.dumps(path)


def _lines(file: FileDiff) -> Iterator[str]:
    for hunk in file.hunks:
        yield f"@@ -{hunk.old_start},{hunk.old_count} +{hunk.new_start},{hunk.new_count} @@ {hunk.heading}".rstrip()
        for _, new, text in hunk.numbered():
            line = f"{new or '':>5} {text}"
            # A minified file's one line can be longer than a page.
            for start in range(0, len(line), PAGE_CHARACTERS):
                yield line[start : start + PAGE_CHARACTERS]


def _packed(sizes: Iterable[int]) -> Iterator[int]:
    """The page that each item falls on."""
    page, used = 0, 0
    for size in sizes:
        if used and used + size > PAGE_CHARACTERS:
            page, used = page + 1, 0
        used += size
        yield page


def _parts(file: FileDiff, label: str) -> list[Part]:
    lines = list(_lines(file)) or [""]
    pages = groupby(zip(_packed(len(line) + 1 for line in lines), lines, strict=True), key=lambda pair: pair[0])
    return [
        Part(
            f"{label} {page} {file.path}",
            file.path,
            "\n".join([f"=== {heading(file)}{', continued' if page else ''}", *(line for _, line in pairs)]).rstrip(
                "\n"
            ),
        )
        for page, pairs in pages
    ]


class Pages:
    def __init__(self, files: Sequence[FileDiff], label: str) -> None:
        self.by_path = {file.path: _parts(file, label) for file in files}
        parts = [part for parts in self.by_path.values() for part in parts]
        pairs = zip(_packed(len(part.text) for part in parts), parts, strict=True)
        self.pages = [[part for _, part in page] for _, page in groupby(pairs, key=lambda pair: pair[0])]

    def page(self, path: str | None, number: int) -> tuple[list[Part], int]:
        """One page, and how many there are."""
        if path is not None and path not in self.by_path:
            raise NeedsUser(f"{path} is not in this diff.")
        pages = self.pages if path is None else [[part] for part in self.by_path[path]]
        if not 1 <= number <= len(pages):
            raise NeedsUser(f"There is no page {number}: this diff has {counted(len(pages), 'page')}.")
        return pages[number - 1], len(pages)

    def covers(self, path: str, served: frozenset[str]) -> bool:
        return path in self.by_path and all(part.key in served for part in self.by_path[path])


@dataclass(frozen=True)
class TurnDiff:
    whole: Diff
    new: Diff | None = None  # in a follow-up: the true change, with the paths that are still unread
    exempt: frozenset[str] = frozenset()  # lock files and generated ones
    share: frozenset[str] | None = None  # the paths that are this reader's, when a large diff is split

    @cached_property
    def files(self) -> list[FileDiff]:
        """What there is to read, with the code first."""
        files = self._code_first(self.whole if self.new is None else self.new)
        return [file for file in files if self.share is None or file.path in self.share]

    @property
    def changed_lines(self) -> int:
        return sum(file.added + file.removed for file in self.files)

    @cached_property
    def pages(self) -> Pages:
        if self.new is None and self.share is None:
            return self.whole_pages
        return Pages(self.files, "whole" if self.new is None else "new")

    @cached_property
    def whole_pages(self) -> Pages:
        return Pages(self._code_first(self.whole), "whole")

    @cached_property
    def inline(self) -> list[Part]:
        """What goes into the instructions: everything, or else all the code, if it is small."""
        for files in (self.files, [file for file in self.files if file.path not in self.exempt]):
            parts = [part for file in files for part in self.pages.by_path[file.path]]
            small = sum(file.added + file.removed for file in files) <= INLINE_LINES
            if small and sum(len(part.text) for part in parts) <= budget.DIFF:
                return parts
        return []

    def listing(self) -> str:
        """The files that are not in the instructions."""
        shown = {part.path for part in self.inline}
        files = [file for file in self.files if file.path not in shown]
        lines = [heading(file) + (" [generated: optional]" if file.path in self.exempt else "") for file in files]
        return "\n".join(budget.first(lines, budget.LISTING, "in the pages"))

    def account(self, served: frozenset[str], admitted: Iterable[str]) -> tuple[list[str], list[Omission], list[str]]:
        """What was read, what was left out and why, and which of that is unread. The agent can only add to it."""
        read, left_out = [], []
        admitted = {path: None for name in admitted for path in self._meant_by(name)}
        for file in self.files:
            if why := "the agent says that it did not read it" if file.path in admitted else self._gap(file, served):
                left_out.append(Omission(file.path, "generated, or a lock file" if file.path in self.exempt else why))
            else:
                read.append(file.path)
        beyond = [path for path in admitted if path not in self.pages.by_path]
        left_out += [Omission(path, "the agent says that it did not read it") for path in beyond]
        return read, left_out, [omission.what for omission in left_out if omission.what not in self.exempt]

    def account_together(
        self, readers: Sequence[tuple[frozenset[str], Iterable[str]]]
    ) -> tuple[list[str], list[Omission], list[str]]:
        """The same for several readers: a path is left out only if none of them read it."""
        accounts = [self.account(served, admitted) for served, admitted in readers]
        read = dict.fromkeys(path for account in accounts for path in account[0])
        left_out = {gap.what: gap for account in accounts for gap in account[1] if gap.what not in read}
        return list(read), list(left_out.values()), [path for path in left_out if path not in self.exempt]

    def _meant_by(self, name: str) -> list[str]:
        """A folder or a pattern stands for its files, since only files carry over to the next round."""
        if name in self.whole.by_path:
            return [name]
        plain = name.removeprefix("./").rstrip("/")
        paths = (file.path for file in self.files)
        return [path for path in paths if path.startswith(f"{plain}/") or fnmatchcase(path, plain)] or [name]

    def _gap(self, file: FileDiff, served: frozenset[str]) -> str | None:
        if why := _unshowable(file):
            return why
        if self.pages.covers(file.path, served) or self.whole_pages.covers(file.path, served):
            return None
        return "the agent did not fetch all of its diff"

    def _code_first(self, diff: Diff) -> list[FileDiff]:
        return sorted(diff.files, key=lambda file: file.path in self.exempt)


def _unshowable(file: FileDiff) -> str | None:
    """Returns why the diff cannot show what this change really holds."""
    if file.status == "deleted":
        return None
    if file.is_submodule and file.hunks:
        return "a submodule, whose code is elsewhere"
    is_media = file.path.lower().endswith(MEDIA)
    if file.is_binary:
        return None if is_media else "binary"
    if not is_media and any(line.startswith("+oid sha256:") for hunk in file.hunks[:1] for line in hunk.lines[:6]):
        return "kept in Git LFS"
    garbled = {line for hunk in file.hunks for line in hunk.lines if "\ufffd" in line}
    if any(line[0] == "+" and f"-{line[1:]}" in garbled for line in garbled):
        return "changed in bytes that are not UTF-8"
    return None
