"""The ways to start a round and to answer it, each once, on a change of the scene's size."""

import time
from functools import partial

from bench.report import Feature, timed
from bench.reviewer import Reviewer


def measure(stage):
    small, large = _rounds(stage.small), _rounds(stage.large)
    for interface, name in small:
        yield Feature(interface, name, small[interface, name], large[interface, name])


def _rounds(scene):
    station, project, took = scene.station, scene.project, {}

    def until_model(proposal, action, *arguments, **options):
        seconds = station.first_request(partial(action, *arguments, **options))
        station.settle(proposal)
        return seconds

    proposal = project.propose(scene.lines)
    station.model.default = Reviewer(station.inputs, station.inputs.findings(proposal.edit, 2), asks=True)
    took["CLI", "`review`, until the model"] = until_model(proposal, station.review, proposal)
    began = time.monotonic()
    station.run("answer", proposal, "block")
    station.settle(proposal)
    took["CLI", "`answer` with a verdict, until the forge"] = station.github.writes[-1].end - began

    project.push(proposal, 10)
    station.model.default = Reviewer(station.inputs, asks=True)
    request = {"kind": "review", "target": proposal.url}
    took["API", "A 10-line follow-up, until the model"] = until_model(
        proposal, station.client.post, "/intakes", **request
    )
    took["CLI", "`answer` in words, until the model"] = until_model(
        proposal, station.run, "answer", proposal, station.inputs.sentence()
    )

    station.model.default = Reviewer(station.inputs)
    project.push(proposal, 10)
    station.run("stop")
    took["CLI", "`review` of a follow-up with no daemon, until the model"] = until_model(
        proposal, station.review, proposal
    )
    took["CLI", "`profile try`"] = timed(station.run, "profile", "try", proposal, cwd=project.checkout)

    other = project.propose(scene.lines)
    with station.cockpit() as cockpit:
        took["Cockpit", "A review that has to clone, until the model"] = until_model(
            other, cockpit.post, "reviews", data={"target": other.url}
        )
    return took
