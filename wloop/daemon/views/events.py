"""Tells open clients what to look at again."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

# `state`: anything in a pull request's row or detail. `steps`: only its agent's work.
# `intakes`: the requests that have no pull request yet. `daemon`: the rest. The last two have the id 0.
News = tuple[Literal["state", "steps", "intakes", "daemon"], int]


class Subscription:
    """Gathers news while its reader is busy, so a slow client costs no memory."""

    def __init__(self) -> None:
        self.news: set[News] = set()
        self.arrived = asyncio.Event()
        self.is_closed = False

    async def wait(self, deadline: float | None = None) -> set[News]:
        """Empty once the feed is closed, or the event loop's time has passed the deadline."""
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline):
                await self.arrived.wait()
        if self.is_closed:
            return set()
        self.arrived.clear()
        news, self.news = self.news, set()
        return news

    async def __aiter__(self) -> AsyncIterator[set[News]]:
        while news := await self.wait():
            yield news

    def close(self) -> None:
        self.is_closed = True
        self.arrived.set()


class EventFeed:
    def __init__(self) -> None:
        self._subscriptions: set[Subscription] = set()
        self._is_closed = False

    @contextmanager
    def subscribe(self) -> Iterator[Subscription]:
        subscription = Subscription()
        if self._is_closed:
            subscription.close()
        self._subscriptions.add(subscription)
        try:
            yield subscription
        finally:
            self._subscriptions.discard(subscription)

    def tell(self, news: News = ("daemon", 0)) -> None:
        for subscription in self._subscriptions:
            subscription.news.add(news)
            subscription.arrived.set()

    def close(self) -> None:
        """Ends every stream, since an open one would hold up the server's shutdown."""
        self._is_closed = True
        for subscription in self._subscriptions:
            subscription.close()
