"""Starts a loop's turns, and takes in what they hand over."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.fix import progress
from wloop.core.fix.authorship import made_by_agent
from wloop.core.fix.prompts import criteria_instructions, fixer_instructions, reader_instructions
from wloop.core.fix.updates import loop_of, round_of, say
from wloop.core.model.record import TurnKind
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Scope, Turn
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import section
from wloop.daemon.fix.changing import changing
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.services import Services
from wloop.daemon.turns.briefing import briefing
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.profile.loading import has_procedure, procedure
from wloop.system.git.commits import Status

_FIXERS_PROCEDURES = {"fix": ("fix",), "loopfix": ("fix", "goal"), "address": ("fix", "address")}
_OWN_LENS = "Read the change for that alone. The profile may say more of it."


class Turns:
    def __init__(self, services: Services, folder: LoopFolder, diff_cache: DiffCache) -> None:
        self._services, self._folder, self._diff_cache = services, folder, diff_cache

    async def review(self, state: PullRequestState, readers: Sequence[tuple[TurnKind, str]], announcement: str) -> None:
        judgment, turns = await self._judgment(state), []
        for kind, lens in readers:
            turn, diffs = await self._turn(state, kind, lens)
            own = procedure(name) if has_procedure(name := f"lens-{lens}") else section(f"Your lens: {lens}", _OWN_LENS)
            turns.append((turn, reader_instructions(state, turn, diffs, [procedure("fix-review"), own, *judgment])))
        async with changing(self._services, state) as tx:
            say(tx, announcement)
            for turn, instructions in turns:
                progress.start_turn(tx, turn, instructions)

    async def state_criteria(self, state: PullRequestState) -> None:
        turn, diffs = await self._turn(state, "criteria", "")
        brief = [procedure("criteria"), *await self._judgment(state)]
        instructions = criteria_instructions(state, turn, diffs, brief, self._services.config(state).fix)
        async with changing(self._services, state) as tx:
            progress.start_turn(tx, turn, instructions)

    async def fix(self, state: PullRequestState, seen: Status, announcement: str) -> None:
        round_, loop = round_of(state), loop_of(state)
        is_again = bool(loop.work and loop.work.attempts)
        label = f"iteration {len(loop.passes) + (not is_again)}" + ", again" * is_again
        turn, diffs = await self._turn(state, "address" if round_.kind == "address" else "fix", label)
        if round_.kind == "loopfix":
            turn = _in_leads_session(turn, state.turns_of(round_))
        brief = [*map(procedure, _FIXERS_PROCEDURES[round_.kind]), *await self._judgment(state)]
        instructions = fixer_instructions(state, turn, diffs, brief, self._services.config(state).fix)
        async with changing(self._services, state) as tx:
            say(tx, announcement)
            progress.start_work(tx, [*seen.untracked, *seen.ignored])
            progress.start_turn(tx, turn, instructions)

    async def take_in(self, state: PullRequestState) -> None:
        turn = progress.latest_turns(state)[0]
        if turn.may_edit:
            await self._take_in_edits(state, turn)
        elif turn.kind == "criteria":
            async with changing(self._services, state) as tx:
                progress.take_in_criteria(tx, turn)
        elif failed := progress.to_retry(state):
            await self.review(state, [(turn.kind, turn.label) for turn in failed], "A reviewer that failed tries again")
        else:
            diffs = await self._diffs(state, _scope(state, "fix-review"))
            async with changing(self._services, state) as tx:
                progress.take_in_reviews(tx, self._services.config(state).fix, diffs)

    async def _take_in_edits(self, state: PullRequestState, turn: Turn) -> None:
        seen, work = await self._folder.look(state), loop_of(state).work
        if moved := self._folder.move(state, seen):
            return await self._folder.ask_about(state, moved)
        assert work
        edits = await self._folder.edits(state, seen, made_by_agent(seen.untracked, work.foreign))
        async with changing(self._services, state) as tx:
            progress.take_in_fix(tx, turn, edits, self._services.config(state).fix)
        return None

    async def _turn(self, state: PullRequestState, kind: TurnKind, label: str) -> tuple[Turn, TurnDiff]:
        diffs = await self._diffs(state, scope := _scope(state, kind))
        turn = Turn(
            round_id=round_of(state).id,
            kind=kind,
            label=label,
            scope=scope,
            folder=loop_of(state).folder,
            agent=self._services.config(state).agent.for_role(kind),
            served=frozenset(part.key for part in diffs.inline),
        )
        return turn, diffs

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
