"""Finds the pull requests that ask for the person's review."""

import logging

from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.round import Trigger
from wloop.core.model.watch import Watch
from wloop.core.rounds.lifecycle import plan_round
from wloop.core.sync.review_requests import asked_of, found_by_search
from wloop.core.sync.tracking import track
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.forges.protocol import Forge, ReviewRequest

log = logging.getLogger(__name__)


class ReviewRequests:
    def __init__(self, services: Services, refresher: Refresher) -> None:
        self._services, self._refresher = services, refresher

    async def discover(self, url: str) -> None:
        """Reads each pull request on which the search and the store differ. Raises if one could not be read yet."""
        forge, store = self._services.forges.get(url), self._services.store
        listed = {f"{url} {request.id}": request for request in await forge.review_requests()}
        # A pull request names the teams that it asks. Only the search tells whether the person is in one of them.
        for watch_id in await store.lookups.asking_a_team(url, but=listed):
            if not (await store.state(watch_id)).is_damaged:
                async with store.transaction(watch_id) as tx:
                    tx.watch(to_team=False)
        failures = []
        for key, request in listed.items():
            try:
                if _is_news(request, await store.lookups.watch(key)):
                    await self._enter(forge, request)
            except TryLater as error:
                failures.append(error)
            except NeedsUser as error:
                log.info("%s asks for a review, but cannot be read: %s", request.address, error)
        if failures:
            raise failures[0]

    async def _enter(self, forge: Forge, request: ReviewRequest) -> None:
        began, config = self._services.clock.now(), self._services.settings.config.watch
        pr = await forge.find(request.address)
        by_itself = config.review_requests == "review" and pr.review_request
        starts = by_itself and await forge.can_write(pr, pr.author.login)
        async with self._refresher.enrol(pr, began) as tx:
            found_by_search(tx, _is_to_team(request, tx.state.watch))
            if starts and tx.state.watch.state == "requested" and asked_of(tx.state.watch) == "you":
                track(tx)
                plan_round(tx, "review", [Trigger("request", "your review was requested")], config.approval_window)


def _is_news(request: ReviewRequest, watch: Watch | None) -> bool:
    if watch is None or (watch.state == "untracked" and asked_of(watch)):
        return True
    pr = watch.pull_request
    return pr.state != "open" or pr.request_ids != request.ids or watch.to_team != _is_to_team(request, watch)


def _is_to_team(request: ReviewRequest, watch: Watch) -> bool:
    """In the search, a request to the person hides one to their team. So behind a handled one, any team counts."""
    return request.to_team or watch.pull_request.review_request in watch.handled_requests
