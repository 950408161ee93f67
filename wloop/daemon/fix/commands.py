"""The commands that run in a loop's worktree: the checks, and those of the fixer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wloop.core.errors import NeedsUser, Outdated, Problem
from wloop.core.fix import progress
from wloop.core.fix.checks import NOT_RUNNABLE
from wloop.core.fix.new_files import after_command
from wloop.core.fix.updates import loop_of, round_of, save
from wloop.core.model.fix_loop import CheckRun, Work
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note
from wloop.core.text.durations import duration
from wloop.core.text.wording import code, listed, one_line
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.turns.sandboxed import CommandResult, Sandboxed
from wloop.system.git.commits import Status

OUTPUT_KEPT = 6_000
OUTPUT_SHOWN = 30_000


class LoopCommands:
    def __init__(self, services: Services, folder: LoopFolder, sandboxed: Sandboxed) -> None:
        self._services, self._folder, self._sandboxed = services, folder, sandboxed

    async def set_up(self, state: PullRequestState) -> Outcome:
        async def say(text: str) -> None:
            await self._services.store.save(Note(watch_id=state.id, round_id=round_of(state).id, text=text))

        await self._sandboxed.prepare(state, self._folder.folder(state).path, say)
        return lambda tx: save(tx, is_set_up=True)

    async def verify(self, state: PullRequestState, before: Status, command: str) -> Outcome:
        loop, result = loop_of(state), await self._run(state, command)
        seen = await self._folder.look(state)
        await self._folder.delete(state, set(seen.untracked).difference(before.untracked))
        if result.exit_code in NOT_RUNNABLE and not (loop.passes or loop.edits):
            cause = f"The check {code(command)} cannot be run: {one_line(result.output)[-300:]}"
            fix = "Correct fix.verify, or install the tool in your checkout or through fix.setup. Then retry."
            return partial(progress.cannot_check, problem=Problem(cause, fix))
        # A result counts only for the files that it was got from.
        if disturbance := await self._folder.disturbance(state, seen):
            return self._folder.ask_about(state, f"While {code(command)} ran: {disturbance}")
        output = f"{result.output}\n{self._ending(state, result)}" if result.timed_out else result.output
        run = CheckRun(
            command, loop.files, result.exit_code == 0, output[-OUTPUT_KEPT:] if result.exit_code != 0 else ""
        )
        return partial(progress.checked, run=run)

    async def run_for_fixer(self, state: PullRequestState, command: str) -> str:
        """What is there beforehand is stored first, so that even after a crash the files that it made are known."""
        if "\0" in command:
            raise NeedsUser("A command cannot hold a NUL character.")
        await self.note_made_files(state)
        before = (await self._folder.look(state)).untracked
        await self._change_work(state, lambda work: replace(work, before_command=before))
        result = await self._run(state, command)
        latest = await self.note_made_files(state)
        work = latest.active and loop_of(latest).work
        made = [code(path) for path in (work.made if work else ()) if path not in before]
        notice = f"It made {listed(made, 20)}. Name in `new_files` any that are to be committed." if made else ""
        return "\n".join(filter(None, [self._ending(state, result), _shortened(result.output), notice]))

    async def note_made_files(self, state: PullRequestState) -> PullRequestState:
        """After a command, however that ended."""
        latest = await self._services.store.state(state.id)
        work = loop_of(latest).work if latest.active else None
        if work is None or work.before_command is None:
            return latest
        untracked = (await self._folder.look(state)).untracked
        return await self._change_work(state, lambda work: after_command(work, untracked))

    async def _change_work(self, state: PullRequestState, change: Callable[[Work], Work]) -> PullRequestState:
        async with self._services.store.transaction(state.id) as tx:
            if tx.state.round(round_of(state).id).state != "active" or (work := loop_of(tx.state).work) is None:
                raise Outdated("This turn is over.", "Stop now.")
            save(tx, work=change(work))
            return tx.state

    async def _run(self, state: PullRequestState, command: str) -> CommandResult:
        fix, folder = self._services.config(state).fix, self._folder.folder(state).path
        return await self._sandboxed.run(
            state, folder, command, fix.verify_timeout.total_seconds(), network=fix.network
        )

    def _ending(self, state: PullRequestState, result: CommandResult) -> str:
        if result.timed_out:
            limit = duration(self._services.config(state).fix.verify_timeout.total_seconds())
            return f"It did not finish within fix.verify_timeout, {limit}."
        return f"Exit code {result.exit_code}"


def _shortened(output: str) -> str:
    if (more := len(output) - OUTPUT_SHOWN) <= 0:
        return output
    gap = f"[{more:,} characters are left out. To get them, send the output to a file, and read that.]"
    return f"{output[: OUTPUT_SHOWN // 3]}\n{gap}\n{output[-OUTPUT_SHOWN * 2 // 3 :]}"
