"""A scripted model and an MCP server on loopback, so that `wloop doctor` can run a real turn for free."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from wloop.agents.supervision import Json

_TOOL = {"name": "turn_end", "description": "Ends the turn.", "inputSchema": {"type": "object"}}
_SERVER = {"capabilities": {"tools": {}}, "serverInfo": {"name": "wloop", "version": "0"}}


class Rehearsal(ThreadingHTTPServer):
    def __init__(self, token: str) -> None:
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.token = token
        self.has_record = False
        self.has_key = False


@contextmanager
def rehearsal(token: str) -> Iterator[Rehearsal]:
    with Rehearsal(token) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Exchange(BaseHTTPRequestHandler):
    server: Rehearsal

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        path = self.path.partition("?")[0]
        if path == "/v1/messages":
            self._model(json.loads(body))
        elif path == "/mcp" and self.headers.get("authorization") == f"Bearer {self.server.token}":
            self._tools(json.loads(body))
        else:
            self.send_error(404)

    def do_GET(self) -> None:
        self.send_error(405)

    def _model(self, request: Json) -> None:
        """Calls the tool, and then says that it is done."""
        bearer = self.headers.get("authorization", "").removeprefix("Bearer").strip()  # empty after a failed helper
        self.server.has_key |= bool(self.headers.get("x-api-key") or bearer)
        has_spoken = any(message["role"] == "assistant" for message in request["messages"])
        events = _reply(request["model"], calls_tool=bool(request.get("tools")) and not has_spoken)
        stream = "".join(f"event: {kind}\ndata: {json.dumps({'type': kind} | data)}\n\n" for kind, data in events)
        self._answer(200, "text/event-stream", stream)

    def _tools(self, request: Json) -> None:
        reply: Json = {"error": {"code": -32601, "message": "Method not found"}}
        match request:
            case {"method": "initialize", "params": {"protocolVersion": version}}:
                reply = {"result": _SERVER | {"protocolVersion": version}}
            case {"method": "tools/list"}:
                reply = {"result": {"tools": [_TOOL]}}
            case {"method": "tools/call"}:
                self.server.has_record = True
                reply = {"result": {"content": [{"type": "text", "text": "Accepted."}]}}
        if "id" in request:
            self._answer(200, "application/json", json.dumps({"jsonrpc": "2.0", "id": request["id"]} | reply))
        else:
            self._answer(202, "application/json", "")

    def _answer(self, status: int, kind: str, text: str) -> None:
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def handle(self) -> None:
        with suppress(ConnectionError):  # the agent was ended
            super().handle()

    def log_message(self, *_: object) -> None:
        """Keeps requests off the terminal."""


def _reply(model: str, *, calls_tool: bool) -> Iterator[tuple[str, Json]]:
    """The events of Anthropic's Messages API."""
    block: Json = {"type": "text", "text": ""}
    delta, reason = {"type": "text_delta", "text": "Done."}, "end_turn"
    if calls_tool:
        block = {"type": "tool_use", "id": "toolu_1", "name": "mcp__wloop__turn_end", "input": {}}
        delta, reason = {"type": "input_json_delta", "partial_json": "{}"}, "tool_use"
    usage = {"input_tokens": 0, "output_tokens": 0}
    message = {"id": f"msg_{reason}", "type": "message", "role": "assistant", "content": [], "model": model}
    yield "message_start", {"message": message | {"usage": usage}}
    yield "content_block_start", {"index": 0, "content_block": block}
    yield "content_block_delta", {"index": 0, "delta": delta}
    yield "content_block_stop", {"index": 0}
    yield "message_delta", {"delta": {"stop_reason": reason}, "usage": usage}
    yield "message_stop", {}
