"""How much of a pull request the model is handed: in a first round, after a small push, and after a rebase."""

from bench.report import Figure
from bench.reviewer import Reviewer
from bench.station import Project

FIRST_SECTION = "# Why this round runs"  # before it come the procedure, the profile and the project's rules


def measure(stage):
    station = stage.station("material")
    inputs, project = station.inputs, Project(station, "acme/shop", 100)
    proposal = project.propose(2_000)
    station.model.default = Reviewer(inputs, inputs.findings(proposal.edit, 5))
    station.review(proposal)
    first = _handed(station, proposal)

    station.model.default = Reviewer(inputs)
    project.push(proposal, 10)
    station.until(lambda: station.row(proposal)["planned"])
    station.run("start", proposal)
    follow_up = _handed(station, proposal)
    shown = f"{follow_up / first:.1%} ({follow_up:,} of {first:,} characters)"
    yield Figure("Material for a 10-line follow-up on 2,000 lines", shown)

    untouched = {path: text for path, text in project.tree.items() if path not in proposal.edit.files}
    project.repo.commit(inputs.edit(untouched, 500).files)
    head = proposal.pull.rebase()
    station.until(lambda: any(head[:7] in note["text"] for note in station.show(proposal)["timeline"]))
    has_round = bool(station.row(proposal)["planned"] or station.model.requests)
    yield Figure("Material for a pure rebase", "A round" if has_round else "None")


def _handed(station, proposal):
    station.settle(proposal)
    last = station.model.requests[-1]
    station.model.requests.clear()
    fetched = sum(len(result.text) for result in last.tool_results if result.tool != "turn_end")
    return len(last.prompt) - last.prompt.index(FIRST_SECTION) + fetched
