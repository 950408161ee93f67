"""The worktree that a loop works in: making it, and seeing what has changed in it."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from wloop.core.errors import NeedsUser
from wloop.core.fix import placing, questions
from wloop.core.fix.new_files import without_caches
from wloop.core.fix.undoing import edits_of
from wloop.core.fix.updates import aside_branch, has_unpushed, loop_of, round_of, save, say
from wloop.core.model.fix_loop import Commit, Edits, FixLoop
from wloop.core.model.pull_request import Revision
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Scope
from wloop.core.text.wording import code, listed, short
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.system.git.branches import create_branch
from wloop.system.git.commits import (
    Status,
    carried_over,
    fill_lfs,
    put_files,
    stage_as,
    status,
    tree_of,
    tree_with,
)
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import fetch_revision, pin
from wloop.system.git.loose_files import move
from wloop.system.git.push import contains
from wloop.system.git.repository import Repository
from wloop.workspaces.worktree import Worktree


class LoopFolder:
    def __init__(self, services: Services, revisions: Revisions, diff_cache: DiffCache) -> None:
        self._services, self._revisions, self._diff_cache = services, revisions, diff_cache
        self._restoring = asyncio.Lock()

    def folder(self, state: PullRequestState) -> Repository:
        loop = loop_of(state)
        assert not loop.is_in_checkout
        return Repository(Path(loop.folder), self._services.environ)

    def is_missing(self, state: PullRequestState) -> bool:
        loop = loop_of(state)
        return bool(loop.folder) and (loop.is_in_checkout or not Path(loop.folder, ".git").exists())

    async def prepare(self, state: PullRequestState) -> Outcome:
        checkout, revision = loop_of(state).checkout, state.watch.revision
        assert revision
        if checkout:  # the commits must be made in the repository whose branch they go on
            main = await Repository(Path(checkout), self._services.environ).main_checkout()
            repo = Repository(main, self._services.environ)
            if str(repo.path) != state.watch.checkout:
                revision = await fetch_revision(repo, await self._services.forge(state).remote(state.pr), state.pr)
        else:
            repo = await self._revisions.fetched(state)
        folder = await self._worktree(state, repo, revision.head)
        tree, diffs = await tree_of(repo, revision.head), await self._diff_cache.of(repo, Scope(revision))

        def store(tx: Transaction) -> None:
            tx.watch(checkout=str(repo.path))
            placing.prepared(tx, folder, revision, tree, diffs)
            earlier = [round_.loop for round_ in state.rounds if round_.loop and round_.loop.folder == folder]
            save(tx, made=earlier[-1].made if earlier else ())
            say(
                tx,
                f"The loop works in its own worktree, {folder}, from {short(revision.head)} of {state.pr.head_branch}",
            )

        return store

    async def restore(self, state: PullRequestState, round_id: int) -> None:
        """Makes the worktree again if it was deleted, or for the first time if wloop 0.1.0 worked in the checkout."""
        async with self._restoring:  # reviewers start side by side
            state = await self._services.store.state(state.id)
            round_ = state.round(round_id)
            loop, start = round_.loop, round_.revision
            assert loop and start
            must_leave = loop.is_in_checkout and round_.state == "active"
            if Path(loop.folder, ".git").exists() and not must_leave:
                return
            if loop.is_in_checkout:
                await self._leave_checkout(state, loop)
            # Made where the loop began, since a workspace may be tidied away while it is where it was made.
            folder = await self._worktree(state, await self._revisions.fetched(state), start.head, but=round_)
            await put_files(Repository(Path(folder), self._services.environ), loop.head, loop.files)
            async with self._services.store.transaction(state.id) as tx:
                is_active = tx.state.round(round_id).state == "active"
                if is_active and must_leave:
                    placing.relocated(tx, folder)
                elif is_active:
                    save(tx, is_set_up=False)

    async def fill(self, state: PullRequestState) -> None:
        await fill_lfs(self.folder(state))

    async def look(self, state: PullRequestState) -> Status:
        return await status(self.folder(state), may_refresh=True)

    def place_aside(self, state: PullRequestState, worktree: Path) -> Path:
        """Where the person's files go. It outlasts the worktree."""
        return self._services.home.data_dir / "set-aside" / f"{worktree.name}-{round_of(state).id}"

    async def edits(self, state: PullRequestState, seen: Status) -> Edits | None:
        """How the tracked files and the iteration's own differ from HEAD."""
        paths = {*seen.edited, *loop_of(state).edited}
        return await self._edits(state, seen.head, seen.head, paths) if paths else None

    async def with_changes(self, state: PullRequestState, paths: Collection[str]) -> Edits | None:
        """The iteration's edits, with just these paths as they are now."""
        loop = loop_of(state)
        return await self._edits(state, loop.head, loop.files, paths) if paths else loop.edits

    async def _edits(self, state: PullRequestState, head: str, start: str, paths: Collection[str]) -> Edits | None:
        loop, folder = loop_of(state), self.folder(state)
        tree = await tree_with(folder, start, sorted(set(paths)))
        if (tree, head) == (loop.files, loop.head):
            return loop.edits
        changes = await diff(folder, head, tree)
        return await asyncio.to_thread(edits_of, tree, changes) if changes.files else None

    def move(self, state: PullRequestState, seen: Status) -> str:
        """How the worktree's HEAD has moved from where the loop left it, if it has."""
        loop = loop_of(state)
        if seen.branch:
            return f"{code(loop.folder)} is on {code(seen.branch)} now. Detach its HEAD again to carry on."
        if seen.head != loop.head:
            return f"{code(loop.folder)} has moved from {short(loop.head)} to {short(seen.head)} during the loop."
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
        seen = await self.look(state)
        if seen.branch:
            return self.ask_about(state, self.move(state, seen))
        revision, tree = await self.revision_at(state, seen.head), await tree_of(self.folder(state), seen.head)
        edits = await self.edits(state, seen)
        gone = await self.gone_commits(state, seen.head, edits.tree if edits else tree)
        return partial(placing.adopted, revision=revision, tree=tree, edits=edits, gone=gone)

    async def gone_commits(self, state: PullRequestState, head: str, files: str) -> dict[str, bool]:
        """The loop's commits that `head` lacks, each with whether `files` have its change, as after a rebase."""
        loop, folder = loop_of(state), self.folder(state)
        own = {commit.id: commit for commit in loop.commits}
        gone = {
            commit: commit in own and await _has_change(folder, files, own[commit])
            for commit in {*own, *(case.commit for case in loop.cases if case.commit)}
            if not await contains(folder, head, commit)
        }
        return dict.fromkeys(await self.newly_reverted(state, files), False) | gone

    async def newly_reverted(self, state: PullRequestState, files: str) -> set[str]:
        """Leaves out what the loop has taken back itself."""
        found = await self.reverted(state, files)
        return found and found - await self.reverted(state, loop_of(state).files)

    async def reverted(self, state: PullRequestState, files: str) -> set[str]:
        """The loop's commits of whose change these files have taken something back, so that it would apply again."""
        return {commit for commit, again in (await self._applied_again(state, files)).items() if again}

    async def overwritten(self, state: PullRequestState, files: str) -> set[str]:
        """The loop's commits whose lines someone else has changed in these files, as a merge by hand does."""

        async def conflicting(tree: str) -> set[str]:
            return {commit for commit, again in (await self._applied_again(state, tree)).items() if again is None}

        found = await conflicting(files)
        return found and found - await conflicting(loop_of(state).commits[-1].id)

    async def _applied_again(self, state: PullRequestState, files: str) -> dict[str, str | None]:
        """For each commit whose change these files lack: the tree that it would give, or None if it conflicts."""
        folder, found = self.folder(state), {}
        for commit in loop_of(state).commits:
            if set(commit.edits.paths) & (await diff(folder, commit.id, files)).paths:
                again = await carried_over(folder, commit.parent.head, commit.id, files)
                if again != await tree_of(folder, files):
                    found[commit.id] = again
        return found

    async def revision_at(self, state: PullRequestState, head: str) -> Revision:
        revision = loop_of(state).revision
        assert revision and state.watch.revision
        base = state.watch.revision.base
        return replace(
            revision, head=head, base=base, merge_base=await self.folder(state).git("merge-base", head, base)
        )

    async def _worktree(self, state: PullRequestState, repo: Repository, head: str, but: Round | None = None) -> str:
        earlier = [r for r in state.rounds if r != but and r.loop and r.loop.folder and not r.loop.is_in_checkout]
        if earlier:
            await self._rescue_commits(state, repo, earlier[-1])
        workspace = state.watch.workspace
        folders = {r.loop.folder for r in earlier[-1:] if r.loop}
        for folder in folders | ({workspace.path} if workspace and workspace.purpose == "FIX" else set()):
            await self._rescue_edits(state, Path(folder))
        return (await self._revisions.pool.workspace(state, repo, head, "FIX")).path

    async def _rescue_commits(self, state: PullRequestState, repo: Repository, last: Round) -> None:
        """What the last loop left only in the worktree gets a branch, so that the worktree can move on."""
        loop = last.loop
        assert loop
        if has_unpushed(last) and loop.head not in (loop.delivered, loop.set_aside) and await repo.resolve(loop.head):
            await create_branch(repo, branch := aside_branch(last, loop.head), loop.head)
            await pin(repo, state.pr, loop.head)
            await self._say(
                state, f"The last loop's commits were never pushed. They are on the branch {branch} in {repo.path}"
            )

    async def _rescue_edits(self, state: PullRequestState, path: Path) -> None:
        """A cancelled loop leaves half-made edits, and the person may have added their own."""
        worktree, folder = Worktree(path, self._services.environ), Repository(path, self._services.environ)
        if not (worktree.is_linked and worktree.note("head").exists()):
            return
        seen, place = await status(folder), self.place_aside(state, path)
        if seen.branch or not (paths := [*seen.edited, *without_caches(seen.untracked)]):
            return
        if moved := await asyncio.to_thread(move, path, paths, place, may_replace=False):
            await self._say(state, f"Left uncommitted in the worktree, so moved to {place}: {listed(moved, 10)}")
        await put_files(folder, seen.head, seen.head)

    async def _leave_checkout(self, state: PullRequestState, loop: FixLoop) -> None:
        checkout = Repository(Path(loop.folder), self._services.environ)
        if not (checkout.path / ".git").exists():
            raise NeedsUser(f"The checkout {loop.folder} is gone.", "Put it back and retry, or discard the loop.")
        await pin(checkout, state.pr, loop.head)
        if loop.work and loop.edits and await checkout.resolve("HEAD") == loop.work.commit:
            await stage_as(checkout, loop.work.commit, loop.edits.paths)  # it had moved the branch, but not the index

    async def _say(self, state: PullRequestState, text: str) -> None:
        async with self._services.store.transaction(state.id) as tx:
            tx.note(text, state.active)


async def _has_change(folder: Repository, files: str, commit: Commit) -> bool:
    if set(commit.edits.paths).isdisjoint((await diff(folder, commit.id, files)).paths):
        return True
    return await carried_over(folder, commit.parent.head, commit.id, files) == files
