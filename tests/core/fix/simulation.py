"""A whole loop in memory: the real policy and bookkeeping, with agents, git and checks played by the test."""

import itertools
from collections import defaultdict, deque
from dataclasses import replace

from tests.core.states import REVISION, changing, pull_request
from wloop.core.config.schema import AgentChoice, FixConfig, ReviewConfig
from wloop.core.errors import Problem
from wloop.core.fix import feedback, progress, questions, records, steps
from wloop.core.fix.policy import next_step
from wloop.core.fix.prompts import fixer_instructions, reader_instructions
from wloop.core.fix.report import finish
from wloop.core.fix.undoing import edits_of
from wloop.core.fix.updates import loop_of, save, save_work
from wloop.core.model.diff import Diff, FileDiff, Hunk
from wloop.core.model.fix_loop import CheckRun, FixLoop
from wloop.core.model.pull_request import Author
from wloop.core.model.turn import Scope, Turn
from wloop.core.planning import user_actions
from wloop.core.rounds.lifecycle import fail_turn
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.records import Handed, parse

DIFFS = TurnDiff(Diff())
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
        self.tx = changing(pr or pull_request(author=Author("me")))
        self.round_id = self.tx.update(self.tx.state.active, kind=kind, fixing=state or FixLoop()).id
        self.tx.update(self.round, by_person=True)
        self.config = FixConfig(**{"verify": ["test"], "lenses": ["correctness"]} | settings)
        self.passes, self.scripts, self.default = passes, defaultdict(deque), lambda turn: {}
        self.committed = self.files = {"db.py": "start"}
        self.events, self.prompts = [], defaultdict(list)

    @property
    def state(self):
        return self.tx.state

    @property
    def round(self):
        return self.state.round(self.round_id)

    @property
    def loop(self):
        return self.round.fixing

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
        for _ in range(MOST_STEPS):
            if self.round.state != "active" or self.round.problem or self.state.question:
                return self
            if turn := next((turn for turn in self.state.turns if turn.awaits_record), None):
                self._play(turn)
            else:
                progress.heed_dismissals(self.tx)
                self._take(next_step(self.state, self.round, self.config))
        raise AssertionError("The loop does not end")

    def answer(self, option=None, text="", **scripts):
        user_actions.answer(self.tx, user_actions.Answer(option, text), ReviewConfig())
        return self.run(**scripts)

    def retry(self, **scripts):
        user_actions.act(self.tx, "retry")
        return self.run(**scripts)

    def _take(self, step):
        tx, state, config = self.tx, self.loop, self.config
        match step:
            case steps.Prepare():
                save(tx, folder="/calc", revision=REVISION, tree=tree(self.files))
            case steps.Gather():
                heeded = frozenset(["bob", "lint"])
                logs = dict.fromkeys(feedback.failed_checks(self.state), "1 failed")
                feedback.gathered(tx, list(feedback.unanswered(self.state, heeded)), logs)
            case steps.StateCriteria():
                self._start("criteria")
            case steps.Read():
                for reader in step.readers:
                    self._start(*reader)
            case steps.Fix():
                progress.start_work(tx, [])
                self._start("address" if self.round.kind == "address" else "fix")
            case steps.TakeIn():
                self._take_in(progress.latest_turns(self.state)[0])
            case steps.Verify():
                self.events.append(f"run {step.command}")
                progress.checked(tx, CheckRun(step.command, state.files, self.passes(step.command, self.files), "Ow"))
            case steps.MakeCommit():
                save_work(tx, commit=f"{len(state.commits) + 1}" * 40)
            case steps.Land():
                self.events.append("commit")
                self.committed = self.files
                progress.landed(tx)
            case steps.Push():
                self.events.append("push")
                save(tx, pushed=state.head)
            case steps.Ask():
                questions.put(tx, step.topic, config, step.finding)
            case steps.Hear():
                questions.hear(tx, config)
            case steps.Resume():
                progress.resume(tx, config)
            case steps.Reply():
                feedback.reply(tx, "")
            case steps.Pass() | steps.Finish():
                finish(tx, steps.Finish(step.reason, getattr(step, "ending", "done")), config)

    def _start(self, kind, lens=""):
        scope = Scope(self.loop.revision)
        turn = Turn(round_id=self.round_id, kind=kind, label=lens, scope=scope, folder="/calc", agent=AgentChoice())
        if turn.may_edit:
            prompt = fixer_instructions(self.state, turn, DIFFS, [], self.config)
        else:
            prompt = reader_instructions(self.state, turn, DIFFS, [])
        self.events.append(kind)
        self.prompts[kind].append(prompt)
        progress.start_turn(self.tx, turn, prompt)

    def _play(self, turn):
        script = self.scripts[turn.kind]
        record = {"state": "done", "summary": f"Turn {len(self.events)}"}
        record |= {"criteria": CRITERIA} if turn.kind == "criteria" else {}
        record |= script.popleft() if script else self.default(turn)
        if record["state"] == "failed":
            return fail_turn(self.tx, turn, Problem("The model broke."))
        if turn.may_edit:
            record = self._edit(record)
        turn = self.tx.update(turn, record=parse(record)[0], summary=record["summary"], awaits_record=False)
        return records.accept(self.tx, turn, Handed(turn.record, {}))

    def _edit(self, record):
        state = loop_of(self.state)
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
            progress.take_in_fix(self.tx, turn, self._edits(), self.config)
        elif turn.kind == "criteria":
            progress.take_in_criteria(self.tx, turn)
        elif failed := progress.to_retry(self.state):
            for turn in failed:
                self._start(turn.kind, turn.label)
        else:
            progress.take_in_reviews(self.tx, self.config, DIFFS)

    def _edits(self):
        files = [
            FileDiff(path, path, "modified", (Hunk(1, 1, 1, 1, (f"-{self.committed.get(path)}", f"+{text}")),))
            for path, text in self.files.items()
            if text != self.committed.get(path)
        ]
        return edits_of(tree(self.files), Diff(tuple(files))) if files else None

    def move_head(self, head):
        self.tx.watch(pull_request=replace(self.state.pr, head=head))
