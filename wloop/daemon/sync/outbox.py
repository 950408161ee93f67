"""Every outward write: the intent is stored, then it is sent, and after any doubt it is looked for first."""

import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

from wloop.core.errors import NeedsUser, NotFound, TryLater
from wloop.core.fix.description import merged
from wloop.core.model.finding import Finding
from wloop.core.model.publication import Publication, marker_of
from wloop.core.model.state import PullRequestState
from wloop.core.model.write import Write
from wloop.core.planning.decisions import Send
from wloop.core.planning.planner import plan
from wloop.core.review import publishing
from wloop.core.sync.conversation import conversation
from wloop.core.text.secrets import holds_credential
from wloop.core.together import joining
from wloop.daemon.clock import Pause
from wloop.daemon.planning.conditions import ConditionsSource
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.forges.protocol import BadCredentials, CommentsRefused, Forge, OwnReview
from wloop.forges.replies import OwnDraftOpen, RateLimited

SPACING = 1.0  # seconds between reviews, as GitHub advises
BURST = 3
# A forge can store a write long after it has answered with an error. It is looked for this long before a repeat.
PATIENCE = timedelta(seconds=60)


class Outbox:
    def __init__(self, services: Services, conditions: ConditionsSource, refresher: Refresher) -> None:
        self._services, self._conditions, self._refresher = services, conditions, refresher
        self._busy_until: dict[str, float] = defaultdict(float)

    async def send(self, state: PullRequestState, write: Write) -> None:
        try:
            await self._send(state, write)
        except OwnDraftOpen as refusal:
            if refusal.is_wloops and abs(self._services.clock.now() - write.created_at) < 2 * PATIENCE:
                raise TryLater("Your wloop on another computer is publishing.") from refusal
            if write.kind == "review" and joining.joinable(await self._refresher.refresh(state.id)):
                raise NeedsUser(refusal.problem.cause, f"{refusal.problem.fix} {joining.OFFER}") from refusal
            raise

    async def _send(self, state: PullRequestState, write: Write) -> None:
        if await self._services.forge(state).login() != state.pr.viewer:
            await self._refresher.refresh(state.id)  # the planner then sees that the account has changed
        elif write.state == "withdrawing":
            await self._withdraw(state, write)
        elif write.kind == "review":
            await self._review(state, write)
        else:
            await self._other(state, write)

    async def _review(self, state: PullRequestState, write: Write) -> None:
        forge = self._services.forge(state)
        own = await forge.own_review(state.pr, write.marker) if write.tried else None
        if own is None and not forge.has_pending_reviews:
            self._wait_out_doubt(write)
        try:
            await self._publish(state, write, own)
        except NeedsUser as refusal:
            if write.tried and await forge.own_review(state.pr, write.marker) != own:
                raise TryLater("An earlier attempt has reached the forge after all.") from refusal
            raise

    async def _publish(self, state: PullRequestState, write: Write, own: OwnReview | None) -> None:
        """It is made pending, which nobody sees; the pull request is read again; and only then is it submitted."""
        forge, publication = self._services.forge(state), self._publication(state, write)
        self._refuse_credentials(publication.body, *(comment.body for comment in publication.comments))
        is_joined = own is None and joining.joined(state, write)
        if own is None:
            await self._pace(state)
            if not await self._mark_tried(write):
                return None
        if own is None and not is_joined:
            try:
                review = await forge.begin_review(state.pr, publication)
            except CommentsRefused as refusal:
                return await self._move_to_body(state, write, forge, refusal)
        if own is None or own.is_pending:
            state = await self._refresher.refresh(state.id)
            decision = plan(state, self._conditions.of(state))
            if not (isinstance(decision, Send) and decision.write.id == write.id and decision.write.state == "pending"):
                return None
            if is_joined:
                if (pending := joining.joined(state, write)) is None:  # they have submitted or deleted it since
                    return None
                review, publication = pending.id, joining.with_text_of(pending, write, publication)
                self._refuse_credentials(publication.body)
            async with self._in_doubt(write):
                await forge.submit_review(state.pr, own.id if own else review, publication)
        return await self._submitted(write, publication)

    async def _withdraw(self, state: PullRequestState, write: Write) -> None:
        forge = self._services.forge(state)
        try:
            own = await forge.own_review(state.pr, write.marker)
        except NotFound:
            own = None
        if own and not own.is_pending:
            return await self._submitted(write, self._publication(state, write))
        if not forge.has_pending_reviews:
            self._wait_out_doubt(write)
        if own:
            await forge.drop_review(state.pr, own.id)
        async with self._services.store.transaction(state.id) as tx:
            tx.update(write, state="dropped")
        return None

    async def _submitted(self, write: Write, sent: Publication) -> None:
        async with self._services.store.transaction(write.watch_id) as tx:
            publishing.submitted(tx, write, sent, self._services.config(tx.state).review)

    def _publication(self, state: PullRequestState, write: Write) -> Publication:
        revision = state.own_round(write).revision
        assert revision
        link = partial(line_url, self._services.forge(state), state, revision.merge_base)
        return publishing.publication(state, write, self._services.config(state).review.signature, link)

    async def _move_to_body(
        self, state: PullRequestState, write: Write, forge: Forge, refusal: CommentsRefused
    ) -> None:
        """The forge never names the comment. Its own hunks may. Failing that, all move, if it blames a place at all."""
        hunks, round_ = await forge.commentable_lines(state.pr), state.own_round(write)
        assert round_.draft
        inline = [finding for finding in state.new_findings(round_.draft) if finding.anchor != "body"]

        def fits(finding: Finding) -> bool:
            lines = finding.lines if finding.anchor == "lines" else finding.lines[-1:]
            return any(
                lines[0] in span and lines[-1] in span for span in hunks.get((finding.path or "", finding.side), ())
            )

        refused = [finding for finding in inline if not fits(finding)] or (inline if refusal.blames_place else [])
        if not refused:
            raise refusal
        async with self._services.store.transaction(state.id) as tx:
            for finding in refused:
                tx.update(finding, anchor="body")
                tx.note(f"The forge refused {finding.name} on its line, so it goes in the review's body", round_)

    async def _other(self, state: PullRequestState, write: Write) -> None:
        self._refuse_credentials(write.body)
        skipped = None
        if write.kind not in ("reply", "comment"):
            skipped = await self._deliver(state, write)
        elif not _has_arrived(write, await self._refresher.refresh(state.id) if write.tried else state):
            self._wait_out_doubt(write)
            if not await self._mark_tried(write):
                return
            async with self._in_doubt(write):
                skipped = await self._deliver(await self._services.store.state(state.id), write)
        async with self._services.store.transaction(state.id) as tx:
            tx.update(write, state="dropped" if skipped else "done")
            if skipped:
                tx.note(skipped, state.round_of(write))

    async def _deliver(self, state: PullRequestState, write: Write) -> str | None:
        """Returns why it was skipped. A thread left open or a description unchanged is not worth a stop."""
        forge, pr = self._services.forge(state), state.pr
        thread = next((thread for thread in pr.threads if thread.id == write.thread), None)
        try:
            if write.kind == "comment":
                await forge.comment(pr, write.body)
            elif write.kind == "describe":
                await forge.describe(pr, merged((await self._refresher.refresh(state.id)).pr.description, write.body))
            elif write.kind == "request_reviews":
                await forge.request_reviews(pr, write.logins)
            elif write.kind == "remove":
                for item, within in conversation(pr):
                    if item.id == write.item:
                        await forge.remove(pr, item, within)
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
        """Returns False if the person has called it off meanwhile."""
        async with self._services.store.transaction(write.watch_id) as tx:
            if wanted := any(other.id == write.id and other.state == "pending" for other in tx.state.writes):
                tx.update(write, tried=True, in_doubt_since=None if write.kind == "review" else tx.now)
        return wanted

    @asynccontextmanager
    async def _in_doubt(self, write: Write) -> AsyncIterator[None]:
        """A refusal is certain. After any other failure the forge may yet store the write."""
        try:
            yield
        except (NeedsUser, TryLater) as error:
            is_certain = isinstance(error, NeedsUser | RateLimited)
            async with self._services.store.transaction(write.watch_id) as tx:
                tx.update(write, in_doubt_since=None if is_certain else tx.now)
            raise

    def _wait_out_doubt(self, write: Write) -> None:
        since = write.in_doubt_since
        if since and not Pause(since, PATIENCE.total_seconds()).is_over(self._services.clock.now()):
            raise TryLater("The forge may still store what was sent, so it is not sent again yet.")

    def _refuse_credentials(self, *texts: str) -> None:
        if kind := holds_credential("\n".join(texts), self._services.secrets()):
            raise NeedsUser(
                f"What was to be published holds {kind}, so it is held.", "Discard it, and run the round again."
            )

    async def _pace(self, state: PullRequestState) -> None:
        address, now = state.pr.address, time.monotonic()
        if not address.is_local:
            self._busy_until[address.forge] = max(self._busy_until[address.forge], now) + SPACING
            await self._services.clock.sleep(max(self._busy_until[address.forge] - now - BURST * SPACING, 0))


def line_url(forge: Forge, state: PullRequestState, merge_base: str, finding: Finding) -> str | None:
    commit = finding.head if finding.side == "new" else merge_base
    return forge.line_url(state.pr, commit, finding.path or "", finding.line)


def _has_arrived(write: Write, state: PullRequestState) -> bool:
    return any(marker_of(item, state.pr) == write.marker for item, _ in conversation(state.pr))
