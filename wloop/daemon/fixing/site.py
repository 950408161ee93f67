"""The folder that a loop works in: the person's own checkout, or a worktree of its own."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.core.fixing import progress, questions
from wloop.core.fixing.book import round_of, save, say, state_of
from wloop.core.fixing.state import Edits
from wloop.core.fixing.undoing import edits_of
from wloop.core.loop import Loop
from wloop.core.pull_request import PullRequest
from wloop.core.round import Round
from wloop.core.wording import code, listed, short
from wloop.daemon.fixing.changing import changing
from wloop.daemon.parts import Parts
from wloop.daemon.revisions import Revisions
from wloop.system.git.commits import Status, status, tree_of, tree_with
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import fetch_revision, pin
from wloop.system.git.repository import Repository
from wloop.system.sandbox import check_sandbox


def require_untouched(checkout: Repository, seen: Status, pr: PullRequest) -> None:
    if seen.head != pr.head:
        cause = (
            f"{pr.head_branch} is at {short(seen.head)} in {checkout.path}, but {pr.address} is at {short(pr.head)}."
        )
        raise NeedsUser(cause, "Pull or push until they agree; nothing was changed.")
    if seen.edited:
        cause = f"{checkout.path} has uncommitted changes to {listed(seen.edited)}."
        raise NeedsUser(cause, "Commit or stash them; nothing was changed.")


class Site:
    def __init__(self, parts: Parts, revisions: Revisions) -> None:
        self._parts, self._revisions = parts, revisions
        self._restoring = asyncio.Lock()

    def folder(self, loop: Loop) -> Repository:
        return Repository(Path(state_of(loop).folder), self._parts.environ)

    def branch(self, loop: Loop) -> str | None:
        """A worktree of the loop's own is detached, since the person may have the branch checked out."""
        return loop.pr.head_branch if state_of(loop).checkout else None

    async def prepare(self, loop: Loop) -> None:
        await check_sandbox(self._parts.environ)
        checkout, revision = state_of(loop).checkout, loop.watch.revision
        assert revision
        if checkout:
            here = Repository(Path(checkout), self._parts.environ)
            require_untouched(here, await status(here), loop.pr)
            repo = Repository(await here.main_checkout(), self._parts.environ)
            if str(repo.path) != loop.watch.checkout:  # the agents' tools must find the loop's commits
                revision = await fetch_revision(repo, await self._parts.forge(loop).remote(loop.pr), loop.pr)
            folder, place = checkout, "your checkout"
        else:
            repo = await self._revisions.fetched(loop)
            await self._rescue_unpushed(loop, repo)
            folder, place = (await self._revisions.workspace(loop, repo, revision.head, "FIX")).path, "its own worktree"
        tree = await tree_of(repo, revision.head)
        async with changing(self._parts, loop) as change:
            change.watch(checkout=str(repo.path))
            change.update(round_of(loop), revision=revision)
            save(change, folder=folder, revision=replace(revision, diff_id=""), tree=tree)
            say(change, f"The loop works in {place}, {folder}, from {short(revision.head)} of {loop.pr.head_branch}")

    async def restore(self, loop: Loop, round_: Round) -> None:
        state, start = round_.fixing, round_.revision
        assert state and start
        if state.checkout:
            raise NeedsUser(f"The checkout {state.folder} is gone.", "Put it back and retry, or discard the loop.")
        async with self._restoring:  # reviewers start side by side
            if Path(state.folder, ".git").exists():
                return
            # Made where the loop began, since a workspace may be tidied away while it is where it was made.
            await self._revisions.workspace(loop, await self._revisions.fetched(loop), start.head, "FIX")
            folder = Repository(Path(state.folder), self._parts.environ)
            await folder.git("checkout", "--quiet", "--detach", state.head, "--")
            async with self._parts.store.change(loop.id) as change:
                if fixing := change.loop.round(round_.id).fixing:
                    change.update(round_, fixing=replace(fixing, is_set_up=False))

    async def look(self, loop: Loop) -> Status:
        if not Path(state_of(loop).folder, ".git").exists():
            await self.restore(loop, round_of(loop))
        return await status(self.folder(loop))

    async def edits(self, loop: Loop, seen: Status, new: Iterable[str] = ()) -> Edits | None:
        """How the tracked files, the iteration's own and those `new` ones differ from HEAD."""
        known, folder = state_of(loop).edits, self.folder(loop)
        if not (paths := sorted({*seen.edited, *(known.paths if known else ()), *new})):
            return None
        tree = await tree_with(folder, seen.head, paths)
        if known and (tree, seen.head) == (known.tree, state_of(loop).head):
            return known
        changes = await diff(folder, seen.head, tree)
        return await asyncio.to_thread(edits_of, tree, changes) if changes.files else None

    def move(self, loop: Loop, seen: Status) -> str:
        """How HEAD has moved from where the loop left it, if it has."""
        state = state_of(loop)
        if seen.branch != self.branch(loop):
            back = f"Switch back to {code(loop.pr.head_branch)}" if state.checkout else "Detach its HEAD again"
            return f"{code(state.folder)} is on {code(seen.branch or 'no branch')} now. {back} to carry on."
        if seen.head != state.head:
            return f"The branch has moved from {short(state.head)} to {short(seen.head)} during the loop."
        return ""

    async def disturbance(self, loop: Loop, seen: Status) -> str:
        if moved := self.move(loop, seen):
            return moved
        state, edits = state_of(loop), await self.edits(loop, seen)
        if (tree := edits.tree if edits else state.tree) == state.files:
            return ""
        paths = sorted((await diff(self.folder(loop), state.files, tree)).paths)
        return f"{listed([code(path) for path in paths])} changed in {code(state.folder)} between the loop's turns."

    async def ask_about(self, loop: Loop, facts: str) -> None:
        async with changing(self._parts, loop) as change:
            questions.put(change, "moved", self._parts.config(loop).fix, facts=facts)

    async def adopt(self, loop: Loop) -> None:
        seen, folder, revision = await self.look(loop), self.folder(loop), state_of(loop).revision
        if seen.branch != self.branch(loop):
            return await self.ask_about(loop, self.move(loop, seen))
        assert revision and loop.watch.revision
        base = loop.watch.revision.base
        revision = replace(
            revision, head=seen.head, base=base, merge_base=await folder.git("merge-base", seen.head, base)
        )
        tree, edits = await tree_of(folder, seen.head), await self.edits(loop, seen)
        async with changing(self._parts, loop) as change:
            progress.adopted(change, revision, tree, edits)
        return None

    async def _rescue_unpushed(self, loop: Loop, repo: Repository) -> None:
        """What the last loop left in the worktree gets a branch, so that the worktree can move on."""
        earlier = [r for r in loop.rounds if r.fixing and r.fixing.folder and not r.fixing.checkout]
        if not (earlier and (state := earlier[-1].fixing) and state.has_unpushed and await repo.resolve(state.head)):
            return
        branch = f"wloop/{earlier[-1].kind}-{short(state.head)}"
        if not await repo.resolve(f"refs/heads/{branch}"):
            await repo.git("update-ref", f"refs/heads/{branch}", state.head, "")
        await pin(repo, loop.pr, state.head)
        async with changing(self._parts, loop) as change:
            say(change, f"The last loop's commits were never pushed. They are on the branch {branch} in {repo.path}")
