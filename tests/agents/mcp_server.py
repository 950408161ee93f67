"""A small stand-in for the daemon's MCP endpoint, on the same SDK."""

import asyncio
import socket
import threading

import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from starlette.responses import Response

from wloop.agents.protocol import WHOLE_RESULTS

TOKEN = "turn-token-0123456789abcdef"


def diff_page(size):
    """Dense text, which costs a model more tokens than code does, between two marks."""
    lines = (f"+{number:07x} {number * 2654435761 % 2**32:08x} é\n" for number in range(size // 20))
    return f"FIRST LINE\n{''.join(lines)}LAST LINE"


class McpServer:
    def __init__(self):
        self.records = []
        server = MCPServer("wloop", log_level="ERROR")

        @server.tool(structured_output=False)
        def turn_end(state: str, summary: str) -> str:
            """End the turn."""
            if state not in ("done", "asked", "failed"):
                raise ToolError("The record was not accepted: unknown state.")
            self.records.append({"state": state, "summary": summary})
            return "Accepted."

        @server.tool(structured_output=False, meta=WHOLE_RESULTS)
        def diff(size: int) -> str:
            """A page of the diff."""
            return diff_page(size)

        @server.tool(structured_output=False)
        async def run(command: str) -> str:
            """Takes `sleep N` at its word, and runs nothing."""
            if command.startswith("sleep "):
                await asyncio.sleep(float(command.split()[1]))
            return f"{command} has ended."

        self._app = server.streamable_http_app(stateless_http=True, json_response=True)
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}/mcp"
        self._server = uvicorn.Server(uvicorn.Config(self._guarded, interface="asgi3", log_config=None))
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), daemon=True)

    async def _guarded(self, scope, receive, send):
        refused = scope["type"] == "http" and (b"authorization", f"Bearer {TOKEN}".encode()) not in scope["headers"]
        await (Response(status_code=401) if refused else self._app)(scope, receive, send)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()
