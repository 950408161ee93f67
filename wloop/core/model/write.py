"""An entry of the outbox."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from wloop.core.model.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Write(Stored):
    """A review is composed from its round's draft; the others carry their text."""

    round_id: int | None  # None if the person sent it by hand
    kind: Literal["review", "reply", "resolve", "unresolve", "comment", "describe", "request_reviews", "remove"]
    marker: str
    body: str = ""
    thread: str | None = None
    item: str | None = None  # the id of the duplicate to remove, or of the comment that a reply follows
    logins: tuple[str, ...] = ()
    state: Literal["pending", "withdrawing", "done", "dropped"] = "pending"
    tried: bool = False  # it may have arrived, so look before sending it again
    in_doubt_since: datetime | None = None  # when it was sent, for as long as the forge may still store it
