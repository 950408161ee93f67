import sys

import pytest

from tests.doubles.model import turn_end
from tests.doubles.orca import Orca
from tests.world import MENDED, asked, done, earlier


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for notify-send")
async def test_each_question_and_failure_notifies_once(world):
    folder, shown = world.folder / "bin", world.folder / "shown"
    folder.mkdir()
    (folder / "notify-send").write_text(f'#!/bin/sh\necho "$3|$4" >> {shown}\n')
    (folder / "notify-send").chmod(0o755)
    world.environ["PATH"] = f"{folder}:{world.environ['PATH']}"
    await world.configure({"notifications": True})

    pr = await world.reviewed(asked(), title="$(touch x)")
    pr.push({"db.py": MENDED})
    await world.poll()
    await world.restart()
    await world.follow_up(turn_end(state="failed", summary="No schema."))
    await world.advance(60)
    world.daemon.alerts.notifying_cockpits = 1
    await world.review(pr, asked("Seen in the browser?", findings=[]))

    assert shown.read_text().splitlines() == [
        "acme/api#1: $(touch x)|Does this block?",
        "acme/api#1: $(touch x)|The agent gave up: No schema.",
    ]


async def test_orcas_card_follows_the_round_and_its_quitting_fails_nothing(world):
    orca = Orca(world.folder / "orca")
    orca.know(world.repo.clone(world.folder / "src"))
    world.environ |= orca.environment
    await world.configure({"workspace_managers": ["orca", "git"]})

    def column():
        return orca.worktrees[0]["workspace-status"]

    pr = await world.reviewed(asked())
    assert (await world.row(pr)).workspace.path == orca.worktrees[0]["path"]
    assert column() == "needs-me"
    assert f"log -f {pr.url}" in str(orca.worktrees[0]["terminals"])
    await world.answer(pr, "block")
    assert column() == "reviewed"
    pr.push({"db.py": MENDED})
    await world.poll()
    assert column() == "reviewing"
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    assert column() == "completed"

    orca.quit()
    await world.review(pr, done())
    other = await world.review(world.pull(), done())
    assert await world.turns(pr) == ["done"] * 3
    assert any(step.startswith("Passing over orca") for step in other.steps)
