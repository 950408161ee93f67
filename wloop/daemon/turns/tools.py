"""What an agent can ask of the daemon during its turn."""

import asyncio
from typing import Any

from wloop.core.errors import BadRecord, Outdated
from wloop.core.fix.description import blinded
from wloop.core.model.pull_request import Side
from wloop.core.model.record import Record
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Turn
from wloop.core.planning.policies import policy_of
from wloop.core.rounds.lifecycle import record_turn
from wloop.core.turns import records
from wloop.core.turns.anchoring import SourceFile, Texts
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import assemble, conversation_section, pull_request_section
from wloop.daemon.fix.commands import LoopCommands
from wloop.daemon.services import Services
from wloop.daemon.turns.agent_run import AgentRun
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.daemon.turns.sandboxed import Sandboxed
from wloop.system.git import history

LOG_ENTRIES = 30
LONGEST_REPLY = 100_000


class AgentTools:
    def __init__(self, services: Services, diff_cache: DiffCache, loop_commands: LoopCommands) -> None:
        self._services, self._diff_cache, self._loop_commands = services, diff_cache, loop_commands

    async def run_in_worktree(self, run: AgentRun, command: str) -> str:
        state, _ = await self._current(run)
        return await run.command(lambda: self._loop_commands.run_for_fixer(state, command))

    async def instructions(self, run: AgentRun) -> str:
        return await self._services.store.lookups.instructions(run.turn.id)

    async def pull_request(self, run: AgentRun) -> str:
        state, turn = await self._current(run)
        if turn.is_blind:
            return _capped(pull_request_section(blinded(state.pr), turn.scope))
        return _capped(assemble(pull_request_section(state.pr, turn.scope), conversation_section(state)))

    async def diff(self, run: AgentRun, path: str | None = None, page: int = 1, whole: bool = False) -> str:
        state, turn = await self._current(run)
        diffs = await self._diffs(state, turn)
        is_outside = path is not None and path not in diffs.pages.by_path
        pages = await asyncio.to_thread(lambda: diffs.whole_pages) if whole or is_outside else diffs.pages
        if path is None and not pages.pages:
            return "Nothing has changed. `whole: true` gives the entire pull request."
        parts, count = pages.page(path, page)
        async with self._services.store.transaction(state.id) as tx:
            tx.update(turn, served=tx.state.turn(turn.id).served | {part.key for part in parts})
        return "\n".join([*(part.text for part in parts), f"[page {page} of {count}]"])

    async def log(self, run: AgentRun, path: str | None = None) -> str:
        state, turn = await self._current(run)
        newest = turn.scope.revision.merge_base if turn.is_blind else turn.scope.revision.head
        return _capped(await history.log(self._services.repository(state), newest, path, LOG_ENTRIES))

    async def blame(self, run: AgentRun, path: str, start: int | None = None, end: int | None = None) -> str:
        state, turn = await self._current(run)
        return _capped(
            await history.blame(self._services.repository(state), turn.scope.revision.head, path, start, end)
        )

    async def file_at_base(self, run: AgentRun, path: str) -> str:
        state, turn = await self._current(run)
        files = await self._services.repository(state).read_files(turn.scope.revision.merge_base, [path])
        return _capped(files.get(path, f"{path} is not a file at the base."))

    async def turn_end(self, run: AgentRun, arguments: dict[str, Any]) -> str:
        record, misshapen = records.parse(arguments)
        state, turn = await self._current(run)
        if record.state == "failed":
            record = Record(state="failed", summary=record.summary, notes=record.notes)
        diffs = await self._diffs(state, turn)
        record = records.with_plain_paths(record, turn.folder, diffs.whole)
        texts = await self._texts(state, turn, record, diffs)
        secrets = await Sandboxed(self._services).secrets(state)
        record, problems = await asyncio.to_thread(records.check, record, diffs.whole, texts, secrets)
        async with self._services.store.transaction(state.id) as tx:
            if not (run.is_open and tx.state.turn(turn.id).awaits_record):
                raise Outdated("This turn is over.", "Stop now.")
            if record.state != "failed":
                problems += policy_of(state.round(turn.round_id)).record_problems(tx.state, turn, record, diffs)
            if misshapen or problems:
                raise BadRecord(*misshapen, *problems)
            record_turn(tx, turn, record)
            run.is_open = False  # before the commit, which would otherwise stop an agent that is only finishing
        run.recorded()
        return "Accepted. Your turn is over: say no more than a word, and stop."

    async def _current(self, run: AgentRun) -> tuple[PullRequestState, Turn]:
        state = await self._services.store.state(run.turn.watch_id)
        return state, state.turn(run.turn.id)

    async def _diffs(self, state: PullRequestState, turn: Turn) -> TurnDiff:
        return await self._diff_cache.of(self._services.repository(state), turn.scope)

    async def _texts(self, state: PullRequestState, turn: Turn, record: Record, diffs: TurnDiff) -> Texts:
        """From the commits and not the folder, where a link could lead anywhere."""
        repo, revision = self._services.repository(state), turn.scope.revision
        sides: dict[Side, str] = {"new": revision.head, "old": revision.merge_base}
        texts: dict[tuple[str, Side], SourceFile] = {}
        for side, commit in sides.items():
            paths = {finding.path for finding in record.findings if finding.path and finding.side == side}
            renamed = {path: file.old_path for path in paths if (file := diffs.whole.by_path.get(path))}
            names = {path: renamed.get(path, path) if side == "old" else path for path in paths}
            files = await repo.read_files(commit, names.values())
            texts |= {(path, side): SourceFile(files[name]) for path, name in names.items() if name in files}
        return texts


def _capped(text: str) -> str:
    more = len(text) - LONGEST_REPLY
    return f"{text[:LONGEST_REPLY]}\n[{more:,} more characters]" if more > 0 else text
