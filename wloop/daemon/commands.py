"""What the person does, through whichever client."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from wloop.core import actions
from wloop.core.actions import Action, Answer, Edit
from wloop.core.config import AgentChoice
from wloop.core.confinement import Confinement
from wloop.core.controls import Controls
from wloop.core.errors import NeedsUser, Outdated, Problem, TryLater
from wloop.core.loop import Loop
from wloop.core.stored import Process
from wloop.daemon.board import Board
from wloop.daemon.conductor import Conductors
from wloop.daemon.confinement import confinement
from wloop.daemon.parts import Parts
from wloop.daemon.targets import Targets
from wloop.profile.editing import add_rule

LONGEST_TEXT = 100_000
LONGEST_EDIT = 40_000
FINDS_AT_ONCE = 8


@dataclass(frozen=True)
class Tracked:
    target: str
    name: str = ""
    outcome: str = ""
    problem: Problem | None = None


@dataclass(frozen=True)
class Attachment:
    agent: AgentChoice
    session: str
    confinement: Confinement


class Commands:
    def __init__(
        self,
        parts: Parts,
        board: Board,
        targets: Targets,
        conductors: Conductors,
        set_controls: Callable[[Controls], Awaitable[None]],
    ) -> None:
        self._parts, self._board, self._targets = parts, board, targets
        self._conductors, self._set_controls = conductors, set_controls
        self._attached: dict[int, Process] = {}

    async def act(self, watch_id: int, action: Action, text: str = "") -> str:
        self._parts.check_typed(text, LONGEST_TEXT)
        self._board.delays.pop(watch_id, None)
        async with self._parts.store.change(watch_id) as change:
            outcome = actions.act(change, action, text)
        if action == "resume" and self._board.controls.paused:
            return f"{outcome} But all pull requests are paused, until `wloop resume` with no target."
        return outcome

    async def answer(self, watch_id: int, answer: Answer) -> str:
        self._parts.check_typed(answer.text, LONGEST_TEXT)
        async with self._parts.store.change(watch_id) as change:
            return actions.answer(change, answer, self._parts.config(change.loop).review)

    async def edit(self, watch_id: int, edit: Edit) -> None:
        text = "\n".join(filter(None, [edit.title, edit.body, edit.suggestion]))
        self._parts.check_typed(text, LONGEST_EDIT)
        async with self._parts.store.change(watch_id) as change:
            actions.edit(change, edit)

    async def learn(self, watch_id: int, rule: str, *, for_repository: bool) -> Path:
        """Adds a rule to the profile, once the person has confirmed its words."""
        self._parts.check_typed(rule, LONGEST_EDIT)
        project = (await self._parts.store.loop(watch_id)).watch.project
        path = add_rule(self._parts.home.profile_dir, rule, project if for_repository else None)
        await asyncio.to_thread(self._parts.settings.reload)
        return path

    async def pause_all(self, paused: bool) -> str:
        await self._set_controls(replace(self._board.controls, paused=paused))
        return "Paused: no round starts by itself." if paused else "Resumed."

    async def track(self, targets: Sequence[str], cwd: str | None) -> list[Tracked]:
        """One that fails does not stop the others."""
        finds = asyncio.Semaphore(FINDS_AT_ONCE)

        async def track(target: str) -> Tracked:
            try:
                async with finds, self._targets.enrol(await self._targets.find(target, cwd)) as change:
                    return Tracked(target, str(change.loop.pr.address), actions.track(change))
            except NeedsUser as error:
                return Tracked(target, problem=error.problem)
            except TryLater as error:
                return Tracked(target, problem=Problem(str(error), "Try again later."))

        return await asyncio.gather(*map(track, targets))

    async def attach(self, watch_id: int, pid: int) -> Attachment:
        """Automatic rounds are held for as long as that process lives."""
        loop = await self._parts.store.loop(watch_id)
        turn = next((turn for turn in reversed(loop.turns) if turn.session), None)
        if turn is None or turn.session is None:
            raise NeedsUser(f"{loop.pr.address} has no session yet.", "`wloop review` starts one.")
        if any(other.awaits_record for other in loop.turns):
            raise Outdated("The agent is working in that session.", "Wait for it, or `wloop cancel` the round.")
        if not Path(turn.folder).is_dir():
            await self._conductors[loop.round(turn.round_id).kind].restore(loop, turn)
        async with self._parts.store.change(watch_id) as change:
            change.watch(attached=Process(pid, psutil.Process(pid).create_time()))
            change.note("You attached to the session")
        return Attachment(turn.agent, turn.session, confinement(self._parts, loop, Path(turn.folder), may_edit=False))

    def observe(self, loop: Loop) -> None:
        if loop.watch.attached:
            self._attached[loop.id] = loop.watch.attached
        else:
            self._attached.pop(loop.id, None)

    def tick(self) -> None:
        for watch_id, process in self._attached.items():
            if not _is_alive(process):
                self._parts.tasks.start(("detach", watch_id), self._detach(watch_id))

    async def _detach(self, watch_id: int) -> None:
        async with self._parts.store.change(watch_id) as change:
            change.watch(attached=None)


def _is_alive(process: Process) -> bool:
    try:
        found = psutil.Process(process.pid)
        return abs(found.create_time() - process.started) < 1 and found.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
