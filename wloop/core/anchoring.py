"""Puts a finding on the lines that it is about."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from wloop.core.diff import Diff, Hunk
from wloop.core.finding import Anchor, Finding
from wloop.core.pull_request import Side
from wloop.core.record import RaisedFinding

Texts = Mapping[tuple[str, Side], str]  # the files that a record's findings name

CONTEXT = 3
MOST_SHOWN = 40
WIDEST_SHOWN = 400


class Misplaced(Exception):
    pass


def locate(finding: RaisedFinding, text: str | None) -> RaisedFinding:
    """Models miscount lines far more often than they misquote them, so the quote decides."""
    quote = [line.strip() for line in (finding.quote or "").strip().split("\n")]
    has_quote = any(quote)
    if finding.path is None or not (finding.line or has_quote):
        return finding.model_copy(update={"line": None, "start_line": None})
    if text is None:
        raise Misplaced(f"{finding.path} does not exist on the {finding.side} side")
    lines = [line.strip() for line in text.removeprefix("\ufeff").removesuffix("\n").split("\n")]
    last = finding.line or 1
    first = finding.start_line or last
    if first > last:
        raise Misplaced("start_line is after line")
    if has_quote:
        spans = _occurrences(quote, lines)
        if not spans:
            raise Misplaced(
                f"its quote is nowhere in {finding.path}; copy the line as it stands on the {finding.side} side"
            )
        span = min(spans, key=lambda span: 0 if first == span[0] else abs(span[-1] - last))
        if len(span) > 1:
            first, last = span[0], span[-1]
        elif span[0] not in (first, last):
            first, last = max(first + span[0] - last, 1), span[0]
    if last > len(lines):
        raise Misplaced(f"{finding.path} has only {len(lines)} lines")
    return finding.model_copy(update={"line": last, "start_line": first if first < last else None})


def _occurrences(quote: list[str], lines: list[str]) -> list[range]:
    spans = [range(start + 1, start + 1 + len(quote)) for start in range(len(lines) - len(quote) + 1)]
    partial = [span for span in spans if all(part in lines[n - 1] for part, n in zip(quote, span, strict=True))]
    return [span for span in partial if lines[span[0] - 1 : span[-1]] == quote] or partial


def anchor(finding: Finding, diff: Diff) -> Anchor:
    """A forge takes a comment only inside one of the diff's hunks."""
    file = diff.by_path.get(finding.path or "")
    hunk = file.hunk_at(finding.line, finding.side) if file and finding.line else None
    if hunk is None:
        return "body"
    return "lines" if finding.lines[0] in hunk.span(finding.side) else "last-line"


def excerpt(finding: Finding, diff: Diff, texts: Texts) -> Hunk | None:
    if not (finding.path and finding.line):
        return None
    file = diff.by_path.get(finding.path)
    if file and (hunk := file.hunk_at(finding.line, finding.side)):
        rows = hunk.numbered()
    elif text := texts.get((finding.path, finding.side)):
        rows = [(n, n, f" {line}") for n, line in enumerate(text.removesuffix("\n").split("\n"), 1)]
    else:
        return None
    lines, column = finding.lines[-MOST_SHOWN:], int(finding.side == "new")
    inside = [index for index, row in enumerate(rows) if row[column] in lines]
    rows = rows[max(inside[0] - CONTEXT, 0) : inside[-1] + CONTEXT + 1] if inside else []
    old, new = [n for n, _, _ in rows if n], [n for _, n, _ in rows if n]
    shown = tuple(text.rstrip("\r")[:WIDEST_SHOWN] for _, _, text in rows)
    return Hunk(min(old, default=0), len(old), min(new, default=0), len(new), shown)


def is_touched(finding: RaisedFinding, change: Diff) -> bool:
    """Whether the change wrote one of its lines, or removed a line right beside them."""
    if finding.path is None:
        return bool(change.files)
    file = change.by_path.get(finding.path)
    if file is None or finding.line is None or finding.side == "old":
        return file is not None
    lines = range(finding.start_line or finding.line, finding.line + 1)
    return any(line in lines for hunk in file.hunks for line in _touched(hunk))


def _touched(hunk: Hunk) -> Iterator[int]:
    last = hunk.new_start - bool(hunk.new_count)
    for is_context, run in groupby(hunk.numbered(), key=lambda row: row[2][0] == " "):
        numbers = [new for _, new, _ in run if new]
        if not is_context:
            yield from numbers or (last, last + 1)
        last = max(numbers, default=last)


def followed(finding: Finding, between: Diff) -> dict[str, object]:
    """Its place after `between`, the plain diff from its own commit to a later one."""
    file = between.by_old_path.get(finding.path or "")
    if file is None or file.status == "deleted":
        return {}
    if finding.line is None or finding.side == "old":
        return {"path": file.path}
    moves = [file.follow(line) for line in finding.lines]
    first, last = moves[0][0], moves[-1][0]
    intact = all(unchanged for _, unchanged in moves) and last - first == len(moves) - 1
    shown = finding.excerpt
    return {
        **({"excerpt": replace(shown, new_start=shown.new_start + last - finding.line)} if shown else {}),
        "path": file.path,
        "line": last,
        "start_line": first if first < last else None,
        "suggestion": finding.suggestion if intact else None,
    }
