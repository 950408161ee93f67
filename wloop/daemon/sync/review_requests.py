"""Finds the pull requests that ask for the person's review."""

import logging

from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.round import Trigger
from wloop.core.rounds.lifecycle import plan_round
from wloop.core.sync.conversation import seen_now
from wloop.core.sync.tracking import track
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.forges.protocol import Forge, ReviewRequest

log = logging.getLogger(__name__)


class ReviewRequests:
    def __init__(self, services: Services, refresher: Refresher) -> None:
        self._services, self._refresher = services, refresher
        self._handled: dict[str, set[ReviewRequest]] = {}

    async def discover(self, url: str) -> None:
        """Each request is read once for as long as the search lists it. Its absence there means nothing."""
        forge = self._services.forges.get(url)
        requests = await forge.review_requests()
        handled = self._handled[url] = self._handled.get(url, set()) & set(requests)
        for request in requests:
            if request not in handled:
                try:
                    await self._enter(forge, request)
                except TryLater as error:
                    log.info("%s asks for a review, and is read at the next search: %s", request.address, error)
                    continue
                except NeedsUser as error:
                    log.info("%s asks for a review, but cannot be read: %s", request.address, error)
                handled.add(request)

    async def _enter(self, forge: Forge, request: ReviewRequest) -> None:
        key = f"{request.address.forge} {request.id}"
        stored = await self._services.store.lookups.watch(key)
        watching, was_to_team = (stored.state, stored.to_team) if stored else (None, False)
        if watching == "watched" or (watching and request.to_team) or (watching == "requested" and not was_to_team):
            return
        began, config = self._services.clock.now(), self._services.settings.config.watch
        pr = await forge.find(request.address)
        if pr.state != "open" or not (request.to_team or pr.review_request):
            return
        by_itself = config.review_requests == "review" and not request.to_team
        starts = by_itself and await forge.can_write(pr, pr.author.login)
        async with self._refresher.enrol(pr, began) as tx:
            watch = tx.state.watch
            turned_down = watching == "untracked" and watch.seen.request == pr.review_request
            if watch.state == "watched" or turned_down:
                return
            tx.watch(state="requested", to_team=request.to_team, seen=seen_now(pr, None))
            tx.rest("Your review is requested")
            if starts:
                track(tx)
                plan_round(tx, "review", [Trigger("request", "your review was requested")], config.approval_window)
