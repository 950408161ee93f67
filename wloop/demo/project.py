"""The sample project as a git repository, and its authors' pushes."""

import time
from collections.abc import Mapping
from pathlib import Path

from wloop.demo import branches
from wloop.demo.branches import edited
from wloop.system.git.repository import Repository

OWN_BRANCH = "bulk-discount"  # the person's, and checked out


class Project:
    def __init__(self, path: Path, environ: Mapping[str, str]) -> None:
        self.path = path
        self.repo = Repository(path, environ)
        self._branches = branches.load()
        self._main = self._branches.pop("main")

    async def create(self) -> None:
        self.path.mkdir()
        await self.repo.git("init", "--quiet", f"--initial-branch={OWN_BRANCH}")
        with (self.path / ".git/config").open("a") as config:
            config.write("[user]\n\tname = you\n\temail = you@example.com\n")
        commits = [_commit("main", None, self._main["author"], self._main["message"], self._main["files"])]
        for name, branch in self._branches.items():
            files = {
                edit["path"]: edited(self._main["files"].get(edit["path"], ""), edit.get("old", ""), edit["new"])
                for edit in branch["edits"]
            }
            commits.append(_commit(name, "refs/heads/main", branch["author"], branch["message"], files))
        await self.repo.git("fast-import", "--quiet", stdin=b"".join(commits))
        await self.repo.git("reset", "--quiet", "--hard")

    def can_mend(self, name: str) -> bool:
        return name != OWN_BRANCH and "mend" in self._branches.get(name, {}).get("script", {})

    async def mend(self, name: str) -> None:
        """The branch's author takes every suggestion."""
        branch, ref = self._branches[name], f"refs/heads/{name}"
        script = branch["script"]
        files = await self.repo.read_files(ref, {bug["path"] for bug in script["findings"]})
        for bug in script["findings"]:
            files[bug["path"]] = edited(files.get(bug["path"], ""), bug["lines"], bug["suggestion"])
        commit = _commit(name, f"{ref}^0", branch["author"], script["mend"], files)
        await self.repo.git("fast-import", "--quiet", stdin=commit)


def _commit(branch: str, parent: str | None, author: str, message: str, files: Mapping[str, str]) -> bytes:
    """Writes a commit in the format of `git fast-import`, which needs no checkout."""
    parts = [f"commit refs/heads/{branch}\ncommitter {author} <{author}@example.com> {int(time.time())} +0000\n"]
    parts += [_data(message), f"from {parent}\n" if parent else ""]
    parts += [f"M 100644 inline {path}\n{_data(text)}" for path, text in files.items()]
    return "".join(parts).encode()


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"
