"""Puts pull requests straight into the store, for tests in which no agent or forge is the point."""

from dataclasses import replace
from datetime import timedelta
from itertools import count

from wloop.core.model.agent import AgentChoice
from wloop.core.model.diff import Hunk
from wloop.core.model.draft import Draft
from wloop.core.model.finding import Finding
from wloop.core.model.pull_request import Address, Author, PullRequest, Revision
from wloop.core.model.record import Option
from wloop.core.model.round import Receipt, Round, Trigger
from wloop.core.model.turn import Scope, Turn
from wloop.core.model.usage import Charge, Usage
from wloop.core.model.watch import Watch, key_of
from wloop.core.model.write import Write
from wloop.core.rounds.lifecycle import ask, end_round, plan_round
from wloop.core.sync.conversation import seen_now

REVISION = Revision("a1b2c3d" * 5 + "e" * 5, "b" * 40, "b" * 40, "main", "the diff")
OPTIONS = (
    Option(id="block", label="Block it", verdict="request_changes"),
    Option(id="pass", label="Let it pass", verdict="approve"),
    Option(id="dig", label="Look at the callers first"),
)
FINDING = {
    "severity": "important",
    "title": "SQL injection",
    "body": "A quote in `name` ends the string.",
    "path": "db.py",
    "line": 17,
    "anchor": "lines",
    "excerpt": Hunk(15, 1, 15, 3, (" ", "+def find(db, name):", '+    return db.execute(f"... {name}")')),
}
_numbers = count(1000)


def hold_agents(world):
    """An answered turn then waits, since there is no workspace for it to run in."""
    store = world.daemon.services.store
    store.controls = replace(store.controls, limit_reached={"claude": world.clock.now() + timedelta(hours=1)})


async def watched(world, title="Add an index", *, repo="acme/api", author="alice", description="", **watch):
    number, now = next(_numbers), world.clock.now()
    pr = PullRequest(
        id=f"seeded-{number}",
        address=Address(world.github.url, repo, number),
        url=f"{world.github.url}/{repo}/pull/{number}",
        title=title,
        author=Author(author, is_insider=True),
        viewer="me",
        head=REVISION.head,
        head_branch="add-index",
        base=REVISION.base,
        base_branch="main",
        pulse="",
        updated_at=now,
        description=description,
        review_request="request" if watch.get("state") == "requested" else None,
    )
    usual = {"rest": "Tracked", "follows": frozenset({"review"}), "started_by_person": True, "rest_since": now}
    known = {
        "key": key_of(pr),
        "project": repo,
        "login": "me",
        "pull_request": pr,
        "revision": REVISION,
        "read_at": now,
    }
    async with world.daemon.services.store.transaction_or_add(
        Watch(seen=seen_now(pr, REVISION), **known | usual | watch)
    ) as tx:
        return tx.state.id


def begin(tx, kind="review", trigger=("person", "you asked"), **round_):
    usual = {"state": "active", "by_person": True, "started_at": tx.now, "revision": REVISION}
    return tx.add(Round(kind=kind, triggers=(Trigger(*trigger),), **usual | round_))


def add_turn(tx, round_, cost=0.25, **turn):
    usual = {
        "kind": "review",
        "state": "done",
        "summary": "Read it.",
        "charges": (Charge(tx.now, Usage(41_000, 1_200, cost)),),
    }
    fixed = {"scope": Scope(REVISION), "folder": "", "agent": AgentChoice()}
    return tx.add(Turn(round_id=round_.id, started_at=tx.now, **fixed | usual | turn))


def _add_findings(tx, round_, findings, **more):
    place = {"round_id": round_.id, "head": REVISION.head}
    added = [tx.add(Finding(number=len(tx.state.findings) + 1, **place | each | more)) for each in findings]
    return tuple(finding.number for finding in added)


async def question(world, pr, text="Does this block?", *, findings=(FINDING,), body="One worry.", options=OPTIONS):
    """Replaces the question that is open, if there is one."""
    async with world.daemon.services.store.transaction(pr) as tx:
        if active := tx.state.active:
            end_round(tx, active, "replaced", "Replaced by the next round")
        round_ = begin(tx)
        tx.update(round_, phase="deciding", draft=Draft("request_changes", body, _add_findings(tx, round_, findings)))
        ask(tx, round_, add_turn(tx, round_), "agent", text, options, options[0].id)
    return pr


async def asking(world, title="Add an index", *arguments, **details):
    return await question(world, await watched(world, title), *arguments, **details)


async def published(world, pr, *, findings=(FINDING,), took=90, cost=0.25, trigger=("person", "you asked"), **receipt):
    async with world.daemon.services.store.transaction(pr) as tx:
        round_ = begin(tx, trigger=trigger, receipt=Receipt(**{"read": ("db.py",)} | receipt))
        numbers = _add_findings(tx, round_, findings, status="open", marker="<!-- wloop:seeded -->")
        add_turn(tx, round_, cost)
        tx.add(Write(round_id=round_.id, kind="review", marker=f"<!-- wloop:{round_.id} -->", state="done"))
        end_round(tx, round_, "done", "Commented on a1b2c3d")
        draft = Draft("comment", "One worry.", numbers)
        tx.update(round_, phase="published", draft=draft, ended_at=tx.now + timedelta(seconds=took))
        tx.rest("Commented on a1b2c3d")
    return pr


async def planned(world, pr):
    async with world.daemon.services.store.transaction(pr) as tx:
        window = timedelta(seconds=60)
        round_ = plan_round(tx, "review", [Trigger("push", "@alice pushed a1b2c3d")], window)
        tx.update(round_, due_at=tx.now + window)
    return pr


async def retitle(world, pr, title):
    async with world.daemon.services.store.transaction(pr) as tx:
        tx.watch(pull_request=replace(tx.state.pr, title=title))
