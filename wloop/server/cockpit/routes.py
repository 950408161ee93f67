"""The cockpit's addresses. The gate has asked for its cookie before any of them is reached."""

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from wloop.core.errors import NeedsUser, Problem, TryLater
from wloop.core.together.messages import Reply
from wloop.daemon.app import Daemon
from wloop.daemon.planning.writing import Writing
from wloop.server.api import problem_of, status_of
from wloop.server.cockpit.changes import Changes
from wloop.server.cockpit.dialogs import Dialogs
from wloop.server.cockpit.event_stream import EventStream
from wloop.server.cockpit.forms import Forms, Handler
from wloop.server.cockpit.pages import CockpitPages
from wloop.server.cockpit.rendering import WEB, render


def cockpit_routes(daemon: Daemon, path: str) -> list[Route]:
    pages, forms, files = CockpitPages(daemon), Forms(daemon), StaticFiles(directory=WEB / "static")
    changes, dialogs = Changes(daemon), Dialogs(daemon)

    async def static(request: Request) -> Response:
        return await files.get_response(request.path_params["name"], request.scope)

    table: list[tuple[str, str, Handler]] = [
        ("GET", "/", pages.whole),
        ("GET", "/static/{name:path}", static),
        ("GET", "/stream", EventStream(daemon).open),
        ("GET", "/side", pages.side),
        ("GET", "/rows", pages.rows),
        ("GET", "/detail", pages.detail),
        ("GET", "/pull-requests/{id:int}/changes", changes.page),
        ("GET", "/pull-requests/{id:int}/context", changes.context),
        ("GET", "/pull-requests/{id:int}/line", changes.line),
        ("GET", "/pull-requests/{id:int}/instructions/{turn:int}", pages.instructions),
        ("GET", "/pull-requests/{id:int}/editor", dialogs.editor),
        ("GET", "/pull-requests/{id:int}/guide", dialogs.guide),
        ("GET", "/pull-requests/{id:int}/reply", dialogs.reply),
        ("GET", "/pull-requests/{id:int}/dismiss", dialogs.dismiss),
        ("GET", "/pull-requests/{id:int}/comment", dialogs.comment),
        ("POST", "/pull-requests/{id:int}/answer", forms.answer),
        ("POST", "/pull-requests/{id:int}/actions", forms.act),
        ("POST", "/pull-requests/{id:int}/edit", forms.edit),
        ("POST", "/pull-requests/{id:int}/rules", forms.learn),
        ("POST", "/pull-requests/{id:int}/reply", forms.command(daemon.commands.reply, Reply)),
        ("POST", "/pull-requests/{id:int}/dismiss", forms.dismiss),
        ("POST", "/pull-requests/{id:int}/comment", forms.comment),
        ("POST", "/pull-requests/{id:int}/writing", forms.command(daemon.conditions.writing, Writing)),
        ("POST", "/reviews", forms.review),
        ("POST", "/track", forms.track),
        ("POST", "/pause", forms.pause),
    ]
    return [Route(path + rest, _explaining(handler), methods=[method]) for method, rest, handler in table]


def _explaining(handler: Handler) -> Handler:
    async def endpoint(request: Request) -> Response:
        try:
            return await handler(request)
        except ValidationError:
            problem, status = Problem("The page sent something that wloop cannot read.", "Reload it."), 400
        except (NeedsUser, TryLater) as error:
            problem, status = problem_of(error), status_of(error)
        return await render("refusal.html", status, problem=problem)

    return endpoint
