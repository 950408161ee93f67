"""Lets a Python function take Claude Code's place: it prints `stream-json`, and calls wloop's MCP endpoint.

It starts once for each message, so it imports little, and only from the standard library.
"""

import json
import os
import socket
import sys
from collections.abc import Callable

_LAUNCHER = "import sys; sys.path.append({root!r}); from {module} import main; main(*{arguments!r})"


class Refused(Exception):
    """A tool's error, in wloop's words."""


def command(module: str, *arguments: str, root: str = "") -> list[str]:
    """The `agent.command` that calls `main(*arguments)` of a module. Nothing is imported from the workspace."""
    root = root or __file__.rsplit(os.sep, 3)[0]
    return [sys.executable, "-I", "-S", "-c", _LAUNCHER.format(root=root, module=module, arguments=arguments)]


class Session:
    """`message` is a turn's instructions or, in a resumed session, what wloop says next."""

    def __init__(self, message: str, mcp_url: str, token: str, *, is_resumed: bool) -> None:
        self.message, self.is_resumed = message, is_resumed
        self._mcp_url, self._token = mcp_url, token

    def say(self, text: str) -> None:
        _assistant({"type": "text", "text": text})

    def show(self, tool: str, **arguments: object) -> None:
        """Puts a use of one of Claude Code's own tools in the log. The caller has done the work."""
        _assistant({"type": "tool_use", "name": tool, "input": arguments})
        _print(type="user", message={"content": [{"type": "tool_result"}]})

    def call(self, tool: str, **arguments: object) -> str:
        """Calls one of wloop's tools, such as `diff` or `turn_end`."""
        _assistant({"type": "tool_use", "name": f"mcp__wloop__{tool}", "input": arguments})
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        reply = json.loads(self._post(json.dumps(request).encode()))
        if "result" not in reply:
            raise Refused(json.dumps(reply))
        text: str = reply["result"]["content"][0]["text"]
        if reply["result"].get("isError"):
            _print(type="user", message={"content": [{"type": "tool_result", "is_error": True, "content": text}]})
            raise Refused(text)
        return text

    def _post(self, body: bytes) -> bytes:
        """Posts over a bare socket, since importing `http.client` would double the start-up time."""
        address, _, path = self._mcp_url.removeprefix("http://").partition("/")
        host, _, port = address.partition(":")
        head = (
            f"POST /{path} HTTP/1.0\r\nHost: {address}\r\nAuthorization: Bearer {self._token}\r\n"
            "Accept: application/json, text/event-stream\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        with socket.create_connection((host, int(port)), timeout=120) as connection:
            connection.sendall(head.encode() + body)
            return connection.makefile("rb").read().partition(b"\r\n\r\n")[2]


def run(play: Callable[[Session], None], model: str) -> None:
    """Answers as the `claude` command would. `play` gets each message, and `model` is the name that wloop shows."""
    words = sys.argv[1:]
    if "--version" in words:
        print(f"99.0.0 ({model})")
    elif words[:2] == ["auth", "status"]:
        _print(apiProvider=model)
    else:
        resumed = next((word.removeprefix("--resume=") for word in words if word.startswith("--resume=")), None)
        url = json.loads(words[words.index("--mcp-config") + 1])["mcpServers"]["wloop"]["url"]
        message = json.loads(sys.stdin.buffer.readline())["message"]["content"]
        servers = [{"name": "wloop", "status": "connected"}]
        session = resumed or os.urandom(16).hex()
        _print(type="system", subtype="init", session_id=session, model=model, mcp_servers=servers)
        try:
            play(Session(message, url, os.environ["WLOOP_TURN"], is_resumed=resumed is not None))
        except Refused as error:
            _print(type="result", is_error=True, result=str(error))
        else:
            _print(type="result", is_error=False)


def _assistant(block: dict[str, object]) -> None:
    _print(type="assistant", message={"content": [block]})


def _print(**line: object) -> None:
    print(json.dumps(line), flush=True)
