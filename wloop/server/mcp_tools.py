"""The MCP endpoint: the tools that an agent has for its own turn."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from wloop import __version__
from wloop.agents.protocol import WHOLE_RESULTS
from wloop.core.errors import BadRecord, NeedsUser, TryLater
from wloop.core.model.record import TurnKind
from wloop.core.turns.record_schema import NOT_OFFERED, RecordSchema, Text
from wloop.daemon.app import Daemon
from wloop.daemon.review.experiments import Sides
from wloop.daemon.turns.agent_run import AgentRun
from wloop.daemon.turns.tools import AgentTools
from wloop.server.access import LARGEST_REQUEST, bearer


class _Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Paged(_Arguments):
    page: int = Field(1, ge=1)


class _DiffArguments(_Paged):
    path: str | None = Field(None, description="One file; without it, the pages go through every file")
    whole: bool = Field(False, description="In a follow-up: the entire pull request, not only what is new")


class _LogArguments(_Paged):
    path: str | None = None


class _BlameArguments(_Paged):
    path: str
    start: int | None = Field(None, ge=1)
    end: int | None = Field(None, ge=1)


class _FileArguments(_Paged):
    path: str


class _CommitArguments(_Paged):
    id: str


class _CheckArguments(_Arguments):
    name: str


class _CommandArguments(_Arguments):
    command: str = Field(min_length=1, max_length=40_000, pattern=r"^[^\x00]*$")


class _ExperimentArguments(_CommandArguments):
    files: dict[str, Text] = Field({}, max_length=20, description="Path to text, written into each copy first")
    on: Sides = "both"


@dataclass(frozen=True)
class _Tool:
    name: str
    method: Callable[..., Awaitable[str]]
    arguments: type[_Arguments]
    description: str
    only_reads: bool = True


_READING = (
    _Tool(
        "diff",
        AgentTools.diff,
        _DiffArguments,
        "A page of the diff to review, with new line numbers. A page that you never fetch is unread.",
    ),
    _Tool("instructions", AgentTools.instructions, _Arguments, "Your instructions for this turn, again."),
    _Tool("commit", AgentTools.commit, _CommitArguments, "The message and patch of a commit that log or blame names."),
    _Tool("log", AgentTools.log, _LogArguments, "The latest commits up to the head, of everything or of one path."),
    _Tool("blame", AgentTools.blame, _BlameArguments, "The commit that last changed each of those lines."),
    _Tool("file_at_base", AgentTools.file_at_base, _FileArguments, "A file as it was before this pull request."),
)
_ABOUT_THE_PULL_REQUEST = (
    _Tool(
        "pull_request",
        AgentTools.pull_request,
        _Paged,
        "The description, issues, checks, conversation and findings, uncut.",
    ),
    _Tool("check_log", AgentTools.check_log, _CheckArguments, "The end of a check's log."),
)
_EXPERIMENT = _Tool(
    "run",
    AgentTools.experiment,
    _ExperimentArguments,
    "Runs a shell command at the top of clean, throwaway copies of the head and the base, with the project's "
    "dependencies and no network. Returns the experiment's id, and each exit code and output.",
)
_RUN_IN_WORKTREE = _Tool(
    "run",
    AgentTools.run_in_worktree,
    _CommandArguments,
    "Runs a shell command at the top of your folder, in a sandbox that has the project's dependencies. "
    "A file that it makes is committed only if your record names it in `new_files`.",
    only_reads=False,
)
_ENDS_THE_TURN = {"claude/endTurn": True}  # saves the request in which the model would only say that it is done
TURN_END = "Ends your turn. Nothing reaches anyone until you call it. A wrong record comes back with its problems."


def _offered(run: AgentRun | None) -> tuple[_Tool, ...]:
    if run is None:
        return _READING
    about = () if run.turn.kind == "second-opinion" else _ABOUT_THE_PULL_REQUEST
    runs = [_RUN_IN_WORKTREE] if run.turn.may_edit else [_EXPERIMENT] if run.turn.may_run else []
    return (*_READING, *about, *runs)


@cache
def _listing(tools: tuple[_Tool, ...], kind: TurnKind) -> types.ListToolsResult:
    listed = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=_schema(tool.arguments),
            annotations=types.ToolAnnotations(read_only_hint=tool.only_reads),
            _meta=WHOLE_RESULTS,
        )
        for tool in tools
    ]
    turn_end = types.Tool(name="turn_end", description=TURN_END, input_schema=_schema(RecordSchema, NOT_OFFERED[kind]))
    return types.ListToolsResult(tools=[turn_end, *listed])


def session_manager(daemon: Daemon) -> StreamableHTTPSessionManager:
    async def list_tools(context: Any, _params: Any) -> types.ListToolsResult:
        run = daemon.supervisor.run_with(bearer(context.request))
        return _listing(_offered(run), run.turn.kind if run else "review")

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        run = daemon.supervisor.run_with(bearer(context.request))
        try:
            text, is_error = await _call(daemon, run, params), False
        except (BadRecord, NeedsUser, TryLater, ValidationError) as error:
            text, is_error = str(error), True
        meta = _ENDS_THE_TURN if run and not (run.is_open or is_error) else None
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=is_error, _meta=meta)

    server: Server[Any] = Server("wloop", version=__version__, on_list_tools=list_tools, on_call_tool=call_tool)
    return StreamableHTTPSessionManager(
        server, stateless=True, json_response=True, max_request_body_size=LARGEST_REQUEST
    )


async def _call(daemon: Daemon, run: AgentRun | None, params: types.CallToolRequestParams) -> str:
    if run is None:
        raise NeedsUser("This turn is over.")
    run.heard()
    given = params.arguments or {}
    if params.name == "turn_end":
        return await daemon.tools.turn_end(run, given)
    if (tool := next((tool for tool in _offered(run) if tool.name == params.name), None)) is None:
        raise NeedsUser(f"wloop has no tool {params.name} in this turn.")
    arguments = tool.arguments.model_validate({key: value for key, value in given.items() if value is not None})
    return await tool.method(daemon.tools, run, **arguments.model_dump())


def _schema(model: type[BaseModel], left_out: Collection[str] = ()) -> dict[str, Any]:
    """Returns the schema with references inlined and no titles: models follow it better, and it is shorter."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def plain(node: Any, is_properties: bool = False) -> Any:
        if isinstance(node, list):
            return [plain(item) for item in node]
        if not isinstance(node, dict):
            return node
        if is_properties:
            return {name: plain(value) for name, value in node.items() if name not in left_out}
        inner = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        if len(choices := [choice for choice in node.get("anyOf", ()) if choice != {"type": "null"}]) == 1:
            inner = choices[0]
        own = {
            k: plain(v, k == "properties") for k, v in node.items() if k not in ("title", "$ref", "anyOf", "default")
        }
        return (plain(inner) if inner else {}) | own

    result: dict[str, Any] = plain(schema)
    return result
