"""What happens in the demo, and what the person is told. It acts only as a person or an author could."""

import asyncio
import contextlib
import math
import shlex
from collections.abc import Callable
from typing import Protocol

from wloop.core.errors import NeedsUser
from wloop.core.model.intake import Request
from wloop.core.model.round import RoundKind
from wloop.core.model.turn import Ask
from wloop.core.together.comments import OwnFinding
from wloop.core.views.row import Row
from wloop.daemon.app import Daemon
from wloop.demo import branches
from wloop.demo.project import OWN_BRANCH
from wloop.demo.stage import Stage
from wloop.system.sandbox.running import check_sandbox

PUSHED_TO, ASKED_ABOUT = "search-titles", "retry-payments"
REVIEWED = (PUSHED_TO, "isbn-hyphens", ASKED_ABOUT, "index-orders")
OWN_FINDING = OwnFinding(text="Log each retry, so that we see how often this happens", path="shop/payments.py", line=12)
NOTICED_WITHIN = 15.0  # seconds; a limit is needed since wloop ignores a push to an untracked branch
_ROUTINE = ("Found ", "Starting ", "Fetched ", "The loop works ", "The agent started ")  # steps that are not told


class Audience(Protocol):
    def scene(self, title: str, text: str) -> None: ...

    def offer(self, label: str, line: str) -> None:
        """A link or a command to try."""

    def news(self, row: Row, text: str) -> None: ...

    def browse(self, url: str) -> None: ...


class Story:
    def __init__(self, stage: Stage, daemon: Daemon, audience: Audience) -> None:
        self._stage, self._daemon, self._audience = stage, daemon, audience
        self._told: dict[int, str] = {}
        self._mended: set[str] = set()

    async def play(self) -> None:
        await self._reviews()
        await self._own_part()
        await self._questions()
        await self._follow_up()
        await self._pause(self._stage.pace.scene)
        await self._fix_loop()

    async def encore(self) -> None:
        """After the story, keeps answering each published finding with a push from its author."""
        while True:
            await self._until(lambda: any(map(self._waits_for_author, self._daemon.queries.rows())))
            await self._pause(self._stage.pace.scene)
            for row in filter(self._waits_for_author, self._daemon.queries.rows()):
                await self._push(row.branch)

    def command(self, words: str) -> str:
        return f"WLOOP_HOME={shlex.quote(str(self._stage.home.data_dir))} wloop {words}"

    async def _reviews(self) -> None:
        self._audience.scene("Four reviews", "Each branch gets a worktree and an agent. Pick one to watch it work.")
        for branch in REVIEWED:
            await self._request("review", branch)
            await self._pause(self._stage.pace.step)
        await self._until(lambda: not any(map(self._is_busy, REVIEWED)))

    async def _own_part(self) -> None:
        row, commands = self._row(ASKED_ABOUT), self._daemon.commands
        if not row.question:
            return
        self._audience.scene(
            "Your part",
            f"You can ask the agent about the code, and add findings of your own. The demo does both on {ASKED_ABOUT}.",
        )
        question = branches.load()[ASKED_ABOUT]["script"]["ask"]["question"]
        with contextlib.suppress(NeedsUser):  # the person may have published the draft meanwhile
            await commands.comment(row.id, OWN_FINDING)
            self._audience.news(row, f"You commented: {OWN_FINDING.text}")
            await commands.ask(row.id, Ask(text=question, finding="F1"))
            self._audience.news(row, f"You asked: {question}")
            while (ask := (await self._daemon.queries.detail(row.id)).asks[-1]).is_waiting:
                await self._pause(0.1)
            self._audience.news(row, ask.answer.partition("\n")[0] or "There is no answer.")

    async def _questions(self) -> None:
        asking = next((branch for branch in (ASKED_ABOUT, *REVIEWED) if self._row(branch).question), None)
        if asking is None:
            return
        self._audience.scene(
            "Your move",
            f"What needs no decision is published; the rest waits in Needs me. Open {asking}, edit or drop a "
            "finding if you like, then choose an option or type an answer. It stays open until you do.",
        )
        await self._until(lambda: not self._row(asking).question, self._stage.pace.answer)
        await self._pause(self._stage.pace.scene)

    async def _follow_up(self) -> None:
        self._audience.scene(
            "A push",
            f"{self._row(PUSHED_TO).author} pushes a fix to {PUSHED_TO}. wloop notices, and counts down so that you "
            "can start or skip the round. The follow-up reads only what changed.",
        )
        await self._push(PUSHED_TO)
        await self._until(lambda: self._row(PUSHED_TO).planned is not None, NOTICED_WITHIN)
        await self._until(lambda: not self._is_busy(PUSHED_TO))

    async def _fix_loop(self) -> None:
        try:
            await check_sandbox(self._stage.environ)
            self._audience.scene(
                "A fix loop",
                f"A test fails on your own branch, {OWN_BRANCH}. `wloop fix` reviews it, fixes what it finds, runs "
                "the tests in a sandbox, commits, and reviews again.",
            )
            intake = await self._request("fix", OWN_BRANCH)
        except NeedsUser as error:
            self._audience.scene("The fix loop is left out", str(error))
        else:
            await self._follow(intake)

    async def _follow(self, intake: int) -> None:
        """Prints a fix loop's steps, as `wloop fix` would."""
        progress = await self._daemon.intakes.progress(intake)
        while row := progress.row:
            for step in progress.steps:
                if not step.startswith(_ROUTINE):
                    self._audience.news(row, step)
            if progress.state != "running":
                return
            await self._pause(0.1)
            progress = await self._daemon.intakes.progress(intake, progress.cursor)

    async def _request(self, kind: RoundKind, branch: str) -> int:
        intakes = self._daemon.intakes
        intake = await intakes.submit(Request(kind, branch, str(self._stage.project.path)))
        await intakes.found(intake)
        return intake

    async def _push(self, branch: str) -> None:
        self._mended.add(branch)
        await self._stage.project.mend(branch)

    async def _until(self, condition: Callable[[], bool], patience: float = math.inf) -> None:
        """Waits for the condition, and prints whatever happens meanwhile."""
        deadline = asyncio.get_running_loop().time() + patience
        with self._daemon.services.events.subscribe() as subscription:
            while True:
                for row in self._daemon.queries.rows():
                    self._tell(row)
                if condition() or not await subscription.wait(deadline):
                    return

    async def _pause(self, seconds: float) -> None:
        await self._until(lambda: False, seconds)

    def _row(self, branch: str) -> Row:
        return next(row for row in self._daemon.rows.by_id.values() if row.branch == branch)

    def _is_busy(self, branch: str) -> bool:
        row = self._row(branch)
        return row.card == "reviewing" or row.planned is not None

    def _waits_for_author(self, row: Row) -> bool:
        is_due = row.move == "author" and row.blockers > 0
        return is_due and row.branch not in self._mended and self._stage.project.can_mend(row.branch)

    def _tell(self, row: Row) -> None:
        if row.planned and "start" in row.actions:
            text = f"{row.planned.reason}; the next round starts in {self._stage.pace.window} s"
        elif row.question:
            text = row.question.text.partition("\n")[0].replace("**", "")
        elif row.branch == OWN_BRANCH:
            return
        elif row.problem:
            text = str(row.problem)
        elif row.move == "agent" or (row.card != "reviewing" and row.move != "wloop"):
            text = row.reason
        else:
            return
        if self._told.get(row.id) != text:
            self._told[row.id] = text
            self._audience.news(row, text)
