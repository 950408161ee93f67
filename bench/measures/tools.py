"""The MCP tools, through Claude Code: from the model's call until it has the result."""

from collections import defaultdict
from itertools import pairwise

from tests.doubles.model import wloop
from tests.world import done

TIMES = 4


def measure(stage):
    yield from stage.compare("MCP", _calls)


def _calls(scene):
    station, proposal = scene.station, scene.project.propose(scene.lines)
    path = next(iter(proposal.edit.files))
    calls = [
        wloop("diff", page=1),
        wloop("instructions"),
        wloop("pull_request"),
        wloop("log", path=path),
        wloop("blame", path=path),
        wloop("file_at_base", path=path),
        wloop("commit", id=proposal.pull.head),
        wloop("run", command="true"),
    ]
    record = done(findings=station.inputs.findings(proposal.edit, min(scene.lines // 5, 20)))
    station.model.requests.clear()
    station.model.script(*calls * TIMES, record)
    station.review(proposal)
    station.settle(proposal)
    took = defaultdict(list)
    for before, after in pairwise(station.model.requests):
        result = after.tool_results[-1]
        assert not result.is_error, result.text
        took[f"`{result.tool}`"].append(after.at - before.at)
    took["`run`, the first, which makes both copies"] = [took["`run`"].pop(0)]
    return took
