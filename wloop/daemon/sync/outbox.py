"""Every outward write: the intent is stored, then it is sent, and after any doubt it is looked for first."""

import time
from collections import defaultdict
from functools import partial

from wloop.core.errors import NeedsUser, NotFound, TryLater
from wloop.core.model.finding import Finding
from wloop.core.model.publication import Publication
from wloop.core.model.state import PullRequestState
from wloop.core.model.write import Write
from wloop.core.planning.decisions import Send
from wloop.core.planning.planner import plan
from wloop.core.review.draft import commit_of, published
from wloop.core.review.markdown import compose
from wloop.core.sync.conversation import conversation
from wloop.core.text.secrets import holds_credential
from wloop.daemon.planning.circumstances import Circumstances
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.forges.protocol import BadCredentials, CommentsRefused, Forge, OwnReview

SPACING = 1.0  # seconds between reviews, as GitHub advises
BURST = 3


class Outbox:
    def __init__(self, services: Services, circumstances: Circumstances, refresher: Refresher) -> None:
        self._services, self._circumstances, self._refresher = services, circumstances, refresher
        self._busy_until: dict[str, float] = defaultdict(float)

    async def send(self, state: PullRequestState, write: Write) -> None:
        if write.state == "withdrawing":
            await self._withdraw(state, write)
        elif write.kind == "review":
            await self._review(state, write)
        else:
            await self._other(state, write)

    async def _review(self, state: PullRequestState, write: Write) -> None:
        forge = self._services.forge(state)
        own = await forge.own_review(state.pr, write.marker) if write.tried else None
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
        if own is None:
            await self._pace(state)
            if not await self._mark_tried(write):
                return None
            try:
                review = await forge.begin_review(state.pr, publication)
            except CommentsRefused as refusal:
                return await self._move_to_body(state, write, forge, refusal)
        if own is None or own.is_pending:
            state = await self._refresher.refresh(state.id)
            decision = plan(state, self._circumstances.of(state))
            if not (isinstance(decision, Send) and decision.write.id == write.id and decision.write.state == "pending"):
                return None
            await forge.submit_review(state.pr, own.id if own else review, publication)
        return await self._published(write, publication.commit)

    async def _withdraw(self, state: PullRequestState, write: Write) -> None:
        forge = self._services.forge(state)
        try:
            own = await forge.own_review(state.pr, write.marker)
        except NotFound:
            own = None
        if own and not own.is_pending:
            return await self._published(write, self._publication(state, write).commit)
        if own:
            await forge.drop_review(state.pr, own.id)
        async with self._services.store.transaction(state.id) as tx:
            tx.update(write, state="dropped")
        return None

    async def _published(self, write: Write, commit: str) -> None:
        async with self._services.store.transaction(write.watch_id) as tx:
            round_ = tx.state.round(write.round_id)
            published(tx, round_, write, self._services.config(tx.state).review, commit)

    def _publication(self, state: PullRequestState, write: Write) -> Publication:
        round_ = state.round(write.round_id)
        assert round_.draft and round_.revision
        link = partial(line_url, self._services.forge(state), state, round_.revision.merge_base)
        commit = commit_of(state, round_, round_.draft)
        return compose(state, round_.draft, commit, write.marker, self._services.config(state).review.signature, link)

    async def _move_to_body(
        self, state: PullRequestState, write: Write, forge: Forge, refusal: CommentsRefused
    ) -> None:
        """The forge does not say which comment it refused. Its own hunks may; failing that, all of them move."""
        hunks, round_ = await forge.commentable_lines(state.pr), state.round(write.round_id)
        assert round_.draft
        inline = [finding for finding in state.new_findings(round_.draft) if finding.anchor != "body"]
        if not inline:
            raise refusal

        def fits(finding: Finding) -> bool:
            lines = finding.lines if finding.anchor == "lines" else finding.lines[-1:]
            return any(
                lines[0] in span and lines[-1] in span for span in hunks.get((finding.path or "", finding.side), ())
            )

        async with self._services.store.transaction(state.id) as tx:
            for finding in [finding for finding in inline if not fits(finding)] or inline:
                tx.update(finding, anchor="body")
                tx.note(f"The forge refused {finding.name} on its line, so it goes in the review's body", round_)

    async def _other(self, state: PullRequestState, write: Write) -> None:
        self._refuse_credentials(write.body)
        is_message = write.kind in ("reply", "comment")
        if is_message and write.tried:
            state = await self._refresher.refresh(state.id)
        own = (item.body for item, _ in conversation(state.pr) if item.author.login == state.pr.viewer)
        skipped = None
        if not (is_message and any(write.marker in body for body in own)):
            if is_message and not await self._mark_tried(write):
                return
            skipped = await self._deliver(state, write)
        async with self._services.store.transaction(state.id) as tx:
            tx.update(write, state="dropped" if skipped else "done")
            if skipped:
                tx.note(skipped, state.round(write.round_id))

    async def _deliver(self, state: PullRequestState, write: Write) -> str | None:
        """Returns why it was skipped. A thread left open or a description unchanged is not worth a stop."""
        forge, pr = self._services.forge(state), state.pr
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
        async with self._services.store.transaction(write.watch_id) as tx:
            if wanted := any(other.id == write.id and other.state == "pending" for other in tx.state.writes):
                tx.update(write, tried=True)
        return wanted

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
