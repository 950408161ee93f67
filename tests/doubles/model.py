"""A scripted model on loopback, which Claude Code, its stand-in and Codex all talk to.

    with Model() as model:
        model.script(call("Read", file_path="app.py"), turn_end(state="done", summary="Fine."))
        model.script(shell("pytest -q"), turn_end(...), when=": fix\\n")

Each request takes one step. The request that follows an accepted `turn_end` takes none.
"""

import json
import re
import select
import socket
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from uuid import uuid4

from tests import programs
from wloop.demo.stand_in import command as python_command

SECOND_OPINION = ": second-opinion"  # as `when`, it scripts that turn
INPUT_TOKENS, OUTPUT_TOKENS = 1000, 50  # of every reply
# Claude Code heeds `usage_limit` and `near_limit` only on a subscription: add this to its environment.
SUBSCRIPTION = {"ANTHROPIC_API_KEY": "", "CLAUDE_CODE_OAUTH_TOKEN": "sk-ant-oat-dummy"}
_ADDED_BY_THE_AGENT = re.compile(r"\s*(<(system-reminder|environment_context|turn_aborted)>|\[Request interrupted)")
_CODEX_FAILURE = re.compile(
    r"\A(Error executing tool|tool call error|unsupported call)|^Process exited with code [1-9]", re.M
)


@dataclass(frozen=True)
class Reply:
    text: str = ""
    tool: str | None = None
    arguments: dict = field(default_factory=dict)
    of_wloop: bool = False
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Failure:
    status: int
    error: dict
    headers: dict


@dataclass(frozen=True)
class Hold:
    until: threading.Event


def say(text):
    return Reply(text)


def call(tool, /, **arguments):
    return Reply(tool=tool, arguments=arguments)


def wloop(tool, /, **arguments):
    return Reply(tool=tool, arguments=arguments, of_wloop=True)


def turn_end(**record):
    return wloop("turn_end", **record)


def shell(command):
    def step(request):
        if request.agent == "codex":
            return call("exec_command", cmd=command, yield_time_ms=30_000)
        return call("Bash", command=command)

    return step


def fail(status, kind="api_error", message="A scripted failure.", headers=None, **details):
    """An agent that tries again takes the next step. For a lasting fault, make this the `default`."""
    return Failure(status, {"type": kind, "message": message, **details}, headers or {})


def _limit_headers(status, resets_at, claim="five_hour"):
    values = {"status": status, "reset": int(resets_at.timestamp()), "representative-claim": claim}
    return {f"anthropic-ratelimit-unified-{name}": value for name, value in values.items()}


def usage_limit(resets_at):
    def step(request):
        if request.agent == "codex":
            return fail(429, "usage_limit_reached", plan_type="plus", resets_at=int(resets_at.timestamp()))
        return fail(
            429, "rate_limit_error", headers=_limit_headers("rejected", resets_at) | {"x-should-retry": "false"}
        )

    return step


def near_limit(reply, resets_at, used=0.96, window="5h"):
    """The reply, with the warning that Claude's subscribers get. For the window "7d" it comes far below the limit."""
    spent = {"utilization": used, "surpassed-threshold": min(used, 0.9), "reset": int(resets_at.timestamp())}
    headers = {f"anthropic-ratelimit-unified-{window}-{name}": value for name, value in spent.items()}
    claim = {"5h": "five_hour", "7d": "seven_day"}[window]
    return replace(reply, headers=_limit_headers("allowed_warning", resets_at, claim) | headers)


def hold(event):
    """Waits for the event, then takes the next step, unless the agent was ended meanwhile."""
    return Hold(event)


def hang():
    return Hold(threading.Event())


class ToolResult(NamedTuple):
    text: str
    is_error: bool
    tool: str  # without the prefix of wloop's server


@dataclass(frozen=True)
class Request:
    at: float
    agent: str
    session: str
    headers: dict = field(repr=False)
    body: dict = field(repr=False)
    heard: list = field(repr=False)  # the messages (str) and tool results of the conversation, oldest first

    @property
    def messages(self):
        return [part for part in self.heard if isinstance(part, str)]

    @property
    def prompt(self):
        return self.messages[0]

    @property
    def message(self):
        return self.messages[-1]

    @property
    def tool_results(self):
        return [part for part in self.heard if isinstance(part, ToolResult)]

    @property
    def tools(self):
        """Their names, with wloop's as `mcp__wloop__diff` for either agent."""
        names = []
        for tool in _offered(self.body):
            name = tool.get("name") or tool["type"]
            names += [f"{name}__{inner['name']}" for inner in tool["tools"]] if "tools" in tool else [name]
        return names

    @property
    def text(self):
        return "\n".join(_strings(self.body))

    def is_about(self, words):
        """Whether the prompt holds these words, or the prompt of the latest turn in a session that has had several."""
        turns = [message for message in self.messages if message.startswith("wloop turn ")]
        return any(words in prompt for prompt in [self.prompt, *turns[-1:]])

    @property
    def is_second_opinion(self):
        return self.prompt.partition("\n")[0].endswith(SECOND_OPINION)

    @property
    def follows_a_record(self):
        last = self.heard[-1]
        return isinstance(last, ToolResult) and last.tool == "turn_end" and not last.is_error


def _offered(body):
    """For its maker's own models, Codex lists the tools inside the conversation."""
    return body.get("tools") or [tool for item in body.get("input", ()) for tool in item.get("tools", ())]


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _texts(content):
    return [block["text"] for block in _blocks(content) if "text" in block]


def _sent(content):
    return [text for text in _texts(content) if not _ADDED_BY_THE_AGENT.match(text)]


class _Claude:
    """Anthropic's Messages API."""

    name, session_header = "claude", "x-claude-code-session-id"

    @staticmethod
    def heard(body):
        tools = {}
        for message in body["messages"]:
            for block in _blocks(message["content"]):
                if block["type"] == "tool_use":
                    tools[block["id"]] = block["name"].removeprefix("mcp__wloop__")
                elif block["type"] == "tool_result":
                    text = "\n".join(_texts(block.get("content", "")))
                    yield ToolResult(text, block.get("is_error", False), tools[block["tool_use_id"]])
                elif message["role"] == "user":
                    yield from _sent([block])

    @staticmethod
    def events(reply, model):
        usage = {"input_tokens": INPUT_TOKENS, "output_tokens": 0}
        opening = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant", "content": []}
        yield "message_start", {"message": opening | {"model": model, "usage": usage}}
        if reply.tool:
            name = f"mcp__wloop__{reply.tool}" if reply.of_wloop else reply.tool
            empty = {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": name, "input": {}}
            filling = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}
        else:
            empty, filling = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text}
        yield "content_block_start", {"index": 0, "content_block": empty}
        yield "content_block_delta", {"index": 0, "delta": filling}
        yield "content_block_stop", {"index": 0}
        ending = {"stop_reason": "tool_use" if reply.tool else "end_turn"}
        yield "message_delta", {"delta": ending, "usage": {"output_tokens": OUTPUT_TOKENS}}
        yield "message_stop", {}


class _Codex:
    """OpenAI's Responses API, whose tool results have no error flag: it is read from their words."""

    name, session_header = "codex", "thread-id"

    @staticmethod
    def heard(body):
        tools = {}
        for item in body["input"]:
            if item["type"] == "function_call":
                tools[item["call_id"]] = item["name"]
            elif item["type"] == "function_call_output":
                text = re.sub(r"\AWall time: .*\nOutput:\n", "", "\n".join(_texts(item["output"])))
                yield ToolResult(text, bool(_CODEX_FAILURE.search(text)), tools[item["call_id"]])
            elif item.get("role") == "user":
                yield from _sent(item["content"])

    @staticmethod
    def events(reply, model):
        response = {"id": f"resp_{uuid4().hex}", "model": model}
        yield "response.created", {"response": response}
        if reply.tool:
            item = {"type": "function_call", "call_id": f"call_{uuid4().hex}", "name": reply.tool}
            item |= {"arguments": json.dumps(reply.arguments), "namespace": "mcp__wloop" if reply.of_wloop else None}
            if reply.tool == "exec":  # it takes a script, as plain text
                item |= {"type": "custom_tool_call", "input": reply.arguments["script"]}
        else:
            item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply.text}]}
        yield "response.output_item.done", {"item": item}
        tokens = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
        yield "response.completed", {"response": response | {"usage": tokens | {"total_tokens": sum(tokens.values())}}}


class _Exchange(BaseHTTPRequestHandler):
    def do_POST(self):
        at = time.monotonic()
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        dialect = {"/v1/messages": _Claude, "/v1/responses": _Codex}.get(self.path.partition("?")[0])
        if dialect is None:
            return self.send_error(404)
        body = json.loads(sent)
        if not _offered(body):  # an errand of the agent's own, such as naming the session
            return self._stream(dialect, say("Noted."), body)
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(at, dialect.name, headers[dialect.session_header], headers, body, list(dialect.heard(body)))
        model = self.server.model
        model.requests.append(request)
        while isinstance(step := model.next_step(request), Hold):
            while not (step.until.wait(0.02) or model.closed or self._caller_left()):
                pass
            if model.closed or self._caller_left():
                return None
        if isinstance(step, Failure):
            failure = json.dumps({"type": "error", "error": step.error})
            return self._answer(step.status, step.headers | {"content-type": "application/json"}, failure)
        return self._stream(dialect, step, body)

    def do_GET(self):
        self.send_error(404)  # such as Codex's list of models

    def _caller_left(self):
        readable, _, _ = select.select([self.connection], [], [], 0)
        return bool(readable) and not self.connection.recv(1, socket.MSG_PEEK)

    def _stream(self, dialect, reply, body):
        events = dialect.events(reply, body["model"])
        stream = "".join(f"event: {kind}\ndata: {json.dumps({'type': kind} | data)}\n\n" for kind, data in events)
        self._answer(200, reply.headers | {"content-type": "text/event-stream"}, stream)

    def _answer(self, status, headers, text):
        self.send_response(status)
        for name, value in (headers | {"content-length": len(text.encode()), "connection": "close"}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(text.encode())

    def handle(self):
        with suppress(ConnectionError):  # the agent was ended
            super().handle()

    def log_message(self, *_):
        pass


class Model:
    def __init__(self, *, stand_in=False):
        self.stand_in = stand_in  # whether tests/doubles/claude.py takes Claude Code's place
        self.requests = []
        self.default = say("I have nothing to add.")
        self.looks_again = False  # whether the call for a second look takes a step; otherwise the first record stands
        self.closed = False
        self._queues = {}
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Exchange)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def script(self, *steps, when=None):
        """Appends steps for the conversations whose prompt holds `when`. Those for any conversation come last."""
        with self._lock:
            self._queues.setdefault(when, deque()).extend(steps)

    @property
    def prompts(self):
        """Every message that an agent was sent, once for each sending, in order."""
        sendings = ((request.session, *sent) for request in self.requests for sent in enumerate(request.messages))
        return [message for _, _, message in dict.fromkeys(sendings)]

    def command(self, agent):
        """The `command` in wloop's config that makes this agent talk to this model."""
        if agent == "claude" and self.stand_in:
            return python_command("tests.doubles.claude", root=str(programs.ROOT))
        if agent == "claude":
            return [programs.claude()]  # it finds the model through `programs.clean_environment(home, model.url)`
        provider = f'name="scripted",base_url="{self.url}/v1",wire_api="responses"'
        settings = [
            'model="scripted"',
            'model_provider="scripted"',
            f"model_providers.scripted={{{provider},request_max_retries=0,stream_max_retries=0}}",
            "analytics.enabled=false",
            "feedback.enabled=false",
        ]
        return [programs.codex(), *(word for setting in settings for word in ("-c", setting))]

    def next_step(self, request):
        if request.follows_a_record and not (self.looks_again and "second look" in request.heard[-1].text):
            return say("The record is in.")
        with self._lock:
            if request.is_second_opinion and not self._queues.get(SECOND_OPINION):
                return self._agreement(request)
            own = [steps for when, steps in self._queues.items() if when is not None and request.is_about(when)]
            queue = next(filter(None, [*own, self._queues.get(None)]), None)
            step = queue.popleft() if queue else self.default
        while callable(step):
            step = step(request)
        return step

    def _agreement(self, request):
        """Unless a test scripts the second opinion, it reads every page of the diff and agrees."""
        pages = re.search(r"by `page` \((\d+) pages?\)", request.prompt)
        if pages and len(request.tool_results) < int(pages[1]):
            return wloop("diff", page=len(request.tool_results) + 1)
        return turn_end(state="done", summary="Agreed.", review={"verdict": "approve"})

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed = True
        self._server.shutdown()
        self._server.server_close()
