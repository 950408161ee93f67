"""A whole loop in memory: the real policy and bookkeeping, with agents, git and checks played by the test."""

import itertools
from collections import defaultdict, deque
from dataclasses import replace

from tests.core.loops import REVISION, changing, pull_request
from wloop.core import actions
from wloop.core.config import AgentChoice, FixConfig, ReviewConfig
from wloop.core.diff import Diff, FileDiff, Hunk
from wloop.core.errors import Problem
from wloop.core.fixing import feedback, progress, questions, records, steps
from wloop.core.fixing.book import save, save_work, state_of
from wloop.core.fixing.instructions import fixer_instructions, reader_instructions
from wloop.core.fixing.policy import next_step
from wloop.core.fixing.report import finish
from wloop.core.fixing.state import CheckRun, Fixing
from wloop.core.fixing.undoing import edits_of
from wloop.core.handing import Handed, parse
from wloop.core.material import Material
from wloop.core.pull_request import Author
from wloop.core.round import Scope, Turn
from wloop.core.rounds import fail_turn

MATERIAL = Material(Diff())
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


def tree(files):
    return repr(sorted(files.items()))


class Simulation:
    def __init__(self, kind="fix", pr=None, state=None, passes=lambda command, files: True, **settings):
        self.change = changing(pr or pull_request(author=Author("me")))
        self.round_id = self.change.update(self.change.loop.active, kind=kind, fixing=state or Fixing()).id
        self.change.update(self.round, by_person=True)
        self.config = FixConfig(**{"verify": ["test"], "lenses": ["correctness"]} | settings)
        self.passes, self.scripts, self.default = passes, defaultdict(deque), lambda turn: {}
        self.committed = self.files = {"db.py": "start"}
        self.events, self.prompts = [], defaultdict(list)

    @property
    def loop(self):
        return self.change.loop

    @property
    def round(self):
        return self.loop.round(self.round_id)

    @property
    def state(self):
        return self.round.fixing

    @property
    def headline(self):
        return self.round.report.partition("\n")[0]

    @property
    def standings(self):
        return {self.loop.finding(case.number).title: case.standing for case in self.state.cases}

    @property
    def notes(self):
        return [row.text for row in self.change.rows.values() if type(row).__name__ == "Note"]

    def run(self, **scripts):
        """Each keyword is a kind of turn, with its records in order. It runs until the person is needed."""
        for kind, script in scripts.items():
            self.scripts[kind.replace("_", "-")] += script
        for _ in range(MOST_STEPS):
            if self.round.state != "active" or self.round.problem or self.loop.question:
                return self
            if turn := next((turn for turn in self.loop.turns if turn.awaits_record), None):
                self._play(turn)
            else:
                progress.heed_dismissals(self.change)
                self._take(next_step(self.loop, self.round, self.config))
        raise AssertionError("The loop does not end")

    def answer(self, option=None, text="", **scripts):
        actions.answer(self.change, actions.Answer(option, text), ReviewConfig())
        return self.run(**scripts)

    def retry(self, **scripts):
        actions.act(self.change, "retry")
        return self.run(**scripts)

    def _take(self, step):
        change, state, config = self.change, self.state, self.config
        match step:
            case steps.Prepare():
                save(change, folder="/calc", revision=REVISION, tree=tree(self.files))
            case steps.Gather():
                heeded = frozenset(["bob", "lint"])
                logs = dict.fromkeys(feedback.failed_checks(self.loop), "1 failed")
                feedback.gathered(change, list(feedback.unanswered(self.loop, heeded)), logs)
            case steps.StateCriteria():
                self._start("criteria")
            case steps.Review():
                for reader in step.readers:
                    self._start(*reader)
            case steps.Fix():
                progress.start_work(change, [])
                self._start("address" if self.round.kind == "address" else "fix")
            case steps.TakeIn():
                self._take_in(progress.latest_turns(self.loop)[0])
            case steps.Verify():
                self.events.append(f"run {step.command}")
                progress.checked(
                    change, CheckRun(step.command, state.files, self.passes(step.command, self.files), "Ow")
                )
            case steps.MakeCommit():
                save_work(change, commit=f"{len(state.commits) + 1}" * 40)
            case steps.Land():
                self.events.append("commit")
                self.committed = self.files
                progress.landed(change)
            case steps.Push():
                self.events.append("push")
                save(change, pushed=state.head)
            case steps.Ask():
                questions.put(change, step.topic, config, step.finding)
            case steps.Hear():
                questions.hear(change, config)
            case steps.Resume():
                progress.resume(change, config)
            case steps.Reply():
                feedback.reply(change, "")
            case steps.Pass() | steps.Finish():
                finish(change, steps.Finish(step.reason, getattr(step, "ending", "done")), config)

    def _start(self, kind, lens=""):
        scope = Scope(self.state.revision)
        turn = Turn(round_id=self.round_id, kind=kind, label=lens, scope=scope, folder="/calc", agent=AgentChoice())
        if turn.may_edit:
            prompt = fixer_instructions(self.loop, turn, MATERIAL, [], self.config)
        else:
            prompt = reader_instructions(self.loop, turn, MATERIAL, [])
        self.events.append(kind)
        self.prompts[kind].append(prompt)
        progress.start_turn(self.change, turn, prompt)

    def _play(self, turn):
        script = self.scripts[turn.kind]
        record = {"state": "done", "summary": f"Turn {len(self.events)}"}
        record |= {"criteria": CRITERIA} if turn.kind == "criteria" else {}
        record |= script.popleft() if script else self.default(turn)
        if record["state"] == "failed":
            return fail_turn(self.change, turn, Problem("The model broke."))
        if turn.may_edit:
            record = self._edit(record)
        turn = self.change.update(turn, record=parse(record)[0], summary=record["summary"], awaits_record=False)
        return records.accept(self.change, turn, Handed(turn.record, {}))

    def _edit(self, record):
        state = state_of(self.loop)
        waiting = {f"F{c.number}": "applied" for c in state.having("waiting") if c.source != "remark"}
        decisions = {name: {"id": name, "decision": decision} for name, decision in waiting.items()}
        decisions |= {decision["id"]: decision for decision in record.get("decisions", ())}
        decisions = [decision for decision in decisions.values() if decision.get("decision")]
        if (writes := record.pop("writes", None)) is None:
            is_busy = not decisions or any(decision["decision"] == "applied" for decision in decisions)
            writes = {"db.py": f"version {next(_versions)}"} if is_busy else {}
        if writes and self.files != (files := self.files | writes):
            self.files = files
            self.events.append("edit")
        status = [{"outcome": outcome, "holds": True} for outcome in state.criteria.outcomes] if state.criteria else []
        return {"criteria_status": status} | record | {"decisions": decisions}

    def _take_in(self, turn):
        if turn.may_edit:
            progress.take_in_fix(self.change, turn, self._edits(), self.config)
        elif turn.kind == "criteria":
            progress.take_in_criteria(self.change, turn)
        elif failed := progress.to_retry(self.loop):
            for turn in failed:
                self._start(turn.kind, turn.label)
        else:
            progress.take_in_reviews(self.change, self.config, MATERIAL)

    def _edits(self):
        files = [
            FileDiff(path, path, "modified", (Hunk(1, 1, 1, 1, (f"-{self.committed.get(path)}", f"+{text}")),))
            for path, text in self.files.items()
            if text != self.committed.get(path)
        ]
        return edits_of(tree(self.files), Diff(tuple(files))) if files else None

    def move_head(self, head):
        self.change.watch(pull_request=replace(self.loop.pr, head=head))
