"""Calls the daemon without blocking the screen or delaying the exit."""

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
        return await _in_thread(lambda: self._client.get(path, **query))

    async def post(self, path: str, /, **body: object) -> Json:
        return await _in_thread(lambda: self._client.post(path, **body))

    async def news(self) -> AsyncGenerator[News | DaemonError, None]:
        """Yields news for ever, reconnecting after an error. Each new connection starts with empty news."""
        while True:
            try:
                with closing(await _in_thread(self._client.events)) as events:
                    while True:
                        yield await _in_thread(events.__next__)
            except DaemonError as error:
                yield error
            await asyncio.sleep(RECONNECT_AFTER)


class Reloader:
    """Runs `work` when called, at most every `rest` seconds. Calls made during a run cause one more run."""

    def __init__(self, work: Callable[[], Awaitable[None]], rest: float) -> None:
        self._work, self._rest, self._is_due = work, rest, asyncio.Event()

    def __call__(self) -> None:
        self._is_due.set()

    async def run(self) -> None:
        while await self._is_due.wait():
            self._is_due.clear()
            await self._work()
            await asyncio.sleep(self._rest)


async def _in_thread(call: Callable[[], T]) -> T:
    """Runs `call` in a daemon thread. With `asyncio.to_thread`, a call that hangs would block quitting."""
    result: Future[T] = Future()

    def work() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(call())
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(result)
