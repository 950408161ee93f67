"""What the person does, through whichever client."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from wloop.core.errors import NeedsUser, NotFound, Outdated, Problem, TryLater
from wloop.core.model.agent import AgentChoice
from wloop.core.model.confinement import Confinement
from wloop.core.model.question import Answer
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Process
from wloop.core.model.turn import Ask
from wloop.core.planning import undoing, user_actions
from wloop.core.planning.user_actions import Action, Edit
from wloop.core.sync import tracking
from wloop.core.together import joining, messages
from wloop.core.together.comments import OwnFinding
from wloop.core.together.messages import Dismissal, Nudge, Reply
from wloop.daemon.planning.backoffs import Backoffs
from wloop.daemon.planning.conditions import ConditionsSource
from wloop.daemon.rounds.effects import EffectsByKind
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.sync.targets import Targets
from wloop.daemon.together.asking import Asker
from wloop.daemon.together.comments import Comments
from wloop.daemon.together.patches import Patch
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
        services: Services,
        conditions: ConditionsSource,
        backoffs: Backoffs,
        targets: Targets,
        effects: EffectsByKind,
        refresher: Refresher,
        comments: Comments,
        asking: Asker,
    ) -> None:
        self._services, self._conditions, self._backoffs = services, conditions, backoffs
        self._targets, self._effects, self._refresher = targets, effects, refresher
        self._comments, self._asking = comments, asking
        self._attached: dict[int, Process] = {}

    async def act(self, watch_id: int, action: Action, text: str = "") -> str:
        self._services.check_typed(text, LONGEST_TEXT)
        self._backoffs.forget(watch_id)
        if action == "untrack" and (await self._services.store.state(watch_id)).is_damaged:
            await self._services.store.set_aside(watch_id)
            return "Untracked. Its damaged data is set aside."
        async with self._services.store.transaction(watch_id) as tx:
            outcome = user_actions.act(tx, action, text)
        if action == "resume" and self._services.store.controls.paused:
            return f"{outcome} But all pull requests are paused, until `wloop resume` with no target."
        return outcome

    async def answer(self, watch_id: int, answer: Answer) -> str:
        self._services.check_typed(answer.text, LONGEST_TEXT)
        async with self._services.store.transaction(watch_id) as tx:
            return user_actions.answer(tx, answer, self._services.config(tx.state))

    async def shown(self, watch_id: int, shown: Answer) -> None:
        """A command has printed the concerns that `shown.seen` names."""
        async with self._services.store.transaction(watch_id) as tx:
            if (question := tx.state.question) and question.id == shown.question and question.shown is not None:
                tx.update(question, shown=question.shown | set((shown.seen or "").split()))

    async def edit(self, watch_id: int, edit: Edit) -> None:
        text = "\n".join(filter(None, [edit.title, edit.body, edit.suggestion]))
        self._services.check_typed(text, LONGEST_EDIT)
        if edit.finding and edit.dropped:
            await self._find_thread(watch_id, edit.finding)
        async with self._services.store.transaction(watch_id) as tx:
            user_actions.edit(tx, edit, self._services.config(tx.state))

    async def ask(self, watch_id: int, ask: Ask) -> int:
        """Returns the id of the turn that answers. `Detail.asks` has its state, and then its answer."""
        self._services.check_typed(ask.text, LONGEST_TEXT)
        return await self._asking.ask(watch_id, ask)

    async def comment(self, watch_id: int, finding: OwnFinding) -> str:
        self._services.check_typed(finding.text + (finding.suggestion or ""), LONGEST_EDIT)
        return await self._comments.add(watch_id, finding)

    async def diff(self, watch_id: int, *, new: bool) -> Patch:
        await self._refresher.refresh(watch_id)  # or it would miss a push since the last poll
        return await self._comments.patch(watch_id, new=new)

    async def enrol(self, target: str, cwd: str | None) -> int:
        """Returns its id. One that is new to wloop is read from its forge, and stays unwatched."""
        with contextlib.suppress(NotFound):
            watch_id = await self._targets.known(target, cwd)
            if (await self._services.store.state(watch_id)).watch.state == "watched":
                return watch_id
        async with self._targets.enrol(await self._targets.find(target, cwd)) as tx:
            return tx.state.id

    async def reply(self, watch_id: int, reply: Reply) -> str:
        self._services.check_typed(reply.text, LONGEST_EDIT)
        await self._find_thread(watch_id, reply.to)
        async with self._services.store.transaction(watch_id) as tx:
            return messages.reply(tx, reply, self._services.config(tx.state).review)

    async def dismiss(self, watch_id: int, dismissal: Dismissal) -> str:
        self._services.check_typed(dismissal.reason, LONGEST_EDIT)
        await self._find_thread(watch_id, dismissal.finding)
        async with self._services.store.transaction(watch_id) as tx:
            return messages.dismiss(tx, dismissal, self._services.config(tx.state).review)

    async def nudge(self, watch_id: int, nudge: Nudge) -> str:
        self._services.check_typed(nudge.text, LONGEST_EDIT)
        async with self._services.store.transaction(watch_id) as tx:
            return messages.nudge(tx, nudge, self._services.config(tx.state).review)

    async def join(self, watch_id: int) -> str:
        async with self._services.store.transaction(watch_id) as tx:
            return joining.join(tx)

    async def undo(self, watch_id: int) -> str:
        async with self._services.store.transaction(watch_id) as tx:
            return undoing.undo(tx)

    async def learn(self, watch_id: int, rule: str, *, for_repository: bool) -> Path:
        """Adds a rule to the profile, once the person has confirmed its words."""
        self._services.check_typed(rule, LONGEST_EDIT)
        project = (await self._services.store.state(watch_id)).watch.project
        path = add_rule(self._services.home.profile_dir, rule, project if for_repository else None)
        await asyncio.to_thread(self._services.settings.reload)
        return path

    async def pause_all(self, paused: bool) -> str:
        """Resuming also lifts the waits for a usage limit, since the person may have raised it."""
        await self._conditions.change(
            lambda old: (
                replace(old, paused=True) if paused else replace(old, paused=False, limit_near={}, limit_reached={})
            )
        )
        return "Paused: no round starts by itself." if paused else "Resumed."

    async def track(self, targets: Sequence[str], cwd: str | None) -> list[Tracked]:
        """One that fails does not stop the others."""
        finds = asyncio.Semaphore(FINDS_AT_ONCE)

        async def track(target: str) -> Tracked:
            try:
                async with finds, self._targets.enrol(await self._targets.find(target, cwd)) as tx:
                    return Tracked(target, str(tx.state.pr.address), tracking.track(tx))
            except NeedsUser as error:
                return Tracked(target, problem=error.problem)
            except TryLater as error:
                return Tracked(target, problem=Problem(str(error), "Try again later."))

        return await asyncio.gather(*map(track, targets))

    async def attach(self, watch_id: int, pid: int) -> Attachment:
        """Automatic rounds and all turns are held for as long as that process lives."""
        state = await self._services.store.state(watch_id)
        turn = next((turn for turn in reversed(state.turns) if turn.session), None)
        if turn is None or turn.session is None:
            raise NeedsUser(f"{state.pr.address} has no session yet.", "`wloop review` starts one.")
        async with self._services.store.transaction(watch_id) as tx:
            if any(other.state == "running" or (other.awaits_record and other.session) for other in tx.state.turns):
                raise Outdated("The agent is working in that session.", "Wait for it, or `wloop cancel` the round.")
            if tx.state.watch.attached and _is_alive(tx.state.watch.attached):
                raise Outdated("You are attached to that session in another terminal.", "Leave it there first.")
            tx.watch(attached=Process(pid, psutil.Process(pid).create_time()))
            tx.update(turn, was_attached=True)
            tx.note("You attached to the session")
        # Only now, since nothing removes the workspace while they are attached.
        round_ = state.round_of(turn)
        await self._effects[round_.kind if round_ else "review"].restore(tx.state, turn)
        folder = (await self._services.store.state(watch_id)).turn(turn.id).folder
        return Attachment(turn.agent, turn.session, self._services.confinement(Path(folder), may_edit=False))

    def observe(self, state: PullRequestState) -> None:
        if state.watch.attached:
            self._attached[state.id] = state.watch.attached
        else:
            self._attached.pop(state.id, None)

    def tick(self) -> None:
        for watch_id, process in self._attached.items():
            if not _is_alive(process):
                self._services.tasks.start(("detach", watch_id), self._detach(watch_id))

    async def _find_thread(self, watch_id: int, name: str) -> None:
        """The last read may be from before the thread was opened."""
        state = await self._services.store.state(watch_id)
        finding = state.finding_named(name)
        if finding is None or (finding.marker and finding.anchor != "body" and not state.thread_of(finding)):
            await self._refresher.refresh(watch_id)

    async def _detach(self, watch_id: int) -> None:
        async with self._services.store.transaction(watch_id) as tx:
            tx.watch(attached=None)


def _is_alive(process: Process) -> bool:
    try:
        found = psutil.Process(process.pid)
        return abs(found.create_time() - process.started) < 1 and found.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
