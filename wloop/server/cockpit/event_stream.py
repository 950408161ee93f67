"""The one stream of news that a browser's tabs share."""

import json
from collections.abc import AsyncIterator, Iterable

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import Response

from wloop.core.views.row import Row
from wloop.daemon.app import Daemon
from wloop.daemon.views.events import News

RETRY_MILLISECONDS = 500
BEAT_SECONDS = 4  # live.js takes a longer silence for a frozen daemon


class EventStream:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon

    async def open(self, request: Request) -> Response:
        events = self._events(notifies="notify" in request.query_params)
        return EventSourceResponse(
            events, ping=BEAT_SECONDS, ping_message_factory=lambda: ServerSentEvent("{}", event="beat")
        )

    async def _events(self, *, notifies: bool) -> AsyncIterator[ServerSentEvent]:
        daemon = self._daemon
        told = {row.id: row.alert for row in daemon.queries.rows()}
        if notifies:
            daemon.alerts.notifying_cockpits += 1
        try:
            with daemon.services.events.subscribe() as subscription:
                yield self._event((), [])
                async for news in subscription:
                    alerts = [row for row in daemon.queries.rows() if row.alert not in (None, told.get(row.id))]
                    told |= {row.id: row.alert for row in alerts}
                    may_notify = notifies and daemon.services.settings.config.notifications
                    yield self._event(news, alerts if may_notify else [])
        finally:
            if notifies:
                daemon.alerts.notifying_cockpits -= 1

    def _event(self, news: Iterable[News], alerts: list[Row]) -> ServerSentEvent:
        message = {
            "changed": [watch_id for kind, watch_id in news if kind == "state"],
            "steps": [watch_id for kind, watch_id in news if kind == "steps"],
            "intakes": any(kind == "intakes" for kind, _ in news),
            "daemon": any(kind == "daemon" for kind, _ in news),
            "needsMe": self._daemon.queries.overview().counts["needs-me"],
            "alerts": [
                {"pr": row.id, "tag": f"{row.id} {row.alert}", "title": f"{row.name}: {row.title}", "body": row.reason}
                for row in alerts
            ],
        }
        return ServerSentEvent(json.dumps(message), retry=RETRY_MILLISECONDS)
