"""What an agent can ask of the daemon during its turn."""

import asyncio
from typing import Any

from wloop.core.errors import BadRecord, NeedsUser, Outdated
from wloop.core.fix.description import blinded
from wloop.core.model.record import Record
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Turn
from wloop.core.planning.policies import policy_of
from wloop.core.review.prompts import findings_section, readers_section
from wloop.core.review.proofs import both_ends, for_agent
from wloop.core.review.replaced_blockers import proven_blockers
from wloop.core.review.second_look import call_for_second_look, with_second_look
from wloop.core.rounds.lifecycle import record_turn
from wloop.core.text.secrets import redact
from wloop.core.text.wording import one_line
from wloop.core.turns import records
from wloop.core.turns.budget import PAGE, page_of
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import assemble, conversation_section, pull_request_section, quoted
from wloop.daemon.fix.commands import LoopCommands
from wloop.daemon.review.experiments import Experiments, Sides
from wloop.daemon.services import Services
from wloop.daemon.turns.agent_run import AgentRun
from wloop.daemon.turns.diff_cache import DiffCache
from wloop.daemon.turns.sandboxed import Sandboxed
from wloop.daemon.turns.sources import texts_of
from wloop.profile.loading import procedure
from wloop.system.git import history
from wloop.system.git.network import with_token
from wloop.system.git.repository import Repository
from wloop.system.local_paths import prose_without_local_paths

LOG_ENTRIES = 30


class AgentTools:
    def __init__(
        self, services: Services, diff_cache: DiffCache, experiments: Experiments, loop_commands: LoopCommands
    ) -> None:
        self._services, self._diff_cache = services, diff_cache
        self._experiments, self._loop_commands = experiments, loop_commands

    async def run_in_worktree(self, run: AgentRun, command: str) -> str:
        state, _ = await self._current(run)
        return await run.command(lambda: self._loop_commands.run_for_fixer(state, command))

    async def experiment(self, run: AgentRun, command: str, files: dict[str, str], on: Sides) -> str:
        state, turn = await self._current(run)

        async def start() -> str:
            return for_agent(await self._experiments.run(state, turn, command, files, on))

        return await run.command(start)

    async def instructions(self, run: AgentRun) -> str:
        return await self._services.store.lookups.instructions(run.turn.id)

    async def pull_request(self, run: AgentRun, page: int = 1) -> str:
        state, turn = await self._current(run)
        if turn.is_blind:
            return page_of(pull_request_section(blinded(state.pr), turn.scope, is_whole=True), page)
        sections = [
            pull_request_section(state.pr, turn.scope, is_whole=True),
            conversation_section(state, is_whole=True),
            findings_section(state, is_whole=True),
            readers_section(state, state.own_round(turn), is_whole=True) if turn.kind == "judge" else "",
        ]
        return page_of(assemble(*sections), page)

    async def check_log(self, run: AgentRun, name: str) -> str:
        state, _ = await self._current(run)
        if (
            check := next((check for check in state.pr.checks if one_line(check.name) == one_line(name)), None)
        ) is None:
            raise NeedsUser(f"The head has no check named {name}.")
        log = redact(await self._services.forge(state).check_log(state.pr, check), self._services.secrets())
        return quoted(log, None) or "The forge gives no log."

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

    async def log(self, run: AgentRun, path: str | None = None, page: int = 1) -> str:
        state, turn = await self._current(run)
        entries = await history.log(
            await self._with_history(state), _newest(turn), path, LOG_ENTRIES, (page - 1) * LOG_ENTRIES
        )
        return both_ends(entries, PAGE) or "There are no more commits."

    async def commit(self, run: AgentRun, id: str, page: int = 1) -> str:
        state, turn = await self._current(run)
        return page_of(await history.show(await self._with_history(state), id, _newest(turn)), page)

    async def blame(
        self, run: AgentRun, path: str, start: int | None = None, end: int | None = None, page: int = 1
    ) -> str:
        state, turn = await self._current(run)
        return page_of(
            await history.blame(await self._with_history(state), turn.scope.revision.head, path, start, end), page
        )

    async def _with_history(self, state: PullRequestState) -> Repository:
        repo = self._services.repository(state)
        return with_token(repo, await self._services.forge(state).remote(state.pr)) if repo.is_partial else repo

    async def file_at_base(self, run: AgentRun, path: str, page: int = 1) -> str:
        state, turn = await self._current(run)
        revision, is_rule = turn.scope.revision, path.rpartition("/")[2] in history.RULE_FILES
        commit = revision.base if is_rule else revision.merge_base  # where the instructions took the rules from
        files = await self._services.repository(state).read_files(commit, [path], follow_links=is_rule)
        return page_of(files.get(path, f"{path} is not a file at the base."), page)

    async def turn_end(self, run: AgentRun, arguments: dict[str, Any]) -> str:
        await run.caught_up()
        try:
            reply = await self._take_record(run, arguments)
        except BadRecord as error:
            run.refused(str(error))
            raise
        run.accepted()
        return reply

    async def _take_record(self, run: AgentRun, arguments: dict[str, Any]) -> str:
        state, turn = await self._current(run)
        folders, home = [turn.folder, state.watch.checkout or ""], self._services.environ.get("HOME", "/")
        record, misshapen = records.parse(
            records.reworded(arguments, lambda text: prose_without_local_paths(text, folders, home))
        )
        if record.state == "failed":
            record = Record(state="failed", summary=record.summary, notes=record.notes)
        elif turn.ask:
            record = Record(state="done", summary=record.summary, answer=record.answer.strip())
        diffs = await self._diffs(state, turn)
        record = records.with_plain_paths(record, turn.folder, diffs.whole)
        texts = await texts_of(self._services.repository(state), turn.scope.revision, record.findings, diffs.whole)
        secrets = await Sandboxed(self._services).secrets(state, str(arguments))
        record, problems = await asyncio.to_thread(records.check, record, diffs.whole, texts, secrets)
        proofs = await self._services.store.lookups.proofs(
            state.id, {records.proof_id(f) for f in record.findings} - {""}
        )
        record, unproven = records.with_proofs(record, proofs)
        async with self._services.store.transaction(state.id) as tx:
            if not (run.is_open and tx.state.turn(turn.id).awaits_record):
                raise Outdated("This turn is over.", "Stop now.")
            if (turn := tx.state.turn(turn.id)).look == "second" and turn.record:
                record = with_second_look(turn.record, record)
            problems += _problems_of_its_kind(tx.state, turn, record, diffs)
            if misshapen or problems or unproven:
                raise BadRecord(*misshapen, *problems, *unproven)
            if turn.look == "first" and record.review:
                tx.update(turn, record=record, look="second", proven_at_first=proven_blockers(record))
                return call_for_second_look(record, diffs, procedure("second-look"))
            record_turn(tx, turn, record)
            run.is_open = False  # before the commit, which would otherwise stop an agent that is only finishing
        run.recorded()
        return "Accepted. Your turn is over: say no more than a word, and stop."

    async def _current(self, run: AgentRun) -> tuple[PullRequestState, Turn]:
        state = await self._services.store.state(run.turn.watch_id)
        return state, state.turn(run.turn.id)

    async def _diffs(self, state: PullRequestState, turn: Turn) -> TurnDiff:
        return await self._diff_cache.of(self._services.repository(state), turn.scope)


def _problems_of_its_kind(state: PullRequestState, turn: Turn, record: Record, diffs: TurnDiff) -> list[str]:
    if record.state == "failed":
        return []
    if turn.ask:
        return [] if record.answer else ["this turn ends with `answer`"]
    return policy_of(state.own_round(turn)).record_problems(state, turn, record, diffs)


def _newest(turn: Turn) -> str:
    """A blind reader is shown none of the change's own commits, whose messages would speak for it."""
    return turn.scope.revision.merge_base if turn.is_blind else turn.scope.revision.head
