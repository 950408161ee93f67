"""What the measures share. Each part is made when one first asks for it."""

import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from bench.fleet import Fleet
from bench.inputs import Inputs
from bench.peer import Peer
from bench.report import Feature
from bench.reviewer import Reviewer
from bench.station import Project, Proposal, Station


@dataclass(frozen=True)
class Scene:
    """A running daemon, and a pull request whose round has asked a question."""

    station: Station
    project: Project
    lines: int
    proposal: Proposal
    id: int


class Stage(ExitStack):
    def __init__(self, seed, has_peer):
        super().__init__()
        self._seed, self._has_peer = seed, has_peer
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="wloop-bench-"))).resolve()

    def station(self, name):
        return self.enter_context(Station.open(self._folder / name, Inputs(f"{self._seed} {name}")))

    def peer(self, station, project):
        return Peer(station, project) if self._has_peer else None

    @cached_property
    def small(self):
        return _scene(self.station("small"), files=100, lines=10, findings=2)

    @cached_property
    def fleet(self):
        return Fleet(self.station("large"), 500)

    @cached_property
    def large(self):
        return _scene(self.fleet.station, files=50_000, lines=20_000, findings=20)

    def compare(self, interface, measure, summary=median):
        """`measure` takes a scene, and gives the seconds that each feature took, several times over."""
        small, large = measure(self.small), measure(self.large)
        return [Feature(interface, name, summary(small[name]), summary(large[name])) for name in small]


def _scene(station, files, lines, findings):
    project = Project(station, "acme/shop", files)
    proposal = project.propose(lines)
    station.model.default = Reviewer(station.inputs, station.inputs.findings(proposal.edit, findings), asks=True)
    station.review(proposal)
    return Scene(station, project, lines, proposal, station.settle(proposal)["id"])
