"""The commands that run in a loop's worktree: the checks, and those of the fixer."""

from functools import partial

from wloop.core.errors import NeedsUser, Problem
from wloop.core.fix import progress
from wloop.core.fix.checks import NOT_RUNNABLE
from wloop.core.fix.new_files import SWEPT, unmatched
from wloop.core.fix.updates import loop_of, round_of, save
from wloop.core.model.fix_loop import CheckRun
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note
from wloop.core.model.transaction import Transaction
from wloop.core.text.durations import duration
from wloop.core.text.wording import code, listed, one_line
from wloop.daemon.fix.files import LoopFiles
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.turns.sandboxed import CommandResult, Sandboxed
from wloop.system.git.commits import Status

OUTPUT_KEPT = 6_000
OUTPUT_SHOWN = 30_000


class LoopCommands:
    def __init__(self, services: Services, folder: LoopFolder, files: LoopFiles, sandboxed: Sandboxed) -> None:
        self._services, self._folder, self._files, self._sandboxed = services, folder, files, sandboxed

    async def set_up(self, state: PullRequestState) -> Outcome:
        async def say(text: str) -> None:
            await self._services.store.save(Note(watch_id=state.id, round_id=round_of(state).id, text=text))

        await self._sandboxed.prepare(state, self._folder.folder(state).path, say)
        await self._folder.fill(state)
        return lambda tx: save(tx, is_set_up=True)

    async def verify(self, state: PullRequestState, command: str) -> Outcome:
        result = await self._run(state, command)
        seen = await self._folder.look(state)
        # The person may have added one of these while the check ran.
        await self._files.set_aside(state, self._files.unborrowed(state, seen.untracked))
        await self._files.clear(state, unmatched(seen.untracked, loop_of(state).edited))
        outcome = await self._judged(state, seen, command, result)

        def store(tx: Transaction) -> None:
            save(tx, made=seen.ignored)
            outcome(tx)

        return store

    async def _judged(self, state: PullRequestState, seen: Status, command: str, result: CommandResult) -> Outcome:
        loop = loop_of(state)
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
        """A command that is cut short is credited with nothing, so the next sweep takes its changes out."""
        if "\0" in command:
            raise NeedsUser("A command cannot hold a NUL character.")
        swept = SWEPT if await self._files.sweep(state) else ""
        result = await self._run(state, command)
        made = [code(path) for path in await self._files.credit_command(state)]
        notice = f"It made {listed(made, 20)}. Name in `new_files` any that are to be committed." if made else ""
        return "\n".join(filter(None, [self._ending(state, result), _shortened(result.output), notice, swept]))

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
