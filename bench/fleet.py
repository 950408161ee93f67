"""Many watched pull requests with a past: conversations on the forge, and ten turns each in the store."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from bench.station import Project
from tests.doubles.github.storage import git
from wloop.core.model.agent import AgentChoice
from wloop.core.model.diff import Hunk
from wloop.core.model.draft import Draft
from wloop.core.model.finding import Finding
from wloop.core.model.publication import marker
from wloop.core.model.pull_request import Revision
from wloop.core.model.round import Receipt, Round, Trigger
from wloop.core.model.turn import AgentStep, Scope, Turn
from wloop.core.model.usage import Charge, Usage
from wloop.core.model.watch import Reviewed
from wloop.core.rounds.lifecycle import add_turn, end_round
from wloop.core.sync.conversation import seen_now
from wloop.core.turns.records import parse
from wloop.daemon.app import TRANSCRIPTS_KEPT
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
                async with store.transaction(watch_id) as tx:
                    pr = tx.state.pr
                    revision = Revision(pr.head, pr.base, pr.base, pr.base_branch, f"main {pr.base} {pr.head}")
                    for _ in range(TURNS_EACH):
                        self._add_round(tx, proposal, revision, self._inputs.choice(instructions))
                    seen = seen_now(pr, revision)
                    reviewed = Reviewed(revision, seen.conversation)
                    tx.watch(checkout=str(proposal.checkout), revision=revision, seen=seen, reviewed=reviewed)
                    tx.rest(f"Commented on {pr.head[:7]}")

    def _add_round(self, tx, proposal, revision, instructions):
        inputs, now = self._inputs, tx.now
        trigger, receipt = Trigger("push", f"@alice pushed {revision.head[:7]}"), Receipt(tuple(proposal.edit.files))
        round_ = tx.add(Round(kind="review", triggers=(trigger,), revision=revision, receipt=receipt))
        found = {} if tx.state.findings else self._findings[proposal.pull.id]
        numbers = tuple(self._add_finding(tx, round_, *item) for item in found.items())
        draft = Draft("comment", inputs.prose(), numbers)
        review = {"verdict": "comment", "body": draft.body, "findings": list(found.values())}
        record = parse({"state": "done", "summary": inputs.title(), "review": review})[0]
        turn = Turn(round_id=round_.id, kind="review", scope=Scope(revision), folder="", agent=AgentChoice())
        charges = (Charge(now, Usage(41_000, 1_200, 0.25)),)
        turn = replace(turn, record=record, summary=record.summary, charges=charges, started_at=now)
        if now > self._began - TRANSCRIPTS_KEPT:
            turn = add_turn(tx, turn, instructions)
            for _ in range(STEPS_EACH):
                tx.add(AgentStep(turn_id=turn.id, kind=inputs.choice(["said", "tool"]), text=inputs.sentence()))
        else:
            turn = tx.add(turn)
        for note in (trigger.text, "To read: 2 files, 80 changed lines", f"The agent started turn {turn.id} (review)"):
            tx.note(note, round_)
        end_round(tx, round_, "done", f"Commented on {revision.head[:7]}")
        ended_at = now + timedelta(seconds=inputs.randint(60, 400))
        tx.update(round_, phase="published", draft=draft, started_at=now, ended_at=ended_at)

    def _add_finding(self, tx, round_, mark, raised):
        said = {name: value for name, value in raised.items() if name != "quote"}
        lines = [*self._inputs.statements(3), raised["quote"]]
        excerpt = Hunk(raised["line"], 0, max(raised["line"] - 3, 1), 4, tuple(f"+{line}" for line in lines))
        place = {"round_id": round_.id, "head": round_.revision.head, "anchor": "lines", "excerpt": excerpt}
        number = len(tx.state.findings) + 1
        status = self._inputs.choice(["open", "fixed"])
        return tx.add(Finding(number=number, status=status, marker=mark, **place, **said)).number
