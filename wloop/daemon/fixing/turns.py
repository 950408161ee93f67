"""Starts a loop's turns, and takes in what they hand over."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.fixing import progress
from wloop.core.fixing.authorship import made_by_agent
from wloop.core.fixing.book import round_of, say, state_of
from wloop.core.fixing.instructions import criteria_instructions, fixer_instructions, reader_instructions
from wloop.core.instructions import section
from wloop.core.loop import Loop
from wloop.core.material import Material
from wloop.core.record import TurnKind
from wloop.core.round import Scope, Turn
from wloop.daemon.briefing import briefing
from wloop.daemon.fixing.changing import changing
from wloop.daemon.fixing.site import Site
from wloop.daemon.materials import Materials
from wloop.daemon.parts import Parts
from wloop.profile.loading import has_procedure, procedure
from wloop.system.git.commits import Status

_FIXERS_PROCEDURES = {"fix": ("fix",), "loopfix": ("fix", "goal"), "address": ("fix", "address")}
_OWN_LENS = "Read the change for that alone. The profile may say more of it."


class Turns:
    def __init__(self, parts: Parts, site: Site, materials: Materials) -> None:
        self._parts, self._site, self._materials = parts, site, materials

    async def review(self, loop: Loop, readers: Sequence[tuple[TurnKind, str]], announcement: str) -> None:
        judgment, turns = await self._judgment(loop), []
        for kind, lens in readers:
            turn, material = await self._turn(loop, kind, lens)
            own = procedure(name) if has_procedure(name := f"lens-{lens}") else section(f"Your lens: {lens}", _OWN_LENS)
            turns.append((turn, reader_instructions(loop, turn, material, [procedure("fix-review"), own, *judgment])))
        async with changing(self._parts, loop) as change:
            say(change, announcement)
            for turn, instructions in turns:
                progress.start_turn(change, turn, instructions)

    async def state_criteria(self, loop: Loop) -> None:
        turn, material = await self._turn(loop, "criteria", "")
        brief = [procedure("criteria"), *await self._judgment(loop)]
        instructions = criteria_instructions(loop, turn, material, brief, self._parts.config(loop).fix)
        async with changing(self._parts, loop) as change:
            progress.start_turn(change, turn, instructions)

    async def fix(self, loop: Loop, seen: Status, announcement: str) -> None:
        round_, state = round_of(loop), state_of(loop)
        is_again = bool(state.work and state.work.attempts)
        label = f"iteration {len(state.passes) + (not is_again)}" + ", again" * is_again
        turn, material = await self._turn(loop, "address" if round_.kind == "address" else "fix", label)
        if round_.kind == "loopfix":
            turn = _in_leads_session(turn, loop.turns_of(round_))
        brief = [*map(procedure, _FIXERS_PROCEDURES[round_.kind]), *await self._judgment(loop)]
        instructions = fixer_instructions(loop, turn, material, brief, self._parts.config(loop).fix)
        async with changing(self._parts, loop) as change:
            say(change, announcement)
            progress.start_work(change, [*seen.untracked, *seen.ignored])
            progress.start_turn(change, turn, instructions)

    async def take_in(self, loop: Loop) -> None:
        turn = progress.latest_turns(loop)[0]
        if turn.may_edit:
            await self._take_in_edits(loop, turn)
        elif turn.kind == "criteria":
            async with changing(self._parts, loop) as change:
                progress.take_in_criteria(change, turn)
        elif failed := progress.to_retry(loop):
            await self.review(loop, [(turn.kind, turn.label) for turn in failed], "A reviewer that failed tries again")
        else:
            material = await self._material(loop, _scope(loop, "fix-review"))
            async with changing(self._parts, loop) as change:
                progress.take_in_reviews(change, self._parts.config(loop).fix, material)

    async def _take_in_edits(self, loop: Loop, turn: Turn) -> None:
        seen, work = await self._site.look(loop), state_of(loop).work
        if moved := self._site.move(loop, seen):
            return await self._site.ask_about(loop, moved)
        assert work
        edits = await self._site.edits(loop, seen, made_by_agent(seen.untracked, work.foreign))
        async with changing(self._parts, loop) as change:
            progress.take_in_fix(change, turn, edits, self._parts.config(loop).fix)
        return None

    async def _turn(self, loop: Loop, kind: TurnKind, label: str) -> tuple[Turn, Material]:
        material = await self._material(loop, scope := _scope(loop, kind))
        turn = Turn(
            round_id=round_of(loop).id,
            kind=kind,
            label=label,
            scope=scope,
            folder=state_of(loop).folder,
            agent=self._parts.config(loop).agent.for_role(kind),
            served=frozenset(part.key for part in material.inline),
        )
        return turn, material

    async def _material(self, loop: Loop, scope: Scope) -> Material:
        return await self._materials.of(self._parts.repository(loop), scope)

    async def _judgment(self, loop: Loop) -> list[str]:
        scope, profile = _scope(loop, "fix-review"), self._parts.settings.profile
        material = await self._material(loop, scope)
        return await briefing(profile, self._parts.repository(loop), loop.watch, scope.revision, material, "fix")


def _scope(loop: Loop, kind: TurnKind) -> Scope:
    state = state_of(loop)
    assert state.revision
    return Scope(state.revision, state.commits[-1].parent if kind == "fix-check" else None)


def _in_leads_session(turn: Turn, earlier: Sequence[Turn]) -> Turn:
    lead = next((each for each in reversed(earlier) if each.kind in ("criteria", "fix") and each.session), None)
    if lead is None or lead.agent.name != turn.agent.name:
        return turn
    return replace(turn, session=lead.session, session_usage=lead.session_usage)
