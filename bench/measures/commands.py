"""Each command as a whole process, with its output piped."""

from collections import defaultdict

from bench.report import at_most, timed

TIMES = 7


def measure(stage):
    features = stage.compare("CLI", _commands)
    large = {feature.name: feature.large for feature in features}
    yield at_most("`wloop --help`", large["`--help`"], 0.1)
    yield at_most("`wloop status`, piped, 500 pull requests", large["`status`"], 0.2)
    yield from features


def _commands(scene):
    station, url, took = scene.station, scene.proposal.url, defaultdict(list)
    other = scene.project.propose(10).url
    commands = {
        "--help": [],
        "status": [],
        "status --json": [],
        "plan": [],
        "show": [url],
        "show --json": [url],
        "log": [url],
        "instructions review": [url],
        "open --print": [],
        "profile show": [url],
        "track": [other],
        "pause": [other],
        "resume": [other],
        "untrack": [other],
    }
    for _ in range(TIMES):
        for command, targets in commands.items():
            took[f"`{command}`"].append(timed(station.run, *command.split(), *targets, cwd=scene.project.checkout))
    took["`doctor`"] = [timed(station.run, "doctor", code=None)]
    return took
