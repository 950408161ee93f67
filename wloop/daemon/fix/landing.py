"""What the daemon does with the agent's edits: verify, commit, push."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path

from wloop.core.errors import NeedsUser, TryLater
from wloop.core.fix import progress, questions
from wloop.core.fix.updates import loop_of, round_of, save, say
from wloop.core.model.fix_loop import CheckRun
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.text.secrets import holds_credential, redact
from wloop.core.text.wording import code, one_line
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.turns.confinement import confinement
from wloop.system.git.commits import land, make_commit
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import pin
from wloop.system.git.push import contains, push
from wloop.system.sandbox.running import run_confined

OUTPUT_KEPT = 6_000


class Landing:
    def __init__(self, services: Services, folder: LoopFolder, refresher: Refresher) -> None:
        self._services, self._folder, self._refresher = services, folder, refresher

    async def set_up(self, state: PullRequestState, command: str) -> Outcome:
        if not (run := await self._run(state, command)).passed:
            cause = f"The set-up command {code(command)} failed: {one_line(run.output)[-500:]}"
            raise NeedsUser(cause, "Correct fix.setup, or set fix.network if it downloads anything, then retry.")

        def store(tx: Transaction) -> None:
            save(tx, is_set_up=True)
            say(tx, f"Set up the workspace with {code(command)}")

        return store

    async def verify(self, state: PullRequestState, command: str) -> Outcome:
        run = await self._run(state, command)
        # A result counts only for the files that it was got from.
        if disturbance := await self._folder.disturbance(state, await self._folder.look(state)):
            return self._folder.ask_about(state, f"While {code(command)} ran: {disturbance}")
        return partial(progress.checked, run=run)

    async def make_commit(self, state: PullRequestState) -> Outcome:
        """Its id is stored before the branch moves, so that a crash in between still gives one commit."""
        loop, folder, message = loop_of(state), self._folder.folder(state), progress.commit_message(state)
        for file in (await diff(folder, loop.head, loop.files)).files:
            added = "\n".join(line[1:] for hunk in file.hunks for line in hunk.lines if line[0] == "+")
            if kind := await asyncio.to_thread(holds_credential, added, self._services.secrets()):
                cause = f"The fix puts {kind} into {file.path}, so its commit is held."
                raise NeedsUser(cause, f"Take it out in {folder.path}, or commit it yourself, then retry.")
        return partial(progress.committed, commit=await make_commit(folder, loop.files, loop.head, message))

    async def land(self, state: PullRequestState) -> Outcome:
        loop = loop_of(state)
        assert loop.work and loop.edits
        is_there = Path(loop.folder, ".git").exists()
        branch, paths = self._folder.branch(state), loop.edits.paths
        has_landed = is_there and await land(self._folder.folder(state), branch, loop.head, loop.work.commit, paths)
        return progress.landed if has_landed else progress.not_landed

    async def push(self, state: PullRequestState) -> Outcome:
        loop = loop_of(state)
        if not state.pr.address.is_local and (await self._refresher.refresh(state.id)).pr != state.pr:
            return lambda _: None  # the planner looks at the news first
        if not await self._push(state):
            return lambda tx: questions.put(tx, "overtaken", self._services.config(state).fix)
        await pin(self._services.repository(state), state.pr, loop.head)
        return progress.pushed

    async def ask_unchecked(self, state: PullRequestState) -> Outcome:
        if await self._services.store.lookups.was_chosen(questions.unchecked_topic(state), "push"):
            return lambda tx: save(tx, may_push_unchecked=True)
        return lambda tx: questions.put(tx, "unchecked", self._services.config(state).fix)

    async def _push(self, state: PullRequestState) -> bool:
        head, start, folder = loop_of(state).head, round_of(state).revision, self._folder.folder(state)
        assert start
        if not state.pr.address.is_local:
            if await contains(folder, state.pr.head, head):
                return True
            # Git would accept a push that brings back commits which the author has just taken off the branch.
            if not await contains(folder, state.pr.head, start.head):
                return False
        return await push(folder, await self._services.forge(state).head_remote(state.pr), head)

    async def _run(self, state: PullRequestState, command: str) -> CheckRun:
        loop, timeout = loop_of(state), self._services.config(state).fix.verify_timeout.total_seconds()
        confined, run = (
            confinement(self._services, state, Path(loop.folder), may_edit=True),
            CheckRun(command, loop.files, True),
        )
        try:
            finished = await run_confined(command, confined, self._services.environ, timeout)
        except TryLater:
            return replace(run, passed=False, output=f"It did not finish within fix.verify_timeout, {timeout:g} s.")
        if finished.code == 0:
            return run
        output = redact((finished.text + finished.complaint)[-2 * OUTPUT_KEPT :], self._services.secrets())
        return replace(run, passed=False, output=output[-OUTPUT_KEPT:])
