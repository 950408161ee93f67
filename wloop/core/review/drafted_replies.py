"""A reply that the agent has drafted gives way to the person's own."""

from dataclasses import replace

from wloop.core.model.pull_request import Thread
from wloop.core.model.transaction import Transaction
from wloop.core.review.publishing import needs_review
from wloop.core.sync.conversation import unseen


def forget_drafted_reply(tx: Transaction, thread: Thread) -> None:
    """The person's own reply takes its place. A question that was only about it is closed."""
    wording, round_, question = tx.state.watch.wording, tx.state.active, tx.state.question
    if thread.id in wording.replies:
        tx.note(f"Your own reply takes the place of the one that you had edited: {wording.replies[thread.id]}")
        tx.watch(
            wording=replace(wording, replies={key: body for key, body in wording.replies.items() if key != thread.id})
        )
    if round_ is None or (draft := round_.draft) is None or round_.is_published:
        return
    others = tuple(reply for reply in draft.replies if reply.thread != thread.id)
    if others == draft.replies:
        return
    draft = replace(draft, replies=others, version=draft.version + 1)
    tx.update(round_, draft=draft)
    if question and question.topic == "draft" and not (others or needs_review(tx.state, round_, draft)):
        tx.update(question, state="closed")
        if question.turn_id:
            tx.update(tx.state.turn(question.turn_id), state="recorded")


def forget_answered(tx: Transaction) -> None:
    """Those in threads where the person has just written on the forge."""
    for item, thread in unseen(tx.state):
        if thread and item.author.login == tx.state.pr.viewer:
            forget_drafted_reply(tx, thread)
