"""Whole reviews, from the command to their end: each depth, an approval, a proof, uncommitted work, and a backtest."""

import time

from bench.report import timed
from bench.reviewer import Reviewer
from tests import programs
from tests.doubles.model import turn_end, wloop
from tests.stories.fix.project import Checkout

GRADE = {"fault": 1, "outcome": "missed", "reason": "No finding names it."}


def measure(stage):
    programs.program("bwrap")
    yield from stage.compare("CLI", _reviews)


def _reviews(scene):
    station, project, inputs, took = scene.station, scene.project, scene.station.inputs, {}
    station.run("stop")
    station.write_config({"review.depth": "normal"})
    station.run("status")
    time.sleep(2)  # the MCP library loads

    def until_rest(proposal, *options):
        began = time.monotonic()
        station.run("review", proposal, *options, cwd=project.checkout)
        station.settle(proposal)
        return [time.monotonic() - began]

    for depth, options in (("quick", ["--quick"]), ("normal", []), ("deep", ["--deep"])):
        proposal = project.propose(scene.lines)
        station.model.default = Reviewer(inputs)
        took[f"`review` at `{depth}`, until published"] = until_rest(proposal, *options)
        assert proposal.pull.reviews

    proposal = project.propose(min(scene.lines, 300))
    station.model.default = Reviewer(inputs, verdict="approve")
    took["`review --quick` and its second opinion, until approved"] = until_rest(proposal, "--quick")
    assert proposal.pull.reviews[0].state == "APPROVED"

    proposal = project.propose(scene.lines)
    station.model.default = Reviewer(inputs, [inputs.findings(proposal.edit, 1)[0] | {"proof": "X1"}])
    station.model.script(wloop("run", command="false"))
    until_rest(proposal, "--quick")
    project.push(proposal, 10)
    station.model.default = Reviewer(inputs)
    took["A follow-up that runs a proof again, until its end"] = until_rest(proposal)

    took |= _in_the_checkout(scene)
    station.run("stop")
    station.write_config({"review.depth": "quick"})
    station.run("status")
    return took


def _in_the_checkout(scene):
    station, inputs, folder = scene.station, scene.station.inputs, scene.project.checkout
    checkout, edit = Checkout(folder, station.environ), inputs.edit(scene.project.tree, min(scene.lines, 1_000))
    checkout.git("switch", "-qc", inputs.words("{verb}-{number}"), "origin/main")
    for path, text in edit.files.items():
        (folder / path).write_text(text)
    took = {"`review .`, until the model": [station.first_request(lambda: station.run("review", ".", cwd=folder))]}
    station.until(lambda: not station.client.get("/daemon")["agents_working"])

    path, _, line = next(added for added in edit.added if "#" not in added[2])
    checkout.commit(edit.files, inputs.title())
    checkout.commit({"NOTES.md": inputs.prose()}, "Add notes")
    checkout.commit({path: edit.files[path].replace(line, "    release()")}, "Fix a leak")
    station.model.script(turn_end(state="done", summary="Graded.", grades=[GRADE]), when=": grade\n")
    took["`backtest --list`"] = [timed(station.run, "backtest", "--list", cwd=folder)]
    took["`backtest --quick`, one case"] = [timed(station.run, "backtest", "--quick", "--yes", cwd=folder)]
    return took
