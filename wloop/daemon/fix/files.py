"""Whose the files in a loop's worktree are. Only what wloop saw the fixer change is the fixer's."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from wloop.agents.protocol import Edited
from wloop.core.errors import NeedsUser, Outdated
from wloop.core.fix.new_files import among, strangers, unmatched, without_caches
from wloop.core.fix.updates import loop_of, round_of, save, save_work, say
from wloop.core.model.fix_loop import Edits
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.text.wording import listed
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.services import Services
from wloop.system.git.commits import Status, put_files
from wloop.system.git.diffs import diff
from wloop.system.git.loose_files import delete, move, newest_first


class LoopFiles:
    def __init__(self, services: Services, folder: LoopFolder) -> None:
        self._services, self._folder = services, folder
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def credit_edit(self, state: PullRequestState, edited: Edited) -> None:
        """A file that was moved has just been written, so it is the newest of those that nobody has accounted for."""
        async with self._looking(state) as (state, seen):
            unknown = strangers([*seen.edited, *seen.untracked], loop_of(state)) if edited.moves else []
            newest = newest_first(self._folder.folder(state).path, set(unknown).difference(edited.paths))
            paths = [*edited.paths, *newest[: edited.moves]]
            own = among([*seen.edited, *seen.untracked, *loop_of(state).edited], paths)
            ignored = set(seen.ignored).difference(unmatched(seen.ignored, paths))
            await self._credit(state, await self._folder.with_changes(state, own), ignored, written=ignored)

    async def credit_command(self, state: PullRequestState) -> list[str]:
        """A sweep came before the command, so what has changed since is its doing. Returns the files that it made."""
        async with self._looking(state) as (state, seen):
            made = strangers(seen.loose, loop_of(state))
            await self._credit(state, await self._folder.edits(state, seen), made)
            return among(seen.untracked, made)

    async def sweep(self, state: PullRequestState) -> bool:
        """Takes out every change that is not the fixer's, and keeps it for the person. True if there was any."""
        async with self._looking(state) as (state, seen):
            loop, folder = loop_of(state), self._folder.folder(state)
            edits = await self._folder.edits(state, seen)
            tree = edits.tree if edits else loop.tree
            changed = sorted((await diff(folder, loop.files, tree)).paths) if tree != loop.files else []
            is_swept = await self.set_aside(state, seen.loose, changed)
            if changed:
                await put_files(folder, loop.head, loop.files)
            return is_swept or bool(changed)

    async def set_aside(self, state: PullRequestState, loose: Iterable[str], changed: Iterable[str] = ()) -> bool:
        """Moves out the new files that nothing of the loop's has made, and those `changed` ones."""
        folder, strange = self._folder.folder(state).path, strangers(loose, loop_of(state))
        if not (theirs := [*changed, *without_caches(strange)]):
            return False
        place = self._folder.place_aside(state, folder)
        if moved := await asyncio.to_thread(move, folder, theirs, place, may_replace=False):
            async with self._services.store.transaction(state.id) as tx:
                if tx.state.round(round_of(state).id).state == "active":
                    _note_kept(tx, moved, place)
        return bool(moved)

    def unborrowed(self, state: PullRequestState, paths: Sequence[str]) -> list[str]:
        """Without the checkout's build products, which each command is given a copy of."""
        found = self._services.dependencies.get(Path(loop_of(state).folder))
        return unmatched(paths, found.products if found else ())

    async def clear(self, state: PullRequestState, paths: Collection[str]) -> None:
        """For what commands leave behind. A file that the person added while one ran looks the same, so it is kept."""
        folder = self._folder.folder(state)
        files = [path for path in without_caches(paths) if not path.endswith("/")]
        await asyncio.to_thread(move, folder.path, files, folder.git_dir / "wloop-leftovers", may_replace=True)
        await asyncio.to_thread(delete, folder.path, paths)

    @asynccontextmanager
    async def _looking(self, state: PullRequestState) -> AsyncIterator[tuple[PullRequestState, Status]]:
        """Yields the latest state and files, to one caller at a time."""
        async with self._locks.setdefault(state.id, asyncio.Lock()):
            latest = await self._services.store.state(state.id)
            if latest.round(round_of(state).id).state != "active":
                raise Outdated("This turn is over.", "Stop now.")
            seen = await self._folder.look(latest)
            if moved := self._folder.move(latest, seen):
                raise NeedsUser(moved)
            yield latest, seen

    async def _credit(
        self, state: PullRequestState, edits: Edits | None, made: Iterable[str], written: Iterable[str] = ()
    ) -> None:
        async with self._services.store.transaction(state.id) as tx:
            if tx.state.round(round_of(state).id).state != "active" or (work := loop_of(tx.state).work) is None:
                raise Outdated("This turn is over.", "Stop now.")
            save(tx, made=tuple(sorted({*loop_of(tx.state).made, *made})))
            save_work(tx, edits=edits, ignored=tuple(sorted({*work.ignored, *written})))


def _note_kept(tx: Transaction, names: list[str], place: Path) -> None:
    save(tx, kept=tuple(sorted({*loop_of(tx.state).kept, *names})), kept_in=str(place))
    say(tx, f"Not the fixer's, so moved from the worktree to {place}: {listed(names, 10)}")
