"""Every outward write: the intent is stored, then it is sent, and after any doubt it is looked for first."""

import time
from collections import defaultdict
from functools import partial

from wloop.core import reviewing
from wloop.core.composing import compose
from wloop.core.decisions import Send
from wloop.core.errors import NeedsUser, NotFound, TryLater
from wloop.core.finding import Finding
from wloop.core.loop import Loop
from wloop.core.planner import plan
from wloop.core.publication import Publication
from wloop.core.round import Write
from wloop.core.secrets import holds_credential
from wloop.core.triggers import conversation
from wloop.daemon.board import Board
from wloop.daemon.parts import Parts
from wloop.daemon.reader import Reader
from wloop.forges.protocol import BadCredentials, CommentsRefused, Forge, OwnReview

SPACING = 1.0  # seconds between reviews, as GitHub advises
BURST = 3


class Outbox:
    def __init__(self, parts: Parts, board: Board, reader: Reader) -> None:
        self._parts, self._board, self._reader = parts, board, reader
        self._busy_until: dict[str, float] = defaultdict(float)

    async def send(self, loop: Loop, write: Write) -> None:
        if write.state == "withdrawing":
            await self._withdraw(loop, write)
        elif write.kind == "review":
            await self._review(loop, write)
        else:
            await self._other(loop, write)

    async def _review(self, loop: Loop, write: Write) -> None:
        forge = self._parts.forge(loop)
        own = await forge.own_review(loop.pr, write.marker) if write.tried else None
        try:
            await self._publish(loop, write, own)
        except NeedsUser as refusal:
            if write.tried and await forge.own_review(loop.pr, write.marker) != own:
                raise TryLater("An earlier attempt has reached the forge after all.") from refusal
            raise

    async def _publish(self, loop: Loop, write: Write, own: OwnReview | None) -> None:
        """It is made pending, which nobody sees; the pull request is read again; and only then is it submitted."""
        forge, publication = self._parts.forge(loop), self._publication(loop, write)
        self._refuse_credentials(publication.body, *(comment.body for comment in publication.comments))
        if own is None:
            await self._pace(loop)
            if not await self._mark_tried(write):
                return None
            try:
                review = await forge.begin_review(loop.pr, publication)
            except CommentsRefused as refusal:
                return await self._move_to_body(loop, write, forge, refusal)
        if own is None or own.is_pending:
            loop = await self._reader.refresh(loop.id)
            decision = plan(loop, self._board.conditions(loop))
            if not (isinstance(decision, Send) and decision.write.id == write.id and decision.write.state == "pending"):
                return None
            await forge.submit_review(loop.pr, own.id if own else review, publication)
        return await self._published(write, publication.commit)

    async def _withdraw(self, loop: Loop, write: Write) -> None:
        forge = self._parts.forge(loop)
        try:
            own = await forge.own_review(loop.pr, write.marker)
        except NotFound:
            own = None
        if own and not own.is_pending:
            return await self._published(write, self._publication(loop, write).commit)
        if own:
            await forge.drop_review(loop.pr, own.id)
        async with self._parts.store.change(loop.id) as change:
            change.update(write, state="dropped")
        return None

    async def _published(self, write: Write, commit: str) -> None:
        async with self._parts.store.change(write.watch_id) as change:
            round_ = change.loop.round(write.round_id)
            reviewing.published(change, round_, write, self._parts.config(change.loop).review, commit)

    def _publication(self, loop: Loop, write: Write) -> Publication:
        round_ = loop.round(write.round_id)
        assert round_.draft and round_.revision
        link = partial(line_url, self._parts.forge(loop), loop, round_.revision.merge_base)
        commit = reviewing.commit_of(loop, round_, round_.draft)
        return compose(loop, round_.draft, commit, write.marker, self._parts.config(loop).review.signature, link)

    async def _move_to_body(self, loop: Loop, write: Write, forge: Forge, refusal: CommentsRefused) -> None:
        """The forge does not say which comment it refused. Its own hunks may; failing that, all of them move."""
        hunks, round_ = await forge.commentable_lines(loop.pr), loop.round(write.round_id)
        assert round_.draft
        inline = [finding for finding in loop.new_findings(round_.draft) if finding.anchor != "body"]
        if not inline:
            raise refusal

        def fits(finding: Finding) -> bool:
            lines = finding.lines if finding.anchor == "lines" else finding.lines[-1:]
            return any(
                lines[0] in span and lines[-1] in span for span in hunks.get((finding.path or "", finding.side), ())
            )

        async with self._parts.store.change(loop.id) as change:
            for finding in [finding for finding in inline if not fits(finding)] or inline:
                change.update(finding, anchor="body")
                change.note(f"The forge refused {finding.name} on its line, so it goes in the review's body", round_)

    async def _other(self, loop: Loop, write: Write) -> None:
        self._refuse_credentials(write.body)
        is_message = write.kind in ("reply", "comment")
        if is_message and write.tried:
            loop = await self._reader.refresh(loop.id)
        own = (item.body for item, _ in conversation(loop.pr) if item.author.login == loop.pr.viewer)
        skipped = None
        if not (is_message and any(write.marker in body for body in own)):
            if is_message and not await self._mark_tried(write):
                return
            skipped = await self._deliver(loop, write)
        async with self._parts.store.change(loop.id) as change:
            change.update(write, state="dropped" if skipped else "done")
            if skipped:
                change.note(skipped, loop.round(write.round_id))

    async def _deliver(self, loop: Loop, write: Write) -> str | None:
        """Returns why it was skipped. A thread left open or a description unchanged is not worth a stop."""
        forge, pr = self._parts.forge(loop), loop.pr
        thread = next((thread for thread in pr.threads if thread.id == write.thread), None)
        try:
            if write.kind == "comment":
                await forge.comment(pr, write.body)
            elif write.kind == "describe":
                await forge.describe(pr, write.body)
            elif write.kind == "request_reviews":
                await forge.request_reviews(pr, write.logins)
            elif thread is None:
                return f"A {write.kind} was not sent: its thread has been deleted"
            elif write.kind == "reply":
                await forge.reply(pr, thread, write.body)
            else:
                await forge.resolve(pr, thread, write.kind == "resolve")
        except NeedsUser as error:
            if write.kind in ("reply", "comment") or isinstance(error, BadCredentials):
                raise
            return f"The forge refused to {write.kind.replace('_', ' ')}: {error.problem.cause}"
        return None

    async def _mark_tried(self, write: Write) -> bool:
        """False if the person has called it off meanwhile."""
        async with self._parts.store.change(write.watch_id) as change:
            if wanted := any(other.id == write.id and other.state == "pending" for other in change.loop.writes):
                change.update(write, tried=True)
        return wanted

    def _refuse_credentials(self, *texts: str) -> None:
        if kind := holds_credential("\n".join(texts), self._parts.secrets()):
            raise NeedsUser(
                f"What was to be published holds {kind}, so it is held.", "Discard it, and run the round again."
            )

    async def _pace(self, loop: Loop) -> None:
        address, now = loop.pr.address, time.monotonic()
        if not address.is_local:
            self._busy_until[address.forge] = max(self._busy_until[address.forge], now) + SPACING
            await self._parts.clock.sleep(max(self._busy_until[address.forge] - now - BURST * SPACING, 0))


def line_url(forge: Forge, loop: Loop, merge_base: str, finding: Finding) -> str | None:
    commit = finding.head if finding.side == "new" else merge_base
    return forge.line_url(loop.pr, commit, finding.path or "", finding.line)
