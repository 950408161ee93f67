"""The owner of the daemon's background work."""

import asyncio
import logging
from collections.abc import Coroutine, Hashable, Iterator
from typing import Any, TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")


class Tasks:
    """At most one task runs for each key. Unlike in a task group, one that fails takes no other with it."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[Any]] = {}
        self.is_closed = False

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._running)

    def start(self, key: Hashable, work: Coroutine[Any, Any, object]) -> None:
        if key in self._running or self.is_closed:
            work.close()
        else:
            self._running[key] = task = asyncio.create_task(self._run(key, work), name=str(key))
            task.add_done_callback(lambda _: work.close())  # in case it was cancelled before it began

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Waits for the work, which goes on to its end even if the caller is cancelled."""
        task = asyncio.create_task(work)
        self._running[key := ("run", task)] = task
        task.add_done_callback(lambda _: self._running.pop(key))
        return await asyncio.shield(task)

    async def close(self) -> None:
        self.is_closed = True
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: Hashable, work: Coroutine[Any, Any, object]) -> None:
        try:
            await work
        except Exception:
            log.exception("%s failed", key)
        finally:
            del self._running[key]
