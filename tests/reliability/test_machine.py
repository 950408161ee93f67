"""What a laptop does to a daemon: its clock goes back, its disk fills, and its folders vanish."""

import shutil
from pathlib import Path

from tests.reliability import stories
from tests.reliability.rig import code

YEAR = 365 * 86400


def test_a_clock_set_back_holds_up_no_poll_window_or_retry(rig):
    counting, retrying, quiet = (rig.reviewed("leak") for _ in range(3))
    counting.push(code())
    retrying.push(code())
    rig.jump(5)
    rig.github.fail("/events$")
    rig.act(retrying, "start")
    assert rig.row(counting)["planned"] and "keeps trying" in rig.row(retrying)["reason"]

    rig.jump(-YEAR)
    quiet.push(code())
    rig.until(lambda: all(len(pr.reviews) == 2 for pr in (counting, retrying, quiet)), beats=20)
    assert rig.ask("slept") < 60


def test_a_full_disk_is_shown_for_as_long_as_it_lasts(rig):
    pr = rig.pull(code("leak"))
    rig.ask("arm", "before commit Write #1", "full disk")
    rig.review(pr)
    stories.finish(rig, pr, 1)

    (problem,) = rig.shown_while_full["problems"]
    assert "cannot write its database" in problem["cause"]
    assert (len(pr.reviews), rig.client.get("/status")["problems"]) == (1, [])


def test_a_deleted_checkout_is_cloned_again_for_each_of_its_pull_requests(rig):
    prs = [rig.repo.pull(code("leak"), fork=True) for _ in range(2)]
    for pr in prs:
        rig.review(pr)
    shutil.rmtree(rig.home.clones_dir)
    shutil.rmtree(rig.home.workspaces_dir)
    rig.restart()

    for pr in prs:
        pr.reply(pr.threads[0], "reply-1")
        stories.finish(rig, pr, 2)
        assert (rig.turns(pr), len(pr.threads[0].comments)) == (["done", "done"], 3)


def test_an_answer_reaches_its_turn_after_the_workspace_and_the_checkout_are_deleted(rig):
    pr = rig.reviewed("leak", asks=True)
    shutil.rmtree(rig.home.clones_dir)
    shutil.rmtree(rig.home.workspaces_dir)
    rig.answer(pr, text="answer-1")

    assert rig.turns(pr) == ["done"]
    assert "answer-1" in pr.reviews[0].body


def test_a_workspace_whose_checkout_is_gone_is_kept_and_the_remedy_works(rig):
    pr = rig.reviewed("leak")
    shutil.rmtree(rig.home.clones_dir)
    pr.push(code())
    rig.until(lambda: rig.row(pr)["card"] == "needs-me")
    row = rig.row(pr)
    assert "delete that folder" in row["problem"]["fix"]

    shutil.rmtree(Path(row["workspace"]["path"]))
    rig.act(pr, "retry")
    assert [review.state for review in pr.reviews] == ["CHANGES_REQUESTED", "APPROVED"]
