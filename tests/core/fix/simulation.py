"""A whole loop in memory: the real policies, runner and effects, with agents, git and checks played by the test."""

import asyncio
import itertools
from collections import defaultdict, deque
from dataclasses import replace

from tests.core.fix.parts import DIFFS, Files, stand_in_runner
from tests.core.states import changing, pull_request
from wloop.core.config.schema import RepoConfig
from wloop.core.errors import BadRecord, Problem
from wloop.core.fix.updates import loop_of
from wloop.core.model.fix_loop import FixLoop, Goal
from wloop.core.model.pull_request import Author
from wloop.core.model.question import Answer
from wloop.core.model.turn import Instructions
from wloop.core.planning import user_actions
from wloop.core.planning.policies import policy_of
from wloop.core.rounds.lifecycle import fail_turn, record_turn
from wloop.core.turns.records import parse

FAILS = {"state": "failed"}
CRITERIA = {
    "goal": "Totals are right",
    "outcomes": ["total() counts every number"],
    "verification": ["unit", "whole"],
    "review_condition": "No fault in total()",
    "stop_boundary": "Nothing but calc.py",
}
MOST_STEPS = 2_000
_versions = itertools.count(1)


def fault(title="Slow", severity="important", **more):
    return {"title": title, "severity": severity, "path": "db.py", "line": 3} | more


def raises(*findings, **more):
    return {"review": {"verdict": "comment", "findings": list(findings), **more}}


def item(result, claim="It pages"):
    return {"claim": claim, "result": result, "evidence": "db.py:3"}


def declined(name="F1", decision="pushed_back", **more):
    return {"id": name, "decision": decision, "reason": "already_correct", "evidence": "See the guard."} | more


def fixes(*decisions, writes=None, **record):
    """Applies whatever `decisions` leave, and then writes something new unless told what."""
    return {"decisions": decisions, "writes": writes, **record}


class Simulation:
    def __init__(self, kind="fix", pr=None, state=None, passes=lambda command, files: True, lines=301, **settings):
        self.tx = changing(pr or pull_request(author=Author("me")))
        loop = replace(state or FixLoop(), goal=Goal() if kind == "loopfix" else None)
        self.round_id = self.tx.update(self.tx.state.active, kind=kind, loop=loop, by_person=True).id
        self.config = RepoConfig(
            fix={"verify": ["test"], "lenses": ["correctness"]} | settings, review={"signature": ""}
        )
        self.scripts, self.default = defaultdict(deque), lambda turn: {}
        self.events, self.prompts = [], defaultdict(list)
        self.folder = Files(passes, self.events, lines)
        self._runner = stand_in_runner(self.tx, self.config, self.folder)

    @property
    def state(self):
        return self.tx.state

    @property
    def round(self):
        return self.state.round(self.round_id)

    @property
    def loop(self):
        return self.round.loop

    @property
    def headline(self):
        return self.round.report.partition("\n")[0]

    @property
    def standings(self):
        return {self.state.finding(case.number).title: case.standing for case in self.loop.cases}

    @property
    def notes(self):
        return [row.text for row in self.tx.rows.values() if type(row).__name__ == "Note"]

    def run(self, **scripts):
        """Each keyword is a kind of turn, with its records in order. It runs until the person is needed."""
        for kind, script in scripts.items():
            self.scripts[kind.replace("_", "-")] += script
        asyncio.run(self._run())
        return self

    async def _run(self):
        for _ in range(MOST_STEPS):
            if self.round.state != "active" or self.round.problem or self.state.question:
                return
            if turn := next((turn for turn in self.state.turns if turn.awaits_record), None):
                self._play(turn)
            else:
                step = policy_of(self.round).next_step(self.state, self.round, self.config)
                await self._runner.take(self.state, self.round, step, self.config)
        raise AssertionError("The loop does not end")

    def answer(self, option=None, text="", **scripts):
        user_actions.answer(self.tx, Answer(option, text), self.config)
        return self.run(**scripts)

    def retry(self, **scripts):
        user_actions.act(self.tx, "retry")
        return self.run(**scripts)

    def _play(self, turn):
        if turn.record is None:
            self.events.append(turn.kind)
            instructions = (row for row in self.tx.rows.values() if isinstance(row, Instructions))
            self.prompts[turn.kind] += [row.text for row in instructions if row.turn_id == turn.id]
        script = self.scripts[turn.kind]
        record = {"state": "done", "summary": f"Turn {len(self.events)}"}
        record |= {"criteria": CRITERIA} if turn.kind == "criteria" else {}
        record |= script.popleft() if script else self.default(turn)
        if record["state"] == "failed":
            return fail_turn(self.tx, turn, Problem("The model broke."))
        if turn.may_edit:
            record = self._edit(record)
        parsed = parse(record)[0]
        if problems := policy_of(self.round).record_problems(self.state, turn, parsed, DIFFS):
            raise BadRecord(*problems)
        return record_turn(self.tx, turn, parsed)

    def _edit(self, record):
        state = loop_of(self.state)
        waiting = {f"F{c.number}": "applied" for c in state.having("waiting") if c.source != "remark"}
        decisions = {name: {"id": name, "decision": decision} for name, decision in waiting.items()}
        decisions |= {decision["id"]: decision for decision in record.get("decisions", ())}
        decisions = [decision for decision in decisions.values() if decision.get("decision")]
        if (writes := record.pop("writes", None)) is None:
            is_busy = not decisions or any(decision["decision"] == "applied" for decision in decisions)
            writes = {"db.py": f"version {next(_versions)}"} if is_busy else {}
        if writes and self.folder.files != (files := self.folder.files | writes):
            self.folder.files = files
            self.events.append("edit")
        status = [{"outcome": outcome, "holds": True} for outcome in state.criteria.outcomes] if state.criteria else []
        return {"criteria_status": status} | record | {"decisions": decisions}

    def move_head(self, head):
        self.tx.watch(pull_request=replace(self.state.pr, head=head))
