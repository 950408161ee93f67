"""The daemon's API, as the commands and the terminal client call it."""

import json
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import unquote, urlencode

from wloop.system.announcement import running_daemon
from wloop.system.home import Home

Json = dict[str, Any]
News = list[tuple[str, int]]  # as in `wloop.daemon.views.events`

PATIENCE = 900  # seconds: a POST may have to clone a repository
READING_PATIENCE = 60


class DaemonError(Exception):
    """What broke and what to do about it. `status` is that of the daemon's reply, if it gave one."""

    def __init__(self, cause: str, fix: str = "", status: int | None = None) -> None:
        self.cause, self.fix, self.status = cause, fix, status
        super().__init__(f"{cause} {fix}".strip())


class DaemonGone(DaemonError):
    def __init__(self, cause: str = "The daemon has stopped.", fix: str = "`wloop status` starts it again.") -> None:
        super().__init__(cause, fix)


class _Lenient(dict[str, Any]):
    """An object from a daemon of another version. A field that it lacks is empty, as text, list or truth."""

    def __missing__(self, _: str) -> str:
        return ""


class Client:
    """Safe across threads and restarts of the daemon: each request finds the daemon and opens its own connection."""

    def __init__(self, home: Home, patience: float = PATIENCE) -> None:
        self.home, self._patience = home, patience
        self.on_warning: Callable[[str], None] | None = None
        self.is_other_version = False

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

    def _request(self, method: str, path: str, body: bytes | None = None) -> Json:
        unanswered = DaemonGone("The daemon stopped before it answered.")
        with closing(self._send(method, path, body)) as connection, _reading(if_cut_off=unanswered):
            response = connection.getresponse()
            status, content = response.status, response.read()
        if self.on_warning and (warning := response.getheader("wloop-warning")):
            self.on_warning(unquote(warning))
        try:
            result: Json = json.loads(content, object_hook=_Lenient if self.is_other_version else None)
        except ValueError:
            if status == 200 or not content:
                raise unanswered from None
            fix = f"This is a fault in wloop; {self.home.log_file} has the details."
            raise DaemonError(f"The daemon answered with status {status}.", fix, status) from None
        if status != 200:
            raise DaemonError(result["problem"]["cause"], result["problem"]["fix"], status)
        return result

    def _send(self, method: str, path: str, body: bytes | None = None) -> HTTPConnection:
        if (daemon := running_daemon(self.home)) is None:
            raise DaemonGone
        timeout = self._patience if method == "POST" else min(self._patience, READING_PATIENCE)
        headers = {"Authorization": f"Bearer {daemon.token}", "Content-Type": "application/json"}
        connection = HTTPConnection("127.0.0.1", daemon.port, timeout)
        try:
            connection.request(method, f"/api{path}", body, headers)
        except OSError as error:
            connection.close()
            raise DaemonGone(f"The daemon cannot be reached on port {daemon.port}: {error.strerror}.") from error
        return connection


class Events(Iterator[News]):
    """What has changed, as it happens. The first news is empty, and means that nothing is missed from then on.

    It never runs out: it raises `DaemonGone` when the daemon stops, or when any thread calls `close`.
    """

    def __init__(self, connection: HTTPConnection) -> None:
        self._socket, self._in_use = connection.sock, threading.Lock()
        try:
            with _reading(if_cut_off=DaemonGone()):
                self._response = connection.getresponse()
        except DaemonGone:
            connection.close()
            raise

    def __next__(self) -> News:
        with self._in_use, _reading(if_cut_off=DaemonGone()):
            while line := self._response.readline():
                if line.startswith(b"data:"):
                    return [(kind, number) for kind, number in json.loads(line.removeprefix(b"data:"))]
        raise DaemonGone

    def close(self) -> None:
        # A response must not be closed while another thread reads it. The shutdown makes that read return.
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        with self._in_use:
            self._response.close()
            self._socket.close()


@contextmanager
def _reading(*, if_cut_off: DaemonGone) -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise DaemonGone("The daemon does not answer.", "Run `wloop stop`, then try again.") from None
    except (OSError, HTTPException):
        raise if_cut_off from None


def current_folder() -> str | None:
    """Returns None if the folder was deleted, as a workspace can be while the person's shell is in it."""
    try:
        return os.getcwd()  # noqa: PTH109
    except FileNotFoundError:
        return None
