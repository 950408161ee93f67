"""`wloop loopfix`."""

from tests.doubles.model import turn_end
from tests.stories.fix.project import FIXER, MEND, REVIEWER, TESTS, decided, fault, headline, raises, run

CRITERIA = {
    "goal": "Sum a list",
    "outcomes": ["total() counts every number"],
    "verification": [TESTS],
    "review_condition": "No fault in total()",
    "stop_boundary": "Only calc.py and its README",
}
HOLDS = {"criteria_status": [{"outcome": "total() counts every number", "holds": True}]}


async def test_one_lead_session_repairs_the_failing_test_and_each_iteration_gets_a_fresh_reviewer(world, checkout):
    checkout.git("switch", "-qc", "goal")
    checkout.git("branch", "-f", "main")  # no work has begun on this branch
    world.model.script(turn_end(state="done", summary="Stated.", criteria=CRITERIA), when=": criteria\n")
    document = run("echo 'It sums.' >> README.md")
    world.model.script(MEND, decided(**HOLDS), document, decided(summary="Document it", **HOLDS), when=FIXER)
    world.model.script(raises(fault(title="Undocumented", evidence="README.md", confidence=90)), when=REVIEWER)

    progress = await world.request("loopfix", guidance="Make the tests pass")

    assert (progress.state, headline(progress)) == ("done", "Goal reached after 2 iteration(s)")
    assert checkout.subjects == ["Count the first number", "Document it"]
    assert (await world.row("goal")).view == "done"
    assert {"Stop boundary: Only calc.py and its README", "Fixing now: F1 Undocumented"} <= set(progress.steps)
    assert f"`{TESTS}`: passed" in progress.report
    turns = (await world.daemon.services.store.state(await world.id("goal"))).turns
    assert [turn.kind for turn in turns] == ["criteria", "fix", "fix-review", "fix", "fix-review"]
    assert [turn.session == turns[0].session for turn in turns] == [True, True, False, True, False]
    assert turns[2].session != turns[4].session
    assert "Make the tests pass" in world.model.prompts[0]


async def test_the_lead_gets_the_plan_and_the_rules_once_and_a_new_session_gets_them_again(world, checkout):
    checkout.git("switch", "-q", "main")
    checkout.commit({"AGENTS.md": "Name things plainly.\n"}, "Add rules")
    checkout.git("switch", "-q", "total")
    world.model.script(turn_end(state="done", summary="Stated.", criteria=CRITERIA), when=": criteria\n")
    world.model.script(MEND, decided(**HOLDS), run("echo Sums >> README.md"), decided(**HOLDS), when=FIXER)
    world.model.script(raises(fault(evidence="calc.py", confidence=90)), when=REVIEWER)

    assert (await world.request("loopfix", plan="1. Count from zero.")).state == "done"

    lead = "\n".join(next(each for each in reversed(world.model.requests) if each.is_about(FIXER)).messages)
    parts = ("Count from zero", "Name things plainly", "# Fixing", "# What blocks", "# How to write", "# When to ask")
    assert [lead.count(part) for part in parts] == [1, 1, 1, 1, 0, 0]
    detail = await world.show("total")
    whole = await world.daemon.queries.instructions(await world.id("total"), detail.turns[3].id)
    assert [whole.count(part) for part in parts] == [1, 1, 1, 1, 0, 0]
