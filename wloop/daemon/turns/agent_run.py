"""One agent process, from its message to what its end means for the turn."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from datetime import timedelta
from pathlib import Path

from wloop.agents.protocol import (
    AgentEvent,
    Assignment,
    Edited,
    Ended,
    Launched,
    LimitFar,
    LimitNear,
    SessionOpened,
    Spent,
    Worked,
)
from wloop.agents.registry import make_agent
from wloop.core.config.schema import AgentConfig
from wloop.core.errors import NeedsUser, Outdated, Problem, TryLater
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note, Process
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import AgentStep, Turn
from wloop.core.model.usage import Charge, Usage
from wloop.core.review.second_look import ended_without_record
from wloop.core.rounds.lifecycle import agent_exited, fail_turn, heading
from wloop.core.text.durations import duration
from wloop.core.text.secrets import redact
from wloop.core.text.wording import one_line
from wloop.core.turns.messages import INTERRUPTED, REMINDER, handover
from wloop.daemon.rounds.effects import Effects
from wloop.daemon.services import Services

log = logging.getLogger(__name__)

AFTER_RECORD = 20.0  # seconds that a process gets to report its cost and exit
MAX_INTERRUPTIONS = 5
MAX_REFUSALS = 10  # of one agent's records
LONGEST_WAIT = timedelta(minutes=5)  # after an interruption
LONGEST_STEP = 4_000

LimitSeen = Callable[[str, LimitNear | LimitFar | Ended], Awaitable[None]]  # with the agent's name


class AgentRun:
    def __init__(self, services: Services, turn: Turn, limit_seen: LimitSeen, is_offline: Callable[[], bool]) -> None:
        self._services, self._limit_seen, self._is_offline = services, limit_seen, is_offline
        self.turn = turn
        self.token = secrets.token_urlsafe(32)
        self.is_open = True  # its token works until its record is in, or it is stopped
        self._has_record = False
        self._worked = self._silent = 0.0
        self._stopped: Ended | None = None
        self._deadline: asyncio.Timeout | None = None
        self._commands: set[asyncio.Task[str]] = set()
        self._one_command = asyncio.Lock()
        self._refusals: list[str] = []  # since the last record that was taken
        self._idle = asyncio.Event()
        self._started_at = services.clock.now()

    def heard(self) -> None:
        self._silent = 0.0

    async def caught_up(self) -> None:
        """Waits until all that the agent has reported is stored. Its calls arrive another way, and can overtake it."""
        while not self._idle.is_set():
            await self._idle.wait()

    def accepted(self) -> None:
        self._refusals.clear()

    def refused(self, why: str) -> None:
        self._refusals.append(one_line(self._clean(why))[:500])
        if len(self._refusals) >= MAX_REFUSALS:
            cause = f"The agent's record was refused {MAX_REFUSALS} times. The last time: {self._refusals[-1]}"
            self.stop(Problem(cause, "Retry."))

    async def command(self, start: Callable[[], Awaitable[str]]) -> str:
        """Runs the agent's commands one at a time. Waiting for one is not silence, and none outlives the agent."""

        async def in_its_turn() -> str:
            async with self._one_command:
                await self.caught_up()
                return await start()

        if not self.is_open:
            raise Outdated("This turn is over.", "Stop now.")
        self._commands.add(task := asyncio.create_task(in_its_turn()))
        task.add_done_callback(self._commands.discard)
        await asyncio.wait([task])
        if task.cancelled():
            raise Outdated("This turn is over.", "Stop now.")
        return task.result()

    def recorded(self) -> None:
        self._has_record, self.is_open, self._worked = True, False, 0.0

    def stop(self, problem: Problem | None = None) -> None:
        if self._stopped is None:
            self._stopped, self.is_open = Ended("failed", problem=problem), False
            if self._deadline:
                self._deadline.reschedule(0)

    def age(self, seconds: float, config: AgentConfig) -> None:
        self._worked += seconds
        self._silent = 0.0 if self._commands else self._silent + seconds
        if self._has_record:
            if self._worked > AFTER_RECORD:
                self.stop()
        elif self._silent > config.silence_timeout.total_seconds():
            cause = f"The agent timed out: it was silent for {duration(config.silence_timeout.total_seconds())}."
            self.stop(Problem(cause, "Retry, or raise agent.silence_timeout."))
        elif self._worked > config.turn_timeout.total_seconds():
            cause = f"The agent timed out: it had not finished after {duration(config.turn_timeout.total_seconds())}."
            self.stop(Problem(cause, "Retry, or raise agent.turn_timeout."))

    async def run(self, effects: Effects, mcp_url: str) -> None:
        ended = await self._outcome(effects, mcp_url)
        if ended.outcome == "usage-limit":
            await self._limit_seen(self.turn.agent.name, ended)
        async with self._services.store.transaction(self.turn.watch_id) as tx:
            turn = agent_exited(tx, self.turn)
            if turn.awaits_record and not self._has_record:
                self._conclude(tx, turn, ended)

    async def _outcome(self, effects: Effects, mcp_url: str) -> Ended:
        try:
            async with asyncio.timeout(0 if self._stopped else None) as self._deadline:
                return await self._converse(effects, mcp_url)
        except NeedsUser as error:
            return Ended("failed", problem=error.problem)
        except TryLater as error:
            return Ended("network", problem=Problem(str(error)))
        except Exception as error:
            if self._stopped:
                return self._stopped
            log.exception("Turn %s failed", self.turn.id)
            return Ended("failed", problem=Problem(f"The agent could not be run: {error}.", "Retry."))
        finally:
            self._deadline, self.is_open = None, False
            for command in self._commands:
                command.cancel()
            await asyncio.gather(*self._commands, return_exceptions=True)

    async def _converse(self, effects: Effects, mcp_url: str) -> Ended:
        state = await self._services.store.state(self.turn.watch_id)
        await effects.restore(state, state.turn(self.turn.id))
        state = await self._services.store.state(self.turn.watch_id)
        turn = state.turn(self.turn.id)
        confined = self._services.confinement(Path(turn.folder), may_edit=turn.may_edit)
        assignment = Assignment(
            await self._message(state, turn), confined, mcp_url, self.token, turn.session, turn.session_usage
        )
        tokens = self._services.forges.secrets()  # not even a key helper gets one, under whatever name
        environ = {name: value for name, value in self._services.environ.items() if value.strip() not in tokens}
        async with aclosing(make_agent(turn.agent, environ).run(assignment)) as events:
            async for event in events:
                self.heard()
                if isinstance(event, Ended):
                    return event
                self._idle.clear()
                try:
                    await self._note(event, turn, effects)
                finally:
                    self._idle.set()
        return Ended("finished")

    async def _message(self, state: PullRequestState, turn: Turn) -> str:
        if turn.session and (turn.started_at or turn.message.startswith(heading(turn))):
            return turn.message or INTERRUPTED
        instructions = await self._services.store.lookups.instructions(turn.id)
        return "\n".join(filter(None, [instructions, handover(state, turn)]))

    async def _note(self, event: AgentEvent, known: Turn, effects: Effects) -> None:
        """`known` is the turn as it was before this process started."""
        store = self._services.store
        if isinstance(event, Worked):
            text = self._clean(event.text)
            await store.save(AgentStep(watch_id=known.watch_id, turn_id=known.id, kind=event.kind, text=text))
        elif isinstance(event, Edited) and known.may_edit:
            await effects.edited(await store.state(known.watch_id), known, event)
        elif isinstance(event, LimitNear | LimitFar):
            await self._limit_seen(known.agent.name, event)
        elif isinstance(event, Spent):
            async with store.transaction(known.watch_id) as tx:
                _charge(tx, known, Charge(self._started_at, event.usage))
        elif isinstance(event, Launched | SessionOpened):
            async with store.transaction(known.watch_id) as tx:
                _record(tx, tx.state.turn(known.id), event)

    def _conclude(self, tx: Transaction, turn: Turn, ended: Ended) -> None:
        """It left no record."""
        round_, problem = tx.state.round_of(turn), ended.problem or Problem("The agent was stopped.")
        problem = Problem(self._clean(problem.cause), problem.fix)
        if turn.look == "second" and turn.record and ended.outcome in ("finished", "failed"):
            given_up = f"It stopped after its record was refused: {self._refusals[-1]}" if self._refusals else ""
            failure = problem.cause if ended.outcome == "failed" else given_up
            ended_without_record(tx, turn, failure, self._clean(ended.last_words))
        elif ended.outcome == "finished" and not turn.reminded:
            tx.update(turn, reminded=True, message=REMINDER)
            tx.note("The agent stopped without a record, and is reminded", round_)
        elif ended.outcome == "finished":
            words = one_line(self._clean(ended.last_words))[:500]
            cause = "The agent ended without a record, even after a reminder."
            fail_turn(tx, turn, Problem(f"{cause} Its last words: {words}" if words else cause, "Retry."))
        elif ended.outcome == "session-gone" and turn.session:
            tx.update(turn, session=None, session_usage=Usage())
            tx.note("The agent's session is gone, so a new one takes over", round_)
        elif ended.outcome == "usage-limit":
            tx.note("The agent reached its usage limit, and goes on after the reset", round_)
        elif ended.outcome == "network" and (turn.interruptions < MAX_INTERRUPTIONS or self._is_offline()):
            wait = min(timedelta(seconds=5 * 2**turn.interruptions), LONGEST_WAIT)
            # While the computer is offline, one try is kept for when it is back.
            interruptions = min(
                turn.interruptions + 1, MAX_INTERRUPTIONS - 1 if self._is_offline() else MAX_INTERRUPTIONS
            )
            tx.update(turn, interruptions=interruptions, not_before=tx.now + wait)
            if not turn.interruptions:
                tx.note(f"{problem.cause} The turn goes on by itself", round_)
        else:
            fail_turn(tx, turn, problem)

    def _clean(self, text: str) -> str:
        return redact(text, self._services.secrets())[:LONGEST_STEP]


def _record(tx: Transaction, turn: Turn, event: Launched | SessionOpened) -> None:
    match event:
        case Launched():
            process = Process(event.pid, event.started, event.mark)
            tx.update(turn, process=process, started_at=turn.started_at or tx.now)
            if turn.state == "queued":
                tx.update(turn, state="running")
            if turn.started_at is None:
                what = " ".join(filter(None, [turn.kind, turn.label]))
                text = f"The agent started turn {turn.id} ({what})"
                tx.add(Note(text=text, round_id=turn.round_id, starts_turn=turn.id))
        case SessionOpened():
            tx.update(turn, session=event.session, model=event.model)


def _charge(tx: Transaction, before: Turn, charge: Charge) -> None:
    turn = tx.update(before, charges=(*before.charges, charge))
    for other in tx.state.turns:  # whichever of them resumes the session next must know its total
        if other.id == turn.id or (turn.session and other.session == turn.session):
            tx.update(other, session_usage=before.session_usage + charge.usage)
