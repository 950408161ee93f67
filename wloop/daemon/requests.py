"""Finds the pull requests that ask for the person's review."""

import logging

from wloop.core import actions
from wloop.core.errors import NeedsUser, TryLater
from wloop.core.round import Trigger
from wloop.core.rounds import plan_round
from wloop.core.triggers import seen_now
from wloop.daemon.parts import Parts
from wloop.daemon.reader import Reader
from wloop.forges.protocol import Forge, ReviewRequest

log = logging.getLogger(__name__)


class Requests:
    def __init__(self, parts: Parts, reader: Reader) -> None:
        self._parts, self._reader = parts, reader
        self._handled: dict[str, set[ReviewRequest]] = {}

    async def discover(self, url: str) -> None:
        """Each request is read once for as long as the search lists it. Its absence there means nothing."""
        forge = self._parts.forges.get(url)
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
        stored = await self._parts.store.query("SELECT state, to_team FROM watch WHERE key = ?", key)
        state, was_to_team = stored[0] if stored else (None, False)
        if state == "watched" or (state and request.to_team) or (state == "requested" and not was_to_team):
            return
        began, config = self._parts.clock.now(), self._parts.settings.config.watch
        pr = await forge.find(request.address)
        if pr.state != "open" or not (request.to_team or pr.review_request):
            return
        by_itself = config.review_requests == "review" and not request.to_team
        starts = by_itself and await forge.can_write(pr, pr.author.login)
        async with self._reader.enrol(pr, began) as change:
            watch = change.loop.watch
            turned_down = state == "untracked" and watch.seen.request == pr.review_request
            if watch.state == "watched" or turned_down:
                return
            change.watch(state="requested", to_team=request.to_team, seen=seen_now(pr, None))
            change.rest("Your review is requested")
            if starts:
                actions.track(change)
                plan_round(change, "review", [Trigger("request", "your review was requested")], config.approval_window)
