"""Review rounds: one turn in the pull request's workspace, and then the draft's fate."""

import asyncio
from dataclasses import replace

from wloop.core import actions, reviewing
from wloop.core.change import Change
from wloop.core.handing import Handed
from wloop.core.instructions import description_id, review_instructions
from wloop.core.intake import Intake, accept_intake
from wloop.core.loop import Loop
from wloop.core.material import Material
from wloop.core.round import Round, Scope, Turn
from wloop.core.rounds import add_turn
from wloop.core.triggers import seen_now
from wloop.core.wording import counted
from wloop.daemon.briefing import Occasion, briefing
from wloop.daemon.materials import Materials
from wloop.daemon.parts import Parts
from wloop.daemon.revisions import Revisions
from wloop.daemon.targets import Targets
from wloop.profile.loading import procedure
from wloop.system.git.repository import Repository
from wloop.workspaces.protocol import Say


class Reviews:
    purpose = "REVIEW"

    def __init__(self, parts: Parts, targets: Targets, revisions: Revisions, materials: Materials) -> None:
        self._parts, self._targets, self._revisions, self._materials = parts, targets, revisions, materials

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.find(request.target, request.cwd, request.base)
        found.require_commits()
        async with self._targets.enrol(found) as change:
            round_, outcome = actions.review(change, request.guidance)
            accept_intake(change, intake, round_, outcome)

    async def advance(self, loop: Loop, round_: Round) -> None:
        if round_.draft is None:
            return await self._prepare(loop, round_)
        # A rebase and a person's dismissal look the same when both happened between two reads.
        is_unchecked = round_.has_trigger("dismissal") and not (round_.draft.is_chosen or round_.draft.is_published)
        dismissal = await self._parts.forge(loop).dismissal_reason(loop.pr) if is_unchecked else None
        async with self._parts.store.change(loop.id) as change:
            if (current := change.loop.round(round_.id)).state == "active" and current.draft:
                draft = replace(current.draft, dismissal=dismissal)
                reviewing.decide(change, change.update(current, draft=draft), draft, self._parts.config(loop).review)
        return None

    def accept(self, change: Change, turn: Turn, handed: Handed, material: Material) -> None:
        reviewing.accept(change, turn, handed, material, self._parts.config(change.loop).review)

    async def restore(self, loop: Loop, turn: Turn) -> None:
        repo = await self._revisions.fetched(loop, turn.scope.revision)
        await self._revisions.workspace(loop, repo, turn.scope.revision.head, self.purpose)

    async def _prepare(self, loop: Loop, round_: Round) -> None:
        repo, scope = await self._revisions.fetched(loop, round_.revision), _scope(loop, round_)
        workspace, (material, brief), moves = await asyncio.gather(
            self._revisions.workspace(loop, repo, scope.revision.head, self.purpose),
            self._reading(loop, repo, scope),
            self._revisions.moves(loop, repo, list(loop.findings), scope.revision),
        )
        async with self._parts.store.change(loop.id) as change:
            if (round_ := change.loop.round(round_.id)).state != "active":
                return
            for finding, place in moves:
                change.update(finding, **place)
            shown = seen_now(change.loop.pr, None).conversation | {description_id(change.loop.pr)}
            change.update(round_, conversation=round_.conversation | shown)
            turn = Turn(
                round_id=round_.id,
                kind="review",
                scope=scope,
                folder=workspace.path,
                agent=self._parts.config(loop).agent.for_role("review"),
                served=frozenset(part.key for part in material.inline),
            )
            add_turn(change, turn, review_instructions(change.loop, round_, scope, material, brief))
            lines = sum(file.added + file.removed for file in material.files)
            size = f"{counted(len(material.files), 'file')}, {counted(lines, 'changed line')}"
            if round_.by_person or loop.watch.workspace is None:
                change.note(f"Workspace {workspace.name} is at {workspace.path}", round_)
            change.note(f"To read{' since the last round' if scope.since else ''}: {size}", round_)

    async def _reading(self, loop: Loop, repo: Repository, scope: Scope) -> tuple[Material, list[str]]:
        material = await self._materials.of(repo, scope)
        follows_up = bool(loop.watch.reviewed or any(finding.is_known for finding in loop.findings))
        procedures = [procedure("review"), *([procedure("follow-up")] if follows_up else [])]
        occasion: Occasion = "follow-up" if loop.watch.reviewed else "first"
        judgment = await briefing(self._parts.settings.profile, repo, loop.watch, scope.revision, material, occasion)
        return material, [*procedures, *judgment]


def _scope(loop: Loop, round_: Round) -> Scope:
    """Only what is new, except after a retargeting, or when the person asks for another look at the same diff."""
    revision, reviewed = round_.revision, loop.watch.reviewed
    assert revision
    if reviewed is None or reviewed.revision.base_branch != revision.base_branch:
        return Scope(revision)
    asked_by_hand = all(trigger.kind == "person" for trigger in round_.triggers)
    if asked_by_hand and reviewed.revision.diff_id == revision.diff_id:
        return Scope(revision)
    return Scope(revision, reviewed.revision, reviewed.unread)
