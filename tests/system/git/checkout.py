"""Real repositories for tests, driven by plain git as a person would."""

import os
import subprocess
from datetime import UTC, datetime

from wloop.core.model.pull_request import Address, Author, PullRequest, Remote, Revision
from wloop.system.git.repository import Repository


class Checkout:
    def __init__(self, path, environ):
        self.path, self.environ = path, environ
        self.repo = Repository(path, environ)

    @classmethod
    def create(cls, path, environ, files=None):
        path.mkdir(parents=True)
        checkout = cls(path, environ)
        checkout.git("init", "--quiet", "--template=")
        checkout.commit(files or {"README.md": "hello\n"}, "Start")
        return checkout

    def clone(self, path, *options):
        self.git("clone", "--quiet", "--template=", *options, self.path.as_uri(), str(path))
        return Checkout(path, self.environ)

    def git(self, *args, check=True):
        done = subprocess.run(["git", *args], cwd=self.path, env=self.environ, capture_output=True, timeout=60)
        assert not (check and done.returncode), done.stderr
        return done.stdout.decode(errors="replace").strip()

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            path = self.path / os.fsdecode(name)
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def branch(self, name, files=None, message="Change"):
        self.git("checkout", "--quiet", "-b", name)
        return self.commit(files, message)

    def on(self, branch):
        self.git("checkout", "--quiet", branch)
        return self

    def revision(self, branch="feature", base="main"):
        head, tip, merge_base = self.git("rev-parse", f"{base}...{branch}").split()
        return Revision(head, tip, merge_base.removeprefix("^"), base)

    @property
    def remote(self):
        return Remote(self.path.as_uri(), "refs/pull/7/head", "refs/heads/main")

    def script(self, path, marker):
        """A harmless program, which leaves a marker if it is ever run."""
        self.write({path: f"#!/bin/sh\ntouch '{marker}'\n"})
        (self.path / path).chmod(0o755)
        return str(self.path / path)


def pull_request(head, base, branch="feature", address=None):
    address = address or Address("https://forge.test", "acme/api", 7)
    return PullRequest(
        id=str(address),
        address=address,
        url=f"{address.forge}/{address.repo}/pull/{address.number}",
        title="A change",
        author=Author("author"),
        viewer="reviewer",
        head=head,
        head_branch=branch,
        base=base,
        base_branch="main",
        pulse="",
        updated_at=datetime(2027, 1, 1, tzinfo=UTC),
    )


def numbered(count, **changed):
    """`numbered(9, at3="x")` is nine lines, of which the third is x."""
    return "".join(changed.get(f"at{number}", f"line {number}") + "\n" for number in range(1, count + 1))
