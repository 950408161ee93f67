"""What a round has done on the forge in the person's name, besides its review."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from wloop.core.model.publication import without_markers
from wloop.core.model.pull_request import Thread
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.sync.threads import place_of
from wloop.core.text.wording import code, listed


@dataclass(frozen=True)
class Deed:
    at: datetime
    text: str
    words: str  # Markdown


def where(thread: Thread | None) -> str:
    return f"the thread at {code(place_of(thread))}" if thread else "the conversation"


def sent_by(state: PullRequestState, round_: Round) -> Iterator[Deed]:
    for write in state.writes:
        if (write.round_id, write.state) != (round_.id, "done"):
            continue
        thread = next((thread for thread in state.pr.threads if thread.id == write.thread), None)
        place = "a thread that is gone" if write.thread and not thread else where(thread)
        deeds = {
            "reply": f"Replied in {place}",
            "comment": f"Wrote in {place}",
            "resolve": f"Resolved {place}",
            "unresolve": f"Reopened {place}",
            "request_reviews": f"Asked {listed([f'@{login}' for login in write.logins], 20)} to review again",
        }
        if write.kind in deeds:
            yield Deed(write.created_at, deeds[write.kind], without_markers(write.body))
