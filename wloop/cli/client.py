"""The daemon's API, as the commands, the terminal client and the demo call it.

It speaks HTTP/1.0 on a bare socket: `http.client` takes longer to import than the daemon takes to start a round.
"""

import json
import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from wloop import __version__
from wloop.system.announcement import running_daemon
from wloop.system.home import Home

Json = dict[str, Any]
News = list[tuple[str, int]]  # as in `wloop.daemon.views.events`

PATIENCE = 900  # seconds: a POST may have to clone a repository
READING_PATIENCE = 60
_CHUNK = 1 << 18


class DaemonError(Exception):
    """What broke and what to do about it. `status` is that of the daemon's reply, if it gave one."""

    def __init__(self, cause: str, fix: str = "", status: int | None = None) -> None:
        self.cause, self.fix, self.status = cause, fix, status
        super().__init__(f"{cause} {fix}".strip())


class DaemonGone(DaemonError):
    def __init__(self, cause: str = "The daemon has stopped.", fix: str = "`wloop status` starts it again.") -> None:
        super().__init__(cause, fix)


class Client:
    """Each request finds the daemon anew and has its own connection, so it outlives a restart and suits threads."""

    def __init__(self, home: Home, patience: float = PATIENCE) -> None:
        self.home, self._patience = home, patience

    @classmethod
    def connect(cls, home: Home, start: bool = True, environ: Mapping[str, str] = os.environ) -> "Client":
        """With `start`, a daemon of this version is running afterwards. A new one gets `environ`."""
        client, daemon = cls(home), running_daemon(home)
        if start and (daemon is None or daemon.version != __version__):
            from wloop.cli.launch import ensure_daemon

            ensure_daemon(client, environ)
        elif daemon is None:
            raise DaemonGone("The daemon is not running.", "`wloop status` starts it.")
        return client

    def get(self, path: str, /, **query: object) -> Json:
        return self._request("GET", f"{path}?{urlencode(query)}" if query else path)

    def post(self, path: str, /, **body: object) -> Json:
        try:
            return self._request("POST", path, json.dumps(body, ensure_ascii=False).encode())
        except UnicodeEncodeError:
            cause = "A word of the command, or the name of this folder, is not UTF-8."
            raise DaemonError(cause, "Set the terminal to UTF-8; nothing was sent.") from None

    def events(self) -> "Events":
        return Events(self._send("GET", "/events"))

    def _request(self, method: str, path: str, body: bytes = b"") -> Json:
        with self._send(method, path, body) as connection:
            reply = b"".join(iter(lambda: _receive(connection), b""))
        head, _, content = reply.partition(b"\r\n\r\n")
        status = int(head.split()[1]) if content else None
        try:
            result: Json = json.loads(content)
        except ValueError:
            if status in (None, 200):
                raise DaemonGone("The daemon stopped before it answered.") from None
            fix = f"This is a fault in wloop; {self.home.log_file} has the details."
            raise DaemonError(f"The daemon answered with status {status}.", fix, status) from None
        if status != 200:
            raise DaemonError(result["problem"]["cause"], result["problem"]["fix"], status)
        return result

    def _send(self, method: str, path: str, body: bytes = b"") -> socket.socket:
        if (daemon := running_daemon(self.home)) is None:
            raise DaemonGone
        head = (
            f"{method} /api{path} HTTP/1.0\r\nHost: 127.0.0.1:{daemon.port}\r\nAuthorization: Bearer {daemon.token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        connection = socket.socket()
        connection.settimeout(self._patience if method == "POST" else min(self._patience, READING_PATIENCE))
        try:
            connection.connect(("127.0.0.1", daemon.port))
            connection.sendall(head.encode() + body)
        except OSError as error:
            connection.close()
            raise DaemonGone(f"The daemon cannot be reached on port {daemon.port}: {error.strerror}.") from error
        return connection


class Events(Iterator[News]):
    """What has changed, as it happens. The first news is empty, and means that nothing is missed from then on.

    It never runs out: it raises `DaemonGone` when the daemon stops, or when any thread calls `close`.
    """

    def __init__(self, connection: socket.socket) -> None:
        self._connection, self._unread = connection, b""

    def __next__(self) -> News:
        while (news := self.read()) is None:
            pass
        return news

    def read(self) -> News | None:
        """Does not block after `select`. None when what arrived was only a sign of life."""
        if not (arrived := _receive(self._connection)):
            self.close()
            raise DaemonGone
        *lines, self._unread = (self._unread + arrived).split(b"\n")
        events = [json.loads(line.removeprefix(b"data:")) for line in lines if line.startswith(b"data:")]
        return [(kind, number) for event in events for kind, number in event] if events else None

    def fileno(self) -> int:
        return self._connection.fileno()

    def close(self) -> None:
        with self._connection, suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)


def _receive(connection: socket.socket) -> bytes:
    try:
        return connection.recv(_CHUNK)
    except TimeoutError:
        raise DaemonGone("The daemon does not answer.", "Run `wloop stop`, then try again.") from None
    except OSError:
        return b""


def current_folder() -> str | None:
    """None where it has been deleted, as a workspace may be under the person's shell."""
    try:
        return os.getcwd()  # noqa: PTH109
    except FileNotFoundError:
        return None
