"""The cockpit's pages, from the server."""

from itertools import cycle, islice

from bench.report import p95, timed

TIMES = 40


def measure(stage):
    yield from stage.compare("Cockpit, p95", pages, p95)


def pages(scene):
    """A page that has several addresses goes through them, so that each is drawn for the first time."""
    station, own = scene.station, scene.id
    ids = [row["id"] for row in station.client.get("/status")["pull_requests"]]
    station.inputs.shuffle(ids)
    addresses = {
        "Whole page": ["?view=in-loop"],
        "List": ["rows?view=in-loop"],
        "List, filtered": [f"rows?view=in-loop&q={station.inputs.words('{noun}')}" for _ in range(TIMES)],
        "Question with its draft": [f"detail?pr={own}"],
        "Timeline": [f"detail?pr={number}" for number in ids],
        "Findings": [f"detail?pr={number}&tab=findings" for number in reversed(ids)],
        "Work": [f"detail?pr={number}&tab=work" for number in ids[len(ids) // 2 :]],
        "A page of the diff": [f"pull-requests/{own}/changes?start={start}" for start in range(0, scene.lines, 300)],
        "Activity": ["?view=activity"],
    }
    with station.cockpit() as cockpit:
        return {
            name: [timed(cockpit.get, one) for one in islice(cycle(each), TIMES)] for name, each in addresses.items()
        }
