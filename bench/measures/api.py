"""The JSON API, as the commands and the terminal client call it."""

from functools import partial

from bench.report import p95, timed

TIMES = 40


def measure(stage):
    yield from stage.compare("API, p95", _calls, p95)


def _calls(scene):
    client, inputs, path = scene.station.client, scene.station.inputs, f"/pull-requests/{scene.id}"
    turn = client.get(path)["turns"][-1]["id"]
    calls = {
        "The views": partial(client.get, "/status"),
        "Find a target": partial(scene.station.row, scene.proposal),
        "A detail": partial(client.get, path),
        "The agent's steps": partial(client.get, f"{path}/steps"),
        "A turn's instructions": partial(client.get, f"{path}/instructions/{turn}"),
        "Edit a finding": lambda: client.post(f"{path}/edit", finding="F1", body=inputs.prose()),
        "Pause, then resume": lambda: [client.post(f"{path}/actions", action=name) for name in ("pause", "resume")],
    }
    return {name: [timed(call) for _ in range(TIMES)] for name, call in calls.items()}
