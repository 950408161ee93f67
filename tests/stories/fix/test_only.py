from tests.doubles.model import wloop
from tests.stories.fix.project import BASE, FEATURE, FIXER, MEND, TESTS, decided, fault, headline, prompts
from tests.world import done


async def test_one_finding_is_fixed_on_another_authors_branch_and_pushed_after_a_yes(world):
    world.repo.commit(BASE)
    pr = world.pull(FEATURE, branch="total")
    other = fault(title="No docstring", line=5, quote="def total(", severity="suggestion")
    await world.review(pr, wloop("run", command=TESTS), done("request_changes", [fault(proof="X1"), other]))
    await world.poll()
    assert "has no finding F9" in str((await world.request("fix", pr, only=("F9",))).problem)
    head = pr.head

    world.model.script(MEND, decided(), when=FIXER)
    started = await world.request("fix", pr, only=("F1",), push_each_iteration=True)
    await world.answer(pr, "run")
    question = (await world.row(pr)).question
    assert "The proof of F1 passes." in question.text and "+    return sum(numbers)" in question.text
    assert (pr.head, await world.findings(pr)) == (head, {"F1": "open", "F2": "open"})

    await world.answer(pr, "push")
    assert headline(await world.daemon.intakes.progress(started.id)) == "Fixed 1 of 1 finding"
    assert f"I pushed a fix, in {pr.head[:7]}." in pr.threads[0].comments[1].body and pr.threads[0].resolved
    assert await world.findings(pr) == {"F1": "fixed", "F2": "open"} and not prompts(world, "fix-review")
    await world.poll()
    assert (await world.row(pr)).planned
