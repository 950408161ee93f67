"""Checks every request. The cockpit, the API and the MCP endpoint each have their own credential."""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wloop.system.home import Home

COOKIE = "wloop"
COOKIE_LIFE = 365 * 86_400
LINK_LIFE = 12 * 3_600
ONCE_LINK_LIFE = 120
LARGEST_REQUEST = 8_000_000

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",  # the cockpit's path is a secret
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cache-control": "no-store",
}


@dataclass
class Access:
    port: int
    # Cookies ignore ports. This random path is what keeps ours from every other server on 127.0.0.1.
    cockpit_path: str = field(repr=False)
    cookie: str = field(repr=False)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)
    _keys: dict[str, tuple[float, bool]] = field(default_factory=dict, repr=False)

    @classmethod
    def load(cls, home: Home, port: int) -> "Access":
        """The cockpit's path and cookie outlive a restart, so that open tabs do. The API's token does not."""
        try:
            path, cookie = json.loads(home.cockpit_file.read_text())
        except (FileNotFoundError, ValueError):
            path, cookie = f"/{secrets.token_urlsafe(18)}", secrets.token_urlsafe(32)
            home.write_private(home.cockpit_file, json.dumps([path, cookie]))
        return cls(port, path, cookie)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def link(self, query: dict[str, str], *, once: bool) -> str:
        """Returns a sign-in link. Use `once` if it goes on a command line, where other users can see it."""
        now, key = time.time(), secrets.token_urlsafe(24)
        self._keys = {other: use for other, use in self._keys.items() if use[0] > now}
        self._keys[key] = now + (ONCE_LINK_LIFE if once else LINK_LIFE), once
        return f"{self.url}/sign-in?{urlencode({'key': key, **query})}"

    def sign_in(self, request: Request) -> Response:
        query = dict(request.query_params)
        key = query.pop("key", "")
        expires, once = self._keys.get(key, (0.0, False))
        if expires < time.time():
            return _signed_out()
        if once:
            del self._keys[key]
        page = f"{self.cockpit_path}/?{urlencode(query)}" if query else f"{self.cockpit_path}/"
        response = RedirectResponse(page, 303)
        response.set_cookie(COOKIE, self.cookie, COOKIE_LIFE, path=self.cockpit_path, httponly=True, samesite="strict")
        return response


class Gate:
    def __init__(self, app: ASGIApp, access: Access, is_turn_token: Callable[[str], bool]) -> None:
        self._app, self._access, self._is_turn_token = app, access, is_turn_token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "http":
            await (self._turn_away(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _turn_away(self, request: Request) -> Response | None:
        access, headers, path = self._access, request.headers, request.scope["path"]
        host = headers.get("host")
        if host not in (f"127.0.0.1:{access.port}", f"localhost:{access.port}"):
            return PlainTextResponse("wloop answers only to 127.0.0.1.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("wloop takes no request from another site.", 403)
        if path == "/sign-in":
            return access.sign_in(request)
        if path.startswith(f"{access.cockpit_path}/"):
            if request.method not in ("GET", "HEAD") and "origin" not in headers:
                return PlainTextResponse("A change must come from the cockpit's own page.", 403)
            if not _matches(request.cookies.get(COOKIE, ""), access.cookie):
                return _signed_out()
        elif not self._has_token(path, bearer(request)):
            return _bare_address() if path == "/" else _refusal(401, "That needs wloop's token.")
        if "transfer-encoding" in headers:
            return _refusal(411, "A request must state its length.")
        if int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            return _refusal(413, f"The request is over the limit of {LARGEST_REQUEST // 1_000_000} MB.")
        return None

    def _has_token(self, path: str, token: str) -> bool:
        if path == "/mcp":
            return self._is_turn_token(token)
        return path.startswith("/api/") and _matches(token, self._access.token)


def bearer(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _signed_out() -> Response:
    return PlainTextResponse("You are not signed in. Run `wloop open` to open the cockpit.", 401)


def _bare_address() -> Response:
    """The cookie is not sent here, so the browser may well be signed in."""
    return PlainTextResponse("The cockpit is at a private address. Run `wloop open`, and bookmark where it leads.", 401)


def _refusal(status: int, cause: str) -> Response:
    return JSONResponse({"problem": {"cause": cause, "fix": ""}}, status)
