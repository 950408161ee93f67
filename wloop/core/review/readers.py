"""Who reads in a review, at each depth, and whose records make its draft."""

from itertools import accumulate

from wloop.core.model.record import DraftedReview, Record, TurnKind
from wloop.core.model.round import Depth, Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope, Turn
from wloop.core.text.wording import code
from wloop.core.turns.diff_pages import TurnDiff

LENSES = ("callers", "inputs", "failures")
SMALL_FOLLOW_UP = 60  # changed lines
LINES_FOR_ONE = 3_000
MOST_SHARES = 8


def readers_at(depth: Depth | None) -> tuple[tuple[TurnKind, str], ...]:
    return tuple(("review", lens) for lens in (LENSES if depth == "deep" else ("",)))


def shares(diffs: TurnDiff, depth: Depth | None) -> list[tuple[str, ...]]:
    """Splits a large diff into runs of neighbouring paths. An empty share is the whole of it."""
    files = sorted((file for file in diffs.files if file.path not in diffs.exempt), key=lambda file: file.path)
    ends = list(accumulate(file.added + file.removed for file in files))
    if depth == "quick" or not files or ends[-1] <= LINES_FOR_ONE:
        return [()]
    size = max(LINES_FOR_ONE // 2, ends[-1] // MOST_SHARES + 1)
    split: dict[int, list[str]] = {}
    for file, end in zip(files, ends, strict=True):
        split.setdefault(max(end - 1, 0) // size, []).append(file.path)
    return [tuple(paths) for paths in split.values()] if len(split) > 1 else [()]


def looks_twice(depth: Depth | None, scope: Scope, diffs: TurnDiff) -> bool:
    return depth != "quick" and (scope.since is None or diffs.changed_lines > SMALL_FOLLOW_UP)


def readers_of(state: PullRequestState, round_: Round) -> list[Turn]:
    return [turn for turn in state.turns_of(round_) if turn.kind == "review"]


def authors_of(state: PullRequestState, round_: Round) -> list[Turn]:
    """The turns whose records make the draft: the judge, or the readers if there is none or it failed."""
    judges = [turn for turn in state.turns_of(round_) if turn.kind == "judge" and turn.state != "failed"]
    return judges or readers_of(state, round_)


def shortfalls(state: PullRequestState, round_: Round) -> tuple[str, ...]:
    found = []
    for turn in state.turns_of(round_):
        who = " ".join(filter(None, ["The judge" if turn.kind == "judge" else "The reader", turn.label]))
        if turn.state == "failed" and not turn.is_blind:
            found.append(f"{who} failed: {code(turn.summary)}")
        elif turn.record and turn.record.cut_short:
            found.append(f"{who} did not finish its second look: {code(turn.record.cut_short)}")
    return tuple(found)


def records_before_judge(state: PullRequestState, round_: Round) -> list[Record]:
    """The readers' records, if a judge's has taken their place."""
    readers = readers_of(state, round_)
    is_judged = authors_of(state, round_) != readers
    return [turn.record for turn in readers if is_judged and turn.record and turn.state != "failed"]


def reservations(record: Record) -> list[str]:
    """All in it that would keep an approval from going out."""
    review = record.review or DraftedReview(verdict="comment")
    return [
        *(finding.title for finding in review.findings if finding.blocks),
        *(each.text for each in review.suspicions if each.blocks),
        *(item.claim for item in review.checklist if item.result == "fail"),
        *([record.question.text] if record.question else []),
    ]
