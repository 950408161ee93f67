"""A stand-in for Claude Code that starts in milliseconds. Like the real one, it asks the scripted model for each step.

test_contract.py and test_stand_in.py in tests/agents hold it to the real one. Its shell has no sandbox and it reads no
settings, so a test of what the agent can reach needs the mark `real_agent`.

It starts once for each message, so it imports little, and only from the standard library.
"""

import json
import os
import re
import socket
import sys
from itertools import count
from pathlib import Path

from tests.doubles.claude_tools import TOOLS, ToolFailed

_WLOOP = "mcp__wloop__"
_LIMIT = "anthropic-ratelimit-unified-"
_DOLLARS_A_TOKEN = 0.00001
_ERRORS = {401: "authentication_failed", 429: "rate_limit"}


def main():
    if "--version" in sys.argv:
        print("99.0.0 (stand-in)")
    elif sys.argv[1:3] == ["auth", "status"]:
        emit(authMethod="api_key")
        sys.exit(0 if os.environ.get("ANTHROPIC_API_KEY") else 1)
    else:
        session = Session(option("--resume"))
        if option("--resume") and not session.messages:
            sys.exit(f"No conversation found with session ID: {session.id}")
        Agent(session).answer(json.loads(sys.stdin.buffer.readline())["message"]["content"])


def option(name):
    for word, following in zip(sys.argv, [*sys.argv[1:], None], strict=True):
        if word == name:
            return following
        if word.startswith(f"{name}="):
            return word.partition("=")[2]
    return None


def emit(**line):
    print(json.dumps(line), flush=True)


def post(url, headers, body):
    """Returns the status, headers and text. Without a connection, the status is None."""
    address, _, path = url.removeprefix("http://").partition("/")
    host, _, port = address.partition(":")
    data = json.dumps(body).encode()
    headers = headers | {"Host": address, "Content-Type": "application/json", "Content-Length": len(data)}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    try:
        with socket.socket() as connection:
            connection.connect((host.encode(), int(port)))  # a name in `str` would import the IDNA codec
            connection.sendall(f"POST /{path} HTTP/1.0\r\n{head}\r\n".encode() + data)
            head, _, text = connection.makefile("rb").read().decode().partition("\r\n\r\n")
    except ConnectionError:
        head = ""
    if not head:
        return None, {}, ""
    status, *lines = head.split("\r\n")
    return int(status.split()[1]), dict(line.lower().split(": ", 1) for line in lines), text


def limit_info(headers):
    window = headers[f"{_LIMIT}representative-claim"]
    info = {"status": headers[f"{_LIMIT}status"], "resetsAt": int(headers[f"{_LIMIT}reset"]), "rateLimitType": window}
    used = headers.get(f"{_LIMIT}{'5h' if window == 'five_hour' else '7d'}-utilization")
    return info | ({"utilization": float(used)} if used else {})


class Session:
    """The conversation, saved message by message where Claude Code saves its own."""

    def __init__(self, resumed):
        self.id = resumed or os.urandom(16).hex()
        self._file = Path.home() / f".claude/projects/stand-in/{self.id}.jsonl"
        self.messages = list(map(json.loads, self._file.read_bytes().splitlines())) if self._file.exists() else []

    def add(self, role, content):
        self.messages.append({"role": role, "content": content})
        if "--no-session-persistence" in sys.argv:
            return
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with self._file.open("a") as file:
            file.write(f"{json.dumps(self.messages[-1])}\n")


class Agent:
    def __init__(self, session):
        self._session = session
        self._model = option("--model") or "stand-in"
        self._own_tools = option("--tools").split(",")
        self._usage = {"input_tokens": 0, "output_tokens": 0}
        listed = self._ask_wloop("tools/list")
        self._tools = [{"name": name} for name in self._own_tools]
        self._tools += [tool | {"name": _WLOOP + tool["name"]} for tool in listed.get("tools", ())]
        servers = [{"name": "wloop", "status": "connected" if listed else "failed"}]
        key = "ANTHROPIC_API_KEY" if os.environ.get("ANTHROPIC_API_KEY") else "none"
        emit(
            type="system",
            subtype="init",
            session_id=session.id,
            model=self._model,
            mcp_servers=servers,
            tools=[tool["name"] for tool in self._tools],
            apiKeySource=key,
        )

    def answer(self, message):
        self._session.add("user", message)
        while block := self._next_block():
            self._session.add("assistant", [block])
            emit(type="assistant", message={"content": [block]})
            if block["type"] == "text":
                return self._end(block["text"], is_error=False)
            result = {"type": "tool_result", "tool_use_id": block["id"], **self._use(block["name"], block["input"])}
            self._session.add("user", [result])
            emit(type="user", message={"content": [result]})
        return None

    def _next_block(self):
        """Returns None if the model fails for good. Unlike the real one, it does not wait before it tries again."""
        url = f"{os.environ['ANTHROPIC_BASE_URL']}/v1/messages"
        body = {"model": self._model, "tools": self._tools, "messages": self._session.messages}
        key = os.environ.get("ANTHROPIC_API_KEY", "")
        sent = {"x-claude-code-session-id": self._session.id, "x-api-key": key, "authorization": f"Bearer {key}"}
        for attempt in count():
            status, headers, text = post(url, sent, body)
            if os.environ.get("CLAUDE_CODE_OAUTH_TOKEN") and f"{_LIMIT}status" in headers:
                emit(type="rate_limit_event", rate_limit_info=limit_info(headers))
            if status == 200:
                return self._read_reply(text)
            error = _ERRORS.get(status, "server_error" if status is None or status >= 500 else "unknown")
            retries = 1 if status == 401 else int(os.environ.get("CLAUDE_CODE_MAX_RETRIES", 10))
            if error == "unknown" or headers.get("x-should-retry") == "false" or attempt >= retries:
                break
            emit(type="system", subtype="api_retry", error=error, error_status=status)
        emit(type="assistant", error=error)
        return self._end(f"API Error: {status} {text}", is_error=True)

    def _read_reply(self, stream):
        sent = (json.loads(line.removeprefix("data: ")) for line in stream.split("\n") if line.startswith("data: "))
        events = {event["type"]: event for event in sent}
        self._usage["input_tokens"] += events["message_start"]["message"]["usage"]["input_tokens"]
        self._usage["output_tokens"] += events["message_delta"]["usage"]["output_tokens"]
        for kind in ("message_start", "message_delta"):
            emit(type="stream_event", event=events[kind])
        block, delta = events["content_block_start"]["content_block"], events["content_block_delta"]["delta"]
        return block | ({"text": delta["text"]} if "text" in delta else {"input": json.loads(delta["partial_json"])})

    def _use(self, tool, arguments):
        if tool not in (offered["name"] for offered in self._tools):
            return {"content": f"No such tool available: {tool}", "is_error": True}
        if tool.startswith(_WLOOP):
            result = self._ask_wloop("tools/call", name=tool.removeprefix(_WLOOP), arguments=arguments)
            return {
                "content": result.get("content", "wloop did not answer."),
                "is_error": result.get("isError", not result),
            }
        try:
            return {"content": TOOLS[tool](**arguments), "is_error": False}
        except (ToolFailed, OSError, re.error) as error:
            return {"content": str(error), "is_error": True}

    def _ask_wloop(self, method, **params):
        server = json.loads(option("--mcp-config"))["mcpServers"]["wloop"]
        headers = {
            "Authorization": os.path.expandvars(server["headers"]["Authorization"]),
            "Accept": "application/json, text/event-stream",
        }
        status, _, text = post(server["url"], headers, {"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        return json.loads(text).get("result", {}) if status == 200 else {}

    def _end(self, words, *, is_error):
        """The cost and `modelUsage` are this process's alone, as the real one's are after a kill."""
        cost = sum(self._usage.values()) * _DOLLARS_A_TOKEN
        spent = {"usage": self._usage, "modelUsage": {self._model: {"outputTokens": self._usage["output_tokens"]}}}
        emit(type="result", is_error=is_error, result=words, total_cost_usd=cost, **spent)
