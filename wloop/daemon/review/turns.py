"""Starts a review's turns, and takes in what they hand over."""

import asyncio
import contextlib
from dataclasses import replace
from typing import Literal

from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.record import TurnKind
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Scope, Turn
from wloop.core.review import draft, prompts, readers
from wloop.core.rounds.lifecycle import add_turn, new_turn
from wloop.core.rounds.steps import Read
from wloop.core.sync.conversation import seen_now
from wloop.core.text.secrets import redact
from wloop.core.text.wording import counted
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import description_id, logs_section
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.turns.briefing import Occasion, briefing
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.profile.loading import procedure

MOST_LOGS = 3


class ReviewTurns:
    def __init__(self, services: Services, diff_cache: DiffCache) -> None:
        self._services, self._diff_cache = services, diff_cache

    async def read(self, state: PullRequestState, round_: Round, step: Read) -> Outcome:
        scope = scope_of(state, round_)
        diffs = await self._diffs(state, scope)
        judgment, logs = await asyncio.gather(self._judgment(state, scope), self._logs(state))
        scopes = [replace(scope, share=share) for share in readers.shares(diffs, round_.depth)]
        parts = [(each, await self._diffs(state, each)) for each in scopes]
        look: Literal["first", "only"] = "first" if readers.looks_twice(round_.depth, scope, diffs) else "only"

        def start(tx: Transaction) -> None:
            shown = seen_now(tx.state.pr, None).conversation | {description_id(tx.state.pr)}
            reading = tx.update(round_, phase="reading", conversation=round_.conversation | shown)
            for kind, lens in step.readers:
                brief = [*self._procedures(state, round_), procedure(f"review-{lens}") if lens else "", *judgment]
                for number, (own_scope, own_diffs) in enumerate(parts, 1):
                    turn = self._turn(state, reading, kind, lens, own_scope, own_diffs)
                    label = f"{lens} part {number}".strip() if len(parts) > 1 else lens
                    instructions = prompts.reader_instructions(tx.state, reading, own_scope, own_diffs, brief, logs)
                    add_turn(tx, replace(turn, label=label, look=look), instructions)
            size = f"{counted(len(diffs.files), 'file')}, {counted(diffs.changed_lines, 'changed line')}"
            tx.note(f"To read{' since the last round' if scope.since else ''}: {size}", round_)

        return start

    async def judge(self, state: PullRequestState, round_: Round) -> Outcome:
        scope = _scope_read(state, round_)
        diffs = await self._diffs(state, scope)
        judgment, logs = await asyncio.gather(self._judgment(state, scope), self._logs(state))
        brief = [*self._procedures(state, round_), procedure("judge"), *judgment]

        def start(tx: Transaction) -> None:
            instructions = prompts.judge_instructions(tx.state, round_, scope, diffs, brief, logs)
            add_turn(tx, self._turn(state, tx.update(round_, phase="judging"), "judge", "", scope, diffs), instructions)

        return start

    async def take_in(self, state: PullRequestState, round_: Round) -> Outcome:
        diffs, config = await self._diffs(state, _scope_read(state, round_)), self._services.config(state).review
        return lambda tx: draft.take_in(tx, tx.state.round(round_.id), diffs, config)

    async def ask_second_opinion(self, state: PullRequestState, round_: Round) -> Outcome:
        assert round_.revision
        scope = Scope(round_.revision)  # the approval is of the whole change, whatever this round read
        diffs = await self._diffs(state, scope)
        brief = [procedure("second-opinion"), _means(round_), *await self._judgment(state, scope)]
        turn = self._turn(state, round_, "second-opinion", "", scope, diffs)

        def start(tx: Transaction) -> None:
            add_turn(tx, turn, prompts.second_opinion_instructions(round_, scope, diffs, brief))
            tx.update(round_, phase="seconding")

        return start

    async def take_in_opinion(self, state: PullRequestState, round_: Round, turn: Turn) -> Outcome:
        diffs = await self._diffs(state, turn.scope)
        return lambda tx: draft.take_in_opinion(tx, tx.state.round(round_.id), turn, diffs)

    def _turn(
        self, state: PullRequestState, round_: Round, kind: TurnKind, lens: str, scope: Scope, diffs: TurnDiff
    ) -> Turn:
        workspace = state.watch.workspace
        # With no folder, the turn gets its workspace when its agent can start.
        folder = workspace.path if workspace and workspace.head == scope.revision.head else ""
        turn = new_turn(round_, kind, lens, scope, folder, self._services.config(state).agent, diffs)
        return replace(turn, may_run=round_.may_run)

    def _procedures(self, state: PullRequestState, round_: Round) -> list[str]:
        follows_up = state.watch.reviewed or any(finding.is_known for finding in state.findings)
        return [procedure("review"), _means(round_), procedure("follow-up") if follows_up else ""]

    async def _diffs(self, state: PullRequestState, scope: Scope) -> TurnDiff:
        return await self._diff_cache.of(self._services.repository(state), scope)

    async def _judgment(self, state: PullRequestState, scope: Scope) -> list[str]:
        occasion: Occasion = "follow-up" if state.watch.reviewed else "first"
        repo, diffs = self._services.repository(state), await self._diffs(state, scope)
        return await briefing(self._services.settings.profile, repo, state.watch, scope.revision, diffs, occasion)

    async def _logs(self, state: PullRequestState) -> str:
        """A log that cannot be had now is no reason to keep the review waiting."""
        logs = {}
        for check in [check for check in state.pr.checks if check.result == "failed"][:MOST_LOGS]:
            with contextlib.suppress(NeedsUser, TryLater):
                logs[check] = redact(
                    await self._services.forge(state).check_log(state.pr, check), self._services.secrets()
                )
        return logs_section(logs)


def _means(round_: Round) -> str:
    return procedure("experiments" if round_.may_run else "no-experiments")


def _scope_read(state: PullRequestState, round_: Round) -> Scope:
    return replace(state.turns_of(round_)[0].scope, share=())


def scope_of(state: PullRequestState, round_: Round) -> Scope:
    """Only what is new, except after a retargeting, or when the person asks for another look at the same diff."""
    revision, reviewed = round_.revision, state.watch.reviewed
    assert revision
    if reviewed is None or reviewed.revision.base_branch != revision.base_branch:
        return Scope(revision)
    asked_by_hand = all(trigger.kind == "person" for trigger in round_.triggers)
    if asked_by_hand and reviewed.revision.diff_id == revision.diff_id:
        return Scope(revision)
    return Scope(revision, reviewed.revision, reviewed.unread)
