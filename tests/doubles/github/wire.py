"""Requests and replies, and the threads that carry them."""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    target: str
    headers: object = field(repr=False)
    body: bytes = field(repr=False)
    start: float = field(default_factory=time.monotonic, repr=False)
    end: float | None = field(default=None, repr=False)
    operation: str = ""  # a GraphQL operation's name
    status: int | None = None

    def __post_init__(self):
        url = urlsplit(self.target)
        self.path, self.query = unquote(url.path), url.query
        if self.path == "/api/graphql":
            self.operation = re.match(r"\s*(?:query|mutation)?\s*(\w*)", self.json["query"])[1]

    def __str__(self):
        return f"{self.method} {self.path} {self.operation}".strip()

    @property
    def json(self):
        return json.loads(self.body or "{}")

    @property
    def params(self):
        return dict(parse_qsl(self.query))

    @property
    def is_write(self):
        if self.path == "/api/graphql":
            return self.json["query"].lstrip().startswith("mutation")
        return self.path.endswith("/git-receive-pack") or (self.path.startswith("/api/") and self.method != "GET")


@dataclass
class Reply:
    status: int
    body: object = b""  # bytes, or anything for JSON
    headers: dict = field(default_factory=dict)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _serve(self):
        reply = self.server.answer(Request(self.command, self.path, self.headers, self._body()))
        if reply is None:
            self.close_connection = True
            return
        body, headers = reply.body, reply.headers
        if not isinstance(body, bytes):
            body, headers = json.dumps(body).encode(), {"Content-Type": "application/json", **headers}
        self.send_response(reply.status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = _serve

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            length = int(self.headers.get("Content-Length", 0))
            if len(body := self.rfile.read(length)) < length:
                raise ConnectionAbortedError
            return body
        chunks = []
        while size := int(self.rfile.readline().strip() or "0", 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # a client that gave up, or was killed
            self.close_connection = True

    def log_message(self, *_):
        pass


class Listener(ThreadingHTTPServer):
    """`answer` takes a request and gives a reply, or None to cut the connection."""

    request_queue_size = 128

    def __init__(self, answer, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self._thread = threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True)
        self._thread.start()

    def stop(self):
        self.shutdown()
        self._thread.join()
        self.server_close()
