"""Every read of the database."""

import json
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, TypeVar

import aiosqlite
from pydantic import ValidationError

from wloop.core.errors import NotFound, Problem
from wloop.core.model.experiment import Experiment, Proof
from wloop.core.model.intake import Intake
from wloop.core.model.question import Question
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note, Stored
from wloop.core.model.transaction import PARTS
from wloop.core.model.turn import AgentStep, Instructions
from wloop.core.model.usage import Usage
from wloop.core.model.watch import Watch
from wloop.store import tables

log = logging.getLogger(__name__)
T = TypeVar("T", bound=Stored)

_ROUNDS = "SELECT date(started_at, 'localtime'), count(*) FROM round WHERE started_at >= ? GROUP BY 1"
_COSTS = """
    SELECT date(json_extract(value, '$.at'), 'localtime'), sum(json_extract(value, '$.usage.cost_usd')),
        max(json_extract(value, '$.usage.is_estimate'))
    FROM turn, json_each(charges) WHERE (ended_at IS NULL OR ended_at >= ?1)
    AND json_valid(charges) AND json_extract(value, '$.at') >= ?1 GROUP BY 1
"""
# From the first push that the round reads. 0.1.0 stored no time for it.
_WAITS = """
    SELECT date(ended_at, 'localtime'), json_group_array((julianday(ended_at) - pushed_on) * 86400) FROM (
        SELECT ended_at, min(julianday(coalesce(json_extract(value, '$.at'), created_at))) AS pushed_on
        FROM round, json_each(triggers) WHERE kind = 'review' AND state = 'done' AND ended_at >= ?
        AND json_valid(triggers) AND json_extract(value, '$.kind') = 'push' GROUP BY round.id
    ) GROUP BY 1
"""
_LIVE = "SELECT id FROM watch WHERE is_cleared = 0"
_DONE = "SELECT id, retired_as IS 'merged' FROM watch WHERE is_cleared = 1 AND state IN ('watched', 'requested')"
_AT_WORK = "SELECT watch_id FROM round WHERE started_at > ?1 UNION ALL SELECT watch_id FROM turn WHERE ended_at > ?1"
# Spelt as in the index `watch_by_address`.
_AT_ADDRESS = """
    SELECT id FROM watch
    WHERE CASE WHEN json_valid(pull_request) THEN json_extract(pull_request, '$.address.number') END = ?
    AND CASE WHEN json_valid(pull_request) THEN json_extract(pull_request, '$.address.branch') END = ?
    AND (?3 IS NULL OR json_extract(pull_request, '$.id') = ?3)
"""


@dataclass(frozen=True)
class DailyFigures:
    """Each is keyed by the local date, as in 2027-01-31."""

    rounds: dict[str, int]
    costs: dict[str, Usage]  # without the tokens
    waits: dict[str, list[float]]  # seconds from a push to its review


class Lookups:
    """A row that cannot be loaded is logged and left out. It stays in the database as it is."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        connection.row_factory = sqlite3.Row

    async def all(self, table: type[T]) -> list[T]:
        return await self._select(table, "1")

    async def get(self, table: type[T], row_id: int) -> T:
        if found := await self._select(table, "id = ?", min(row_id, 2**63 - 1)):
            return found[0]
        raise NotFound(f"There is no {tables.name(table)} {row_id}.", "Check the number.")

    async def last_id(self, table: type[Stored]) -> int:
        return (await self._query(f"SELECT max(id) FROM {tables.name(table)}"))[0][0] or 0

    async def live_ids(self) -> list[int]:
        return sorted(row[0] for row in await self._query(_LIVE))

    async def done_ids(self) -> dict[int, bool]:
        """Those that are cleared and still listed, each with whether it is merged."""
        return {row[0]: bool(row[1]) for row in await self._query(_DONE)}

    async def ids_at_work(self, since: datetime) -> set[int]:
        return {row[0] for row in await self._query(_AT_WORK, since.astimezone(UTC).isoformat())}

    async def ids_at(self, number: int, branch: str, forge_id: str | None = None) -> list[int]:
        """The watches, in any repository, whose address has that number and branch. The forge's id narrows them."""
        return [row[0] for row in await self._query(_AT_ADDRESS, number, branch, forge_id)]

    async def watch_id(self, key: str) -> int | None:
        return next((row[0] for row in await self._query("SELECT id FROM watch WHERE key = ?", key)), None)

    async def watch(self, key: str) -> Watch | None:
        return next(iter(await self._select(Watch, "key = ?", key)), None)

    async def asking_a_team(self, forge: str, but: Collection[str]) -> list[int]:
        """The ids of that forge's listed watches that ask one of the person's teams, but for those keys."""
        rows = await self._query("SELECT id, key FROM watch WHERE to_team AND state != 'untracked'")
        return [row["id"] for row in rows if row["key"].startswith(f"{forge} ") and row["key"] not in but]

    async def states(self, ids: Sequence[int]) -> tuple[list[PullRequestState], dict[int, Problem]]:
        """Returns their states, and a problem for each watched one that is too damaged to have a state at all."""
        ids = [min(watch_id, 2**63 - 1) for watch_id in ids]
        among = f"IN ({', '.join('?' * len(ids))})"
        parts: dict[int, dict[str, Any]] = defaultdict(lambda: defaultdict(list))
        damage: dict[int, str] = {}
        for table, part in PARTS.items():
            for row in await self._rows(table, f"watch_id {among}", *ids):
                if item := _loaded(table, row):
                    parts[item.watch_id][part].append(item)
                else:
                    damage[row["watch_id"]] = f"{tables.name(table)} {row['id']}"
        states, unreadable = [], {}
        for row in await self._rows(Watch, f"id {among}", *ids):
            watch = _loaded(Watch, row)
            if watch and watch.id not in damage:
                own: dict[str, Any] = {part: tuple(items) for part, items in parts[watch.id].items()}
                states.append(PullRequestState(watch, **own))
            elif watch := watch or tables.salvaged(Watch, row):
                states.append(_parked(watch, damage.get(watch.id, f"watch {watch.id}")))
            elif row["state"] != "untracked":
                cause = f"What wloop stored of the pull request {row['key']} in {row['project']} cannot be read."
                unreadable[row["id"]] = Problem(cause, "It is not watched now. `wloop review` starts it afresh.")
        return states, unreadable

    async def timeline(self, watch_id: int) -> list[Note]:
        return await self._select(Note, "watch_id = ? AND intake_id IS NULL", min(watch_id, 2**63 - 1))

    async def notes_of(self, intake: Intake, after: int) -> list[Note]:
        """The intake's own notes, and those of the round that it started."""
        own = "(intake_id = ? OR (watch_id = ? AND round_id = ?)) AND id > ?"
        return await self._select(Note, own, intake.id, intake.watch_id, intake.round_id, after)

    async def open_intakes(self) -> list[Intake]:
        return await self._select(Intake, "state IN ('pending', 'failed', 'unreached')")

    async def instructions(self, turn_id: int) -> str:
        if found := await self._select(Instructions, "turn_id = ?", turn_id):
            return found[0].text
        raise NotFound(f"The instructions of turn {turn_id} were cleared with its transcript.")

    async def latest_steps(self, watch_id: int, after: int, most: int) -> list[AgentStep]:
        latest = "id IN (SELECT id FROM step WHERE watch_id = ? AND id > ? ORDER BY id DESC LIMIT ?)"
        return await self._select(AgentStep, latest, watch_id, after, most)

    async def experiment_count(self, watch_id: int) -> int:
        return int((await self._query("SELECT count(*) FROM experiment WHERE watch_id = ?", watch_id))[0][0])

    async def proofs(self, watch_id: int, ids: Collection[str]) -> dict[str, Proof]:
        named = "watch_id = ? AND json_valid(proof) AND json_extract(proof, '$.id') IN (SELECT value FROM json_each(?))"
        found = await self._select(Experiment, named, watch_id, json.dumps(list(ids))) if ids else []
        return {experiment.proof.id: experiment.proof for experiment in found}

    async def answered_with(self, option: str) -> list[Question]:
        return await self._select(Question, "chosen = ?", option)

    async def daily_figures(self, since: datetime) -> DailyFigures:
        start = since.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S")
        return DailyFigures(
            {row[0]: row[1] for row in await self._query(_ROUNDS, start)},
            {row[0]: Usage(cost_usd=row[1], is_estimate=bool(row[2])) for row in await self._query(_COSTS, start)},
            {row[0]: json.loads(row[1]) for row in await self._query(_WAITS, start)},
        )

    async def _select(self, table: type[T], where: str, *parameters: Any) -> list[T]:
        return [item for row in await self._rows(table, where, *parameters) if (item := _loaded(table, row))]

    async def _rows(self, table: type[Stored], where: str, *parameters: Any) -> list[sqlite3.Row]:
        return await self._query(f"SELECT * FROM {tables.name(table)} WHERE {where} ORDER BY id", *parameters)

    async def _query(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))


def _loaded(table: type[T], row: sqlite3.Row) -> T | None:
    try:
        return tables.from_row(table, row)
    except ValidationError as error:
        fields = ", ".join(".".join(map(str, wrong["loc"])) for wrong in error.errors())
        log.error("%s %s cannot be loaded, because of: %s", tables.name(table), row["id"], fields)
        return None


def _parked(watch: Watch, row: str) -> PullRequestState:
    cause = f"What wloop stored of this pull request cannot be read ({row} in its database)."
    fix = "Nothing is done on it. `wloop untrack` sets that data aside, and `wloop review` then starts afresh."
    return PullRequestState(replace(watch, problem=Problem(cause, fix), attached=None), is_damaged=True)
