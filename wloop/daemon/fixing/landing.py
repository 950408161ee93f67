"""What the daemon does with the agent's edits: verify, commit, push."""

import asyncio
from dataclasses import replace
from pathlib import Path

from wloop.core.errors import NeedsUser, TryLater
from wloop.core.fixing import progress, questions
from wloop.core.fixing.book import round_of, save, save_work, say, state_of
from wloop.core.fixing.state import CheckRun
from wloop.core.loop import Loop
from wloop.core.secrets import holds_credential, redact
from wloop.core.wording import code, one_line, short
from wloop.daemon.confinement import confinement
from wloop.daemon.fixing.changing import changing
from wloop.daemon.fixing.site import Site
from wloop.daemon.parts import Parts
from wloop.daemon.reader import Reader
from wloop.system.git.commits import land, make_commit
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import pin
from wloop.system.git.push import contains, push
from wloop.system.sandbox import run_confined

OUTPUT_KEPT = 6_000


class Landing:
    def __init__(self, parts: Parts, site: Site, reader: Reader) -> None:
        self._parts, self._site, self._reader = parts, site, reader

    async def set_up(self, loop: Loop, command: str) -> None:
        if not (run := await self._run(loop, command)).passed:
            cause = f"The set-up command {code(command)} failed: {one_line(run.output)[-500:]}"
            raise NeedsUser(cause, "Correct fix.setup, or set fix.network if it downloads anything, then retry.")
        async with changing(self._parts, loop) as change:
            save(change, is_set_up=True)
            say(change, f"Set up the workspace with {code(command)}")

    async def verify(self, loop: Loop, command: str) -> None:
        run = await self._run(loop, command)
        # A result counts only for the files that it was got from.
        if disturbance := await self._site.disturbance(loop, await self._site.look(loop)):
            return await self._site.ask_about(loop, f"While {code(command)} ran: {disturbance}")
        async with changing(self._parts, loop) as change:
            progress.checked(change, run)
        return None

    async def make_commit(self, loop: Loop) -> None:
        """Its id is stored before the branch moves, so that a crash in between still gives one commit."""
        state, folder, message = state_of(loop), self._site.folder(loop), progress.commit_message(loop)
        for file in (await diff(folder, state.head, state.files)).files:
            added = "\n".join(line[1:] for hunk in file.hunks for line in hunk.lines if line[0] == "+")
            if kind := await asyncio.to_thread(holds_credential, added, self._parts.secrets()):
                cause = f"The fix puts {kind} into {file.path}, so its commit is held."
                raise NeedsUser(cause, f"Take it out in {folder.path}, or commit it yourself, then retry.")
        commit = await make_commit(folder, state.files, state.head, message)
        async with changing(self._parts, loop) as change:
            save_work(change, commit=commit)

    async def land(self, loop: Loop) -> None:
        state = state_of(loop)
        assert state.work and state.edits
        is_there = Path(state.folder, ".git").exists()
        branch, paths = self._site.branch(loop), state.edits.paths
        has_landed = is_there and await land(self._site.folder(loop), branch, state.head, state.work.commit, paths)
        async with changing(self._parts, loop) as change:
            if has_landed:
                progress.landed(change)
            else:
                save_work(change, commit="")  # the next step finds out what has moved, and asks

    async def push(self, loop: Loop) -> None:
        state = state_of(loop)
        if not loop.pr.address.is_local and (await self._reader.refresh(loop.id)).pr != loop.pr:
            return  # the planner looks at the news first
        if is_pushed := await self._push(loop):
            await pin(self._parts.repository(loop), loop.pr, state.head)
        async with changing(self._parts, loop) as change:
            if is_pushed:
                save(change, pushed=state.head)
                say(change, f"Pushed {short(state.head)} to {loop.pr.head_branch}")
            else:
                questions.put(change, "overtaken", self._parts.config(loop).fix)

    async def may_push_unchecked(self, loop: Loop) -> bool:
        agreed = "SELECT 1 FROM question WHERE topic = ? AND chosen = 'push'"
        return bool(await self._parts.store.query(agreed, questions.unchecked_topic(loop)))

    async def _push(self, loop: Loop) -> bool:
        head, start, folder = state_of(loop).head, round_of(loop).revision, self._site.folder(loop)
        assert start
        if not loop.pr.address.is_local:
            if await contains(folder, loop.pr.head, head):
                return True
            # Git would accept a push that brings back commits which the author has just taken off the branch.
            if not await contains(folder, loop.pr.head, start.head):
                return False
        return await push(folder, await self._parts.forge(loop).head_remote(loop.pr), head)

    async def _run(self, loop: Loop, command: str) -> CheckRun:
        state, timeout = state_of(loop), self._parts.config(loop).fix.verify_timeout.total_seconds()
        confined, run = (
            confinement(self._parts, loop, Path(state.folder), may_edit=True),
            CheckRun(command, state.files, True),
        )
        try:
            finished = await run_confined(command, confined, self._parts.environ, timeout)
        except TryLater:
            return replace(run, passed=False, output=f"It did not finish within fix.verify_timeout, {timeout:g} s.")
        if finished.code == 0:
            return run
        output = redact((finished.text + finished.complaint)[-2 * OUTPUT_KEPT :], self._parts.secrets())
        return replace(run, passed=False, output=output[-OUTPUT_KEPT:])
