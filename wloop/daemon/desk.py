"""What an agent can ask of the daemon during its turn."""

import asyncio
from typing import Any

from wloop.core import handing
from wloop.core.anchoring import Source, Texts
from wloop.core.errors import BadRecord, Outdated, Problem
from wloop.core.fixing.description import blinded
from wloop.core.instructions import assemble, conversation_section, pull_request_section
from wloop.core.loop import Loop
from wloop.core.material import Material
from wloop.core.pull_request import Side
from wloop.core.record import Record
from wloop.core.round import Instructions, Turn
from wloop.core.rounds import fail_turn
from wloop.core.wording import one_line
from wloop.daemon.agent_run import AgentRun
from wloop.daemon.conductor import Conductors
from wloop.daemon.materials import Materials
from wloop.daemon.parts import Parts
from wloop.system.git import history

LOG_ENTRIES = 30
LONGEST_REPLY = 100_000


class Desk:
    def __init__(self, parts: Parts, materials: Materials, conductors: Conductors) -> None:
        self._parts, self._materials, self._conductors = parts, materials, conductors

    async def instructions(self, run: AgentRun) -> str:
        (instructions,) = await self._parts.store.select(Instructions, "turn_id = ?", run.turn.id)
        return instructions.text

    async def pull_request(self, run: AgentRun) -> str:
        loop, turn = await self._current(run)
        if turn.is_blind:
            return _capped(pull_request_section(blinded(loop.pr), turn.scope))
        return _capped(assemble(pull_request_section(loop.pr, turn.scope), conversation_section(loop)))

    async def diff(self, run: AgentRun, path: str | None = None, page: int = 1, whole: bool = False) -> str:
        loop, turn = await self._current(run)
        material = await self._material(loop, turn)
        is_outside = path is not None and path not in material.pages.by_path
        pages = await asyncio.to_thread(lambda: material.whole_pages) if whole or is_outside else material.pages
        if path is None and not pages.pages:
            return "Nothing has changed. `whole: true` gives the entire pull request."
        parts, count = pages.page(path, page)
        async with self._parts.store.change(loop.id) as change:
            change.update(turn, served=change.loop.turn(turn.id).served | {part.key for part in parts})
        return "\n".join([*(part.text for part in parts), f"[page {page} of {count}]"])

    async def log(self, run: AgentRun, path: str | None = None) -> str:
        loop, turn = await self._current(run)
        newest = turn.scope.revision.merge_base if turn.is_blind else turn.scope.revision.head
        return _capped(await history.log(self._parts.repository(loop), newest, path, LOG_ENTRIES))

    async def blame(self, run: AgentRun, path: str, start: int | None = None, end: int | None = None) -> str:
        loop, turn = await self._current(run)
        return _capped(await history.blame(self._parts.repository(loop), turn.scope.revision.head, path, start, end))

    async def file_at_base(self, run: AgentRun, path: str) -> str:
        loop, turn = await self._current(run)
        files = await self._parts.repository(loop).read_files(turn.scope.revision.merge_base, [path])
        return _capped(files.get(path, f"{path} is not a file at the base."))

    async def turn_end(self, run: AgentRun, arguments: dict[str, Any]) -> str:
        record, misshapen = handing.parse(arguments)
        loop, turn = await self._current(run)
        if record.state == "failed":
            record = Record(state="failed", summary=record.summary, notes=record.notes)
        material = await self._material(loop, turn)
        record = handing.with_plain_paths(record, turn.folder, material.whole)
        texts = await self._texts(loop, turn, record, material)
        handed, problems = await asyncio.to_thread(handing.check, record, texts, self._parts.secrets())
        async with self._parts.store.change(loop.id) as change:
            if not (run.is_open and change.loop.turn(turn.id).awaits_record):
                raise Outdated("This turn is over.", "Stop now.")
            summary = one_line(handed.record.summary)
            turn = change.update(turn, record=handed.record, summary=summary, awaits_record=False, message="")
            if record.state == "failed":
                fail_turn(change, turn, Problem(f"The agent gave up: {summary}", "Put that right, then retry."))
            else:
                try:
                    self._conductors[loop.round(turn.round_id).kind].accept(change, turn, handed, material)
                except BadRecord as error:
                    problems += error.problems
            if misshapen or problems:
                raise BadRecord(*misshapen, *problems)
            run.is_open = False  # before the commit, which would otherwise stop an agent that is only finishing
        run.recorded()
        return "Accepted. Your turn is over: say no more than a word, and stop."

    async def _current(self, run: AgentRun) -> tuple[Loop, Turn]:
        loop = await self._parts.store.loop(run.turn.watch_id)
        return loop, loop.turn(run.turn.id)

    async def _material(self, loop: Loop, turn: Turn) -> Material:
        return await self._materials.of(self._parts.repository(loop), turn.scope)

    async def _texts(self, loop: Loop, turn: Turn, record: Record, material: Material) -> Texts:
        """From the commits and not the folder, where a link could lead anywhere."""
        repo, revision = self._parts.repository(loop), turn.scope.revision
        sides: dict[Side, str] = {"new": revision.head, "old": revision.merge_base}
        texts: dict[tuple[str, Side], Source] = {}
        for side, commit in sides.items():
            paths = {finding.path for finding in handing.findings_of(record) if finding.path and finding.side == side}
            renamed = {path: file.old_path for path in paths if (file := material.whole.by_path.get(path))}
            names = {path: renamed.get(path, path) if side == "old" else path for path in paths}
            files = await repo.read_files(commit, names.values())
            texts |= {(path, side): Source(files[name]) for path, name in names.items() if name in files}
        return texts


def _capped(text: str) -> str:
    more = len(text) - LONGEST_REPLY
    return f"{text[:LONGEST_REPLY]}\n[{more:,} more characters]" if more > 0 else text
