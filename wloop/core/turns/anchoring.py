"""Puts a finding on the lines that it is about."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any

from wloop.core.model.diff import Diff, Hunk
from wloop.core.model.finding import Anchor, Finding
from wloop.core.model.pull_request import Side
from wloop.core.model.record import RaisedFinding
from wloop.core.text.markdown import closed
from wloop.core.text.wording import code_block, short

CONTEXT = 3
MOST_SHOWN = 40
WIDEST_SHOWN = 400


class Misplaced(Exception):
    pass


class SourceFile:
    """A file that findings name. It is taken apart once, however many they are."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def lines(self) -> list[str]:
        return self._text.removeprefix("\ufeff").removesuffix("\n").split("\n")

    @cached_property
    def _starts(self) -> dict[str, list[int]]:
        starts = defaultdict(list)
        for start, line in enumerate(self.lines):
            starts[line.strip()].append(start)
        return starts

    def occurrences(self, quote: list[str]) -> list[range]:
        """Where its lines stand whole, or failing that, inside longer ones."""

        def spans(starts: Iterable[int], fits: Callable[[str, str], bool]) -> list[range]:
            windows = ((start, self.lines[start : start + len(quote)]) for start in starts)
            return [
                range(start + 1, start + 1 + len(quote))
                for start, window in windows
                if len(window) == len(quote) and all(map(fits, map(str.strip, window), quote))
            ]

        inside = (start for start, line in enumerate(self.lines) if quote[0] in line)
        return spans(self._starts.get(quote[0], ()), operator.eq) or spans(inside, operator.contains)


Texts = Mapping[tuple[str, Side], SourceFile]  # the files that a record's findings name


def locate(finding: RaisedFinding, source: SourceFile | None) -> RaisedFinding:
    """Models miscount lines far more often than they misquote them, so the quote decides."""
    quote = [line.strip() for line in (finding.quote or "").strip().split("\n")]
    has_quote = any(quote)
    if finding.path is None or not (finding.line or has_quote):
        return replace(finding, line=None, start_line=None)
    if source is None:
        raise Misplaced(f"{finding.path} does not exist as a file on the {finding.side} side, so it has no lines")
    lines = finding.lines if finding.line else range(1, 2)
    if not lines:
        raise Misplaced("start_line is after line")
    if has_quote:
        spans = source.occurrences(quote)
        if not spans:
            raise Misplaced(
                f"its quote is nowhere in {finding.path}; copy the line as it stands on the {finding.side} side"
            )
        lines = _quoted_lines(lines, spans) if finding.suggestion is None else _replaced_lines(finding, spans)
    if lines[-1] > len(source.lines):
        raise Misplaced(f"{finding.path} has only {len(source.lines)} lines")
    return replace(finding, line=lines[-1], start_line=lines[0] if len(lines) > 1 else None)


def _quoted_lines(given: range, spans: list[range]) -> range:
    span = min(spans, key=lambda span: 0 if span[0] in given else abs(span[-1] - given[-1]))
    if len(span) > 1:
        return span
    return given if span[0] in given else range(max(span[0] - len(given) + 1, 1), span[0] + 1)


def _replaced_lines(finding: RaisedFinding, spans: list[range]) -> range:
    """One click commits a suggestion over its lines, so they are corrected only where no doubt is left."""
    given = finding.lines
    is_at_an_end = given and any(
        span[0] in given and span[-1] in given and (span[0] == given[0] or span[-1] == given[-1]) for span in spans
    )
    if is_at_an_end:
        return given
    if len(spans) == 1 and len(given) in (0, len(spans[0])):
        return spans[0]
    places = ", ".join(f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0]) for span in spans[:5])
    raise Misplaced(
        f"it is unclear which lines its suggestion replaces: its quote is at line {places}. "
        "Set start_line and line to exactly the lines to replace, and quote all of them"
    )


def anchor(finding: Finding, diff: Diff) -> Anchor:
    """A forge takes a comment only inside one of the diff's hunks."""
    file = diff.by_path.get(finding.path or "")
    hunk = file.hunk_at(finding.line, finding.side) if file and finding.line else None
    if hunk is None:
        return "body"
    return "lines" if finding.lines[0] in hunk.span(finding.side) else "last-line"


def excerpt(finding: RaisedFinding | Finding, diff: Diff, texts: Texts) -> Hunk | None:
    if not (finding.path and finding.line):
        return None
    file, lines = diff.by_path.get(finding.path), finding.lines[-MOST_SHOWN:]
    if file and (hunk := file.hunk_at(finding.line, finding.side)):
        part = hunk.around(lines, finding.side, CONTEXT)
    elif source := texts.get((finding.path, finding.side)):
        first = max(lines[0] - CONTEXT, 1)
        shown = tuple(f" {line}" for line in source.lines[first - 1 : lines[-1] + CONTEXT])
        part = Hunk(first, len(shown), first, len(shown), shown)
    else:
        return None
    return replace(part, lines=tuple(text.rstrip("\r")[:WIDEST_SHOWN] for text in part.lines))


def is_touched(finding: RaisedFinding | Finding, diff: Diff) -> bool:
    """Whether the change wrote one of its lines, or removed a line right beside them."""
    if finding.path is None:
        return bool(diff.files)
    file = diff.by_path.get(finding.path)
    if file is None or finding.line is None or finding.side == "old":
        return file is not None
    lines = finding.lines
    wider = range(lines.start - 1, lines.stop + 1)  # which shows whether a line removed beside them was replaced
    parts = (hunk.around(wider, "new", 1) if hunk.new_count else hunk for hunk in file.hunks_near(lines, "new"))
    return any(line in lines for part in parts for line in _touched(part))


def _touched(hunk: Hunk) -> Iterator[int]:
    last = hunk.new_start - 1 if hunk.new_count else hunk.new_start
    for is_context, run in groupby(hunk.numbered(), key=lambda row: row[2][0] == " "):
        numbers = [new for _, new, _ in run if new]
        if not is_context:
            yield from numbers or (last, last + 1)
        last = max(numbers, default=last)


def followed(finding: Finding, between: Diff) -> dict[str, object]:
    """Returns the fields that change when `between`, the diff from its commit to a later one, is applied."""
    file = between.by_old_path.get(finding.path or "")
    if file is None:
        return {}
    if file.status == "deleted":
        return {"excerpt": excerpt(replace(finding, side="old"), between, {})} if finding.side == "new" else {}
    if finding.line is None or finding.side == "old":
        return {"path": file.path}
    (first, _), (last, _) = file.follow(finding.lines[0]), file.follow(finding.lines[-1])
    intact = file.follow_all(finding.lines) is not None
    place: dict[str, Any] = {"path": file.path, "line": last, "start_line": first if first < last else None}
    if shown := finding.excerpt:
        shifted = replace(shown, new_start=shown.new_start + last - finding.line) if intact else None
        place["excerpt"] = excerpt(replace(finding, **place), between, {}) or shifted
    return place if intact else place | _without_suggestion(finding)


def _without_suggestion(finding: Finding) -> dict[str, object]:
    """It would be committed over other lines. The person's own code stays, as text."""
    if not (finding.suggestion and finding.edited):
        return {"suggestion": None}
    kept = f"Suggested for these lines as they were in {short(finding.head)}:\n\n{code_block(finding.suggestion)}"
    return {"suggestion": None, "body": f"{closed(finding.body)}\n\n{kept}".lstrip()}
