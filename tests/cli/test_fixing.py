"""How the commands follow a loop. The loops' own rules are tested in tests/stories/fix."""

import pytest

from tests.doubles.model import turn_end
from tests.programs import program
from tests.stories.fix.project import BASE, FEATURE, MEND, Checkout, decided, raises
from tests.world import done

PROMPT = "or your own words): "


def asks(text):
    options = [{"id": "all", "label": "Every caller"}, {"id": "one", "label": "Only this one"}]
    return turn_end(state="asked", summary="Unsure.", question={"text": text, "options": options, "recommend": "one"})


@pytest.fixture(autouse=True)
def checkout(wloop, serve_here):
    program("bwrap")
    serve_here({"fix.lenses": ["correctness"]})
    wloop.cwd = wloop.folder / "calc"
    wloop.cwd.mkdir()
    checkout = Checkout(wloop.cwd, wloop.environ)
    checkout.git("init", "-q")
    checkout.commit(BASE, "Start")
    checkout.git("switch", "-qc", "total")
    checkout.commit(FEATURE, "Add total")
    return checkout


def test_a_piped_loop_prints_its_question_once_and_then_only_the_report(wloop, checkout):
    checkout.write({"calc.py": "unsaved"})
    assert "your own pull requests" in wloop.run("address", wloop.pull(), code=1).stderr

    wloop.model.script(asks("Which callers count?"), done("approve"), done("approve"))
    fixing = wloop.start("fix")
    assert any("not part of the loop: calc.py" in line for line in fixing.stderr)
    assert any("`wloop answer total " in line for line in fixing.stderr)
    wloop.run("answer", "total", "all")
    rest = fixing.stderr.read()

    assert wloop.finish(fixing).stdout.startswith("Review passed after")
    assert "You answered: Every caller" in rest and "Which callers count?" not in rest and "Review passed" not in rest


def test_on_a_terminal_a_question_is_answered_right_there_or_elsewhere(wloop, on_terminal):
    wloop.model.script(
        asks("Which callers count?"), asks("And in tests?"), asks("And in docs?"), asks("Anything else?")
    )
    screen = on_terminal("loopfix", "make", "--total", "right")
    screen.type("1\n")  # before there is a question, so it answers none

    screen.until(PROMPT)
    assert "make --total right" in wloop.model.requests[0].prompt
    assert "2  one  Only this one (recommended)" in screen.text
    screen.type("\n")
    screen.until(PROMPT, times=2)
    screen.type("2\n")
    screen.until("You answered: Only this one")

    screen.until(PROMPT, times=3)
    screen.type("only the slow ones\n")
    screen.until(PROMPT, times=4)
    assert "only the slow ones" in wloop.model.requests[-1].text

    wloop.run("answer", "total", "all")
    screen.until("Anything else?")
    assert "Every caller" in wloop.model.requests[-1].text

    wloop.run("discard", "total")
    assert "Discarded" in screen.finish(code=1).text


def test_loopfix_takes_its_goal_from_a_plan(wloop, checkout):
    checkout.write({"empty.md": "\n", "plan.md": "1. Count from zero.\n"})
    assert "--plan FILE" in wloop.run("loopfix", code=2).stderr
    assert "missing.md cannot be read" in wloop.run("loopfix", "--plan", "missing.md", code=1).stderr
    assert "empty.md is empty" in wloop.run("loopfix", "--plan", "empty.md", code=1).stderr

    wloop.model.script(turn_end(state="failed", summary="No time."))
    assert "No criteria were stated" in wloop.run("loopfix", "--plan", "plan.md", "but", "gently", code=1).stdout
    assert all(words in wloop.model.requests[0].prompt for words in ("1. Count from zero.", "but gently"))


def test_the_permission_to_push_without_checks_is_listed_and_taken_back(wloop, checkout):
    assert "asks before any push" in wloop.run("permissions").stdout
    checkout.git("init", "-q", "--bare", "../origin.git")
    checkout.git("remote", "add", "origin", str(checkout.path.with_name("origin.git")))
    wloop.model.default = done("approve")
    wloop.model.script(raises(), MEND, decided())
    fixing = wloop.start("fix", "--push-each-iteration")
    assert any("`wloop answer total " in line for line in fixing.stderr)
    wloop.run("answer", "total", "push")
    assert "pushed without checks, as you allowed" in wloop.finish(fixing).stdout

    repo = wloop.run("permissions").stdout.partition(": may push without checks")[0]
    assert "asks again" in wloop.run("permissions", "--revoke", repo).stdout
    assert "may not push" in wloop.run("permissions", "--revoke", repo, code=1).stderr
