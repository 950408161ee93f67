"""The lines of a timeline, and among them what the rounds heard, asked and sent."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from wloop.core.model.publication import without_markers
from wloop.core.model.state import PullRequestState
from wloop.core.sync.conversation import conversation
from wloop.core.sync.sent import sent_by, where


@dataclass(frozen=True)
class NoteView:
    at: datetime
    text: str
    round: int | None
    starts_turn: int | None = None
    words: str = ""  # what was said, if the note tells of that; Markdown


def exchanges_of(state: PullRequestState) -> tuple[NoteView, ...]:
    past = (question for question in state.questions if question.state != "open")
    asked = (NoteView(each.created_at, "wloop asked you", each.round_id, words=each.text) for each in past)
    sent = (
        NoteView(deed.at, deed.text, round_.id, words=deed.words)
        for round_ in state.rounds
        for deed in sent_by(state, round_)
    )
    return tuple(sorted([*_heard(state), *asked, *sent], key=lambda note: note.at))


def _heard(state: PullRequestState) -> Iterator[NoteView]:
    """For each round that a reply called for, what others had said since the round before."""
    theirs = [(item, thread) for item, thread in conversation(state.pr) if item.author.login != state.pr.viewer]
    known: set[str] = set()
    for round_ in state.rounds:
        read = state.watch.seen.conversation if round_.state == "planned" else round_.conversation
        for item, thread in theirs if round_.has_trigger("reply") else ():
            if item.id in read and item.id not in known and (words := without_markers(item.body)):
                yield NoteView(
                    item.created_at, f"@{item.author.login} wrote in {where(thread)}", round_.id, None, words
                )
        known |= read
