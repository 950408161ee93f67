"""Puts a pull request's rounds, turns and notes in the order in which they are read."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from wloop.core.text.wording import sentence
from wloop.core.views.detail import Detail, RoundView, TurnView
from wloop.core.views.timeline import NoteView


@dataclass(frozen=True)
class TimelineEntry:
    """A round with what happened in it, oldest first; or else a note that belongs to no round."""

    at: datetime
    round: RoundView | None = None
    number: int = 0
    events: tuple[NoteView | TurnView, ...] = ()


def timeline(detail: Detail) -> list[TimelineEntry]:
    """Newest first."""
    events: dict[int | None, list[NoteView | TurnView]] = defaultdict(list)
    turns = (turn for turn in detail.turns if turn.round)
    happened: list[NoteView | TurnView] = [*detail.exchanges, *detail.timeline, *turns]
    for event in sorted(happened, key=lambda event: event.at):
        events[event.round].append(event)
    entries = [TimelineEntry(note.at, events=(note,)) for note in events[None]]
    for number, round_ in enumerate(detail.rounds, 1):
        told = (event for event in events[round_.id] if isinstance(event, TurnView) or not _repeats(event, round_))
        entries.append(TimelineEntry(round_.planned_at, round_, number, tuple(told)))
    return sorted(entries, key=lambda entry: entry.at)[::-1]


def _repeats(note: NoteView, round_: RoundView) -> bool:
    """Returns whether the note only repeats what the round's heading or its turns show already."""
    causes = map(sentence, round_.cause.split("; "))
    return note.text in (round_.outcome, *causes) or note.starts_turn is not None
