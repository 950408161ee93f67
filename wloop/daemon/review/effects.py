"""The steps of a review that need git or a forge."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path

from wloop.core.model.intake import Intake, accept_intake
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Scope, Turn
from wloop.core.review import starting
from wloop.core.review.draft import take_in
from wloop.core.review.prompts import review_instructions
from wloop.core.review.steps import CheckDismissal
from wloop.core.rounds.lifecycle import add_turn, new_turn
from wloop.core.rounds.steps import Prepare, Read, Step, TakeIn
from wloop.core.sync.conversation import seen_now
from wloop.core.text.wording import counted
from wloop.core.turns.prompts import description_id
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.sync.revisions import Revisions
from wloop.daemon.sync.targets import Targets
from wloop.daemon.turns.briefing import Occasion, briefing
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.profile.loading import procedure
from wloop.workspaces.protocol import Say


class ReviewEffects:
    purpose = "REVIEW"

    def __init__(self, services: Services, targets: Targets, revisions: Revisions, diff_cache: DiffCache) -> None:
        self._services, self._targets, self._revisions, self._diff_cache = services, targets, revisions, diff_cache

    async def request(self, intake: Intake, say: Say) -> None:
        request = intake.request
        found = await self._targets.find(request.target, request.cwd, request.base)
        found.require_commits()
        async with self._targets.enrol(found) as tx:
            round_, outcome = starting.request(tx, request.guidance)
            accept_intake(tx, intake, round_, outcome)

    async def perform(self, state: PullRequestState, round_: Round, step: Step) -> Outcome:
        match step:
            case Prepare():
                return await self._prepare(state, round_)
            case Read():
                return await self._read(state, round_, step)
            case TakeIn():
                diffs = await self._diff_cache.of(self._services.repository(state), state.turns_of(round_)[0].scope)
                config = self._services.config(state).review
                return lambda tx: take_in(tx, tx.state.round(round_.id), diffs, config)
            case CheckDismissal():
                return partial(_dismissed_with, await self._services.forge(state).dismissal_reason(state.pr), round_)
        raise AssertionError(f"A review has no step {step}")

    async def restore(self, state: PullRequestState, turn: Turn) -> None:
        if Path(turn.folder, ".git").exists():
            return
        repo = await self._revisions.fetched(state, turn.scope.revision)
        await self._revisions.workspace(state, repo, turn.scope.revision.head, self.purpose)

    async def _prepare(self, state: PullRequestState, round_: Round) -> Outcome:
        repo, scope = await self._revisions.fetched(state, round_.revision), _scope(state, round_)
        workspace, moves, _ = await asyncio.gather(
            self._revisions.workspace(state, repo, scope.revision.head, self.purpose),
            self._revisions.moves(state, repo, list(state.findings), scope.revision),
            self._diff_cache.of(repo, scope),  # so that the next step finds it ready
        )

        def store(tx: Transaction) -> None:
            for finding, place in moves:
                tx.update(finding, **place)
            if round_.by_person or state.watch.workspace is None:
                tx.note(f"Workspace {workspace.name} is at {workspace.path}", round_)
            tx.update(round_, phase="prepared")

        return store

    async def _read(self, state: PullRequestState, round_: Round, step: Read) -> Outcome:
        repo, scope, workspace = self._services.repository(state), _scope(state, round_), state.watch.workspace
        assert workspace
        diffs, agents = await self._diff_cache.of(repo, scope), self._services.config(state).agent
        follows_up = bool(state.watch.reviewed or any(finding.is_known for finding in state.findings))
        procedures = [procedure("review"), *([procedure("follow-up")] if follows_up else [])]
        occasion: Occasion = "follow-up" if state.watch.reviewed else "first"
        judgment = await briefing(self._services.settings.profile, repo, state.watch, scope.revision, diffs, occasion)

        def start(tx: Transaction) -> None:
            shown = seen_now(tx.state.pr, None).conversation | {description_id(tx.state.pr)}
            reading = tx.update(round_, phase="reading", conversation=round_.conversation | shown)
            instructions = review_instructions(tx.state, reading, scope, diffs, [*procedures, *judgment])
            for kind, label in step.readers:
                add_turn(tx, new_turn(reading, kind, label, scope, workspace.path, agents, diffs), instructions)
            lines = sum(file.added + file.removed for file in diffs.files)
            size = f"{counted(len(diffs.files), 'file')}, {counted(lines, 'changed line')}"
            tx.note(f"To read{' since the last round' if scope.since else ''}: {size}", round_)

        return start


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


def _dismissed_with(words: str | None, round_: Round, tx: Transaction) -> None:
    draft = tx.state.round(round_.id).draft
    assert draft
    tx.update(round_, draft=replace(draft, dismissal=words), phase="deciding")
