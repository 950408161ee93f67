"""A second look or a judge replaces a record that had a proven blocker."""

import re

import pytest

from tests.stories.test_doubted_fixes import FIXED, probe, pushes_in_vain
from tests.world import done, finding

PROVEN = done("request_changes", [finding(proof="X1")])
RETRACTS = {"retracted": [finding()["title"]]}
RETITLED = finding(title="Quotes break the query")
OVERRULED = "A judge or second look overruled `SQL injection`."


async def looked_twice(world, *second_looks):
    world.model.looks_again = True
    pr = await world.reviewed(probe(), PROVEN, *second_looks)
    world.model.looks_again = False
    return pr


async def assert_proof_holds_a_false_fix(world, pr):
    assert "What I ran" in pr.threads[0].comments[0].body
    await world.configure({"review.depth": "normal"})
    pushes_in_vain(pr)
    await world.follow_up(done("approve", earlier=[FIXED]))
    assert len(pr.reviews) == 1 and "against its proof" in (await world.row(pr)).question.text


@pytest.mark.parametrize("second", [done("approve", **RETRACTS), done("approve", [finding(severity="suggestion")])])
async def test_a_second_look_that_takes_it_back_holds_the_approval_even_after_an_answer(world, second):
    pr = await looked_twice(world, second)
    assert (pr.reviews, (await world.row(pr)).question.cautions) == ([], (OVERRULED,))
    assert "the second look took it back" in (await world.show(pr)).rounds[0].withheld[0].why

    world.model.script(done("approve"))
    await world.answer(pr, text="Are you sure?")
    assert (pr.reviews, (await world.row(pr)).question.cautions) == ([], (OVERRULED,))


async def test_a_comment_goes_out_and_the_next_approval_waits(world):
    pr = await looked_twice(world, done("comment", body="Hm.", **RETRACTS))
    pushes_in_vain(pr)
    await world.follow_up(done("approve"))
    assert [review.state for review in pr.reviews] == ["COMMENTED"]
    assert "An earlier round left open: `SQL injection`" in (await world.row(pr)).question.text


async def test_one_without_a_proof_is_the_second_looks_to_take_back(world):
    world.model.looks_again = True
    pr = await world.reviewed(done("request_changes", [finding()]), done("approve", **RETRACTS))
    assert [review.state for review in pr.reviews] == ["APPROVED"]


async def test_a_new_title_goes_back_for_its_proof(world):
    without, cited = (done("request_changes", [RETITLED | more], **RETRACTS) for more in ({}, {"proof": "X1"}))
    pr = await looked_twice(world, without, cited)
    assert 'send it with proof: "X1"' in world.refusals[0]
    assert (await world.show(pr)).rounds[0].withheld == ()
    await assert_proof_holds_a_false_fix(world, pr)


async def test_another_finding_in_its_place_gets_no_proof_and_does_not_settle_it(world):
    pr = await looked_twice(world, done("request_changes", [RETITLED | {"distinct_from": ["X1"]}], **RETRACTS))
    assert "What I ran" not in pr.threads[0].comments[0].body
    pushes_in_vain(pr)
    await world.follow_up(done("approve", earlier=[FIXED]))
    assert len(pr.reviews) == 1 and "left open: `SQL injection`" in (await world.row(pr)).question.text


async def test_a_judge_who_leaves_out_the_proof_is_asked_for_it(world):
    def reader(request):
        ran = request.tool_results
        return done("request_changes", [finding(proof=ran[0].text.split()[0])]) if ran else probe()

    def cites(request):
        return done("request_changes", [finding(proof=re.search(r"X\d", request.tool_results[-1].text)[0])])

    pr, world.model.default = world.pull(), reader
    world.model.script(done("request_changes", [finding()]), cites, when=": judge")
    await world.request("review", pr, depth="deep")
    await assert_proof_holds_a_false_fix(world, pr)
