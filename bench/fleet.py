"""Many watched pull requests with a past: conversations on the forge, and ten turns each in the store."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from bench.station import Project
from tests.doubles.github.storage import git
from wloop.core.config import AgentChoice
from wloop.core.diff import Hunk
from wloop.core.finding import Finding
from wloop.core.publication import marker
from wloop.core.pull_request import Revision
from wloop.core.record import Record
from wloop.core.round import Draft, Receipt, Round, Scope, Step, Trigger, Turn
from wloop.core.rounds import add_turn, end_round
from wloop.core.triggers import seen_now
from wloop.core.usage import Usage
from wloop.core.watch import Reviewed
from wloop.daemon.daemon import TRANSCRIPTS_KEPT
from wloop.store.store import Store

REPOSITORIES = 20
TURNS_EACH = 10
STEPS_EACH = 15
TURNS_A_DAY = 50


class Fleet:
    """`members` are pairs of a project and a proposal, the most recently active first. The daemon is left running."""

    def __init__(self, station, count):
        self.station, self._inputs = station, station.inputs
        self.projects = [Project(station, f"acme/service-{number}", 100) for number in range(REPOSITORIES)]
        self.members, self._findings = [], {}
        self._now = self._began = datetime.now(UTC)
        for index in range(count):
            project = self.projects[index % REPOSITORIES]
            proposal = project.propose(self._inputs.choice([10, 30, 80, 300]))
            self._converse(proposal)
            proposal.pull.updated_at = f"{self._began - timedelta(hours=index + 1):%Y-%m-%dT%H:%M:%SZ}"
            self.members.append((project, proposal))
        for project in self.projects:
            git("fetch", "--quiet", project.repo.storage.path, "+refs/pull/*:refs/pull/*", cwd=project.checkout)
        station.run("track", *(proposal for _, proposal in self.members))
        ids = [station.row(proposal)["id"] for _, proposal in self.members]
        station.run("stop")
        asyncio.run(self._store_past(ids))
        station.run("status")

    def _converse(self, proposal):
        inputs, pull = self._inputs, proposal.pull
        found = self._findings[pull.id] = {
            marker(uuid4().hex): finding for finding in inputs.findings(proposal.edit, inputs.randint(1, 8))
        }
        comments = [{**finding, "body": f"{mark}\n{finding['body']}"} for mark, finding in found.items()]
        pull.review("COMMENT", f"{marker(uuid4().hex)}\n{inputs.prose()}", comments=comments)
        for thread in pull.threads:
            for _ in range(inputs.randrange(3)):
                pull.reply(thread, inputs.prose())

    async def _store_past(self, ids):
        instructions = [self._inputs.prose(60) for _ in range(20)]
        async with Store.open(self.station.home.database, lambda: self._now) as store:
            for index, (watch_id, (_, proposal)) in enumerate(zip(ids, self.members, strict=True)):
                self._now = self._began - timedelta(days=1 + index * TURNS_EACH / TURNS_A_DAY)
                async with store.change(watch_id) as change:
                    pr = change.loop.pr
                    revision = Revision(pr.head, pr.base, pr.base, pr.base_branch, f"main {pr.base} {pr.head}")
                    for _ in range(TURNS_EACH):
                        self._add_round(change, proposal, revision, self._inputs.choice(instructions))
                    seen = seen_now(pr, revision)
                    reviewed = Reviewed(revision, seen.conversation)
                    change.watch(checkout=str(proposal.checkout), revision=revision, seen=seen, reviewed=reviewed)
                    change.rest(f"Commented on {pr.head[:7]}")

    def _add_round(self, change, proposal, revision, instructions):
        inputs, now = self._inputs, change.now
        trigger, receipt = Trigger("push", f"@alice pushed {revision.head[:7]}"), Receipt(tuple(proposal.edit.files))
        round_ = change.add(Round(kind="review", triggers=(trigger,), revision=revision, receipt=receipt))
        found = {} if change.loop.findings else self._findings[proposal.pull.id]
        numbers = tuple(self._add_finding(change, round_, *item) for item in found.items())
        draft = Draft("comment", inputs.prose(), numbers, is_published=True)
        review = {"verdict": "comment", "body": draft.body, "findings": list(found.values())}
        record = Record(state="done", summary=inputs.title(), review=review)
        turn = Turn(round_id=round_.id, kind="review", scope=Scope(revision), folder="", agent=AgentChoice())
        turn = replace(turn, record=record, summary=record.summary, usage=Usage(41_000, 1_200, 0.25), started_at=now)
        if now > self._began - TRANSCRIPTS_KEPT:
            turn = add_turn(change, turn, instructions)
            for _ in range(STEPS_EACH):
                change.add(Step(turn_id=turn.id, kind=inputs.choice(["said", "tool"]), text=inputs.sentence()))
        else:
            turn = change.add(turn)
        for note in (trigger.text, "To read: 2 files, 80 changed lines", f"The agent started turn {turn.id} (review)"):
            change.note(note, round_)
        end_round(change, round_, "done", f"Commented on {revision.head[:7]}")
        change.update(round_, draft=draft, started_at=now, ended_at=now + timedelta(seconds=inputs.randint(60, 400)))

    def _add_finding(self, change, round_, mark, raised):
        said = {name: value for name, value in raised.items() if name != "quote"}
        lines = [*self._inputs.statements(3), raised["quote"]]
        excerpt = Hunk(raised["line"], 0, max(raised["line"] - 3, 1), 4, tuple(f"+{line}" for line in lines))
        place = {"round_id": round_.id, "head": round_.revision.head, "anchor": "lines", "excerpt": excerpt}
        number = len(change.loop.findings) + 1
        status = self._inputs.choice(["open", "fixed"])
        return change.add(Finding(number=number, status=status, marker=mark, **place, **said)).number
