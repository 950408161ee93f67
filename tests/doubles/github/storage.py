"""A real bare repository. Objects are written without starting git, so that hundreds of branches take no time."""

import functools
import hashlib
import itertools
import re
import subprocess
import time
import zlib

from tests.programs import SYSTEM_PATH

GIT_ENVIRONMENT = {"PATH": SYSTEM_PATH, "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": "/dev/null", "LANG": "C.UTF-8"}

# Pushes are unpacked and nothing is collected, so every object and ref stays a file of its own.
_CONFIG = """\
[core]
repositoryformatversion = 0
bare = true
[http]
receivepack = true
[receive]
unpackLimit = 1000000
autogc = false
hideRefs = refs/pull
[uploadpack]
allowFilter = true
allowAnySHA1InWant = true
"""
_dates = itertools.count(int(time.time()) - 86400)


def git(*args, cwd=None, check=True, env=None):
    environment = GIT_ENVIRONMENT | (env or {})
    done = subprocess.run(["git", *map(str, args)], cwd=cwd, env=environment, capture_output=True, timeout=60)
    assert not (check and done.returncode), done.stderr.decode()
    return done.stdout.decode(errors="replace")


class Storage:
    def __init__(self, path, shared_with=None):
        self.path = path
        self.patches = functools.lru_cache(8)(self._patches)  # or each of twenty comments would wait for git
        if path.exists():
            return
        (path / "refs").mkdir(parents=True)
        (path / "HEAD").write_text("ref: refs/heads/main\n")
        (path / "config").write_text(_CONFIG)
        if shared_with:
            (path / "objects").symlink_to(shared_with.path / "objects")
        else:
            (path / "objects").mkdir()

    def ref(self, name):
        file = self.path / name
        return file.read_text().strip() if file.is_file() else None

    def set_ref(self, name, sha):
        self._put(self.path / name, f"{sha}\n".encode())

    def delete_ref(self, name):
        (self.path / name).unlink()

    def clone(self, path, origin, *options):
        git("clone", "--quiet", "--no-local", *options, self.path, path)
        git("remote", "set-url", "origin", origin, cwd=path)
        return path

    def has(self, sha):
        return self._file(sha).is_file()

    def tree(self, start, files):
        """The tree of `start` with `files` laid over it. A file is text, bytes, None to delete, or (mode, content)."""
        entries = self.entries(start) if start else {}
        for path, content in files.items():
            if content is None:
                del entries[path]
                continue
            mode, content = content if isinstance(content, tuple) else (entries.get(path, ("100644",))[0], content)
            if mode == "160000":  # a submodule, whose content is a commit's id
                entries[path] = (mode, content)
                continue
            entries[path] = (mode, self._write("blob", content.encode() if isinstance(content, str) else content))
        return self._write_tree(entries)

    def commit(self, start, files, parents, message, author, date=None):
        person = f"{author} <{author}@example.com> {date or next(_dates)} +0000"
        lines = [f"tree {self.tree(start, files)}", *(f"parent {parent}" for parent in parents)]
        lines += [f"author {person}", f"committer {person}", "", message, ""]
        return self._write("commit", "\n".join(lines).encode())

    def describe(self, commit):
        """Its parents, message and date."""
        header, _, message = self._read(commit)[1].decode().partition("\n\n")
        date = re.search(r"^committer .* (\d+) \S+$", header, re.M)[1]
        return re.findall(r"^parent (\w+)$", header, re.M), message.strip(), int(date)

    def entries(self, sha, prefix=""):
        kind, data = self._read(sha)
        if kind == "commit":
            return self.entries(data[5:45].decode())
        found = {}
        for mode, name, child in re.findall(rb"(\d+) ([^\0]+)\0(.{20})", data, re.S):
            path = prefix + name.decode()
            found |= self.entries(child.hex(), f"{path}/") if mode == b"40000" else {path: (mode.decode(), child.hex())}
        return found

    def text(self, commit, path):
        entry = self.entries(commit).get(path)
        return entry and self._read(entry[1])[1].decode(errors="replace")

    def merged_tree(self, ours, theirs, resolved):
        listing = git(
            "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs, cwd=self.path, check=False
        )
        tree, *conflicts = filter(None, listing.split("\0"))
        assert set(conflicts) <= set(resolved), f"pass `files` that resolve the conflicts in {conflicts}"
        return tree

    def _patches(self, base, head, context):
        """Each changed file's hunks as text, by its new path."""
        names = iter(git("diff", "-M", "--name-status", "-z", f"{base}...{head}", cwd=self.path).split("\0")[:-1])
        diff = git("diff", "-M", f"-U{context}", f"{base}...{head}", cwd=self.path)
        sections = iter(re.split(r"(?:\A|\n)diff --git ", diff)[1:])
        patches = {}
        for status in names:
            path = [next(names) for _ in range(2 if status[0] == "R" else 1)][-1]
            section = [next(sections) for _ in range(2 if status == "T" else 1)][-1]
            patches[path] = section[section.find("\n@@") + 1 :] if "\n@@" in section else ""
        return patches

    def _write_tree(self, entries):
        own, folders = {}, {}
        for path, entry in entries.items():
            folder, slash, rest = path.partition("/")
            if slash:
                folders.setdefault(folder, {})[rest] = entry
            else:
                own[path] = entry
        own |= {f"{name}/": ("40000", self._write_tree(inside)) for name, inside in folders.items()}
        rows = (
            f"{mode} {name.rstrip('/')}\0".encode() + bytes.fromhex(sha) for name, (mode, sha) in sorted(own.items())
        )
        return self._write("tree", b"".join(rows))

    def _write(self, kind, data):
        whole = f"{kind} {len(data)}\0".encode() + data
        sha = hashlib.sha1(whole).hexdigest()
        if not self.has(sha):
            self._put(self._file(sha), zlib.compress(whole, 1))
        return sha

    def _read(self, sha):
        header, _, data = zlib.decompress(self._file(sha).read_bytes()).partition(b"\0")
        return header.split()[0].decode(), data

    def _file(self, sha):
        return self.path / "objects" / sha[:2] / sha[2:]

    def _put(self, file, data):
        file.parent.mkdir(parents=True, exist_ok=True)
        scratch = self.path / "scratch"
        scratch.write_bytes(data)
        scratch.replace(file)
