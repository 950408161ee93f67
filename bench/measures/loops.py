"""The fix loops, from the command to the report. Each mends one failing test inside a change of the scene's size."""

import time

from bench.reviewer import Reviewer
from tests import programs
from tests.doubles.model import turn_end
from tests.stories.fix.project import FEATURE, FIXER, MEND, REVIEWER, Checkout, decided, fault, raises

PATIENCE = 300
VERIFY = "python -m unittest -q test_calc"
OUTCOME = "total() counts every number"
CRITERIA = {"goal": "Sum a list", "outcomes": [OUTCOME], "verification": [VERIFY]}
CRITERIA |= {"review_condition": "No fault in total()", "stop_boundary": "Only calc.py"}


def measure(stage):
    programs.program("bwrap")
    yield from stage.compare("CLI", _loops)


def _loops(scene):
    station, model = scene.station, scene.station.model
    station.run("stop")
    station.write_config({"fix.verify": [VERIFY]})
    station.run("pause")  # the other measures' follow-ups would run beside the loops
    model.default = Reviewer(station.inputs)
    took = {}

    _branch(scene)
    model.script(raises(), when=REVIEWER)
    model.script(MEND, decided(), when=FIXER)
    took["`fix`, one iteration"] = _follow(scene, "fix")

    _branch(scene)
    model.script(turn_end(state="done", summary="Stated.", criteria=CRITERIA), when=": criteria\n")
    model.script(MEND, decided(criteria_status=[{"outcome": OUTCOME, "holds": True}]), when=FIXER)
    took["`loopfix`, one iteration"] = _follow(scene, "loopfix", "Make the tests pass")

    pull = scene.project.repo.pull(_files(scene), "total", author=station.github.viewer)
    pull.review("REQUEST_CHANGES", author="bob", comments=[{"path": "calc.py", "line": 6, "body": "It skips one."}])
    model.script(MEND, decided(), when=": address\n")
    took["`address`, one comment"] = _follow(scene, "address", pull)

    pull = scene.project.repo.pull(_files(scene), "sum", author=station.github.viewer)
    finder, other = Reviewer(station.inputs, [fault()]), model.default
    model.default = lambda request: finder if request.is_about(f"{pull.url}\n") else other
    station.run("review", pull, cwd=scene.project.checkout)
    station.settle(pull)
    model.script(MEND, decided(), when=FIXER)
    took["`fix --only`, one finding"] = _follow(scene, "fix", pull, "--only", "F1", "--push-each-iteration")
    return took


def _files(scene):
    return scene.station.inputs.edit(scene.project.tree, scene.lines).files | FEATURE


def _branch(scene):
    checkout = Checkout(scene.project.checkout, scene.station.environ)
    checkout.git("switch", "-qc", scene.station.inputs.words("{verb}-{number}"), "origin/main")
    checkout.commit(_files(scene), "Add total")


def _follow(scene, *words):
    began = time.monotonic()
    command = scene.station.start(*words, cwd=scene.project.checkout)
    said = command.communicate(timeout=PATIENCE)
    assert command.returncode == 0, said
    return [time.monotonic() - began]
