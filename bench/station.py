"""One person's wloop, with its own GitHub, its own scripted model, and the projects that they have checked out."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2

from bench.inputs import Edit
from tests import programs
from tests.doubles.github import GitHub
from tests.doubles.github.pull import Pull
from tests.doubles.github.storage import git
from tests.doubles.model import Model
from tests.installed import Installed
from tests.world import PATIENCE


@dataclass(frozen=True)
class Proposal:
    pull: Pull
    edit: Edit
    checkout: Path

    @property
    def url(self):
        return self.pull.url


class Project:
    def __init__(self, station, name, files):
        self._inputs = station.inputs
        self.tree = self._inputs.tree(files)
        self.repo = station.github.repo(name, self.tree)
        git("config", "pack.window", 0, cwd=self.repo.storage.path)  # a search for deltas would take minutes
        git("config", "pack.compression", 1, cwd=self.repo.storage.path)
        self.checkout = self.repo.clone(station.folder / "src" / name)

    def propose(self, lines):
        """A new pull request, which no checkout has fetched."""
        inputs = self._inputs
        edit, branch = inputs.edit(self.tree, lines), inputs.words("{verb}-{noun}-{number}")
        pull = self.repo.pull(edit.files, branch, title=inputs.title(), body=inputs.prose(3))
        for _ in range(inputs.randrange(4)):
            pull.comment(inputs.prose(), inputs.choice(["alice", "bob", "coverage[bot]"]))
        for check in ("tests", "lint", "build"):
            pull.check(check, "passed")
        return Proposal(pull, edit, self.checkout)

    def push(self, proposal, lines):
        edit = self._inputs.edit(proposal.edit.files, lines)
        proposal.edit.files.update(edit.files)
        proposal.pull.push(edit.files, self._inputs.title())


class Station(Installed):
    def __init__(self, folder, inputs, github, model):
        super().__init__(folder, github, model)
        self.inputs = inputs
        # Both tools find the agent as they would for a person: by its name.
        (programs_dir := folder / "bin").mkdir()
        (programs_dir / "claude").symlink_to(programs.claude())
        self.environ["PATH"] = f"{programs_dir}:{self.environ['PATH']}"
        # Commands look for their folders in the usual way too.
        del self.environ["WLOOP_HOME"]
        self.environ |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.home.data_dir.parent))
        del self.settings["agent.command"]
        self.settings["review.depth"] = "quick"  # one reading, as the peer has
        self.write_config()

    @classmethod
    @contextmanager
    def open(cls, folder, inputs):
        folder.mkdir()
        with GitHub(folder) as github, Model() as model:
            station = cls(folder, inputs, github, model)
            try:
                yield station
            finally:
                station.close()

    @contextmanager
    def cockpit(self):
        """An HTTP client that is signed in, and raises on a refusal."""
        with httpx2.Client(verify=False, trust_env=False, timeout=PATIENCE) as client:
            client.base_url = client.get(self.client.post("/links")["url"], follow_redirects=True).url
            client.headers["origin"] = f"http://127.0.0.1:{self.daemon.port}"
            client.event_hooks = {"response": [httpx2.Response.raise_for_status]}
            yield client

    def first_request(self, action):
        """The seconds from the action's start until the model is asked."""
        self.model.requests.clear()
        began = time.monotonic()
        action()
        return self.until(lambda: self.model.requests)[0].at - began

    def review(self, proposal):
        self.run("review", proposal, cwd=proposal.checkout)

    def settle(self, pull):
        """Waits until its round is over or asks, and no agent is left. Returns its row."""
        self.until(lambda: self.row(pull)["card"] != "reviewing" and not self.client.get("/daemon")["agents_working"])
        row = self.row(pull)
        assert not row["problem"], row["problem"]
        return row

    def row(self, pull):
        return self.client.post("/find", target=pull.url)
