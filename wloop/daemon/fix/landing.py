"""What the daemon does with the agent's edits: commit, push, and tell the reviewers."""

import asyncio
from functools import partial

from wloop.core.fix import feedback, progress, questions
from wloop.core.fix.commit_message import commit_message
from wloop.core.fix.holds import added_texts, first_leak, hold
from wloop.core.fix.next_steps import NOT_PUSHED
from wloop.core.fix.report import finish
from wloop.core.fix.updates import loop_of, round_of
from wloop.core.model.state import PullRequestState
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.fix.permissions import may_push_unchecked
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.turns.sandboxed import Sandboxed
from wloop.system.git.commits import land, make_commit, refuse_filtered, signer, subjects
from wloop.system.git.diffs import diff
from wloop.system.git.fetch import pin
from wloop.system.git.push import contains, push, remote_tip


class Landing:
    def __init__(self, services: Services, folder: LoopFolder, refresher: Refresher, sandboxed: Sandboxed) -> None:
        self._services, self._folder, self._refresher, self._sandboxed = services, folder, refresher, sandboxed

    async def make_commit(self, state: PullRequestState) -> Outcome:
        """Its id is stored before HEAD moves, so that a crash in between still gives one commit."""
        loop, folder = loop_of(state), self._folder.folder(state)
        assert loop.revision
        await refuse_filtered(folder, loop.edited)
        added = added_texts(await diff(folder, loop.head, loop.files))
        secrets = await self._sandboxed.secrets(state, "\n".join(added.values()))
        if leak := await asyncio.to_thread(first_leak, added, secrets):
            return partial(hold, leak=leak)
        message = commit_message(state, await subjects(folder, loop.head), await signer(folder, loop.revision))
        return partial(progress.committed, commit=await make_commit(folder, loop.files, loop.head, message))

    async def land(self, state: PullRequestState) -> Outcome:
        loop, folder = loop_of(state), self._folder.folder(state)
        assert loop.work and loop.edits
        if not await land(folder, loop.head, loop.work.commit, loop.edits.paths):
            return progress.not_landed
        return partial(progress.landed, subject=await folder.git("log", "-1", "--format=%s", loop.work.commit, "--"))

    async def push(self, state: PullRequestState) -> Outcome:
        config = self._services.config(state).fix
        if not (config.verify or await may_push_unchecked(self._services.store, state)):
            return lambda tx: questions.put(tx, "unchecked", config)
        return await self._push_to_forge(state)

    async def reply(self, state: PullRequestState) -> Outcome:
        config = self._services.config(state)
        if await self._has_news(state):
            return lambda _: None  # the planner looks at the news first
        for case in loop_of(state).having("applied"):
            if not await self._is_published(state, case.commit):
                return partial(finish, step=NOT_PUSHED, config=config.fix)
        reverted, overwritten = await self._undone(state)
        if doubted := [c for c in loop_of(state).having("applied") if c.commit in overwritten and not c.is_overwritten]:
            return partial(feedback.doubt, cases=doubted)
        return partial(feedback.reply, signature=config.review.signature, reverted=reverted)

    async def _undone(self, state: PullRequestState) -> tuple[set[str], set[str]]:
        """The commits that are reverted, and those overwritten, on the forge's branch. It may have gone on."""
        if not (loop := loop_of(state)).commits:
            return set(), set()
        is_ahead = await contains(self._folder.folder(state), state.pr.head, loop.head)
        head = state.pr.head if is_ahead else loop.head
        return await self._folder.reverted(state, head), await self._folder.overwritten(state, head)

    async def _has_news(self, state: PullRequestState) -> bool:
        return not state.pr.address.is_local and (await self._refresher.refresh(state.id)).pr != state.pr

    async def _is_published(self, state: PullRequestState, commit: str) -> bool:
        """A forge may take a while to show the loop's own push, so then git is asked."""
        folder, pushed = self._folder.folder(state), loop_of(state).pushed
        if not state.pr.address.is_local and await contains(folder, state.pr.head, commit):
            return True
        if not (pushed and await contains(folder, pushed, commit)):
            return False
        tip = await remote_tip(folder, await self._services.forge(state).head_remote(state.pr))
        return tip is not None and (await contains(folder, tip, commit) or not await folder.resolve(tip))

    async def _push_to_forge(self, state: PullRequestState) -> Outcome:
        loop, config = loop_of(state), self._services.config(state).fix
        if await self._has_news(state):
            return lambda _: None
        if await self._is_rewritten(state):
            return lambda tx: questions.put(tx, "rewritten", config)
        if not await self._push(state):
            return lambda tx: questions.put(tx, "overtaken", config)
        await pin(self._services.repository(state), state.pr, loop.head)
        return progress.pushed

    async def _is_rewritten(self, state: PullRequestState) -> bool:
        """Whether the person has dropped or reverted unpushed commits on their branch since the loop last saw it."""
        loop, branch = loop_of(state), f"refs/heads/{state.pr.head_branch}"
        if not loop.checkout:
            return False
        is_there = await contains(self._folder.folder(state), branch, loop.delivered)
        if is_there and not (loop.delivered == loop.head and await self._folder.newly_reverted(state, branch)):
            return False
        return not await self._is_published(state, loop.delivered)

    async def _push(self, state: PullRequestState) -> bool:
        loop, start, folder = loop_of(state), round_of(state).revision, self._folder.folder(state)
        assert start
        if not state.pr.address.is_local and await contains(folder, state.pr.head, loop.head):
            return True
        remote = await self._services.forge(state).head_remote(state.pr)
        first = loop.remote_tip if state.pr.address.is_local else start.head
        return await push(folder, remote, loop.head, published=[commit for commit in (first, loop.pushed) if commit])
