"""Review rounds: one turn in the pull request's workspace, and then the draft's fate."""

import asyncio
from dataclasses import replace

from wloop.core.model.intake import Intake, accept_intake
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Scope, Turn
from wloop.core.planning import user_actions
from wloop.core.review.draft import accept, decide
from wloop.core.rounds.lifecycle import add_turn
from wloop.core.sync.conversation import seen_now
from wloop.core.text.wording import counted
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import description_id, review_instructions
from wloop.core.turns.records import Handed
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.sync.targets import Targets
from wloop.daemon.turns.briefing import Occasion, briefing
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.profile.loading import procedure
from wloop.system.git.repository import Repository
from wloop.workspaces.protocol import Say


class Reviews:
    purpose = "REVIEW"

    def __init__(self, services: Services, targets: Targets, revisions: Revisions, diff_cache: DiffCache) -> None:
        self._services, self._targets, self._revisions, self._diff_cache = services, targets, revisions, diff_cache

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.find(request.target, request.cwd, request.base)
        found.require_commits()
        async with self._targets.enrol(found) as tx:
            round_, outcome = user_actions.review(tx, request.guidance)
            accept_intake(tx, intake, round_, outcome)

    async def advance(self, state: PullRequestState, round_: Round) -> None:
        if round_.draft is None:
            return await self._prepare(state, round_)
        # A rebase and a person's dismissal look the same when both happened between two reads.
        is_unchecked = round_.has_trigger("dismissal") and not (round_.draft.is_chosen or round_.draft.is_published)
        dismissal = await self._services.forge(state).dismissal_reason(state.pr) if is_unchecked else None
        async with self._services.store.transaction(state.id) as tx:
            if (current := tx.state.round(round_.id)).state == "active" and current.draft:
                draft = replace(current.draft, dismissal=dismissal)
                decide(tx, tx.update(current, draft=draft), draft, self._services.config(state).review)
        return None

    def accept(self, tx: Transaction, turn: Turn, handed: Handed, diffs: TurnDiff) -> None:
        accept(tx, turn, handed, diffs, self._services.config(tx.state).review)

    async def restore(self, state: PullRequestState, turn: Turn) -> None:
        repo = await self._revisions.fetched(state, turn.scope.revision)
        await self._revisions.workspace(state, repo, turn.scope.revision.head, self.purpose)

    async def _prepare(self, state: PullRequestState, round_: Round) -> None:
        repo, scope = await self._revisions.fetched(state, round_.revision), _scope(state, round_)
        workspace, (diffs, brief), moves = await asyncio.gather(
            self._revisions.workspace(state, repo, scope.revision.head, self.purpose),
            self._reading(state, repo, scope),
            self._revisions.moves(state, repo, list(state.findings), scope.revision),
        )
        async with self._services.store.transaction(state.id) as tx:
            if (round_ := tx.state.round(round_.id)).state != "active":
                return
            for finding, place in moves:
                tx.update(finding, **place)
            shown = seen_now(tx.state.pr, None).conversation | {description_id(tx.state.pr)}
            tx.update(round_, conversation=round_.conversation | shown)
            turn = Turn(
                round_id=round_.id,
                kind="review",
                scope=scope,
                folder=workspace.path,
                agent=self._services.config(state).agent.for_role("review"),
                served=frozenset(part.key for part in diffs.inline),
            )
            add_turn(tx, turn, review_instructions(tx.state, round_, scope, diffs, brief))
            lines = sum(file.added + file.removed for file in diffs.files)
            size = f"{counted(len(diffs.files), 'file')}, {counted(lines, 'changed line')}"
            if round_.by_person or state.watch.workspace is None:
                tx.note(f"Workspace {workspace.name} is at {workspace.path}", round_)
            tx.note(f"To read{' since the last round' if scope.since else ''}: {size}", round_)

    async def _reading(self, state: PullRequestState, repo: Repository, scope: Scope) -> tuple[TurnDiff, list[str]]:
        diffs = await self._diff_cache.of(repo, scope)
        follows_up = bool(state.watch.reviewed or any(finding.is_known for finding in state.findings))
        procedures = [procedure("review"), *([procedure("follow-up")] if follows_up else [])]
        occasion: Occasion = "follow-up" if state.watch.reviewed else "first"
        judgment = await briefing(self._services.settings.profile, repo, state.watch, scope.revision, diffs, occasion)
        return diffs, [*procedures, *judgment]


def _scope(state: PullRequestState, round_: Round) -> Scope:
    """Only what is new, except after a retargeting, or when the person asks for another look at the same diff."""
    revision, reviewed = round_.revision, state.watch.reviewed
    assert revision
    if reviewed is None or reviewed.revision.base_branch != revision.base_branch:
        return Scope(revision)
    asked_by_hand = all(trigger.kind == "person" for trigger in round_.triggers)
    if asked_by_hand and reviewed.revision.diff_id == revision.diff_id:
        return Scope(revision)
    return Scope(revision, reviewed.revision, reviewed.unread)
