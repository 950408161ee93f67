"""Handles the cockpit's forms. Each gets one sentence as its reply; the panes update from the event stream."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response

from wloop.core.errors import NeedsUser
from wloop.core.model import intake
from wloop.core.model.question import Answer
from wloop.core.model.turn import Ask
from wloop.core.planning.user_actions import Edit
from wloop.core.together.comments import OwnFinding
from wloop.core.together.messages import Dismissal
from wloop.core.views.detail import FindingView
from wloop.daemon.app import Daemon
from wloop.server.api import ActionRequest, IntakeRequest, PauseRequest, adapter
from wloop.server.cockpit.rendering import render
from wloop.server.cockpit.rule_suggestion import suggested_rule

DIALOG_WAIT = 3.0

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]


@dataclass(frozen=True)
class _RuleForm:
    rule: str
    finding: str
    for_repository: bool


@dataclass(frozen=True)
class _FixForm:
    finding: str


@dataclass(frozen=True)
class _SuggestionForm:
    unchanged: str | None = None  # the lines that the box for a suggestion began with


@dataclass(frozen=True)
class _ReviewForm:
    target: str
    guidance: str = ""
    hold: bool = False


class Forms:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon, self._commands = daemon, daemon.commands

    async def answer(self, request: Request) -> Response:
        watch_id, answer = request.path_params["id"], await _form(request, Answer)
        if answer.question is None:
            raise NeedsUser("The answer does not name its question.", "Reload the page; nothing was sent.")
        return await self._outcome(watch_id, await self._commands.answer(watch_id, answer))

    async def act(self, request: Request) -> Response:
        watch_id, wanted = request.path_params["id"], await _form(request, ActionRequest)
        return await self._outcome(watch_id, await self._commands.act(watch_id, wanted.action, wanted.text))

    async def edit(self, request: Request) -> Response:
        watch_id, edit = request.path_params["id"], await _form(request, Edit)
        before = await self._finding(watch_id, edit.finding)
        await self._commands.edit(watch_id, edit)
        after = await self._finding(watch_id, edit.finding)
        if not (before and after):
            return await render("outcome.html", outcome="Saved.")
        outcome = f"{after.id} is {_effect_of(edit)}."
        if edit.dropped is False and (learned := (await request.form()).get("learned")):
            return await render("outcome.html", outcome=f"{outcome} Its rule stays in `{learned}`; take it out there.")
        return await _offer(watch_id, after.id, outcome, rule=suggested_rule(before, after))

    async def dismiss(self, request: Request) -> Response:
        watch_id, wanted = request.path_params["id"], await _form(request, Dismissal)
        outcome = await self._commands.dismiss(watch_id, wanted)
        finding = await self._finding(watch_id, wanted.finding)
        return await _offer(
            watch_id, wanted.finding, outcome, rule=suggested_rule(finding, finding) if finding else None
        )

    async def comment(self, request: Request) -> Response:
        watch_id, finding = request.path_params["id"], await _form(request, OwnFinding)
        if finding.suggestion == (await _form(request, _SuggestionForm)).unchanged:
            finding = replace(finding, suggestion=None)
        return await self._outcome(watch_id, await self._commands.comment(watch_id, finding))

    async def ask(self, request: Request) -> Response:
        watch_id, ask = request.path_params["id"], await _form(request, Ask)
        await self._commands.ask(watch_id, ask)
        return await self._outcome(watch_id, f"Asked. The answer will be {'here' if ask.path else 'on Overview'}.")

    async def undo(self, request: Request) -> Response:
        return await self._outcome(request.path_params["id"], await self._commands.undo(request.path_params["id"]))

    async def join(self, request: Request) -> Response:
        return await self._outcome(request.path_params["id"], await self._commands.join(request.path_params["id"]))

    def command(self, run: Callable[[int, T], Awaitable[str]], shape: type[T]) -> Handler:
        """The handler of a form whose fields are all that a command needs."""

        async def handle(request: Request) -> Response:
            watch_id = request.path_params["id"]
            return await self._outcome(watch_id, await run(watch_id, await _form(request, shape)))

        return handle

    async def learn(self, request: Request) -> Response:
        watch_id, wanted = request.path_params["id"], await _form(request, _RuleForm)
        path = await self._commands.learn(watch_id, wanted.rule, for_repository=wanted.for_repository)
        return await _offer(watch_id, wanted.finding, f"Added to `{path}`.", learned=str(path))

    async def review(self, request: Request) -> Response:
        wanted = await _form(request, _ReviewForm)
        return await self._submit(intake.Request("review", _target(wanted), guidance=wanted.guidance, hold=wanted.hold))

    async def fix(self, request: Request) -> Response:
        row, wanted = (await self._daemon.queries.detail(request.path_params["id"])).row, await _form(request, _FixForm)
        return await self._submit(intake.Request("fix", row.url, only=(wanted.finding,)))

    async def _submit(self, wanted: intake.Request) -> Response:
        """Waits only until the pull request is found. From there on its timeline tells the steps."""
        intakes, deadline = self._daemon.intakes, asyncio.get_running_loop().time() + DIALOG_WAIT
        number = await intakes.submit(wanted)
        if not (progress := await intakes.found(number, deadline)).row:
            response = await render(
                "outcome.html", outcome="The request carries on. If it fails, it comes to Needs me."
            )
            response.headers["wloop-view"] = "in-loop"
            return response
        return await self._outcome(progress.row.id, f"{progress.steps[-1]}.", select=True)

    async def intake(self, request: Request) -> Response:
        wanted = await _form(request, IntakeRequest)
        outcome = await self._daemon.intakes.settle(request.path_params["id"], retry=wanted.retry)
        return await render("outcome.html", outcome=outcome)

    async def track(self, request: Request) -> Response:
        wanted = await _form(request, _ReviewForm)
        target = _target(wanted)
        (tracked,) = await self._commands.track([target], None)
        if tracked.problem:
            raise NeedsUser(tracked.problem.cause, tracked.problem.fix)
        watch_id, outcome = await self._daemon.targets.known(target, None), tracked.outcome
        if wanted.guidance.strip():
            outcome += " " + await self._commands.act(watch_id, "guide", wanted.guidance)
        return await self._outcome(watch_id, outcome, select=True)

    async def pause(self, request: Request) -> Response:
        outcome = await self._commands.pause_all((await _form(request, PauseRequest)).paused)
        return await render("outcome.html", outcome=outcome)

    async def _outcome(self, watch_id: int, outcome: str, *, select: bool = False) -> Response:
        row = self._daemon.rows.by_id[watch_id]
        response = await render("outcome.html", outcome=outcome, name=row.name)
        if select:
            response.headers.update({"wloop-view": row.view, "wloop-pr": str(row.id)})
        return response

    async def _finding(self, watch_id: int, name: str | None) -> FindingView | None:
        findings = (await self._daemon.queries.detail(watch_id)).findings
        return next((finding for finding in findings if finding.id == name), None)


async def _offer(watch_id: int, finding: str, outcome: str, *, rule: str | None = None, learned: str = "") -> Response:
    """An outcome that also fills the finding's place for a profile rule."""
    return await render("outcome.html", outcome=outcome, id=watch_id, finding=finding, rule=rule, learned=learned)


def _effect_of(edit: Edit) -> str:
    if edit.dropped is None:
        return "saved"
    return "dropped" if edit.dropped else "back in the draft"


def _target(wanted: _ReviewForm) -> str:
    if not wanted.target.strip():
        raise NeedsUser("No pull request is named.", "Paste its URL.")
    return wanted.target


async def _form(request: Request, shape: Callable[..., T]) -> T:
    async with request.form() as form:
        # Browsers send every line break of a text box as CRLF.
        fields = {name: value.replace("\r\n", "\n") for name, value in form.items() if isinstance(value, str)}
    value: T = adapter(shape).validate_python(fields)
    return value
