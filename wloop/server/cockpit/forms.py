"""Handles the cockpit's forms. Each gets one sentence as its reply; the panes update from the event stream."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response

from wloop.core.errors import NeedsUser
from wloop.core.model import intake
from wloop.core.model.question import Answer
from wloop.core.planning.user_actions import Edit
from wloop.core.views.detail import FindingView
from wloop.daemon.app import Daemon
from wloop.server.api import LONGEST_WAIT, ActionRequest, PauseRequest, adapter
from wloop.server.cockpit.rendering import render
from wloop.server.cockpit.rule_suggestion import suggested_rule

T = TypeVar("T")


@dataclass(frozen=True)
class _RuleForm:
    rule: str
    finding: str
    for_repository: bool


@dataclass(frozen=True)
class _ReviewForm:
    target: str
    guidance: str = ""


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
        outcome = f"{after.id} is {_effect_of(edit, before)}."
        return await render(
            "outcome.html", outcome=outcome, id=watch_id, finding=after.id, rule=suggested_rule(before, after)
        )

    async def learn(self, request: Request) -> Response:
        watch_id, wanted = request.path_params["id"], await _form(request, _RuleForm)
        path = await self._commands.learn(watch_id, wanted.rule, for_repository=wanted.for_repository)
        finding = await self._finding(watch_id, wanted.finding)
        return await render(
            "outcome.html", outcome=f"Added to `{path}`.", id=watch_id, finding=finding and finding.id, rule=None
        )

    async def review(self, request: Request) -> Response:
        """Waits only until the pull request is found. From there on its timeline tells the steps."""
        wanted, intakes = await _form(request, _ReviewForm), self._daemon.intakes
        deadline = asyncio.get_running_loop().time() + LONGEST_WAIT
        number = await intakes.submit(intake.Request("review", _target(wanted), guidance=wanted.guidance))
        if not (progress := await intakes.found(number, deadline)).row:
            slow = f"The forge is slow. The request carries on; `wloop intake {number}` follows it."
            return await render("outcome.html", outcome=slow)
        return await self._outcome(progress.row.id, f"{progress.steps[-1]}.", select=True)

    async def track(self, request: Request) -> Response:
        target = _target(await _form(request, _ReviewForm))
        (tracked,) = await self._commands.track([target], None)
        if tracked.problem:
            raise NeedsUser(tracked.problem.cause, tracked.problem.fix)
        return await self._outcome(await self._daemon.targets.known(target, None), tracked.outcome, select=True)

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


def _effect_of(edit: Edit, before: FindingView) -> str:
    if edit.dropped is None:
        return "saved"
    if not edit.dropped:
        return "back in the draft"
    return "dismissed" if before.status == "open" else "dropped"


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
