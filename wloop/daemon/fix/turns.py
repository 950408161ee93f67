"""Starts a loop's turns, and takes in what they hand over."""

from dataclasses import replace
from functools import partial

from wloop.core.errors import NotFound
from wloop.core.fix import progress
from wloop.core.fix.new_files import (
    among,
    plain_names,
    strangers,
    to_commit,
    unmatched,
    warning,
    without_caches,
    without_scratch,
)
from wloop.core.fix.prompts import criteria_instructions, fixer_instructions, reader_instructions
from wloop.core.fix.steps import Fix
from wloop.core.fix.updates import latest_turns, loop_of, round_of, save, say
from wloop.core.model.fix_loop import LENS_JOINER
from wloop.core.model.record import TurnKind
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Scope, Turn
from wloop.core.rounds.lifecycle import new_turn
from wloop.core.rounds.steps import Read
from wloop.core.text.wording import listed
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import quoted, section
from wloop.daemon.fix.files import LoopFiles
from wloop.daemon.fix.folder import LoopFolder
from wloop.daemon.rounds.effects import Outcome
from wloop.daemon.services import Services
from wloop.daemon.turns.briefing import briefing
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.profile.loading import has_procedure, procedure
from wloop.system.git.commits import subjects

_OWN_LENS = "Read the change for that alone. The profile may say more of it."

# The bundled profile is written for published reviews. The person's own files go to every turn.
_BUNDLED_PARTS: dict[TurnKind, tuple[str, ...]] = {
    "fix-review": ("what-to-look-for.md", "what-blocks.md"),
    "criteria": (),
    "fix": ("what-blocks.md",),
    "address": ("how-to-write.md",),
}


class LoopTurns:
    def __init__(self, services: Services, folder: LoopFolder, files: LoopFiles, diff_cache: DiffCache) -> None:
        self._services, self._folder, self._files, self._diff_cache = services, folder, files, diff_cache

    async def read(self, state: PullRequestState, step: Read) -> Outcome:
        judgment, config, turns = await self._judgment(state, "fix-review"), self._services.config(state).fix, []
        for kind, label in step.readers:
            turn, diffs = await self._turn(state, kind, label)
            brief = [procedure("fix-review"), *map(_lens, label.split(LENS_JOINER)), *judgment]
            turns.append((turn, reader_instructions(state, turn, diffs, brief, config)))

        def start(tx: Transaction) -> None:
            say(tx, step.reason)
            for turn, instructions in turns:
                progress.start_turn(tx, "reading", turn, instructions)

        return _unless_guided(state, start)

    async def state_criteria(self, state: PullRequestState) -> Outcome:
        turn, diffs = await self._turn(state, "criteria", "")
        brief = [procedure("criteria"), *await self._judgment(state, "criteria")]
        instructions = criteria_instructions(state, turn, diffs, brief, self._services.config(state).fix)
        return _unless_guided(state, lambda tx: progress.start_turn(tx, "stating", turn, instructions))

    async def fix(self, state: PullRequestState, step: Fix) -> Outcome:
        loop = loop_of(state)
        is_again = loop.work and loop.work.attempts
        label = f"iteration {len(loop.passes)}, again" if is_again else f"iteration {len(loop.passes) + 1}"
        turn, diffs = await self._turn(state, step.kind, label)
        brief = [*map(procedure, step.procedures), *await self._judgment(state, step.kind), await self._style(state)]
        worded = partial(fixer_instructions, state, turn, diffs, brief, self._services.config(state).fix)
        instructions, abridged = worded(), ""
        if lead := _lead(state, turn):
            turn = replace(turn, session=lead.session, session_usage=lead.session_usage)
            abridged = worded(await self._told(lead))

        def start(tx: Transaction) -> None:
            say(tx, step.reason)
            progress.start_work(tx)
            progress.start_turn(tx, "fixing", turn, instructions, abridged)

        return _unless_guided(state, start)

    async def take_in_reviews(self, state: PullRequestState) -> Outcome:
        diffs = await self._diffs(state, _scope(state, "fix-review"))
        return lambda tx: progress.take_in_reviews(tx, self._services.config(state).fix, diffs)

    async def take_in_edits(self, state: PullRequestState) -> Outcome:
        seen, loop, (turn,) = await self._folder.look(state), loop_of(state), latest_turns(state)
        if moved := self._folder.move(state, seen):
            return self._folder.ask_about(state, moved)
        await self._files.sweep(state)
        folders = [folder for folder in (loop.folder, loop.checkout, state.watch.checkout) if folder]
        named = plain_names(turn.record.new_files if turn.record else (), folders)
        made = sorted(set(seen.loose).difference(without_caches(strangers(seen.loose, loop))))
        edits = await self._folder.with_changes(state, to_commit(among(seen.untracked, made), named))
        paths = edits.paths if edits else ()
        left = unmatched(made, paths)
        unnamed = without_caches(among(seen.untracked, left))
        ignored = self._files.unborrowed(state, without_caches(among(seen.ignored, left)))
        assert loop.work
        if (unnamed or ignored) and turn.state == "recorded" and not loop.work.is_warned:
            return partial(progress.send_back, turn=turn, message=warning(unnamed, ignored))
        await self._files.clear(state, left)
        lacking = without_scratch([*unnamed, *among(ignored, loop.work.ignored)])

        def store(tx: Transaction) -> None:
            if unknown := unmatched(named, paths):
                say(tx, f"Named for the commit, but missing, unchanged or ignored by git: {listed(unknown, 10)}")
            if unnamed:
                say(tx, f"Made by the fixer's commands, and not committed: {listed(unnamed, 10)}")
            if ignored:
                say(tx, f"Made by the fixer, but ignored by git and so not committed: {listed(ignored, 10)}")
            save(tx, made=(), dropped=tuple(sorted({*loop.dropped, *unnamed, *ignored}.difference(paths))))
            progress.take_in_fix(tx, edits, lacking, self._services.config(state).fix)

        return store

    async def _turn(self, state: PullRequestState, kind: TurnKind, label: str) -> tuple[Turn, TurnDiff]:
        diffs = await self._diffs(state, scope := _scope(state, kind))
        agents = self._services.config(state).agent
        return new_turn(round_of(state), kind, label, scope, loop_of(state).folder, agents, diffs), diffs

    async def _diffs(self, state: PullRequestState, scope: Scope) -> TurnDiff:
        return await self._diff_cache.of(self._services.repository(state), scope)

    async def _judgment(self, state: PullRequestState, kind: TurnKind) -> list[str]:
        scope, profile = _scope(state, "fix-review"), self._services.settings.profile.with_bundled(_BUNDLED_PARTS[kind])
        diffs = await self._diffs(state, scope)
        return await briefing(profile, self._services.repository(state), state.watch, scope.revision, diffs, "fix")

    async def _style(self, state: PullRequestState) -> str:
        latest = await subjects(self._folder.folder(state), loop_of(state).head)
        return section(
            "The project's latest commit subjects: write your `summary` in their style", quoted("\n".join(latest))
        )

    async def _told(self, lead: Turn) -> str:
        try:
            return await self._services.store.lookups.instructions(lead.id)
        except NotFound:  # they were cleared with its transcript
            return ""


def _scope(state: PullRequestState, kind: TurnKind) -> Scope:
    loop = loop_of(state)
    assert loop.revision
    return Scope(loop.revision, loop.commits[-1].parent if kind == "fix-check" else None)


def _lens(name: str) -> str:
    return procedure(f"lens-{name}") if has_procedure(f"lens-{name}") else section(f"Your lens: {name}", _OWN_LENS)


def _lead(state: PullRequestState, turn: Turn) -> Turn | None:
    """The turn of a goal loop whose session this one carries on."""
    earlier = state.turns_of(round_of(state)) if loop_of(state).goal else ()
    lead = next((each for each in reversed(earlier) if each.kind in ("criteria", "fix") and each.session), None)
    return lead if lead and (lead.agent.name, lead.folder) == (turn.agent.name, turn.folder) else None


def _unless_guided(state: PullRequestState, start: Outcome) -> Outcome:
    """If the person has typed something meanwhile, the step is taken again, with their words."""
    return lambda tx: start(tx) if tx.state.watch.guidance == state.watch.guidance else None
