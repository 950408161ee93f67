"""The JSON API, which the commands and the terminal client use."""

import asyncio
import contextlib
import os
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wloop import __version__
from wloop.core.errors import NeedsUser, NotFound, Outdated, Problem, TryLater
from wloop.core.model import intake
from wloop.core.model.question import Answer
from wloop.core.model.turn import Ask
from wloop.core.planning.user_actions import Action, Edit
from wloop.core.together.comments import OwnFinding
from wloop.core.together.messages import Dismissal, Nudge, Reply
from wloop.core.views.row import VIEWS, in_view
from wloop.daemon.app import Daemon
from wloop.daemon.backtest.cases import BacktestQuery
from wloop.daemon.fix.permissions import granted, revoke
from wloop.daemon.planning.writing import Writing
from wloop.server.access import Access
from wloop.server.diff_text import PageQuery, text_page

T = TypeVar("T")

LONGEST_WAIT = 20.0


@dataclass(frozen=True)
class ActionRequest:
    action: Action
    text: str = ""


@dataclass(frozen=True)
class _Track:
    targets: list[str]
    cwd: str | None = None


@dataclass(frozen=True)
class _Target:
    target: str = ""
    cwd: str | None = None
    base: str | None = None


@dataclass(frozen=True)
class _Link:
    id: int | None = None
    once: bool = False


@dataclass(frozen=True)
class IntakeRequest:
    retry: bool  # or else discard


@dataclass(frozen=True)
class _Cursor:
    after: int = 0
    wait: bool = False  # holds the reply until there is something new, or for twenty seconds
    whole: bool = False  # of steps: all of them, and not only the latest


@dataclass(frozen=True)
class _DiffRequest:
    new: bool = False


@dataclass(frozen=True)
class _Attach:
    pid: int


@dataclass(frozen=True)
class PauseRequest:
    paused: bool


class Api:
    def __init__(self, daemon: Daemon, access: Access, stop: Callable[[], None]) -> None:
        self._daemon, self._access, self._stop = daemon, access, stop

    def routes(self) -> list[Route]:
        commands = self._daemon.commands
        table: list[tuple[str, str, Callable[[Request], Awaitable[object]]]] = [
            ("GET", "/daemon", self.about),
            ("POST", "/stop", self.stop),
            ("GET", "/status", self.status),
            ("GET", "/events", self.events),
            ("POST", "/pause", self.pause),
            ("GET", "/permissions", self.permissions),
            ("POST", "/permissions/revoke", self.revoke),
            ("POST", "/links", self.link),
            ("POST", "/track", self.track),
            ("POST", "/profile", self.profile),
            ("POST", "/backtests", self.plan_backtest),
            ("GET", "/backtests/{key}", self.backtest),
            ("POST", "/find", self.find),
            ("POST", "/enrol", self.enrol),
            ("POST", "/intakes", self.submit),
            ("GET", "/intakes/{id:int}", self.progress),
            ("POST", "/intakes/{id:int}", self.settle),
            ("GET", "/pull-requests/{id:int}", self.show),
            ("GET", "/pull-requests/{id:int}/steps", self.steps),
            ("GET", "/pull-requests/{id:int}/instructions/{turn:int}", self.instructions),
            ("POST", "/pull-requests/{id:int}/actions", self.act),
            ("POST", "/pull-requests/{id:int}/answer", _command(commands.answer, Answer)),
            ("POST", "/pull-requests/{id:int}/shown", self.shown),
            ("POST", "/pull-requests/{id:int}/edit", self.edit),
            ("POST", "/pull-requests/{id:int}/diff", self.diff),
            ("POST", "/pull-requests/{id:int}/ask", self.ask),
            ("POST", "/pull-requests/{id:int}/comment", _command(commands.comment, OwnFinding)),
            ("POST", "/pull-requests/{id:int}/reply", _command(commands.reply, Reply)),
            ("POST", "/pull-requests/{id:int}/dismiss", _command(commands.dismiss, Dismissal)),
            ("POST", "/pull-requests/{id:int}/nudge", _command(commands.nudge, Nudge)),
            ("POST", "/pull-requests/{id:int}/join", self.join),
            ("POST", "/pull-requests/{id:int}/undo", self.undo),
            ("POST", "/pull-requests/{id:int}/attach", self.attach),
            ("POST", "/pull-requests/{id:int}/writing", _command(self._daemon.conditions.writing, Writing)),
            ("POST", "/pull-requests/{id:int}/changes", self.changes),
        ]
        return [
            Route(f"/api{path}", _endpoint(handler, self._daemon), methods=[method]) for method, path, handler in table
        ]

    async def about(self, _: Request) -> object:
        return {"version": __version__, "pid": os.getpid(), "agents_working": self._daemon.supervisor.working}

    async def stop(self, _: Request) -> object:
        self._stop()
        return {}

    async def status(self, _: Request) -> object:
        rows = self._daemon.queries.rows()
        ordered = {row.id: row for view in VIEWS for row in in_view(rows, view)}
        return {"pull_requests": list(ordered.values()), **_fields(self._daemon.queries.overview())}

    async def events(self, _: Request) -> object:
        async def stream() -> AsyncIterator[str]:
            with self._daemon.services.events.subscribe() as subscription:
                yield "[]"
                async for news in subscription:
                    yield to_json(news).decode()

        return EventSourceResponse(stream())

    async def pause(self, request: Request) -> object:
        return {"outcome": await self._daemon.commands.pause_all((await _body(request, PauseRequest)).paused)}

    async def permissions(self, _: Request) -> object:
        return {"push_without_checks": await granted(self._daemon.services.store)}

    async def revoke(self, request: Request) -> object:
        return {"outcome": await revoke(self._daemon.services.store, (await _body(request, _Target)).target)}

    async def link(self, request: Request) -> object:
        wanted = await _body(request, _Link)
        row = self._daemon.rows.by_id.get(wanted.id or 0)
        return {"url": self._access.link({"view": row.view, "pr": str(row.id)} if row else {}, once=wanted.once)}

    async def track(self, request: Request) -> object:
        wanted = await _body(request, _Track)
        return {"results": await self._daemon.commands.track(wanted.targets, wanted.cwd)}

    async def profile(self, request: Request) -> object:
        wanted = await _body(request, _Target)
        return {"files": await self._daemon.queries.profile(wanted.target, wanted.cwd, wanted.base)}

    async def plan_backtest(self, request: Request) -> object:
        return await self._daemon.backtests.plan(await _body(request, BacktestQuery))

    async def backtest(self, request: Request) -> object:
        return await self._daemon.backtests.standing(request.path_params["key"])

    async def find(self, request: Request) -> object:
        wanted = await _body(request, _Target)
        return self._daemon.rows.by_id[await self._daemon.targets.known(wanted.target, wanted.cwd)]

    async def enrol(self, request: Request) -> object:
        wanted = await _body(request, _Target)
        return self._daemon.rows.by_id[await self._daemon.commands.enrol(wanted.target, wanted.cwd)]

    async def submit(self, request: Request) -> object:
        return {"id": await self._daemon.intakes.submit(await _body(request, intake.Request))}

    async def settle(self, request: Request) -> object:
        wanted = await _body(request, IntakeRequest)
        return {"outcome": await self._daemon.intakes.settle(request.path_params["id"], retry=wanted.retry)}

    async def progress(self, request: Request) -> object:
        cursor, first = _query(request, _Cursor), None
        async with contextlib.aclosing(self._changes(cursor.wait)) as changes:
            async for _ in changes:
                progress = await self._daemon.intakes.progress(request.path_params["id"], cursor.after)
                first = first or progress
                if progress.steps or progress.state != "running" or progress != first:
                    break
        return progress

    async def show(self, request: Request) -> object:
        detail = _fields(await self._daemon.queries.detail(request.path_params["id"]))
        return _fields(detail.pop("row")) | detail

    async def steps(self, request: Request) -> object:
        cursor, watch_id = _query(request, _Cursor), request.path_params["id"]
        async with contextlib.aclosing(self._changes(cursor.wait)) as changes:
            async for _ in changes:
                if steps := await self._daemon.queries.steps(watch_id, cursor.after, whole=cursor.whole):
                    break
        return {"steps": steps}

    async def instructions(self, request: Request) -> object:
        return {"text": await self._daemon.queries.instructions(request.path_params["id"], request.path_params["turn"])}

    async def act(self, request: Request) -> object:
        wanted = await _body(request, ActionRequest)
        return {"outcome": await self._daemon.commands.act(request.path_params["id"], wanted.action, wanted.text)}

    async def diff(self, request: Request) -> object:
        wanted = await _body(request, _DiffRequest)
        return await self._daemon.commands.diff(request.path_params["id"], new=wanted.new)

    async def join(self, request: Request) -> object:
        return {"outcome": await self._daemon.commands.join(request.path_params["id"])}

    async def undo(self, request: Request) -> object:
        return {"outcome": await self._daemon.commands.undo(request.path_params["id"])}

    async def ask(self, request: Request) -> object:
        return {"turn": await self._daemon.commands.ask(request.path_params["id"], await _body(request, Ask))}

    async def shown(self, request: Request) -> object:
        await self._daemon.commands.shown(request.path_params["id"], await _body(request, Answer))
        return {}

    async def edit(self, request: Request) -> object:
        await self._daemon.commands.edit(request.path_params["id"], await _body(request, Edit))
        return {}

    async def attach(self, request: Request) -> object:
        return await self._daemon.commands.attach(request.path_params["id"], (await _body(request, _Attach)).pid)

    async def changes(self, request: Request) -> object:
        return {"changes": await text_page(self._daemon, request.path_params["id"], await _body(request, PageQuery))}

    async def _changes(self, wait: bool) -> AsyncGenerator[None, None]:
        """Yields at once and then, for a caller that waits, whenever anything has changed."""
        with self._daemon.services.events.subscribe() as subscription:
            yield
            deadline = asyncio.get_running_loop().time() + LONGEST_WAIT
            while wait and await subscription.wait(deadline):
                yield


def _command(command: Callable[[int, T], Awaitable[str]], shape: type[T]) -> Callable[[Request], Awaitable[object]]:
    async def handler(request: Request) -> object:
        return {"outcome": await command(request.path_params["id"], await _body(request, shape))}

    return handler


def status_of(error: NeedsUser | TryLater) -> int:
    return {NotFound: 404, Outdated: 409, TryLater: 503}.get(type(error), 400)


def problem_of(error: NeedsUser | TryLater) -> Problem:
    return error.problem if isinstance(error, NeedsUser) else Problem(str(error), "Try again in a moment.")


def _endpoint(
    handler: Callable[[Request], Awaitable[object]], daemon: Daemon
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        await daemon.notice_saved_config()
        try:
            result, status = await handler(request), 200
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, e['loc'])) or 'body'}: {e['msg']}" for e in error.errors())
            result, status = {"problem": Problem(f"The request is not valid ({faults}).")}, 400
        except (NeedsUser, TryLater) as error:
            result, status = {"problem": problem_of(error)}, status_of(error)
        mistake = daemon.services.settings.config_mistake
        headers = {"wloop-warning": quote(f"{mistake} Until then no draft goes out unasked.")} if mistake else None
        return (
            result if isinstance(result, Response) else Response(to_json(result), status, headers, "application/json")
        )

    return endpoint


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


async def _body(request: Request, shape: Callable[..., T]) -> T:
    value: T = adapter(shape).validate_json(await request.body())
    return value


def _query(request: Request, shape: Callable[..., T]) -> T:
    value: T = adapter(shape).validate_python(dict(request.query_params))
    return value


def _fields(item: Any) -> dict[str, Any]:
    return {field.name: getattr(item, field.name) for field in fields(item)}
