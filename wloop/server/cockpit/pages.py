"""What the cockpit shows: the whole page once, and then each of its three panes as it changes."""

from typing import Any

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from wloop.core.errors import NotFound
from wloop.daemon.app import Daemon
from wloop.daemon.views.activity import activity
from wloop.daemon.views.queries import MOST_STEPS
from wloop.server.cockpit.page_address import Place, place_of
from wloop.server.cockpit.rendering import render

Context = dict[str, Any]


class CockpitPages:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon, self._queries = daemon, daemon.queries

    async def whole(self, request: Request) -> Response:
        place = self._place(request)
        rows = place.shown(self._queries.rows())
        # The first row comes with the page, for a screen that is wide enough to select it.
        detail = await self._detail(place, place.pr or next((row.id for row in rows), None))
        return await render("page.html", place=place, rows=rows, **self._side(), **detail)

    async def side(self, request: Request) -> Response:
        return await render("side.html", place=self._place(request), is_update=True, **self._side())

    async def rows(self, request: Request) -> Response:
        place, overview = self._place(request), self._queries.overview()
        return await render("rows.html", place=place, rows=place.shown(self._queries.rows()), overview=overview)

    async def detail(self, request: Request) -> Response:
        place = self._place(request)
        return await render("detail.html", place=place, **await self._detail(place, place.pr))

    async def instructions(self, request: Request) -> Response:
        path = request.path_params
        return PlainTextResponse(await self._queries.instructions(path["id"], path["turn"]))

    async def steps(self, request: Request) -> Response:
        path = request.path_params
        steps = [step for step in await self._queries.steps(path["id"], whole=True) if step.turn_id == path["turn"]]
        lines = (f"{step.created_at.astimezone():%H:%M:%S}  {step.text}\n" for step in steps)
        return PlainTextResponse("".join(lines) or "That turn has no steps, or they were cleared after 30 days.")

    def _place(self, request: Request) -> Place:
        return place_of(request.query_params, self._queries.rows(), self._queries.overview().counts)

    def _side(self) -> Context:
        services = self._daemon.services
        may_notify = services.settings.config.notifications
        return {"overview": self._queries.overview(), "now": services.clock.now(), "may_notify": may_notify}

    async def _detail(self, place: Place, watch_id: int | None) -> Context:
        services = self._daemon.services
        if place.view is None:
            return {"activity": await activity(services.store, services.clock.now())}
        if watch_id is None:
            return {"detail": None}
        try:
            detail = await self._queries.detail(watch_id)
        except NotFound:
            return {"detail": None}
        state = await services.store.state(watch_id)
        working = {turn.id for turn in detail.turns if turn.is_working and turn.round}
        steps = (
            await self._queries.steps(watch_id) if place.tab == "work" or (place.tab == "overview" and working) else []
        )
        return {
            "detail": detail,
            "steps": [step for step in steps if place.tab == "work" or step.turn_id in working],
            "are_steps_cut": len(steps) == MOST_STEPS,
            "signature": services.config(state).review.signature,
            "fetched": state.watch.revision,
            "thread_of": {thread.finding: thread for thread in detail.threads},
        }
