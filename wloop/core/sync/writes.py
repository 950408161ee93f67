"""Adds messages to the outbox, and takes back one that reached the forge twice."""

from collections import defaultdict
from hashlib import sha256
from uuid import uuid4

from wloop.core.model.publication import BY_PERSON, marker, marker_of, without_markers
from wloop.core.model.pull_request import Comment, Review
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.write import Write
from wloop.core.sync.conversation import conversation
from wloop.core.text.markdown import closed, pieces, with_nothing_hidden

LONGEST_MESSAGE = 58_000  # GitHub takes 65,536 characters. The rest is for a marker, a heading and the signature
LONGEST_SIGNATURE = 2_000


def new_marker() -> str:
    return marker(uuid4().hex)


def signed(own_marker: str, text: str, signature: str) -> str:
    parts = [own_marker, closed(without_markers(text)), signature[:LONGEST_SIGNATURE].strip()]
    return "\n\n".join(filter(None, parts))


def add_message(
    tx: Transaction, round_: Round | None, text: str, signature: str, thread: str | None = None, *, is_new: bool = True
) -> None:
    """Adds a reply in that thread, or else a comment. One that is not new continues a review, and is composed."""
    round_id = round_.id if round_ else None
    follows = next((each.comments[-1].id for each in tx.state.pr.threads if each.id == thread), None)
    for index, piece in enumerate(pieces(with_nothing_hidden(text) if is_new else text, LONGEST_MESSAGE)):
        own = _marker_for(tx.state, round_, thread) if round_ and thread and index == 0 else new_marker()
        words = piece if is_new and index == 0 else f"(continued)\n\n{piece}"
        body = signed(own if round_ else own + BY_PERSON, words, signature)
        tx.add(
            Write(
                round_id=round_id,
                kind="reply" if thread else "comment",
                marker=own,
                thread=thread,
                item=follows,
                body=body,
            )
        )


def drop_unsent(tx: Transaction) -> None:
    for write in tx.state.unsent:
        tx.update(write, state="dropped")
        tx.note(f"Your {write.kind} was not sent" + (f": {without_markers(write.body)}" if write.body else ""))


def remove_duplicates(tx: Transaction) -> None:
    """A forge may store a write after wloop has given up on it. Only a copy that nobody has edited is removed."""
    state = tx.state
    copies: dict[str, list[Comment | Review]] = defaultdict(list)
    for item, _ in conversation(state.pr):
        if own := marker_of(item, state.pr):
            copies[own].append(item)
    removed = {write.item for write in state.writes if write.kind == "remove"}
    for write in state.writes:
        alike = sorted(copies.get(write.marker, ()), key=lambda item: item.created_at)
        for copy in alike[1:]:
            is_own_copy = copy.body == alike[0].body or (write.body and copy.body.strip().endswith(write.body))
            if is_own_copy and copy.id not in removed:
                tx.add(Write(round_id=write.round_id, kind="remove", marker=new_marker(), item=copy.id))
                tx.note("The forge holds one of wloop's messages twice, so the later one is removed")


def _marker_for(state: PullRequestState, round_: Round, thread: str) -> str:
    """Two computers that answer the same moves of the author arrive at the same marker, so only one reply stays."""
    pr = state.pr
    said = (item.id for item, _ in conversation(pr) if item.author.login == pr.author.login)
    occasion = pr.id, thread, round_.revision and round_.revision.head, sorted(round_.conversation.intersection(said))
    own = marker(sha256(ascii(occasion).encode()).hexdigest()[:32])
    return new_marker() if round_.by_person or any(write.marker == own for write in state.writes) else own
