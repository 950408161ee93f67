"""The Starlette app, and the HTTP server that runs it on loopback."""

import asyncio
import contextlib
import os
import socket
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from dataclasses import dataclass

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route

from wloop.core.errors import NeedsUser
from wloop.daemon.app import Daemon
from wloop.daemon.clock import Clock
from wloop.daemon.settings import Settings
from wloop.server.access import Access, Gate
from wloop.server.api import Api
from wloop.server.cockpit.routes import cockpit_routes
from wloop.server.lazy_mcp import LazyMcpEndpoint
from wloop.system.announcement import announced
from wloop.system.home import Home


@dataclass(frozen=True)
class Serving:
    daemon: Daemon
    access: Access
    app: Starlette
    tools: LazyMcpEndpoint


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The daemon has its own handlers, since streams and agents must end before the server can."""
        yield


def create_app(daemon: Daemon, access: Access, tools: LazyMcpEndpoint, stop: Callable[[], None]) -> Starlette:
    mcp = Route("/mcp", tools, methods=["POST"])
    return Starlette(routes=[*Api(daemon, access, stop).routes(), *cockpit_routes(daemon, access.cockpit_path), mcp])


@contextlib.asynccontextmanager
async def serving(
    home: Home, environ: Mapping[str, str], clock: Clock, stop: Callable[[], None]
) -> AsyncIterator[Serving]:
    home.create()
    settings = Settings(home)
    with _listen(settings.config.port, home) as listener:
        access = Access.load(home, listener.getsockname()[1])
        async with Daemon.open(home, environ, settings, clock, f"{access.url}/mcp") as daemon:
            daemon.services.own_tokens.update((access.token, access.cookie))
            tools = LazyMcpEndpoint(daemon)
            app = create_app(daemon, access, tools, stop)
            gate = Gate(app, access, lambda token: daemon.supervisor.run_with(token) is not None)
            server = _Server(
                uvicorn.Config(
                    gate,
                    lifespan="off",
                    ws="none",
                    log_config=None,
                    access_log=False,
                    proxy_headers=False,
                    timeout_graceful_shutdown=1,
                )
            )
            server.config.load()  # its imports would otherwise stall the first request
            running = asyncio.create_task(_serve(server, tools, listener))
            running.add_done_callback(lambda _: stop())  # if the server fails, the daemon stops too
            try:
                with announced(home, access.port, access.token):
                    yield Serving(daemon, access, app, tools)
            finally:
                # Stop the agents first. One that found the server gone would fail a turn that could be resumed.
                await daemon.halt()
                server.should_exit = True
                await running


async def _serve(server: uvicorn.Server, tools: LazyMcpEndpoint, listener: socket.socket) -> None:
    async with asyncio.TaskGroup() as group:
        served = group.create_task(server.serve([listener]))
        async with tools.running():
            await served


def _listen(port: int, home: Home) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        fix = f"Stop what is using it, or set another `port` in {home.config_file}."
        raise NeedsUser(f"wloop cannot listen on port {port}: {os.strerror(error.errno or 0)}.", fix) from error
    # asyncio leaves Nagle's algorithm on for such a socket, which holds a small reply's body back by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
