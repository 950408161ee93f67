"""The cockpit's addresses. The gate has asked for its cookie before any of them is reached."""

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from wloop.core.errors import NeedsUser, Problem, TryLater
from wloop.core.together.messages import Nudge, Reply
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

    async def static(request: Request) -> Response:
        return await files.get_response(request.path_params["name"], request.scope)

    table: list[tuple[str, str, Handler]] = [
        ("GET", "/", pages.whole),
        ("GET", "/static/{name:path}", static),
        ("GET", "/stream", EventStream(daemon).open),
        ("GET", "/side", pages.side),
        ("GET", "/rows", pages.rows),
        ("GET", "/detail", pages.detail),
        ("POST", "/reviews", forms.review),
        ("POST", "/intakes/{id:int}", forms.intake),
        ("POST", "/track", forms.track),
        ("POST", "/pause", forms.pause),
        ("GET", "/pull-requests/{id:int}/instructions/{turn:int}", pages.instructions),
        ("GET", "/pull-requests/{id:int}/steps/{turn:int}", pages.steps),
        *((method, f"/pull-requests/{{id:int}}/{name}", handler) for method, name, handler in _of_one(daemon, forms)),
    ]
    return [Route(path + rest, _explaining(handler), methods=[method]) for method, rest, handler in table]


def _of_one(daemon: Daemon, forms: Forms) -> list[tuple[str, str, Handler]]:
    """The addresses under one pull request."""
    changes, dialogs = Changes(daemon), Dialogs(daemon)
    return [
        ("GET", "changes", changes.page),
        ("GET", "context", changes.context),
        ("GET", "line", changes.line),
        ("GET", "editor", dialogs.editor),
        ("GET", "guide", dialogs.guide),
        ("GET", "ask", dialogs.ask),
        ("GET", "comment", dialogs.comment),
        ("GET", "reply", dialogs.reply),
        ("GET", "dismiss", dialogs.dismiss),
        ("GET", "fix", dialogs.fix),
        ("GET", "nudge", dialogs.nudge),
        ("POST", "changes", changes.fetch),
        ("POST", "answer", forms.answer),
        ("POST", "actions", forms.act),
        ("POST", "edit", forms.edit),
        ("POST", "rules", forms.learn),
        ("POST", "ask", forms.ask),
        ("POST", "comment", forms.comment),
        ("POST", "reply", forms.command(daemon.commands.reply, Reply)),
        ("POST", "dismiss", forms.dismiss),
        ("POST", "nudge", forms.command(daemon.commands.nudge, Nudge)),
        ("POST", "fix", forms.fix),
        ("POST", "undo", forms.undo),
        ("POST", "join", forms.join),
        ("POST", "writing", forms.command(daemon.conditions.writing, Writing)),
    ]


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
