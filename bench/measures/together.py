"""Reviewing with the agent: each thing that the person can do to a reviewed pull request, through each interface."""

import time
from functools import partial
from statistics import median

from bench.report import Feature, timed
from bench.reviewer import Reviewer
from bench.terminal import terminal_client
from tests.doubles.model import turn_end

TIMES = 5
WRITES_APART = 1.5  # seconds, since wloop spaces a burst of writes


def measure(stage):
    small, large = _use(stage.small), _use(stage.large)
    for interface, name in small:
        yield Feature(interface, name, small[interface, name], large[interface, name])


def _use(scene):
    station, inputs, proposal = scene.station, scene.station.inputs, scene.project.propose(scene.lines)
    station.model.default = Reviewer(inputs, [*_distinct_findings(inputs, proposal)])
    station.review(proposal)
    path = f"pull-requests/{station.settle(proposal)['id']}"
    station.run("pause", proposal)
    scene.project.push(proposal, 10)
    station.until(lambda: station.show(proposal)["head"] == proposal.pull.head)
    station.model.default = turn_end(state="done", summary="Answered.", answer=inputs.prose(2))

    def by_command(name, **fields):
        station.run(name, proposal, *fields.values())

    def by_api(name, **fields):
        station.client.post(f"/{path}/{name}", **fields)

    with station.cockpit() as cockpit:
        senders = {
            "CLI": by_command,
            "API": by_api,
            "Cockpit": lambda name, **fields: cockpit.post(f"{path}/{name}", data=fields),
        }
        reads = {
            ("CLI", "Read the whole diff"): partial(station.run, "diff", proposal),
            ("CLI", "Read what is new"): partial(station.run, "diff", proposal, "--new"),
            ("API", "Read the whole diff"): partial(by_api, "diff"),
            ("API", "Read what is new"): partial(by_api, "diff", new=True),
            ("Cockpit", "Open Changes on the whole"): partial(cockpit.get, f"{path}/changes?whole=true"),
            ("Cockpit", "Open Changes on what is new"): partial(cockpit.get, f"{path}/changes"),
        }
        took = {name: median(timed(read) for _ in range(TIMES)) for name, read in reads.items()}
        for number, (interface, send) in enumerate(senders.items(), 1):
            took |= {(interface, name): each for name, each in _acts(station, proposal, send, f"F{number}").items()}
    return took | {("Terminal", name): each for name, each in _in_terminal(station, proposal).items()}


def _distinct_findings(inputs, proposal):
    for number, finding in enumerate(inputs.findings(proposal.edit, 5)):
        yield finding | {"severity": "important", "title": inputs.words(f"{{call}} {{name}} {{number}} {number}")}


def _acts(station, proposal, send, finding):
    def until_forge(name, **fields):
        time.sleep(WRITES_APART)
        before, began = len(station.github.writes), time.monotonic()
        send(name, **fields)
        return station.until(lambda: station.github.writes[before:] and station.github.writes[before].end) - began

    words = station.inputs.sentence
    took = {"Ask, until the model": station.first_request(partial(send, "ask", text=words()))}
    station.settle(proposal)
    took["Reply, until the forge"] = until_forge("reply", to=finding, text=words())
    took["Dismiss, until the forge"] = until_forge("dismiss", finding=finding, reason=words())
    took["Nudge, until the forge"] = until_forge("nudge", text=station.inputs.words("Any news of {name} {number}?"))
    took["Comment"] = timed(send, "comment", text=words())
    station.until(lambda: station.row(proposal)["question"])
    station.run("discard", proposal)
    took["Undo a discard"] = timed(send, "undo")
    station.run("discard", proposal)
    return took


def _in_terminal(station, proposal):
    station.run("comment", proposal, "A draft puts it into Needs me")
    with terminal_client(station) as terminal:
        terminal.wait_for("Needs me")
        for keys in ("", "/", f"#{proposal.pull.number}", "\r", "\r"):
            terminal.type(keys)
        took = {"Open Changes": terminal.wait_for("New since", "w")}
        terminal.type("c")
        terminal.type("One more thing")
        took["Comment"] = terminal.wait_for("Added F", "\r")
    station.run("untrack", proposal)
    return took
