"""The agent calls a blocker fixed, though nothing was pushed or its proof still shows the fault."""

import pytest

from tests.doubles.model import wloop
from tests.programs import program
from tests.world import HEAD, MENDED, done, earlier, finding

FIXED = earlier("fixed", reply="That does it.")
OTHER = finding(title="The count is never cached", line=8)
DOUBT = f"The agent has called F1 `{finding()['title']}` fixed, though {{}}. With any other verdict it counts as open."
FAILS = DOUBT.format("its proof still exits with 1: `1`")


async def proven(world, *others):
    program("bwrap", "sandbox-exec")
    probe = wloop("run", command="echo quoted:; ! grep -c \"'{name}'\" db.py")
    return await world.reviewed(probe, done("request_changes", [finding(proof="X1"), *others]))


def says_so(pr):
    pr.reply(pr.threads[0], "Fixed!")


def pushes_in_vain(pr):
    pr.push({"db.py": HEAD + "# escaped\n"})


async def cautions(world, pr):
    return (await world.row(pr)).question.cautions


@pytest.mark.parametrize("claim", [says_so, pushes_in_vain])
async def test_it_needs_a_reason_and_the_persons_approval_accepts_it_for_good(world, claim):
    pr = await proven(world)
    claim(pr)
    await world.follow_up(done("approve", earlier=[earlier("fixed")]), done("approve", earlier=[FIXED]))
    assert "F1's proof, X1, still fails" in world.prompt and "still shows the fault" in world.refusals[0]
    assert (await cautions(world, pr), len(pr.reviews), pr.threads[0].resolved) == ((FAILS,), 1, False)

    await world.answer(pr, "approve")
    assert ("- Fixed: " in pr.reviews[1].body, pr.threads[0].resolved) == (True, True)
    pr.push({"db.py": HEAD + "# More.\n"})
    await world.follow_up(done("approve"))
    assert [review.state for review in pr.reviews[1:]] == ["APPROVED", "APPROVED"]


@pytest.mark.parametrize(("agents", "persons"), [("approve", "comment"), ("comment", "request_changes")])
async def test_turning_the_approval_down_keeps_it_open(world, agents, persons):
    pr = await proven(world)
    pushes_in_vain(pr)
    await world.follow_up(done(agents, earlier=[FIXED]))
    assert "Nothing blocks" not in (await world.row(pr)).question.text
    await world.answer(pr, persons)
    assert "- Still open: " in pr.reviews[1].body
    assert (pr.threads[0].resolved, len(pr.threads[0].comments)) == (False, 1)

    pr.push({"NEWS": "Safer.\n"})
    await world.follow_up(done("approve", earlier=[FIXED]))
    assert "its proof still exits with 1" in (await cautions(world, pr))[0]
    assert len(pr.reviews) == 2


@pytest.mark.parametrize("claim", [says_so, pushes_in_vain])
async def test_the_doubt_of_a_round_that_approved_nothing_holds_a_later_approval(world, claim):
    pr = await proven(world, OTHER)
    claim(pr)
    await world.follow_up(done("request_changes", earlier=[FIXED, {"id": "F2", "status": "open"}]))
    pr.push({"db.py": HEAD + "# cached\n"})
    await world.follow_up(done("approve", earlier=[{"id": "F2", "status": "fixed"}]))
    assert (await cautions(world, pr), pr.threads[0].resolved) == ((FAILS,), True)

    await world.answer(pr, "request_changes")
    assert [thread.resolved for thread in pr.threads] == [False, True]
    assert "This does not look settled" in pr.threads[0].comments[-1].body
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[FIXED]))
    assert pr.reviews[-1].state == "APPROVED"


async def test_a_later_push_that_mends_the_proof_ends_the_doubt(world):
    pr = await proven(world, OTHER)
    pushes_in_vain(pr)
    await world.follow_up(done("request_changes", earlier=[FIXED, {"id": "F2", "status": "open"}]))
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[{"id": "F2", "status": "fixed"}]))
    assert pr.reviews[-1].state == "APPROVED"


@pytest.mark.parametrize(
    ("answer", "status"), [(None, "fixed"), (None, "withdrawn"), ("request_changes", "fixed"), ("words", "fixed")]
)
async def test_with_no_proof_only_a_push_to_its_file_ends_the_doubt(world, answer, status):
    pr = await world.reviewed(done("request_changes", [finding()]))
    says_so(pr)
    doubt = DOUBT.format(f"the code had not changed at {pr.head[:7]}")
    await world.follow_up(done("approve", earlier=[FIXED]))
    if answer == "words":
        world.model.script(done("request_changes", earlier=[earlier("open", reply="Nothing is pushed.")]))
        await world.answer(pr, text="It is not fixed.")
    elif answer:
        await world.answer(pr, answer)
    pr.push({"NEWS": "Safer.\n"})
    await world.follow_up(done("approve", earlier=[earlier(status, reply="So be it.")]))
    assert await cautions(world, pr) == (doubt,)

    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[FIXED]))
    assert pr.reviews[-1].state == "APPROVED"
