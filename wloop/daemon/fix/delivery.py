"""Puts a loop's commits on the person's branch, or on a branch of their own while something is in the way."""

import asyncio
from functools import partial
from pathlib import Path

from wloop.core.fix import placing, questions
from wloop.core.fix.undoing import edits_of
from wloop.core.fix.updates import aside_branch, loop_of, round_of, save
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.text.wording import code, short
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.system.git.branches import create_branch, delete_branch, fast_forward
from wloop.system.git.commits import carried_over, put_files, tree_of
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import pin
from wloop.system.git.push import contains
from wloop.system.git.repository import Repository


class Delivery:
    def __init__(self, services: Services, folder: LoopFolder) -> None:
        self._services, self._folder = services, folder

    async def deliver(self, state: PullRequestState) -> Outcome:
        loop, repo, branch = loop_of(state), self._repository(state), state.pr.head_branch
        await pin(repo, state.pr, loop.head)
        obstacle = None if loop.stays_aside else await fast_forward(repo, branch, loop.delivered, loop.head)
        if not (obstacle or loop.stays_aside):
            await self._drop_aside(state)
            return placing.delivered
        await create_branch(repo, aside_branch(round_of(state), loop.head), loop.head)
        if loop.set_aside != loop.head:
            await self._drop_aside(state)

        def store(tx: Transaction) -> None:
            save(tx, set_aside=loop.head)
            if obstacle:
                self._ask(tx, obstacle)

        return store

    async def rejoin(self, state: PullRequestState) -> Outcome:
        loop, folder, tip = loop_of(state), self._folder.folder(state), await self._tip(state)
        if tip is None:
            return partial(self._ask, obstacle="that branch is gone")
        if tip == loop.delivered:
            return lambda tx: save(tx, interruption=None)
        seen = await self._folder.look(state)
        if seen.head != tip and (disturbance := await self._folder.disturbance(state, seen)):
            return self._folder.ask_about(state, disturbance)
        is_merged = await contains(folder, tip, loop.head)
        files = await carried_over(folder, loop.head if is_merged else loop.delivered, loop.files, tip)
        if files is None:
            return partial(self._ask, obstacle=f"it conflicts with {short(tip)}, so merge the two by hand first")
        await pin(folder, state.pr, tip)
        await put_files(folder, tip, files)
        await self._drop_aside(state)
        changes = await diff(folder, tip, files)
        edits = await asyncio.to_thread(edits_of, files, changes) if changes.files else None
        revision, tree = await self._folder.revision_at(state, tip), await tree_of(folder, tip)
        gone = await self._folder.gone_commits(state, tip, files)
        return partial(placing.rejoined, revision=revision, tree=tree, edits=edits, gone=gone)

    async def caveat(self, state: PullRequestState) -> str:
        """For a clean result's first line, if the person's branch is not at the commit that it speaks of."""
        loop, branch = loop_of(state), code(state.pr.head_branch)
        if loop.set_aside:
            return f"; its commits are on {code(aside_branch(round_of(state), loop.set_aside))}, not on {branch}"
        if loop.checkout and await self._tip(state) != loop.head:
            return f"; that is of {short(loop.head)}, and {branch} has moved since"
        return ""

    async def is_taken_off(self, state: PullRequestState) -> bool:
        loop, branch = loop_of(state), f"refs/heads/{state.pr.head_branch}"
        return bool(loop.checkout and loop.commits) and not await contains(
            self._repository(state), branch, loop.delivered
        )

    async def _tip(self, state: PullRequestState) -> str | None:
        return await self._repository(state).resolve(f"refs/heads/{state.pr.head_branch}")

    def _ask(self, tx: Transaction, obstacle: str) -> None:
        questions.put(tx, "blocked", self._services.config(tx.state).fix, facts=obstacle)

    async def _drop_aside(self, state: PullRequestState) -> None:
        if commit := loop_of(state).set_aside:
            await delete_branch(self._repository(state), aside_branch(round_of(state), commit), commit)

    def _repository(self, state: PullRequestState) -> Repository:
        checkout = Path(loop_of(state).checkout or "")
        return (
            Repository(checkout, self._services.environ) if (checkout / ".git").exists() else self._folder.folder(state)
        )
