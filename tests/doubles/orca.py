"""A stand-in for Orca's command line. It keeps its state in a file, and makes real worktrees with plain git."""

import json
import os
import sys

_FLAGS = {"--json", "--no-parent", "--unread", "--all"}


class Orca:
    def __init__(self, folder, columns=("reviewing", "reviewed", "needs-me")):
        folder.mkdir(parents=True)
        self._file = folder / "state.json"
        columns = ["todo", "in-progress", "in-review", "completed", *columns]
        self._file.write_text(json.dumps({"running": True, "columns": columns, "repos": [], "worktrees": []}))
        self.command = folder / "orca-ide"
        self.command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS "{__file__}" "{self._file}" "$@"\n')
        self.command.chmod(0o755)
        self.environment = {"ORCA_CLI_COMMAND": str(self.command)}

    @property
    def state(self):
        return json.loads(self._file.read_text())

    @property
    def worktrees(self):
        return self.state["worktrees"]

    def change(self, **state):
        self._file.write_text(json.dumps(self.state | state))

    def quit(self):
        self.change(running=False)

    def know(self, path):
        self.change(repos=[*self.state["repos"], {"id": f"known-{path.name}", "path": str(path)}])


class _Refusal(Exception):
    pass


def _git(folder, *args):
    if os.spawnvp(os.P_WAIT, "git", ["git", "-C", folder, *args]):
        raise _Refusal(f"git {args[0]} failed")


def _pick(entries, selector):
    for entry in entries:
        if f"id:{entry['id']}" == selector:
            return entry
    raise _Refusal(f"Nothing matches {selector}")


def _create(state, folder, options):
    if options.get("--setup") != "skip":
        raise _Refusal("This would run the repository's setup script")
    repo, name = _pick(state["repos"], options["--repo"]), options["--name"]
    path = f"{folder}/workspaces/{name}"
    _git(repo["path"], "worktree", "add", "--quiet", "-b", name, path, options["--base-branch"])
    worktree = {"id": f"{repo['id']}::{path}", "path": path, "branch": name, "repo": repo["path"], "terminals": []}
    state["worktrees"].append(worktree)
    return {"worktree": worktree}


def _answer(state, folder, command, options):
    if command == "status":
        return {"runtime": {"reachable": state["running"], "state": "ready" if state["running"] else "not_running"}}
    if not state["running"]:
        raise _Refusal("Could not connect to the running Orca app.")
    worktree = _pick(state["worktrees"], options.pop("--worktree")) if "--worktree" in options else None
    match command:
        case "repo list":
            return {"repos": state["repos"]}
        case "repo add":
            state["repos"].append({"id": f"repo-{len(state['repos'])}", "path": options["--path"]})
            return {"repo": state["repos"][-1]}
        case "worktree list":
            repo = _pick(state["repos"], options["--repo"])
            return {"worktrees": [each for each in state["worktrees"] if each["repo"] == repo["path"]]}
        case "worktree create":
            return _create(state, folder, options)
        case "worktree set":
            if "--unread" in options and state.get("is_old"):
                raise _Refusal("Unknown flag --unread")
            if options.get("--workspace-status", "todo") not in state["columns"]:
                raise _Refusal("Unknown workspace status")
            worktree.update({name.removeprefix("--"): value for name, value in options.items()})
            return {"worktree": worktree}
        case "terminal create":
            worktree["terminals"].append(options["--command"])
            return {"terminal": {"handle": "terminal-1"}}
        case "terminal close":
            worktree["terminals"].clear()
            return {}
        case "worktree rm":
            _git(worktree["repo"], "worktree", "remove", worktree["path"])
            state["worktrees"].remove(worktree)
            return {"removed": True}
    raise _Refusal(f"Unknown command: {command}")


def _main(state_file, *args):
    import fcntl

    words, options, rest = [], {}, iter(args)
    for arg in rest:
        if arg.startswith("--"):
            options[arg] = arg in _FLAGS or next(rest)
        else:
            words.append(arg)
    del options["--json"]
    with open(state_file, "r+") as file:  # noqa: PTH123 (importing pathlib doubles the time to start)
        fcntl.flock(file, fcntl.LOCK_EX)
        state = json.load(file)
        try:
            reply = {"ok": True, "result": _answer(state, state_file.rpartition(os.sep)[0], " ".join(words), options)}
        except _Refusal as refusal:
            reply = {"ok": False, "error": {"code": "refused", "message": str(refusal)}}
        file.seek(0)
        json.dump(state, file)
        file.truncate()
    print(json.dumps(reply))
    return not reply["ok"]


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
