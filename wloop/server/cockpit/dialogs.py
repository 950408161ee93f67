"""The forms that open over a pull request. Each is drawn for what its address names."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from wloop.core.errors import Outdated
from wloop.core.model.state import PullRequestState
from wloop.core.together.comments import OwnFinding, as_raised
from wloop.core.views.detail import Detail, FindingView
from wloop.daemon.app import Daemon
from wloop.server.api import adapter
from wloop.server.cockpit.rendering import render


class Dialogs:
    def __init__(self, daemon: Daemon) -> None:
        self._queries, self._store = daemon.queries, daemon.services.store

    async def editor(self, request: Request) -> Response:
        detail, thread = await self._detail(request), request.query_params.get("thread")
        draft, finding = detail.draft, _finding(request, detail)
        if not (draft and detail.row.question):
            raise Outdated("That draft no longer waits for you.")
        reply = next((reply for reply in draft.replies if reply.thread == thread), None)
        if (finding and finding not in draft.findings) or (thread and not reply):
            raise Outdated(f"{finding.id if finding else 'That reply'} is not in the draft.")
        return await _dialog(request, "editor", detail, draft=draft, finding=finding, reply=reply)

    async def guide(self, request: Request) -> Response:
        return await _dialog(request, "guide", await self._detail(request))

    async def reply(self, request: Request) -> Response:
        detail = await self._detail(request)
        finding, wanted = _finding(request, detail), request.query_params.get("thread")
        threads = (t for t in detail.threads if (t.finding == finding.id if finding else t.id == wanted))
        thread = next(threads, None)
        if not (finding or thread):
            raise Outdated("The forge no longer has that thread.")
        return await _dialog(request, "reply", detail, finding=finding, thread=thread)

    async def dismiss(self, request: Request) -> Response:
        return await self._on_open_finding(request, "dismiss")

    async def fix(self, request: Request) -> Response:
        return await self._on_open_finding(request, "fix")

    async def comment(self, request: Request) -> Response:
        detail = await self._detail(request)
        about, text = _pointed_at(request), ""
        if about.answer is not None:
            state = await self._store.state(detail.row.id)
            about, text = _from_answer(state, about.answer)
        return await _dialog(request, "comment", detail, about=about, lines=await self._lines(detail, about), text=text)

    async def ask(self, request: Request) -> Response:
        detail = await self._detail(request)
        about = _pointed_at(request)
        if about.head not in (None, detail.head):  # a question is about the head, where the lines may have moved
            about = OwnFinding(path=about.path)
        lines = await self._lines(detail, about)
        return await _dialog(request, "ask", detail, about=about, lines=lines, finding=_finding(request, detail))

    async def nudge(self, request: Request) -> Response:
        return await _dialog(request, "nudge", await self._detail(request))

    async def _on_open_finding(self, request: Request, name: str) -> Response:
        detail = await self._detail(request)
        if (finding := _finding(request, detail)) is None or finding.status != "open":
            raise Outdated("That finding is not open.")
        return await _dialog(request, name, detail, finding=finding)

    async def _lines(self, detail: Detail, about: OwnFinding) -> list[str]:
        """The text of the lines that are pointed at."""
        comparison = await self._queries.comparison(detail.row.id, whole=True) if about.path else None
        if not (comparison and about.path and about.line):
            return []
        revision, file = comparison.revision, comparison.diff.by_path.get(about.path)
        commit, path = about.head or revision.head, about.path
        if about.side == "old" and file:
            commit, path = revision.merge_base, file.old_path
        lines = await self._queries.file_lines(detail.row.id, commit, path)
        return [line.removesuffix("\r") for line in lines[(about.start_line or about.line) - 1 : about.line]]

    async def _detail(self, request: Request) -> Detail:
        return await self._queries.detail(request.path_params["id"])


def _pointed_at(request: Request) -> OwnFinding:
    about: OwnFinding = adapter(OwnFinding).validate_python(dict(request.query_params))
    return about


def _from_answer(state: PullRequestState, turn_id: int) -> tuple[OwnFinding, str]:
    """Where a finding made of that answer would go, and the words that the person starts from."""
    raised = as_raised(state, OwnFinding(answer=turn_id))
    place = OwnFinding(
        path=raised.path, line=raised.line, start_line=raised.start_line, side=raised.side, head=state.pr.head
    )
    return place, raised.body if raised.title.endswith("…") else f"{raised.title}\n{raised.body}".strip()


def _finding(request: Request, detail: Detail) -> FindingView | None:
    name = request.query_params.get("finding")
    finding = next((finding for finding in detail.findings if finding.id == name), None)
    if name and finding is None:
        raise Outdated(f"{detail.row.name} has no finding {name}.")
    return finding


async def _dialog(request: Request, name: str, detail: Detail, **context: Any) -> Response:
    address = f"pull-requests/{detail.row.id}/{name}?{request.url.query}"
    return await render(f"{name}.html", row=detail.row, detail=detail, address=address, **context)
