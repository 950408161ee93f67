"""Takes in the requests of commands, and tells a following command how its request stands."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from wloop.core.errors import NeedsUser, Outdated, Problem, TryLater
from wloop.core.model.intake import Intake, Request
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.stored import Note
from wloop.core.planning.policies import POLICIES, policy_of
from wloop.core.rounds.lifecycle import is_said
from wloop.core.views.row import Row
from wloop.daemon.rounds.effects import EffectsByKind
from wloop.daemon.services import Services
from wloop.daemon.views.rows import Rows

log = logging.getLogger(__name__)

ATTEMPTS = 4
AFTER_FAULT = 5.0
LONGEST_GUIDANCE = 100_000

State = Literal["running", "done", "failed"]


@dataclass(frozen=True)
class Progress:
    id: int
    kind: str
    ends_with_report: bool  # otherwise it is done once its agent has started
    state: State
    steps: tuple[str, ...]
    cursor: int  # send it back to get only later steps
    problem: Problem | None = None
    row: Row | None = None
    report: str = ""  # Markdown


@dataclass(frozen=True)
class OpenIntake:
    """A request that has no pull request yet, or that failed while nobody followed it."""

    id: int
    kind: str
    target: str
    guidance: str
    since: datetime
    step: str
    problem: Problem | None


class Intakes:
    def __init__(self, services: Services, rows: Rows, effects: EffectsByKind) -> None:
        self._services, self._rows, self._effects = services, rows, effects
        self._stalled: list[Intake] = []
        self.open: dict[int, OpenIntake] = {}

    async def submit(self, request: Request) -> int:
        self._services.check_typed(request.guidance + request.plan, LONGEST_GUIDANCE)
        for earlier in list(self.open.values()):  # asking again takes the place of a retry
            is_same = (earlier.kind, earlier.target) == (request.kind, request.target or request.cwd)
            if earlier.problem and is_same and is_said(earlier.guidance, request.guidance):
                await self.settle(earlier.id, retry=False)
        intake = await self._services.store.save(Intake(request=request))
        self._start(intake)
        return intake.id

    async def recover(self) -> None:
        for intake in await self._services.store.lookups.open_intakes():
            if intake.state == "pending":
                self._start(intake)
            else:
                self._show(intake)

    async def settle(self, intake_id: int, *, retry: bool) -> str:
        """Tries a failed request again, or lets it go."""
        if not (shown := self.open.get(intake_id)) or not shown.problem:
            raise Outdated("That request no longer waits for you.")
        del self.open[intake_id]  # at once, so that a second click finds nothing
        store = self._services.store
        try:
            intake = await store.lookups.get(Intake, intake_id)
            intake = await store.save(
                replace(intake, state="pending", problem=None) if retry else replace(intake, state="refused")
            )
        except TryLater:
            self.open[intake_id] = shown
            raise
        if retry:
            self._start(intake)
        else:
            self._hide(intake)
        return "Trying again." if retry else "Discarded."

    def tick(self) -> None:
        while self._stalled:
            self._start(self._stalled.pop())

    async def progress(self, intake_id: int, cursor: int = 0) -> Progress:
        store = self._services.store
        intake = await store.lookups.get(Intake, intake_id)
        if intake.state == "failed":  # whoever asks tells the person
            with suppress(TryLater):
                await store.save(replace(intake, state="refused"))
                self._hide(intake)
        standing: State = "failed" if intake.problem else "running"
        kind = intake.request.kind
        progress = Progress(intake.id, kind, POLICIES[kind].is_followed_to_end, standing, (), cursor, intake.problem)
        if intake.round_id:
            state = await store.state(intake.watch_id)
            if state.is_damaged:
                return replace(progress, state="failed", problem=state.problem)
            round_ = state.round(intake.round_id)
            standing, problem = _standing(state, round_)
            progress = replace(
                progress, state=standing, problem=problem, row=self._rows.by_id[state.id], report=round_.report
            )
        # Read last, so that a request which has ended comes with all of its steps.
        notes = await store.lookups.notes_of(intake, cursor)
        if intake.round_id and progress.state == "running":
            state = await store.state(intake.watch_id)
            if _standing(state, state.round(intake.round_id))[0] != "running":  # it has ended since, among these notes
                return await self.progress(intake_id, cursor)
        steps = [note.text for note in notes if not (progress.problem and note.text == progress.problem.cause)]
        return replace(progress, steps=tuple(steps), cursor=notes[-1].id if notes else cursor)

    async def found(self, intake_id: int, deadline: float | None = None) -> Progress:
        """Waits until it has its pull request, or the event loop's time passes the deadline. Raises its refusal."""
        with self._services.events.subscribe() as subscription:
            while not (progress := await self.progress(intake_id)).row:
                if progress.problem:
                    raise NeedsUser(progress.problem.cause, progress.problem.fix)
                if not await subscription.wait(deadline):
                    break
        return progress

    def _show(self, intake: Intake, step: str = "Looking for it") -> None:
        request = intake.request
        if request.backtest is None:
            target = request.target or request.cwd or ""
            self.open[intake.id] = OpenIntake(
                intake.id, request.kind, target, request.guidance, intake.created_at, step, intake.problem
            )
            self._services.events.tell(("intakes", 0))

    def _hide(self, intake: Intake) -> None:
        self.open.pop(intake.id, None)
        self._services.events.tell(("intakes", 0))

    def _start(self, intake: Intake) -> None:
        self._show(intake)
        self._services.tasks.start(("intake", intake.id), self._see_through(intake))

    async def _see_through(self, intake: Intake) -> None:
        try:
            await self._take(intake)
        except TryLater:  # not even a refusal can be stored, so the request stands
            await self._services.clock.sleep(AFTER_FAULT)
            self._stalled.append(intake)

    async def _take(self, intake: Intake) -> None:
        async def say(text: str) -> None:
            await self._services.store.save(Note(intake_id=intake.id, text=text))
            self._show(intake, text)

        for attempt in range(1, ATTEMPTS + 1):
            ending: Literal["failed", "unreached"] = "failed"
            try:
                await self._effects[intake.request.kind].request(intake, say)
                return self._hide(intake)
            except NeedsUser as error:
                problem = error.problem
            except TryLater as error:
                fix = f"It waits in Needs me. `wloop intake {intake.id} --retry` tries again."
                problem, ending = Problem(str(error), fix), "unreached"
                if attempt < ATTEMPTS and (wait := error.after or 2 ** (attempt - 1)) <= 90:
                    await say(f"{error} Trying again in {wait:.0f} s.")
                    await self._services.clock.sleep(wait)
                    continue
            except Exception as error:
                log.exception("Intake %s failed", intake.id)
                fix = f"This is a fault in wloop; {self._services.home.log_file} has the details."
                problem = Problem(f"The request failed with {type(error).__name__}.", fix)
            break
        return self._show(await self._services.store.save(replace(intake, state=ending, problem=problem)))


def _standing(state: PullRequestState, round_: Round) -> tuple[State, Problem | None]:
    has_started = round_.draft or round_.state == "replaced" or any(turn.started_at for turn in state.turns_of(round_))
    if round_.state == "done" or (has_started and not policy_of(round_).is_followed_to_end):
        return "done", None
    if round_.state not in ("planned", "active"):
        return "failed", round_.problem or Problem(round_.outcome)
    problem = state.problem if round_.state == "active" else state.watch.problem
    return ("failed" if problem else "running"), problem
