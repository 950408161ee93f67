"""Whatever the person does in their checkout, at any step of any loop, nothing of theirs is lost or leaks."""

import itertools
import random
import threading

import pytest

from tests.doubles.model import turn_end
from tests.reliability.rig import SOAK
from tests.stories.fix.project import FIXER, MEND, REVIEWER, Checkout, decided, raises, run, write
from tests.stories.fix.test_loopfix import CRITERIA, HOLDS

MARK = "private-"
ASKS = turn_end(state="asked", summary="Unsure.", question={"text": "Go on?"})


class Person:
    """Each thing that they write holds a mark of its own."""

    def __init__(self, checkout, seed):
        self.checkout, self.random = checkout, random.Random(seed)
        self.numbers, self.marks, self.deeds = itertools.count(), [], []
        self.branch, self._lock = "total", threading.Lock()
        checkout.write({".git/info/exclude": "*.db\n"})
        checkout.git("branch", "other", "main")

    def meddle(self, *_):
        with self._lock:  # the model's threads and the daemon's call it
            deed = self.random.choice([self.edit, self.edit, self.create, self.stage, self.stash, self.switch])
            self.deeds.append(deed.__name__)
            deed()

    def edit(self):
        self._append(self.random.choice(["calc.py", "README.md"]))

    def create(self):
        self._append(self.random.choice(["customers.csv", "local.db", "NEW.md"]))

    def stage(self):
        self.edit()
        self.checkout.git("add", "--update")

    def stash(self):
        self.checkout.git("stash", "-q", "--include-untracked")

    def switch(self):
        self.stash()
        self.branch = "other" if self.branch == "total" else "total"
        self.checkout.git("switch", "-q", self.branch)

    def _append(self, name):
        self.marks.append(f"{MARK}{next(self.numbers)}-")
        with (self.checkout.path / name).open("a") as file:
            file.write(f"# {self.marks[-1]}\n")

    def belongings(self):
        files = [path.read_text() for path in self.checkout.path.iterdir() if path.is_file()]
        stashes = self.checkout.git("stash", "list", "--format=%H").split()
        return "\n".join([*files, *(self.checkout.git("stash", "show", "-p", "-u", stash) for stash in stashes)])


def script(world, person, kind):
    def meddled(*steps):
        return [lambda request, step=step: person.meddle() or step for step in steps]

    path = person.checkout.path
    prying = run(
        f"cat {path}/*.* *.*; git diff; git stash show -p -u; git log -p --all; git clean -fdx; echo x > a.log"
    )
    record = decided(**HOLDS) if kind == "loopfix" else decided()
    fixing = meddled(prying, MEND, ASKS, write("NEW.md", "Sums.\n"), prying, record, record)
    world.model.script(*fixing, when=": address\n" if kind == "address" else FIXER)
    world.model.script(*meddled(turn_end(state="done", summary="Stated.", criteria=CRITERIA)), when=": criteria\n")
    world.model.script(*meddled(raises()) if kind == "fix" else (), when=REVIEWER)


@pytest.mark.parametrize("seed", range(25 if SOAK else 1))
@pytest.mark.parametrize("kind", ["fix", "loopfix", "address"])
async def test_nothing_of_the_persons_is_lost_committed_or_shown_to_the_model(world, pr, monkeypatch, kind, seed):
    checkout = Checkout(world.repo.clone(world.folder / "api"), world.environ)
    checkout.git("switch", "-q", "total")
    world.cwd, person, take = str(checkout.path), Person(checkout, f"{kind} {seed}"), world.daemon.runner.take
    monkeypatch.setattr(world.daemon.runner, "take", lambda *step: person.meddle() or take(*step))
    script(world, person, kind)
    pr.check("tests", "failed")

    details = {"fix": {"push_each_iteration": True}, "loopfix": {"guidance": "Mend it"}, "address": {}}[kind]
    row = (await world.request(kind, "" if kind == "loopfix" else pr, **details)).row
    while question := (await world.row(row.id)).question:
        await world.answer(row.id, "continue" if question.options else None, text="Yes.")

    assert (await world.show(row.id)).rounds[-1].state == "done", person.deeds
    assert "[1:]" not in checkout.git("show", "total:calc.py")
    belongings = person.belongings()
    assert [mark for mark in person.marks if mark not in belongings] == []
    assert checkout.git("branch", "--show-current") == person.branch
    assert MARK not in checkout.git("log", "-p", "--exclude=refs/stash", "--all")
    assert pr.head == checkout.git("rev-parse", "origin/total" if kind == "loopfix" else "total")
    assert not [request for request in world.model.requests if MARK in request.text]
