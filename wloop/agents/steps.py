"""What an agent does and how it fails, in the same words for every agent."""

from collections.abc import Iterable
from pathlib import Path

from wloop.agents.protocol import Edited, Ended, Worked
from wloop.core.errors import Problem
from wloop.system.git.names import path_text

SEE_DOCTOR = "Retry. If it happens again, run `wloop doctor`."
STILL_WORKING = Worked("tool", "Still working")
_READS = {
    "diff": "the diff",
    "log": "the history",
    "blame": "who changed the lines",
    "file_at_base": "the base's version",
    "instructions": "its instructions again",
    "pull_request": "the description and the conversation",
}


def touched(verb: str, path: str, workspace: Path) -> Worked:
    return Worked("tool", f"{verb} {_relative(path, workspace)}")


def edited(paths: Iterable[str], workspace: Path) -> Edited:
    """A write through a link changes the file that it leads to."""
    top = workspace.resolve()
    named = [top / path for path in paths]
    files = {file for path in named for file in (path.parent.resolve() / path.name, path.resolve())}
    return Edited(tuple(sorted(path_text(bytes(file.relative_to(top))) for file in files if top in file.parents)))


def ran(command: str, workspace: Path) -> Worked:
    first, *more = _relative(command, workspace).strip().splitlines() or [""]
    return Worked("tool", f"Ran {first}{' …' if more else ''}")


def called(tool: str, arguments: object, workspace: Path) -> Worked:
    match tool, arguments:
        case "turn_end", {"state": str(state)}:
            return Worked("tool", f"Handed over its record: {state}")
        case "run", {"command": str(command)}:
            return ran(command, workspace)
        case _, {"path": str(path)}:
            return Worked("tool", f"Read {_READS[tool]} of {path}" if tool in _READS else f"Called {tool} on {path}")
    return Worked("tool", f"Read {_READS[tool]}" if tool in _READS else f"Called {tool}")


def failed(content: object) -> Worked:
    """Makes an error step from a tool's result, which is a text or a list of blocks."""
    if isinstance(content, list):
        content = "\n".join(block.get("text", "") for block in content)
    return Worked("error", str(content).removeprefix("<tool_use_error>").removesuffix("</tool_use_error>").strip())


def without_mcp(agent: str, detail: str) -> Ended:
    fix = "Retry. If it happens again, check that no policy of the agent forbids MCP servers on 127.0.0.1."
    return Ended("failed", problem=Problem(f"{agent} could not connect to wloop's MCP server ({detail}).", fix))


def _relative(text: str, workspace: Path) -> str:
    return text.replace(f"{workspace.resolve()}/", "").replace(f"{workspace}/", "")
