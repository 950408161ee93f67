"""The part of a description that wloop keeps: push-backs, which later runs treat as settled, and disclosures."""

import re
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from wloop.core.model.fix_loop import FixLoop
from wloop.core.model.publication import marker, without_markers
from wloop.core.model.pull_request import PullRequest
from wloop.core.model.record import FixDecision
from wloop.core.model.state import PullRequestState
from wloop.core.rounds.sameness import title_key
from wloop.core.text.quoting import as_text
from wloop.core.text.wording import code, one_line

_START, _END = marker("fix-notes"), marker("fix-notes-end")
_WITHDRAWN = marker("fix-notes-withdrawn")
_HEADING = "### Notes from fix loops"
_BLOCK = re.compile(rf"\s*{_START}(.*?)(?:{_END}|\Z)", re.DOTALL)
_LONGEST_LINE = 600
_LONGEST_DESCRIPTION = 65_000


def is_settled(description: str, path: str | None, title: str) -> bool:
    return _settled(path, title) in description


def lines_to_record(state: PullRequestState, loop: FixLoop) -> tuple[str, ...]:
    lines = [f"- Disclosed: {_plain(text)}" for text in loop.disclosures]
    for case in loop.having("pushed_back"):
        if case.decision:  # without one, an earlier run has recorded it
            finding = state.finding(case.number)
            words = f"{_plain(finding.title)} ({_plain(code(finding.place))}). {_plain(grounds(case.decision))}"
            lines.append(f"- Pushed back: {words} {_settled(finding.path, finding.title)}")
    return tuple(lines)


def write_body(lines: Iterable[str], instead_of: Iterable[str]) -> str:
    """What the outbox stores: only wloop's own lines, since the author may edit the rest before they are sent."""
    return "\n".join([_block(lines), _WITHDRAWN, *instead_of])


def merged(description: str, write_body: str) -> str:
    """The author's own words stay as they are, and so do the lines of earlier runs, for as long as they fit."""
    wanted, _, withdrawn = write_body.partition(_WITHDRAWN)
    earlier = [line for line in _lines(description) if line not in withdrawn.splitlines()]
    own_words, lines = _BLOCK.sub("", description), list(dict.fromkeys([*earlier, *_lines(wanted)]))
    while lines and len(own_words) + len(_block(lines)) > _LONGEST_DESCRIPTION:
        lines.pop(0)
    return "\n\n".join(filter(None, [own_words, _block(lines)]))


def _block(lines: Iterable[str]) -> str:
    return "\n".join([_START, _HEADING, *kept, _END]) if (kept := dict.fromkeys(lines)) else ""


def _lines(text: str) -> list[str]:
    return [line for block in _BLOCK.findall(text) for line in block.splitlines() if line not in ("", _HEADING)]


def blinded(pr: PullRequest) -> PullRequest:
    """Returns it without anything that would tell a blind reviewer what earlier ones found."""
    return replace(pr, description=_BLOCK.sub("", pr.description), comments=(), reviews=(), threads=())


def grounds(decision: FixDecision) -> str:
    is_graded = decision.decision == "calibrated"
    reason = f"Graded {decision.severity}" if is_graded else (decision.reason or "").replace("_", " ").capitalize()
    return ": ".join(filter(None, [reason, one_line(decision.evidence)]))


def _settled(path: str | None, title: str) -> str:
    return marker("settled-" + sha256(ascii((path, title_key(title))).encode()).hexdigest()[:16])


def _plain(text: str) -> str:
    return as_text(without_markers(text).replace("<!--", "<! --")[:_LONGEST_LINE])
