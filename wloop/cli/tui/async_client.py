"""Calls on the daemon that keep neither the screen nor the exit waiting."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import closing
from typing import TypeVar

from wloop.cli.client import Client, DaemonError, Json, News

T = TypeVar("T")

RECONNECT_AFTER = 0.5


class AsyncClient:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def get(self, path: str, /, **query: object) -> Json:
        return await _aside(lambda: self._client.get(path, **query))

    async def post(self, path: str, /, **body: object) -> Json:
        return await _aside(lambda: self._client.post(path, **body))

    async def news(self) -> AsyncGenerator[News | DaemonError, None]:
        """Never ends. Each new connection starts with empty news."""
        while True:
            try:
                with closing(await _aside(self._client.events)) as events:
                    while True:
                        yield await _aside(events.__next__)
            except DaemonError as error:
                yield error
            await asyncio.sleep(RECONNECT_AFTER)


class Reloader:
    """Work that is done once more whenever it was asked for since it last began, at most every `rest` seconds."""

    def __init__(self, work: Callable[[], Awaitable[None]], rest: float) -> None:
        self._work, self._rest, self._is_due = work, rest, asyncio.Event()

    def __call__(self) -> None:
        self._is_due.set()

    async def run(self) -> None:
        while await self._is_due.wait():
            self._is_due.clear()
            await self._work()
            await asyncio.sleep(self._rest)


async def _aside(call: Callable[[], T]) -> T:
    """Python waits at exit for the threads of `asyncio.to_thread`, and a daemon that hangs would hold up quitting."""
    result: Future[T] = Future()

    def work() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(call())
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(result)
