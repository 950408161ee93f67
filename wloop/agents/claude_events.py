"""Reads Claude Code's `stream-json` output."""

import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from wloop.agents import steps
from wloop.agents.protocol import AgentEvent, Assignment, Ended, LimitFar, LimitNear, SessionOpened, Spent, Worked
from wloop.agents.supervision import Json
from wloop.core.errors import Problem
from wloop.core.model.usage import Usage

SIGN_IN = "Run `claude auth login`, or correct the API key and run `wloop stop`. Then retry."
_WLOOP = "mcp__wloop__"
_NEARLY_SPENT = 0.9  # of a window
_QUIET = 30  # seconds; a reply that streams for this long without a step shows as "Still working"


class ClaudeReader:
    def __init__(self, assignment: Assignment, clock: Callable[[], float] = time.monotonic) -> None:
        self._assignment = assignment
        self._clock = clock
        self._last_step = clock()
        self._result: Json | None = None
        self._error: str | None = None
        self._may_renew = False
        self._limit: Json | None = None
        self._edits: dict[str | None, str] = {}  # the path of each edit under way, by its call's id
        self._reply: Json = {}  # the tokens of the model's latest reply
        self._earlier_replies = Usage()

    def read(self, line: Json) -> Iterator[AgentEvent]:
        for event in self._events(line):
            self._last_step = self._clock()
            yield event

    def _events(self, line: Json) -> Iterator[AgentEvent]:
        match line:
            case {"type": "system", "subtype": "init"}:
                yield self._opened(line)
            case {"type": "system", "subtype": "permission_denied", "tool_name": str(tool)} if tool.startswith(_WLOOP):
                yield _denied(tool, "`allowManagedPermissionRulesOnly` or `permissions.ask`")
            case {"type": "system", "subtype": "api_retry"}:
                yield self._retrying(line)
            case {"type": "system", "subtype": "compact_boundary"}:
                yield Worked("tool", "Summarised the session so far, to make room")
            case {"type": "assistant", "error": str(error)}:
                self._error = error
            case {"type": "assistant", "message": {"content": list(blocks)}}:
                self._error, self._may_renew = None, True
                yield from filter(None, map(self._step, blocks))
            case {"type": "user", "message": {"content": list(blocks)}}:
                yield from filter(None, map(self._result_of, blocks))
            case {"type": "stream_event", "event": {"type": "message_start", "message": {"usage": dict(tokens)}}}:
                self._earlier_replies, self._reply = self._streamed, tokens
                yield Spent(self._streamed)
            case {"type": "stream_event", "event": {"type": "message_delta", "usage": dict(tokens)}}:
                self._reply |= {kind: count for kind, count in tokens.items() if count}
                yield Spent(self._streamed)
            case {"type": "stream_event", "event": {"type": "content_block_delta"}} | {"type": "tool_progress"}:
                if self._clock() - self._last_step >= _QUIET:
                    yield steps.STILL_WORKING
            case {"type": "rate_limit_event", "rate_limit_info": dict(limit)}:
                self._limit = limit if limit.get("status") == "rejected" else None
                if self._limit is None:
                    yield _nearness(limit)
            case {"type": "result"}:
                self._result = line
                if (usage := own_share(line, self._assignment.session_usage)) != Usage():
                    yield Spent(usage)

    @property
    def _streamed(self) -> Usage:
        """It stands if the process is cut short, since only its result has the cost."""
        return self._earlier_replies + Usage.estimated(*_tokens(self._reply)) if self._reply else Usage()

    def _opened(self, init: Json) -> AgentEvent:
        # Without its tools, the agent would work to the end and still report success.
        status = next((server["status"] for server in init["mcp_servers"] if server["name"] == "wloop"), "blocked")
        if status == "blocked":
            return _denied("wloop's MCP server", "`allowedMcpServers` or `deniedMcpServers`")
        if status != "connected":
            return steps.without_mcp("Claude Code", status)
        if "tools" in init and f"{_WLOOP}turn_end" not in init["tools"]:
            return _denied(f"{_WLOOP}turn_end", "`permissions.deny`")
        self._may_renew = init.get("apiKeySource") != "ANTHROPIC_API_KEY"
        return SessionOpened(init["session_id"], init["model"])

    def _retrying(self, retry: Json) -> AgentEvent:
        if retry.get("error") == "authentication_failed":
            # An expired login is refused once and then renewed. Anything else would be tried again for minutes.
            if not self._may_renew:
                return Ended("failed", problem=Problem("Claude Code's login or API key was refused.", SIGN_IN))
            self._may_renew = False
        return Worked(
            "error", f"The model did not answer ({retry.get('error_status') or 'no connection'}); trying again"
        )

    def _step(self, block: Json) -> Worked | None:
        workspace = self._assignment.confinement.workspace
        match block:
            case {"type": "text", "text": str(text)} if text.strip():
                return Worked("said", text.strip())
            case {"name": "Read" | "Edit" | "Write" as tool, "input": {"file_path": str(path)}}:
                if tool != "Read":
                    self._edits[block.get("id")] = path
                return steps.touched({"Read": "Read", "Edit": "Edited", "Write": "Wrote"}[tool], path, workspace)
            case {"name": "Grep", "input": {"pattern": str(pattern)}}:
                return Worked("tool", f"Searched for {pattern}")
            case {"name": "Glob", "input": {"pattern": str(pattern)}}:
                return steps.touched("Listed", pattern, workspace)
            case {"type": "tool_use", "name": str(tool), "input": arguments}:
                return steps.called(tool.removeprefix(_WLOOP), arguments, workspace)
        return None

    def _result_of(self, block: Json) -> AgentEvent | None:
        path = self._edits.pop(block.get("tool_use_id"), None)
        if block.get("is_error"):
            return steps.failed(block.get("content"))
        return steps.edited([path], self._assignment.confinement.workspace) if path else None

    def ending(self, complaint: str) -> Ended | None:
        result = self._result or {}
        words = str(result.get("result") or " ".join(result.get("errors", [])) or complaint)
        if result.get("startup_failure_reason") == "resume_target_not_found" or "No conversation found" in complaint:
            return Ended("session-gone", problem=Problem("Claude Code no longer has this session."))
        if not result:
            return None
        if not result.get("is_error"):
            return Ended("finished")
        problem = f"Claude Code stopped: {words}"
        if self._limit is not None:
            return Ended("usage-limit", problem=Problem(problem), resets_at=_reset(self._limit))
        if self._error in ("server_error", "rate_limit", "overloaded"):
            return Ended("network", problem=Problem(problem))
        fixes = {"authentication_failed": SIGN_IN, "billing_error": "Add credit to the account, then retry."}
        return Ended("failed", problem=Problem(problem, fixes.get(self._error or "", steps.SEE_DOCTOR)))


def _denied(what: str, settings: str) -> Ended:
    """wloop allows its own tools, so only a company's settings can have denied them."""
    cause = f"Claude Code's managed settings keep it from using {what}: see {settings} there."
    fix = (
        "Ask your administrator to allow the MCP server `wloop` on 127.0.0.1, and `mcp__wloop` in `permissions.allow`."
    )
    return Ended("failed", problem=Problem(cause, fix))


def _nearness(limit: Json) -> LimitNear | LimitFar:
    """A warning says little by itself: it comes as early as a third into a week's allowance."""
    is_urgent = (limit.get("status"), limit.get("rateLimitType")) == ("allowed_warning", "five_hour")
    named = {"utilization": 1 if is_urgent else 0} | limit
    windows = [named, *(limit.get("unifiedWindows") or {}).values()]
    spent = [window for window in windows if (window.get("utilization") or 0) >= _NEARLY_SPENT]
    return LimitNear(max(filter(None, map(_reset, spent)), default=None)) if spent else LimitFar()


def _reset(limit: Json) -> datetime | None:
    return datetime.fromtimestamp(limit["resetsAt"], UTC) if limit.get("resetsAt") else None


def _tokens(usage: Json) -> tuple[int, int, int]:
    """Those read, those of them from the cache, and those written."""
    read = sum(usage.get(f"{kind}input_tokens") or 0 for kind in ("", "cache_read_", "cache_creation_"))
    return read, usage.get("cache_read_input_tokens") or 0, usage.get("output_tokens") or 0


def own_share(result: Json, earlier: Usage) -> Usage:
    """Returns what this process alone has spent.

    In the result, `usage` covers this process. The cost and `modelUsage` cover the whole session, but restart from zero
    after a kill.
    """
    read, _, written = _tokens(result.get("usage", {}))
    total_cost = result.get("total_cost_usd", 0.0)
    total_written = sum(model["outputTokens"] for model in result.get("modelUsage", {}).values())
    if total_written - written >= earlier.output_tokens and not earlier.is_estimate:
        return Usage(read, written, max(0.0, total_cost - earlier.cost_usd))
    return Usage(read, written, total_cost * written / total_written if total_written else 0.0)
