"""The person, or a reviewer, changes things while a loop waits. It looks again before it pushes or speaks."""

import re
import threading
from pathlib import Path

import pytest

from tests.doubles.model import call, hang, hold, turn_end
from tests.stories.fix.project import (
    FEATURE,
    FIXER,
    MEND,
    REVIEWER,
    Checkout,
    decided,
    prompts,
    raises,
    run,
    write,
)
from tests.stories.fix.test_address import ADDRESS, objects

ASKS = turn_end(state="asked", summary="Unsure.", question={"text": "Go on?"})
MENDED = "return sum(numbers)\n"


@pytest.fixture
def clone(world, pr):
    """The person stands on their pull request's branch."""
    clone = Checkout(world.repo.clone(world.folder / "calc"), world.environ)
    clone.git("switch", "-q", "total")
    world.cwd = str(clone.path)
    return clone


async def question(world, pr):
    return (await world.row(pr)).question.text


async def test_a_fix_that_the_person_cherry_picks_is_pushed_before_it_is_announced(world, pr, clone):
    thread = objects(pr, "This skips the first number.")
    world.model.script(MEND, ASKS, decided(), when=ADDRESS)
    await world.request("address", pr)
    clone.commit({"README.md": "Mine.\n"}, "Mine")
    await world.answer(pr, text="Yes.")
    await world.answer(pr, text="Go ahead.")
    asked = (await world.row(pr)).question
    assert ("only an option answers it" in asked.text, "push my new commits" in asked.options[0].label) == (True, True)
    clone.git("cherry-pick", clone.git("branch", "--list", "wloop/*").strip())
    await world.answer(pr, "continue")
    await world.answer(pr, "send")  # since no turn has read "Go ahead."
    assert (pr.head, MENDED in pr.file("calc.py")) == (clone.git("rev-parse", "HEAD"), True)
    assert f"Fixed in {pr.head[:7]}." in thread.comments[-1].body


async def test_a_fix_that_the_person_resets_away_is_open_again_and_never_announced(world, pr, clone):
    await world.configure({"fix.verify": ["true"]})
    thread = objects(pr, "This skips the first number.", author="eve")
    world.model.script(MEND, decided(), run("echo Sums >> README.md"), decided(), MEND, decided(), when=ADDRESS)
    await world.request("address", pr)
    undone = clone.git("rev-parse", "--short=7", "HEAD")
    clone.git("reset", "-q", "--hard", "HEAD~")
    await world.answer(pr, text="Document it too.")
    await world.answer(pr, "continue")
    assert f"F1 is open again, since its fix, {undone}, was taken back" in await world.timeline(pr)
    await world.answer(pr, "send")
    assert (f"Fixed in {pr.head[:7]}." in thread.comments[-1].body, MENDED in pr.file("calc.py")) == (True, True)


async def test_a_commit_that_the_person_rebases_away_is_not_pushed(world, checkout):
    await world.configure({"fix.verify": []})
    checkout.git("init", "-q", "--bare", "../origin.git")
    checkout.git("remote", "add", "origin", str(world.folder / "origin.git"))
    checkout.commit({"customers.csv": "Ada\n"}, "Oops")
    world.model.script(raises(), when=REVIEWER)
    world.model.script(MEND, decided(), when=FIXER)
    await world.request("fix", push_each_iteration=True)
    checkout.git("rebase", "-q", "--onto", "HEAD~2", "HEAD~")
    await world.answer("total", "push")
    assert "commits that you have taken off it" in await question(world, "total")
    await world.answer("total", "continue")
    pushed = checkout.git("-C", "../origin.git", "log", "--all", "--format=%s").splitlines()
    assert (pushed, await world.findings("total")) == (
        ["Count the first number", "Add total", "Start"],
        {"F1": "fixed"},
    )


@pytest.mark.parametrize("is_edit", [False, True])
async def test_words_that_reach_a_thread_during_the_loop_keep_it_open_and_get_a_round(world, pr, is_edit):
    thread = objects(pr, "This skips the first number.")
    pr.reply(thread, "It does.", author="bob")
    world.model.script(MEND, ASKS, decided(), ASKS, when=ADDRESS)
    await world.request("address", pr)
    if is_edit:
        thread.comments[0].body = "It must handle None."
        pr.change()
    else:
        pr.reply(thread, "It must handle None.", author="bob")
    await world.answer(pr, text="Yes.")
    assert ("Fixed in" in thread.comments[-1].body, thread.resolved) == (True, False)
    await world.follow_up()
    assert "It must handle None." in prompts(world, "address")[-1]


async def test_no_check_passes_on_an_ignored_file_and_no_turn_reads_a_checks_ignored_log(world, pr, clone):
    await world.configure({"fix.verify": ["echo 'Logged.' > test.log; test ! -e lib"]})
    clone.write({".git/info/exclude": "lib/\n*.log\n"})
    thread = objects(pr, "This skips the first number.")
    steps = call("Read", file_path="test.log"), write("lib/sums.py", "all_ = sum\n"), MEND
    world.model.script(*steps, decided(), decided(), when=ADDRESS)
    await world.request("address", pr)
    assert (world.latest.tool_results[0].is_error, "lib/" in world.latest.messages[-1]) == (True, True)
    assert ("the fixer made `lib/`, which no commit has" in await question(world, pr), len(thread.comments)) == (
        True,
        1,
    )
    await world.answer(pr, "send")
    report = (await world.show(pr)).rounds[-1].report
    assert ("Made by the fixer, and not committed: `lib/`." in report, thread.resolved) == (True, True)
    assert clone.git("rev-parse", "origin/total") == pr.head


async def test_what_the_person_puts_in_the_worktree_during_a_turn_is_kept_and_never_committed(world, pr, clone):
    def meddle(files, step=None):
        (worktree,) = world.home.workspaces_dir.glob("*fix*")
        Checkout(worktree, world.environ).write(files)
        return step

    clone.write({".git/info/exclude": ".env\n"})
    objects(pr, "This skips the first number.")
    prying = run("cat .env *.*; git clean -fdx --exclude=SUMS.md")
    world.model.script(write("SUMS.md", "Sums\n"), MEND, hang(), call("Read", file_path=".env"), when=ADDRESS)
    world.model.script(lambda _: meddle({"live.txt": "private 5"}, prying), when=ADDRESS)
    world.model.script(lambda _: meddle({"README.md": "private 6"}, decided()), when=ADDRESS)
    await world.request("address", pr, agents=False)
    await world.until(lambda: len(world.model.requests) == 3)
    while_down = {"README.md": "private 1", "calc.py": "private 2", "mine.txt": "private 3", ".env": "private 4"}
    meddle(while_down)
    await world.restart()

    assert clone.git("show", "--name-only", "--format=", pr.head).split() == ["SUMS.md", "calc.py"]
    assert (MENDED in pr.file("calc.py"), pr.file("SUMS.md")) == (True, "Sums\n")
    assert not [request for request in world.model.requests if re.search(r"private \d", request.text)]
    kept = re.search(r"so moved to `(.*?)`: `.env`, `README.md`", (await world.show(pr)).rounds[-1].report)[1]
    texts = sorted(path.read_text() for path in Path(kept).rglob("*") if path.is_file())
    assert texts == [f"private {number}" for number in range(1, 7)]


@pytest.mark.parametrize("is_rewound", [False, True])
async def test_a_fix_that_is_taken_back_on_the_forge_is_not_announced(world, pr, is_rewound):
    start, thread = pr.head, objects(pr, "This skips the first number.")
    world.model.script(MEND, run("echo x > data.txt"), decided(), decided(), when=ADDRESS)
    await world.request("address", pr)
    assert "the fixer made `data.txt`, which no commit has" in await question(world, pr)
    if is_rewound:
        world.repo.set_branch(pr.branch, start)
    else:
        pr.push({"calc.py": FEATURE["calc.py"]})
    await world.answer(pr, "send")
    assert (len(thread.comments), thread.resolved, (await world.show(pr)).rounds[-1].state) == (1, False, "failed")


async def test_the_report_does_not_place_a_commit_on_a_branch_that_has_lost_it(world, pr, clone):
    objects(pr, "This skips the first number.", author="eve")
    world.model.script(MEND, decided(), when=ADDRESS)
    await world.request("address", pr)
    clone.git("commit", "-q", "--amend", "-m", "Mine")
    await world.answer(pr, "stop")
    assert "The commits are no longer all on `total`" in (await world.show(pr)).rounds[-1].report


async def test_a_loop_whose_pull_request_is_merged_says_where_the_fix_is(world, pr):
    objects(pr, "This skips the first number.")
    world.model.script(MEND, ASKS, when=ADDRESS)
    await world.request("address", pr)
    pr.merge()
    await world.poll()
    (worktree,) = world.home.workspaces_dir.glob("*fix*")
    assert f"edited is in `{worktree}`, uncommitted" in (await world.show(pr)).rounds[-1].report
    assert MENDED in (worktree / "calc.py").read_text()


async def test_a_reply_quotes_no_words_that_were_deleted_or_edited_away(world, pr):
    deleted, edited = pr.comment("Wrong for account 4471.", "bob"), pr.comment("Wrong for account 99.", "bob")

    def takes_back(request):
        pr.comments.remove(deleted)
        edited.body = "Wrong for one account."
        pr.change()
        decisions = [{"id": name, "decision": "applied"} for name in ("F1", "F2")]
        return turn_end(state="done", summary="Count the first", decisions=decisions)

    world.model.script(MEND, takes_back, when=ADDRESS)
    await world.request("address", pr)
    reply = pr.comments[-1].body
    assert "Wrong for one account" in reply and "4471" not in reply and "account 99" not in reply


async def test_fixed_is_not_said_unseen_once_a_merge_by_hand_has_dropped_the_fix(world, pr, clone):
    await world.configure({"fix.verify": ["true"]})
    thread = objects(pr, "This skips the first number.")
    world.model.script(ASKS, MEND, decided(), when=ADDRESS)
    await world.request("address", pr)
    clone.commit({"calc.py": FEATURE["calc.py"].replace("[1:]", "[2:]")}, "Mine")
    await world.answer(pr, text="Yes.")
    await world.answer(pr, "continue")
    clone.git("merge", "-X", "ours", "--no-edit", clone.git("branch", "--list", "wloop/*", "--format=%(refname:short)"))
    await world.answer(pr, "continue")
    assert "The fix of F1 may be gone" in await question(world, pr)
    await world.answer(pr, "withhold")
    assert (len(thread.comments), thread.resolved) == (1, False)


async def test_guidance_that_came_too_late_for_the_last_turn_holds_the_push_and_the_replies(world, pr):
    await world.configure({"fix.verify": ["true"]})
    thread, head, release = objects(pr, "This skips the first number."), pr.head, threading.Event()
    world.model.script(hold(release), MEND, decided(), when=ADDRESS)
    await world.request("address", pr, agents=False)
    await world.until(lambda: world.model.requests)
    await world.act(pr, "guide", "Leave calc.py alone.", agents=False)
    release.set()
    await world.settle()
    assert "No turn has read your latest guidance" in await question(world, pr)
    assert (pr.head, len(thread.comments)) == (head, 1)
