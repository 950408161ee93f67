"""`wloop fix` on the branch that is checked out."""


from tests.doubles.model import shell, wloop
from tests.stories.fixing.project import (
    FIXER,
    MEND,
    REVIEWER,
    SHADOW,
    TESTS,
    TITLE,
    decided,
    headline,
    prompts,
    raises,
)


async def test_a_failing_test_is_repaired_in_one_commit_that_blind_reviewers_then_pass(world, checkout):
    await world.configure({"fix.lenses": ["correctness", "checklist"]})
    checkout.write({"notes.txt": "Mine.\n", ".env": "KEY=1\n", ".git/info/exclude": ".env\n"})
    world.model.script(raises(), raises(), when=REVIEWER)
    world.model.script(MEND, shell(f"{TESTS} && echo '# Sums' > NEW.md"), decided(), when=FIXER)
    world.model.script(wloop("log"), wloop("pull_request"), wloop("blame", path="calc.py"), when=SHADOW)

    progress = await world.request("fix")

    assert progress.state == "done"
    assert headline(progress) == "Review passed after 1 iteration(s) (shadow agreed), with 0 advisory findings"
    assert f"The loop works in your checkout, {checkout.path}" in "\n".join(progress.steps)
    assert f"`{TESTS}`: passed (it failed before the first fix)" in progress.report
    assert checkout.subjects == ["Add total", "Count the first number"]
    assert checkout.git("show", "--name-only", "--format=%an").split() == ["Test", "NEW.md", "calc.py"]
    assert [line for line in checkout.status if "pycache" not in line] == ["?? notes.txt"]
    assert await world.findings("total") == {"F1": "fixed"}
    kinds = [turn.kind for turn in (await world.show("total")).turns]
    assert kinds == [*["fix-review"] * 2, "fix", *["fix-review"] * 2, "fix-check", *["shadow"] * 2]
    blind = [request.text for request in world.model.requests if request.is_about(SHADOW)] + prompts(world, "fix-check")
    assert not [text for text in blind if TITLE in text or "Count the first" in text]
    assert TITLE in prompts(world, "fix-review")[-1]
    assert world.github.writes == []
