"""What months of use leave behind, and what a large or slow repository costs the others."""

import threading
from datetime import timedelta
from pathlib import Path

from tests.doubles.github.storage import git
from tests.doubles.model import hold, turn_end
from tests.world import BASE, HEAD, MENDED, asked, done
from wloop.core.model.intake import Request
from wloop.core.model.turn import Ask
from wloop.store.lookups import Lookups

DAY = 24 * 3600


async def folder_of(world, pr):
    workspace = (await world.row(pr)).workspace
    return workspace and Path(workspace.path)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("[!.]*") if path.is_file()}


def pins(world):
    (config,) = world.home.clones_dir.glob("**/.git/config")
    return {
        ref.split("/")[2] for ref in git("for-each-ref", "--format=%(refname)", "refs/wloop", cwd=config.parent).split()
    }


def note_loads(monkeypatch):
    loaded, load = [], Lookups.states
    monkeypatch.setattr(Lookups, "states", lambda self, ids: loaded.extend(ids) or load(self, ids))
    return loaded


def sessions(world):
    return list(Path(world.environ["HOME"]).glob(".claude/projects/*/*.jsonl"))


async def test_a_stalled_clone_holds_up_no_namesake_and_ends_with_a_cancel_or_an_untrack(world):
    await world.configure({"projects_dir": str(projects := world.folder / "src")})
    stalled, other = world.pull(), world.github.repo("globex/api").pull({"db.py": "x = 1\n"})
    world.github.hang("acme/api.*info/refs", times=None)
    world.model.script(done())

    async def start_cloning():
        asked = len(world.github.requests)
        await world.daemon.intakes.submit(Request("review", stalled.url, None))
        await world.until(lambda: any("info/refs" in str(request) for request in world.github.requests[asked:]))

    await start_cloning()
    await world.daemon.intakes.submit(Request("review", other.url, None))
    await world.until(lambda: other.reviews)
    row = await world.row(stalled)
    assert (row.reason, row.planned) == (f"Fetching {stalled.head[:7]}", None)
    await world.act(stalled, "cancel")
    assert [path.name for path in projects.iterdir()] == ["globex-api"]

    await start_cloning()
    await world.act(stalled, "untrack")
    assert [path.name for path in projects.iterdir()] == ["globex-api"]
    assert (await world.row(stalled)).reason == "Untracked"


async def test_a_new_review_reuses_an_idle_workspace_and_a_question_brings_that_back(world, monkeypatch):
    monkeypatch.setattr("wloop.workspaces.idle.WORTH_MOVING", 2)
    world.repo.commit({"same.py": "same\n"})
    first = await world.reviewed(done(), files={"db.py": HEAD, "only/first.py": "secret\n"})
    old, reading = await folder_of(world, first), world.latest.session
    unchanged = (old / "same.py").stat()

    second = await world.reviewed(done(), files={"second.py": "second\n"})
    new = await folder_of(world, second)
    assert (await folder_of(world, first), list(world.home.workspaces_dir.iterdir())) == (None, [new])
    assert files_in(new) == {"db.py": BASE, "same.py": "same\n", "second.py": "second\n"}
    assert not (new / "only").exists() and (new / "same.py").stat().st_ctime_ns == unchanged.st_ctime_ns
    seen_by_git = "".join(git(*words.split(), cwd=new) for words in ("status -s", "reflog", "worktree list"))
    assert first.head[:7] not in seen_by_git and old.name not in seen_by_git + (new / ".git").read_text()
    assert git("status", "--short", cwd=new) == ""

    world.model.script(turn_end(state="done", summary="Answered.", answer="It is new."))
    await world.do(first, "ask", Ask(text="What is first.py?"))
    assert files_in(old) == {"db.py": HEAD, "same.py": "same\n", "only/first.py": "secret\n"}
    assert world.latest.session == reading and not new.exists()

    # Attributes change how every file is written, so such a workspace is neither taken nor given.
    third = await world.reviewed(done(), files={".gitattributes": "*.py eol=crlf\n"})
    assert (await folder_of(world, third) / "same.py").read_bytes() == b"same\r\n" and old.exists()


async def test_idle_workspaces_give_way_oldest_first_but_never_one_that_holds_the_persons_things(world, monkeypatch):
    monkeypatch.setattr("wloop.daemon.sync.workspace_pool.IDLE_BYTES", 1)
    monkeypatch.setattr("wloop.workspaces.idle.WORTH_MOVING", 2)
    world.repo.commit({".gitignore": ".env\n"})
    used = await world.reviewed(done())
    (await folder_of(world, used) / ".env").write_text("KEY=mine\n")
    asking = await world.reviewed(asked())
    waiting = await folder_of(world, asking)
    clean = await world.reviewed(done())
    assert (await folder_of(world, clean), waiting.exists()) == (None, True)

    await world.reviewed(asked())
    assert not waiting.exists() and (await folder_of(world, used) / ".env").exists()
    world.model.script(done())
    await world.answer(asking, text="It is fine.")
    assert "It is fine." in world.latest.message and len(world.latest.messages) > 1 and asking.reviews


async def test_a_round_that_queues_gets_its_workspace_when_its_agent_can_start(world):
    await world.configure({"agent.max_parallel": 1})
    first, second, may_finish = world.pull(), world.pull({"db.py": MENDED}), threading.Event()
    await world.working(first, hold(may_finish), done())
    await world.review(second, done(), agents=False)
    assert (await world.turns(second), await folder_of(world, second)) == (["queued"], None)
    may_finish.set()
    await world.settle()
    assert files_in(folder := await folder_of(world, second)) == {"db.py": MENDED} and second.reviews
    assert f"is at {folder}" in await world.timeline(second)


async def test_a_finished_pull_request_leaves_only_its_history_which_a_start_does_not_read(world, monkeypatch):
    merged, closed = await world.reviewed(done()), await world.reviewed(done())
    await world.jump(2 * DAY)
    undone = await world.reviewed(asked())
    assert (len(pins(world)), len(sessions(world))) == (3, 3)
    merged.merge()
    closed.close()
    await world.act(undone, "untrack")
    await world.poll()
    assert (len(pins(world)), len(sessions(world))) == (1, 1)  # an undo would bring its draft back
    await world.jump(31 * DAY)
    assert (pins(world), sessions(world)) == (set(), [])

    loaded = note_loads(monkeypatch)
    await world.restart()
    await world.daemon.commands.pause_all(True)
    assert loaded == []
    assert await world.turns(f"acme/api#{merged.number}") == ["done"]

    await world.do(undone, "undo")
    world.model.script(done())
    await world.answer(undone, text="It is fine.")
    assert "You are taking over" in world.prompt and undone.reviews and len(pins(world)) == 1


async def test_a_start_shows_resting_pull_requests_before_it_reads_them_unless_their_rows_are_out_of_date(
    world, monkeypatch
):
    monkeypatch.setattr("wloop.daemon.views.saved_rows.WORTH_SAVING", 1)
    await world.track(pr := world.pull())
    before, loaded = world.daemon.queries.rows(), note_loads(monkeypatch)
    await world.restart()
    assert (world.daemon.queries.rows(), loaded) == (before, [])

    world.clock.time += timedelta(days=7)
    await world.restart()
    assert (await world.row(pr)).nudge

    await world.restart()
    pr.close()
    await world.advance(10)
    assert (await world.row(pr)).reason == "Closed"
