"""Starts a loop's turns, and takes in what they hand over."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.fix import progress
from wloop.core.fix.authorship import made_by_agent
from wloop.core.fix.prompts import criteria_instructions, fixer_instructions, reader_instructions
from wloop.core.fix.steps import Fix
from wloop.core.fix.updates import loop_of, round_of, say
from wloop.core.model.record import TurnKind
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Scope, Turn
from wloop.core.rounds.lifecycle import new_turn
from wloop.core.rounds.steps import Read
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import section
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.turns.briefing import briefing
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.profile.loading import has_procedure, procedure
from wloop.system.git.commits import Status

_OWN_LENS = "Read the change for that alone. The profile may say more of it."


class LoopTurns:
    def __init__(self, services: Services, folder: LoopFolder, diff_cache: DiffCache) -> None:
        self._services, self._folder, self._diff_cache = services, folder, diff_cache

    async def read(self, state: PullRequestState, step: Read) -> Outcome:
        judgment, turns = await self._judgment(state), []
        for kind, lens in step.readers:
            turn, diffs = await self._turn(state, kind, lens)
            own = procedure(name) if has_procedure(name := f"lens-{lens}") else section(f"Your lens: {lens}", _OWN_LENS)
            turns.append((turn, reader_instructions(state, turn, diffs, [procedure("fix-review"), own, *judgment])))

        def start(tx: Transaction) -> None:
            say(tx, step.reason)
            for turn, instructions in turns:
                progress.start_turn(tx, "reading", turn, instructions)

        return start

    async def state_criteria(self, state: PullRequestState) -> Outcome:
        turn, diffs = await self._turn(state, "criteria", "")
        brief = [procedure("criteria"), *await self._judgment(state)]
        instructions = criteria_instructions(state, turn, diffs, brief, self._services.config(state).fix)
        return lambda tx: progress.start_turn(tx, "stating", turn, instructions)

    async def fix(self, state: PullRequestState, seen: Status, step: Fix) -> Outcome:
        loop = loop_of(state)
        is_again = loop.work and loop.work.attempts
        label = f"iteration {len(loop.passes)}, again" if is_again else f"iteration {len(loop.passes) + 1}"
        turn, diffs = await self._turn(state, step.kind, label)
        if loop.goal:
            turn = _in_leads_session(turn, state.turns_of(round_of(state)))
        brief = [*map(procedure, step.procedures), *await self._judgment(state)]
        instructions = fixer_instructions(state, turn, diffs, brief, self._services.config(state).fix)

        def start(tx: Transaction) -> None:
            say(tx, step.reason)
            progress.start_work(tx, [*seen.untracked, *seen.ignored])
            progress.start_turn(tx, "fixing", turn, instructions)

        return start

    async def take_in_reviews(self, state: PullRequestState) -> Outcome:
        diffs = await self._diffs(state, _scope(state, "fix-review"))
        return lambda tx: progress.take_in_reviews(tx, self._services.config(state).fix, diffs)

    async def take_in_edits(self, state: PullRequestState) -> Outcome:
        seen, work = await self._folder.look(state), loop_of(state).work
        if moved := self._folder.move(state, seen):
            return self._folder.ask_about(state, moved)
        assert work
        edits = await self._folder.edits(state, seen, made_by_agent(seen.untracked, work.foreign))
        return lambda tx: progress.take_in_fix(tx, edits, self._services.config(state).fix)

    async def _turn(self, state: PullRequestState, kind: TurnKind, label: str) -> tuple[Turn, TurnDiff]:
        diffs = await self._diffs(state, scope := _scope(state, kind))
        agents = self._services.config(state).agent
        return new_turn(round_of(state), kind, label, scope, loop_of(state).folder, agents, diffs), diffs

    async def _diffs(self, state: PullRequestState, scope: Scope) -> TurnDiff:
        return await self._diff_cache.of(self._services.repository(state), scope)

    async def _judgment(self, state: PullRequestState) -> list[str]:
        scope, profile = _scope(state, "fix-review"), self._services.settings.profile
        diffs = await self._diffs(state, scope)
        return await briefing(profile, self._services.repository(state), state.watch, scope.revision, diffs, "fix")


def _scope(state: PullRequestState, kind: TurnKind) -> Scope:
    loop = loop_of(state)
    assert loop.revision
    return Scope(loop.revision, loop.commits[-1].parent if kind == "fix-check" else None)


def _in_leads_session(turn: Turn, earlier: Sequence[Turn]) -> Turn:
    lead = next((each for each in reversed(earlier) if each.kind in ("criteria", "fix") and each.session), None)
    if lead is None or lead.agent.name != turn.agent.name:
        return turn
    return replace(turn, session=lead.session, session_usage=lead.session_usage)
