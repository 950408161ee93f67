"""The folder that a loop works in: the person's own checkout, or a worktree of its own."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.core.fix import progress, questions
from wloop.core.fix.undoing import edits_of
from wloop.core.fix.updates import loop_of, round_of, say
from wloop.core.model.fix_loop import Edits
from wloop.core.model.pull_request import PullRequest
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.text.wording import code, listed, short
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.system.git.commits import Status, status, tree_of, tree_with
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import fetch_revision, pin
from wloop.system.git.repository import Repository
from wloop.system.sandbox.running import check_sandbox


def require_untouched(checkout: Repository, seen: Status, pr: PullRequest) -> None:
    if seen.head != pr.head:
        cause = (
            f"{pr.head_branch} is at {short(seen.head)} in {checkout.path}, but {pr.address} is at {short(pr.head)}."
        )
        raise NeedsUser(cause, "Pull or push until they agree; nothing was changed.")
    if seen.edited:
        cause = f"{checkout.path} has uncommitted changes to {listed(seen.edited)}."
        raise NeedsUser(cause, "Commit or stash them; nothing was changed.")


class LoopFolder:
    def __init__(self, services: Services, revisions: Revisions) -> None:
        self._services, self._revisions = services, revisions
        self._restoring = asyncio.Lock()

    def folder(self, state: PullRequestState) -> Repository:
        return Repository(Path(loop_of(state).folder), self._services.environ)

    def branch(self, state: PullRequestState) -> str | None:
        """A worktree of the loop's own is detached, since the person may have the branch checked out."""
        return state.pr.head_branch if loop_of(state).checkout else None

    async def prepare(self, state: PullRequestState) -> Outcome:
        await check_sandbox(self._services.environ)
        checkout, revision = loop_of(state).checkout, state.watch.revision
        assert revision
        if checkout:
            here = Repository(Path(checkout), self._services.environ)
            require_untouched(here, await status(here), state.pr)
            repo = Repository(await here.main_checkout(), self._services.environ)
            if str(repo.path) != state.watch.checkout:  # the agents' tools must find the loop's commits
                revision = await fetch_revision(repo, await self._services.forge(state).remote(state.pr), state.pr)
            folder, place = checkout, "your checkout"
        else:
            repo = await self._revisions.fetched(state)
            await self._rescue_unpushed(state, repo)
            folder, place = (
                (await self._revisions.workspace(state, repo, revision.head, "FIX")).path,
                "its own worktree",
            )
        tree = await tree_of(repo, revision.head)

        def store(tx: Transaction) -> None:
            tx.watch(checkout=str(repo.path))
            progress.prepared(tx, folder, revision, tree)
            say(tx, f"The loop works in {place}, {folder}, from {short(revision.head)} of {state.pr.head_branch}")

        return store

    async def restore(self, state: PullRequestState, round_: Round) -> None:
        loop, start = round_.loop, round_.revision
        assert loop and start
        if loop.checkout:
            raise NeedsUser(f"The checkout {loop.folder} is gone.", "Put it back and retry, or discard the loop.")
        async with self._restoring:  # reviewers start side by side
            if Path(loop.folder, ".git").exists():
                return
            # Made where the loop began, since a workspace may be tidied away while it is where it was made.
            await self._revisions.workspace(state, await self._revisions.fetched(state), start.head, "FIX")
            folder = Repository(Path(loop.folder), self._services.environ)
            await folder.git("checkout", "--quiet", "--detach", loop.head, "--")
            async with self._services.store.transaction(state.id) as tx:
                if latest := tx.state.round(round_.id).loop:
                    tx.update(round_, loop=replace(latest, is_set_up=False))

    async def look(self, state: PullRequestState) -> Status:
        if not Path(loop_of(state).folder, ".git").exists():
            await self.restore(state, round_of(state))
        return await status(self.folder(state))

    async def edits(self, state: PullRequestState, seen: Status, new: Iterable[str] = ()) -> Edits | None:
        """How the tracked files, the iteration's own and those `new` ones differ from HEAD."""
        known, folder = loop_of(state).edits, self.folder(state)
        if not (paths := sorted({*seen.edited, *(known.paths if known else ()), *new})):
            return None
        tree = await tree_with(folder, seen.head, paths)
        if known and (tree, seen.head) == (known.tree, loop_of(state).head):
            return known
        changes = await diff(folder, seen.head, tree)
        return await asyncio.to_thread(edits_of, tree, changes) if changes.files else None

    def move(self, state: PullRequestState, seen: Status) -> str:
        """How HEAD has moved from where the loop left it, if it has."""
        loop = loop_of(state)
        if seen.branch != self.branch(state):
            back = f"Switch back to {code(state.pr.head_branch)}" if loop.checkout else "Detach its HEAD again"
            return f"{code(loop.folder)} is on {code(seen.branch or 'no branch')} now. {back} to carry on."
        if seen.head != loop.head:
            return f"The branch has moved from {short(loop.head)} to {short(seen.head)} during the loop."
        return ""

    async def disturbance(self, state: PullRequestState, seen: Status) -> str:
        if moved := self.move(state, seen):
            return moved
        loop, edits = loop_of(state), await self.edits(state, seen)
        if (tree := edits.tree if edits else loop.tree) == loop.files:
            return ""
        paths = sorted((await diff(self.folder(state), loop.files, tree)).paths)
        return f"{listed([code(path) for path in paths])} changed in {code(loop.folder)} between the loop's turns."

    def ask_about(self, state: PullRequestState, facts: str) -> Outcome:
        return lambda tx: questions.put(tx, "moved", self._services.config(state).fix, facts=facts)

    async def adopt(self, state: PullRequestState) -> Outcome:
        seen, folder, revision = await self.look(state), self.folder(state), loop_of(state).revision
        if seen.branch != self.branch(state):
            return self.ask_about(state, self.move(state, seen))
        assert revision and state.watch.revision
        base = state.watch.revision.base
        revision = replace(
            revision, head=seen.head, base=base, merge_base=await folder.git("merge-base", seen.head, base)
        )
        tree, edits = await tree_of(folder, seen.head), await self.edits(state, seen)
        return partial(progress.adopted, revision=revision, tree=tree, edits=edits)

    async def _rescue_unpushed(self, state: PullRequestState, repo: Repository) -> None:
        """What the last loop left in the worktree gets a branch, so that the worktree can move on."""
        earlier = [r for r in state.rounds if r.loop and r.loop.folder and not r.loop.checkout]
        if not (earlier and (loop := earlier[-1].loop) and loop.has_unpushed and await repo.resolve(loop.head)):
            return
        branch = f"wloop/{earlier[-1].kind}-{short(loop.head)}"
        if not await repo.resolve(f"refs/heads/{branch}"):
            await repo.git("update-ref", f"refs/heads/{branch}", loop.head, "")
        await pin(repo, state.pr, loop.head)
        async with self._services.store.transaction(state.id) as tx:
            text = f"The last loop's commits were never pushed. They are on the branch {branch} in {repo.path}"
            tx.note(text, round_of(state))
