from tests.doubles.model import turn_end, wloop
from tests.programs import program
from tests.world import asked, done, finding
from wloop.core.model.turn import Ask
from wloop.core.together.comments import OwnFinding


def answer(text, **more):
    return turn_end(state="done", summary="Answered.", answer=text, **more)


async def test_a_question_goes_to_the_session_that_read_the_code_and_its_answer_becomes_a_finding(world):
    pr = await world.reviewed(asked())
    before = await world.show(pr)
    world.model.script(answer(""), answer("Rows leak\n`find` selects every column.", review={"verdict": "approve"}))
    turn = await world.do(pr, "ask", Ask(text="What does it return?", path="db.py", line=16))
    assert world.prompt.startswith("wloop turn 1: review") and "ends with `answer`" in world.refusals[-1]
    assert "wloop turn 2: ask" in world.latest.text and "It is about `db.py:16`" in world.latest.text
    after = await world.show(pr)
    assert (after.draft, after.row, pr.reviews) == (before.draft, before.row, [])
    assert after.asks[0].answer == "Rows leak\n`find` selects every column."

    await world.do(pr, "comment", OwnFinding(answer=turn))
    world.model.script(done("request_changes", [finding()]))
    await world.answer(pr, text="Publish both.")
    assert [thread.line for thread in pr.threads] == [17, 16]
    assert "**Suggestion: Rows leak**" in pr.threads[1].comments[0].body


async def test_a_question_about_a_pull_request_that_is_not_watched_leaves_it_so(world):
    program("bwrap")
    pr = world.pull()
    await world.daemon.commands.enrol(pr.url, None)
    world.model.script(wloop("run", command="grep -c find db.py"), answer("It adds `find`."))
    await world.do(pr, "ask", Ask(text="What is new?"))
    assert world.prompt.startswith("wloop turn 1: ask") and "def find" in world.prompt
    assert world.latest.tool_results[0].text.startswith("X1\n=== head: exit 0\n1\n=== base: exit 1")
    shown = await world.show(pr)
    assert (shown.asks[0].answer, shown.row.is_listed, shown.row.workspace) == ("It adds `find`.", False, None)
