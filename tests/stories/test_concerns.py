"""An approval goes out unasked only if nothing speaks against it, and a click overrides only what was on screen."""

import subprocess
import threading

import pytest

from tests.doubles.model import hold
from tests.world import HEAD, MENDED, asked, done, earlier, finding
from wloop.core.errors import Outdated

LFS = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 12\n"
NEWS = {
    "Failing: `tests`.": lambda pr: pr.check("tests", "failed"),
    "Changes are requested by `bob`.": lambda pr: pr.review("REQUEST_CHANGES", "No.", author="bob"),
    "Auto-merge is on, so an approval may merge it.": lambda pr: pr.change(auto_merge=True),
}


def own_reviews(pr):
    return [review.state for review in pr.reviews if review.author == "me"]


async def question(world, pr):
    return (await world.row(pr)).question


@pytest.mark.parametrize("concern", NEWS)
async def test_what_happens_while_the_agent_reads_holds_the_approval(world, concern):
    pr = world.pull()
    world.github.before("POST .*/reviews$", lambda: NEWS[concern](pr))
    await world.review(pr, done("approve"))
    asking = await question(world, pr)
    assert (own_reviews(pr), pr.pending, asking.cautions, asking.recommend) == ([], [], (concern,), None)
    assert concern in asking.text
    await world.answer(pr, "approve")
    assert own_reviews(pr) == ["APPROVED"]


async def test_a_running_check_and_a_lifted_change_request_hold_nothing(world):
    pr = world.pull()
    pr.check("tests", "pending")
    for event in ("REQUEST_CHANGES", "APPROVE", "COMMENT"):
        pr.review(event, "Hm.", author="bob")
    await world.review(pr, done("approve"))
    assert own_reviews(pr) == ["APPROVED"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"lib": ("160000", "1" * 40)}, {"lib": ("160000", "2" * 40)}),
        ({"yarn.lock": ("160000", "1" * 40)}, {"yarn.lock": ("160000", "2" * 40)}),
        ({"NEWS": "1"}, {"tool.py": LFS}),
        ({"key.py": b"k = '\xe9'\n"}, {"key.py": b"k = '\xe8'\n"}),
    ],
)
async def test_a_change_whose_content_the_diff_cannot_show_is_unread(world, before, after):
    world.repo.commit(before)
    pr = world.pull(after)
    await world.review(pr, done("approve"))
    assert (own_reviews(pr), (await question(world, pr)).cautions) == ([], (f"Left unread: `{next(iter(after))}`.",))


async def test_a_concern_that_appears_after_the_click_holds_it_again(world):
    pr = await world.reviewed(done("approve"), author="eve")
    seen = (await question(world, pr)).seen
    pr.check("tests", "failed")
    await world.answer(pr, "approve", seen=seen)
    again = await question(world, pr)
    assert (own_reviews(pr), again.lead.startswith("Something has come up"), len(again.cautions)) == ([], True, 2)
    await world.answer(pr, "approve", seen=again.seen)
    assert own_reviews(pr) == ["APPROVED"]


async def test_a_click_on_a_screen_that_lacks_a_concern_is_refused(world):
    pr = await world.reviewed(done("approve"), author="eve")
    seen = (await question(world, pr)).seen
    pr.change(auto_merge=True, title="Merge it")
    pr.comment("Soon!")
    await world.poll()
    for answer in ({"seen": seen}, {}):
        with pytest.raises(Outdated, match="Auto-merge is on"):
            await world.answer(pr, "approve", **answer)
    await world.answer(pr, "comment", seen=seen)
    assert own_reviews(pr) == ["COMMENTED"]


async def test_the_question_follows_the_persons_edits(world):
    pr = await world.reviewed(done("approve", [finding(severity="suggestion")]), author="eve")
    assert (await question(world, pr)).recommend == "approve"
    await world.edit(pr, "F1", severity="critical")
    now = await question(world, pr)
    assert ("Still open: F1 (critical)." in now.text, now.recommend) == (True, "request_changes")
    await world.edit(pr, "F1", dropped=True)
    now = await question(world, pr)
    assert ("Still open" in now.text + (await world.row(pr)).reason, now.recommend) == (False, "approve")


async def test_an_agents_question_shows_the_bot_command_that_any_verdict_would_publish(world):
    pr = await world.reviewed(asked(body="Fine.\n/lgtm"))
    assert "`/lgtm`" in (await question(world, pr)).warnings[0]
    with pytest.raises(Outdated, match="/lgtm"):
        await world.answer(pr, "block", seen="")


async def test_a_regrade_that_a_push_overtakes_never_happened(world):
    pr = await world.reviewed()
    pr.comment("Is it fine now?")
    await world.follow_up(asked(findings=[], earlier=[earlier("open")]))
    world.github.after("POST .*/reviews$", lambda: pr.push({"NEWS": "More"}))
    await world.answer(pr, "pass")
    await world.follow_up(done("approve", earlier=[earlier("open")]))
    assert own_reviews(pr) == ["CHANGES_REQUESTED"]
    assert (await question(world, pr)).cautions == ("Still open: F1 (important).",)


@pytest.mark.parametrize(("verdict", "state"), [("comment", "COMMENTED"), ("request_changes", "CHANGES_REQUESTED")])
async def test_a_chosen_verdict_is_published_even_with_no_new_text(world, verdict, state):
    pr = await world.reviewed()
    await world.configure({"review.publish": "ask"})
    pr.reply(pr.threads[0], "Really?")
    await world.follow_up(done("request_changes", earlier=[earlier("open", reply="Yes.")]))
    await world.answer(pr, verdict)
    assert own_reviews(pr) == ["CHANGES_REQUESTED", state]


@pytest.mark.parametrize("is_noticed", [True, False])
async def test_a_typed_answer_after_a_push_publishes_nothing_of_the_old_draft(world, is_noticed):
    pr = await world.reviewed(asked())
    pr.push({"db.py": MENDED})
    if is_noticed:
        await world.poll()
    else:
        world.model.script(done("request_changes", [finding()]))
    world.model.script(done("approve", earlier=[earlier("fixed")]))
    await world.answer(pr, text="It blocks.")
    await world.advance(70)
    assert (own_reviews(pr), "The person answered: It blocks." in world.prompt) == (["APPROVED"], True)


@pytest.mark.parametrize("is_noticed", [True, False])
async def test_a_retry_after_a_push_publishes_nothing_of_the_old_draft(world, is_noticed):
    pr = world.pull()
    world.github.fail("POST .*/reviews$", 403)
    await world.review(pr, done("request_changes", [finding()]))
    pr.push({"db.py": MENDED})
    if is_noticed:
        await world.poll()
    world.model.script(done("approve", earlier=[earlier("fixed")]))
    await world.act(pr, "retry")
    await world.advance(70)
    assert own_reviews(pr) == ["APPROVED"]


@pytest.mark.parametrize(("pauses_all", "release"), [(True, "start"), (False, "resume"), (False, "review")])
async def test_a_pause_holds_an_automatic_round_that_is_queued_for_an_agent(world, pauses_all, release):
    await world.configure({"agent.max_parallel": 1})
    pr, gate = await world.reviewed(), threading.Event()
    await world.working(world.pull({"db.py": HEAD + "\n"}), hold(gate), done())
    pr.push({"db.py": MENDED})
    await world.advance(65, agents=False)
    assert (await world.row(pr)).reason == "Queued for an agent"
    await (world.daemon.commands.pause_all(True) if pauses_all else world.act(pr, "pause", agents=False))
    gate.set()
    await world.advance(10)
    row = await world.row(pr)
    assert (row.reason.startswith("Paused"), "start" in row.actions, await world.turns(pr)) == (
        True,
        True,
        ["done", "queued"],
    )
    world.model.script(done("approve", earlier=[earlier("fixed")]))
    await world.act(pr, release)
    assert own_reviews(pr) == ["CHANGES_REQUESTED", "APPROVED"]


async def test_while_the_config_is_broken_every_reply_says_so_and_every_draft_is_held(world):
    world.write_config({"review.publsh": "ask"})
    assert "review.publsh" in (await world.api.get("/api/daemon")).headers["wloop-warning"]
    pr = await world.reviewed()
    assert (own_reviews(pr), "config.toml" in (await question(world, pr)).warnings[0]) == ([], True)
    await world.answer(pr, "request_changes")
    assert own_reviews(pr) == ["CHANGES_REQUESTED"]


async def test_a_line_comment_by_hand_leaves_the_draft_and_a_verdict_leaves_it_readable(world):
    pr = await world.reviewed(asked())
    await world.edit(pr, body="My own words.")
    pr.review("COMMENT", comments=[{"path": "db.py", "line": 17, "body": "Why?"}])
    await world.poll()
    assert await question(world, pr)
    pr.review("REQUEST_CHANGES", "No.")
    await world.poll()
    result = (await world.show(pr)).result
    assert (await question(world, pr), result.kind, result.review.body) == (None, "unpublished", "My own words.")
    assert [finding.title for finding in result.review.findings] == ["SQL injection"]


async def test_an_answer_waits_until_the_person_leaves_the_session(world):
    pr = await world.reviewed(asked())
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as terminal:
        await world.daemon.commands.attach(await world.id(pr), terminal.pid)
        world.model.script(done("request_changes", [finding()]))
        await world.answer(pr, text="It blocks.")
        await world.poll()
        assert ((await world.row(pr)).reason, own_reviews(pr)) == ("Held while you are attached to the session", [])
    await world.poll()
    assert own_reviews(pr) == ["CHANGES_REQUESTED"]


async def test_an_approval_that_a_person_dismissed_is_not_repeated_unasked_by_any_route(world):
    pr = await world.reviewed(done("approve"))
    pr.dismiss(pr.reviews[0], "Do not approve this.")
    await world.poll()
    pr.comment("@me please look again")
    await world.follow_up(done("approve"))
    assert (own_reviews(pr), "Do not approve this." in (await question(world, pr)).text) == (["DISMISSED"], True)


async def test_a_path_that_has_become_risky_and_a_pause_both_show_after_a_rebase(world):
    world.repo.dismiss_stale_approvals = True
    pr = await world.reviewed(done("approve"))
    await world.configure({"review.risky_paths": ["db.py"]})
    await world.act(pr, "pause")
    world.repo.commit({"NEWS": "News"})
    pr.rebase()
    await world.poll()
    assert (await world.row(pr)).reason == "Paused; a rebase dismissed your approval"
    await world.act(pr, "resume")
    assert (own_reviews(pr), (await question(world, pr)).cautions) == (
        ["DISMISSED"],
        ("It touches a risky path: `db.py`.",),
    )


async def test_a_verdict_by_hand_while_the_agent_reads_is_not_overturned_unasked(world):
    pr = world.pull()
    await world.review(pr, lambda _: pr.review("APPROVE") and done("request_changes", [finding()]))
    assert own_reviews(pr) == ["APPROVED"]
    assert (await question(world, pr)).warnings == ("You gave a verdict yourself while this was being written.",)
