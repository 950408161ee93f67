"""The MCP library takes a third of the daemon's start, so it loads while the rest already serves."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from wloop.daemon.app import Daemon


class LazyMcpEndpoint:
    """The MCP endpoint. An agent that calls before it has loaded waits."""

    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self.loaded: asyncio.Future[ASGIApp] = asyncio.get_running_loop().create_future()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        endpoint = await asyncio.shield(self.loaded)
        await endpoint(scope, receive, send)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        # `run_in_threadpool` imports anyio up front. Importing it later, during this load, would stall the event loop.
        endpoint, lifespan = await run_in_threadpool(self._load)
        async with lifespan:
            self.loaded.set_result(endpoint)
            yield

    def _load(self) -> tuple[ASGIApp, AbstractAsyncContextManager[None]]:
        from wloop.server.mcp_tools import session_manager

        manager = session_manager(self._daemon)
        return manager.asgi_app, manager.run()
