"""`wloop loopfix`."""

from tests.doubles.model import shell, turn_end
from tests.stories.fix.project import FIXER, MEND, REVIEWER, TESTS, decided, fault, headline, raises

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
    document = shell("echo 'It sums.' >> README.md")
    world.model.script(MEND, decided(**HOLDS), document, decided(summary="Document it", **HOLDS), when=FIXER)
    world.model.script(raises(fault(title="Undocumented", evidence="README.md", confidence=90)), when=REVIEWER)

    progress = await world.request("loopfix", guidance="Make the tests pass")

    assert (progress.state, headline(progress)) == ("done", "Goal reached after 2 iteration(s)")
    assert checkout.subjects == ["Count the first number", "Document it"]
    assert {"Stop boundary: Only calc.py and its README", "Fixing now: F1 Undocumented"} <= set(progress.steps)
    assert f"`{TESTS}`: passed" in progress.report
    turns = (await world.daemon.services.store.state(await world.id("goal"))).turns
    assert [turn.kind for turn in turns] == ["criteria", "fix", "fix-review", "fix", "fix-review"]
    assert [turn.session == turns[0].session for turn in turns] == [True, True, False, True, False]
    assert turns[2].session != turns[4].session
    assert "Make the tests pass" in world.model.prompts[0]
