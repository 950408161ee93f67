"""Authors, the person, agents, the forge and the machine do their worst, in any order, to one real daemon."""

import itertools
import json
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.reliability.agreement import Agreement
from tests.reliability.promises import doubled, unread_approvals
from tests.reliability.reviewer import FILE, digest
from tests.reliability.rig import SOAK, code, long
from wloop.cli.client import DaemonError

CONTENTS = st.sampled_from(["clean", "clean", "new bug", "new bug", "question", "question", "undo"])
REQUESTS = st.sampled_from(["POST .*/reviews$", "/events$", "/replies$", "Refresh", "Pulse", "git-upload-pack"])
SETTINGS = {"watch.approval_window": "10s", "watch.max_rounds_per_day": 1000, "watch.max_total_rounds_per_day": 1000}


def is_open(machine):
    return machine.pr.state == "OPEN"


class Machine(RuleBasedStateMachine):
    def __init__(self, open_rig):
        super().__init__()
        self.stack, self.numbers = ExitStack(), itertools.count(1)
        self.rig = self.stack.enter_context(open_rig(SETTINGS))
        self.versions = [code()]
        self.seen_questions, self.typed, self.notes, self.late_approvals = {}, {}, [], []
        self.clicked_approve, self.paused_at = False, None

    @property
    def objections(self):
        """What the forge holds against an approval."""
        by_bob = [review.state for review in self.pr.reviews if review.author == "bob"]
        return any(check.result == "failed" for check in self.pr.checks) or by_bob[-1:] == ["CHANGES_REQUESTED"]

    def content(self, kind):
        number = next(self.numbers)
        bugs = [line.partition("# BUG ")[2] for line in self.versions[-1][FILE].splitlines()[1:]]
        bugs = {"clean": [], "new bug": [*bugs[-1:], f"bug{number}"]}.get(kind, bugs)
        new = code(*bugs, asks=kind == "question", version=number)
        self.versions.append(self.versions[-2:][0] if kind == "undo" else new)
        return self.versions[-1]

    @property
    def state(self):
        return self.rig.ask("loops")[0]

    @initialize(kind=CONTENTS, is_slow=st.booleans(), dismisses=st.booleans())
    def begin(self, kind, is_slow, dismisses):
        self.pr = pr = self.rig.pull(self.content(kind))
        self.rig.repo.dismiss_stale_approvals = dismisses
        submit = pr.submit

        def witness(review, event, body):
            if (
                review.author == "me"
                and event == "APPROVE"
                and pr.repo.storage.text(review.commit, FILE) != pr.file(FILE)
            ):
                self.late_approvals.append(review)
            if review.author == "me" and event == "APPROVE" and self.objections and not self.clicked_approve:
                self.late_approvals.append(review)
            submit(review, event, body)

        pr.submit = witness
        self.agreement = Agreement(self.rig, pr)
        if is_slow:
            self.rig.close_gate()
        self.rig.review(pr)

    # The author. Each move may be followed by enough time to be noticed, or for its round to run.

    def wait(self, beats):
        for _ in range(beats):
            self.rig.jump(5)

    @precondition(is_open)
    @rule(kind=CONTENTS, beats=st.sampled_from([3, 1, 0]))
    def push(self, kind, beats):
        self.pr.push(self.content(kind))
        self.wait(beats)

    @precondition(is_open)
    @rule(kind=CONTENTS)
    def push_while_a_review_is_being_published(self, kind):
        self.pr.push(self.content("clean"))
        files = self.content(kind)
        self.rig.github.after("POST .*/reviews$", lambda: self.pr.push(files))
        self.wait(3)

    @precondition(is_open)
    @rule(beats=st.sampled_from([1, 0]))
    def rebase(self, beats):
        self.rig.repo.commit({"NEWS": f"{next(self.numbers)}\n"})
        self.pr.rebase()
        self.wait(beats)

    @precondition(lambda machine: machine.pr.threads)
    @rule(beats=st.sampled_from([3, 1, 0]))
    def reply(self, beats):
        self.pr.reply(self.pr.threads[-1], f"reply-{next(self.numbers)}")
        self.wait(beats)

    @rule(reopens=st.sampled_from([True, True, False]))
    def close_or_reopen(self, reopens):
        if is_open(self):
            self.pr.close()
            self.wait(1)
        else:
            reopens = True
        if reopens:
            self.pr.reopen()

    @precondition(lambda machine: machine.pr.threads)
    @rule()
    def resolve_every_thread(self):
        for thread in self.pr.threads:
            self.pr.resolve(thread)

    # Others

    @rule(result=st.sampled_from(["failed", "passed", "pending"]))
    def a_check_reports(self, result):
        self.pr.check("tests", result)
        self.clicked_approve &= result != "failed" or self.has_seen("Failing")

    @precondition(is_open)
    @rule(objects=st.booleans())
    def a_colleague_reviews(self, objects):
        self.pr.review("REQUEST_CHANGES" if objects else "APPROVE", "Mine.", author="bob")
        self.clicked_approve &= not objects

    @precondition(is_open)
    @rule(team=st.sampled_from(["backend", None]))
    def ask_for_a_review_or_withdraw(self, team):
        self.pr.change(requests=[]) if self.pr.requests else self.pr.request_review(team=team)

    def has_seen(self, words):
        return any(words in " ".join(question["cautions"]) for question in self.seen_questions.values())

    # The person

    @precondition(lambda machine: {"pause", "resume"} & set(machine.rig.row(machine.pr)["actions"]))
    @rule()
    def pause_or_resume(self):
        self.rig.act(self.pr, "resume" if self.state.watch.paused else "pause")
        self.paused_at = max((round_.id for round_ in self.state.rounds if round_.started_at), default=0)

    @rule()
    def work_under_another_login_for_a_while(self):
        self.rig.github.viewer = "carol"
        self.rig.restart()
        self.push("clean", 4) if is_open(self) else self.wait(1)
        self.rig.github.viewer = "me"
        self.rig.restart()

    @precondition(is_open)
    @rule()
    def lose_the_store(self):
        self.come_to_rest()
        if self.pr.pending or self.notes:
            return
        self.rig.restart(meanwhile=lambda: [file.unlink() for file in self.rig.home.state_dir.glob("wloop.db*")])
        for review in self.pr.reviews:
            review.body = review.body.replace("Turn ", "An earlier store's turn ")  # the numbers start again
        (self.rig.agents / "journal").write_text(
            "".join(json.dumps(e | {"answers": []}) + "\n" for e in self.rig.journal)
        )
        self.seen_questions, self.paused_at = {}, None
        self.agreement.may_handle_requests()
        self.rig.review(self.pr)

    @precondition(lambda machine: machine.seen_questions)
    @rule(option=st.sampled_from(["pass", "block", None]), is_old_tab=st.booleans())
    def answer(self, option, is_old_tab):
        """Perhaps in a tab that shows an earlier question."""
        question = self.seen_questions[sorted(self.seen_questions)[-1 - is_old_tab :][0]]
        before = next(stored for stored in self.state.questions if stored.id == question["id"])
        if option and option not in [offered["id"] for offered in question["options"]]:
            option = question["options"][0]["id"]
        text = "" if option else f"answer-{next(self.numbers)}"
        if option in ("pass", "approve") and before.state == "open":
            self.clicked_approve = any(words in " ".join(question["cautions"]) for words in ("Failing", "requested by"))
        try:
            answer = {"question": question["id"], "option": option, "text": text, "seen": question["seen"]}
            taken = self.rig.post("/pull-requests/1/answer", **answer)
        except DaemonError as refusal:
            assert refusal.status == 409 or "signed in as" in refusal.cause
            taken = False
        after = next(stored for stored in self.state.questions if stored.id == question["id"])
        if before.state != "open":
            assert (taken, after) == (False, before), "an answer was applied to a question that was not open"
        elif taken:
            assert (after.chosen, after.answer if text else "") == (option, text), "an answer was lost"
        self.typed[text] = before.turn_id

    @rule(choice=st.integers(0, 5))
    def press_a_button(self, choice):
        wanted = ("retry", "start", "review", "cancel", "discard", "skip")
        if offered := [action for action in self.rig.row(self.pr)["actions"] if action in wanted]:
            self.agreement.may_handle_requests()
            self.rig.act(self.pr, offered[choice % len(offered)])

    @precondition(lambda machine: not machine.notes)
    @rule()
    def leave_notes_in_the_workspace(self):
        if workspace := self.rig.row(self.pr)["workspace"]:
            self.notes.append(Path(workspace["path"], "notes.txt"))
            self.notes[0].write_text("mine")

    # The agents, the forge and the machine

    @rule()
    def slow_down_or_release_the_agents(self):
        self.rig.open_gate() if (self.rig.agents / "gate").exists() else self.rig.close_gate()
        self.rig.settle()

    @precondition(lambda machine: machine.rig.row(machine.pr)["move"] == "agent")
    @rule()
    def kill_the_agent(self):
        self.rig.ask("kill_agent")
        self.rig.settle()

    @rule(request=REQUESTS, takes_effect=st.booleans(), times=st.sampled_from([1, 3]))
    def forge_fault(self, request, takes_effect, times):
        self.rig.github.fail(request, 502, after_write=takes_effect, times=times)

    @rule(is_killed=st.booleans())
    def restart(self, is_killed):
        self.rig.crash() if is_killed else self.rig.restart()

    @rule(points=st.integers(1, 80), kind=CONTENTS)
    def crash_during_the_next_round(self, points, kind):
        self.rig.ask("arm", points)
        self.push(kind, 3) if is_open(self) else self.wait(1)
        self.rig.ask("arm")

    @rule(seconds=st.sampled_from([5, 10, 3600, 3 * 86400, -3600]))
    def time_jumps(self, seconds):
        self.rig.jump(seconds)

    @rule()
    def a_second_pass_writes_nothing(self):
        self.come_to_rest()
        self.rig.jump(60)  # in which it reads its own last writes, and searches for requests
        self.rig.restart()
        self.wait(3)
        assert self.rig.ask("points") == []

    @invariant()
    def promises_hold(self):
        state, journal = self.state, self.rig.journal
        assert sum(round_.state == "active" for round_ in state.rounds) <= 1
        assert sum(turn.awaits_record for turn in state.turns) <= 1
        assert all(entry["is_alone"] for entry in journal), "two agents worked on one turn"
        assert doubled(self.pr) == []
        assert unread_approvals(self.pr, journal) + self.late_approvals == []
        for entry in journal:
            assert all(self.typed[text] in (entry["turn"], None) for text in entry["answers"])
        assert all(file.exists() for file in self.notes), "a dirty workspace was removed"
        assert "carol" not in [said.author for said in (*self.pr.all_reviews, *self.pr.comments)]
        if state.watch.paused:
            started = [round_ for round_ in state.rounds if round_.started_at and round_.id > self.paused_at]
            assert all(round_.by_person for round_ in started), "a round started by itself during a pause"
        assert self.rig.errors == []
        self.agreement.holds()
        if question := self.rig.row(self.pr)["question"]:
            self.seen_questions[question["id"]] = question

    def come_to_rest(self):
        """When the faults stop, everything finishes or is in Needs me."""
        self.rig.github.heal()
        self.rig.open_gate()
        self.wait(1)

        def rests():
            row = self.rig.row(self.pr)
            is_current = self.state.pr.state == self.pr.state.lower() and self.agreement.is_current()
            return is_current and row["card"] != "reviewing" and not row["planned"] and "trying" not in row["reason"]

        self.rig.until(rests)
        self.promises_hold()
        row, state = self.rig.row(self.pr), self.state
        if row["card"] != "needs-me":
            assert self.pr.pending == []
            assert {write.state for write in state.writes} <= {"done", "dropped"} or not is_open(self)
        if row["card"] == "completed" and is_open(self):
            assert digest(self.pr.file(FILE)) in [entry["read"] for entry in self.rig.journal]

    def teardown(self):
        with self.stack:
            if hasattr(self, "pr"):
                self.come_to_rest()
                self.pr.close()  # which removes the workspace, unless it holds anything
                self.come_to_rest()


@long
@pytest.mark.filterwarnings("ignore::hypothesis.errors.HypothesisWarning")
def test_the_promises_hold_whatever_happens(open_rig):
    # Processes do not replay exactly, so a failure is printed as it was found and not shrunk.
    chosen = settings(
        max_examples=60 if SOAK else 3,
        stateful_step_count=40 if SOAK else 20,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )

    def machine():
        return Machine(open_rig)

    run_state_machine_as_test(machine if SOAK else seed(7)(machine), settings=chosen)
