"""HTTP to one forge. The token goes to that origin alone, and no request is ever repeated."""

import asyncio
import base64
import contextlib
import ssl
import urllib.request
from collections.abc import Mapping
from typing import Any

import httpx2

from wloop import __version__
from wloop.core.errors import NeedsUser, TryLater
from wloop.forges.replies import TimedOut
from wloop.forges.tokens import Token

TIMEOUT = 30.0
_MOST_REDIRECTS = 3
_LIMITS = httpx2.Limits(max_connections=10, keepalive_expiry=30)  # far below GitHub's 100 requests at once


class Connection:
    def __init__(self, api: str, token: Token, environ: Mapping[str, str], headers: Mapping[str, str]) -> None:
        self._api = httpx2.URL(api)
        self._host = self._api.netloc.decode()
        self._token = token
        self._environ = environ
        self._headers = {"User-Agent": f"wloop/{__version__}", **headers}
        self._client: httpx2.AsyncClient | None = None
        self._opening = asyncio.Lock()

    async def send(self, method: str, url: str, body: Any = None) -> httpx2.Response:
        """Returns the reply, or raises on a 401. Follows redirects within the forge, as after a rename."""
        target = httpx2.URL(url)
        for _ in range(_MOST_REDIRECTS):
            response = await self._exchange(method, target, body)
            moved = response.next_request
            if moved is None or not self._is_own(moved.url):
                break
            if method != "GET" and response.status_code in (302, 303):  # these may follow a write that took effect
                break
            target = moved.url
        return response

    async def tail_of(self, url: str, size: int) -> bytes | None:
        """The end of a file at a signed address, which may be on another host and so is sent no token."""
        response = await self.send("GET", url)
        if response.next_request is None or response.next_request.url.scheme != self._api.scheme:
            return response.content[-size:] if response.is_success else None
        tail, client = b"", await self._opened()
        with contextlib.suppress(TimeoutError, httpx2.HTTPError):
            async with asyncio.timeout(TIMEOUT), client.stream("GET", response.next_request.url) as stored:
                async for chunk in stored.raise_for_status().aiter_bytes():
                    tail = (tail + chunk)[-size:]
                return tail
        return None

    async def git_authorization(self) -> str:
        return "Basic " + base64.b64encode(f"x-access-token:{await self._token.get()}".encode()).decode()

    async def close(self) -> None:
        async with self._opening:
            if self._client:
                await self._client.aclose()
            self._client = None

    def _is_own(self, url: httpx2.URL) -> bool:
        return (url.scheme, url.netloc) == (self._api.scheme, self._api.netloc)

    async def _exchange(self, method: str, url: httpx2.URL, body: Any) -> httpx2.Response:
        client = await self._opened()
        token = await self._token.get()
        try:
            async with asyncio.timeout(TIMEOUT):
                response = await client.request(method, url, json=body, headers={"Authorization": f"Bearer {token}"})
        except TimeoutError as error:
            raise TimedOut(f"{self._host} did not answer within {TIMEOUT:g} s.") from error
        except httpx2.RequestError as error:
            raise TryLater(f"Cannot reach {self._host}: {str(error) or type(error).__name__}") from error
        if response.status_code == 401:
            raise self._token.refuse(token)
        if response.is_success:
            self._token.accept(token)
        return response

    async def _opened(self) -> httpx2.AsyncClient:
        async with self._opening:
            self._client = self._client or await asyncio.to_thread(self._new_client)  # loading certificates is slow
            return self._client

    def _new_client(self) -> httpx2.AsyncClient:
        try:
            return httpx2.AsyncClient(
                headers=self._headers,
                verify=self._certificates(),
                proxy=self._proxy(),
                limits=_LIMITS,
                timeout=None,
                trust_env=False,
            )
        except (OSError, ValueError, ImportError, httpx2.InvalidURL) as error:
            raise NeedsUser(
                f"Cannot set up the connection to {self._host} ({type(error).__name__}).",
                fix="Check HTTPS_PROXY, SSL_CERT_FILE and SSL_CERT_DIR, then run `wloop stop`.",
            ) from error

    def _certificates(self) -> ssl.SSLContext:
        """Trusts the system's roots and those that the variables name."""
        if self._api.scheme == "http":
            return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # trusts nobody, and so has nothing to load
        context = httpx2.create_ssl_context(trust_env=False)
        file, folder = (self._environ.get(name) or None for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"))
        if file or folder:
            context.load_verify_locations(file, folder)
        # As curl does. From 3.13 on Python is strict by default, and refuses the roots of common company proxies.
        context.verify_flags = context.verify_flags & ~ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
        return context

    def _proxy(self) -> str | None:
        """Returns the proxy to use. Plain http only goes to loopback, where a proxy would just expose the token."""
        named = {
            name.lower().removesuffix("_proxy"): value
            for name, value in sorted(self._environ.items())
            if _is_proxy(name)
        }
        proxy = named.get("https") or named.get("all")
        if not proxy or self._api.scheme == "http" or urllib.request.proxy_bypass_environment(self._host, named):  # type: ignore[attr-defined]
            return None
        return proxy if "://" in proxy else f"http://{proxy}"


def _is_proxy(variable: str) -> bool:
    return variable.lower().endswith("_proxy")
