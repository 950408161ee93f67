"""The daemon as a process: one at a time, found through a file, and stopped by a signal."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from logging.handlers import RotatingFileHandler

from filelock import FileLock, Timeout

from wloop import __version__
from wloop.core.errors import NeedsUser
from wloop.core.text.secrets import redact
from wloop.daemon.clock import Clock
from wloop.server.app import Serving, serving
from wloop.system.home import Home

log = logging.getLogger(__name__)

LOG_BYTES = 5_000_000
LOGS_KEPT = 3


class AlreadyRunning(NeedsUser):
    pass


class _Redacting(logging.Formatter):
    secrets: Callable[[], list[str]] = list

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self.secrets())


def serve(home: Home, environ: Mapping[str, str], ready: Callable[[Serving], None]) -> None:
    """Runs until SIGTERM, SIGINT or `wloop stop`. Raises `NeedsUser` if it cannot start."""

    async def until_stopped() -> None:
        stopped = stop_signal()
        async with running(home, environ, stopped.set, logs_to_terminal=sys.stderr.isatty()) as served:
            served.tools.loaded.add_done_callback(lambda _: resume_garbage_collection())
            ready(served)
            await stopped.wait()

    # While a thread computes, the event loop waits this long after each of its system calls. The default is 5 ms.
    sys.setswitchinterval(0.001)
    asyncio.run(until_stopped())


def resume_garbage_collection() -> None:
    """Turns garbage collection back on, but exempts what is loaded, since scanning it would slow each collection."""
    gc.freeze()
    gc.set_threshold(20_000)  # a diff or a forge's reply makes many objects at once, and none of them is garbage
    gc.enable()


def stop_signal() -> asyncio.Event:
    stopped = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    return stopped


@asynccontextmanager
async def running(
    home: Home, environ: Mapping[str, str], stop: Callable[[], None], *, logs_to_terminal: bool
) -> AsyncIterator[Serving]:
    """Runs the daemon and announces it, so that commands can find it. `wloop stop` calls `stop`."""
    with _only_daemon(home):
        logs = _start_logging(home, logs_to_terminal)
        async with serving(home, environ, Clock(), stop) as served, served.daemon.beating():
            logs.secrets, access = served.daemon.services.secrets, served.access
            log.info("wloop %s is serving on port %s", __version__, access.port)
            yield served
        log.info("Stopped")


@contextmanager
def _only_daemon(home: Home) -> Iterator[None]:
    home.create()
    lock = FileLock(home.lock_file, mode=0o600)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise AlreadyRunning("The daemon is running already.", fix="`wloop stop` stops it.") from None
    try:
        yield
    finally:
        lock.release()


def _start_logging(home: Home, to_terminal: bool) -> _Redacting:
    formatter = _Redacting("%(asctime)s %(levelname)s %(name)s: %(message)s")
    home.log_file.touch(mode=0o600)
    handlers: list[logging.Handler] = [
        RotatingFileHandler(home.log_file, maxBytes=LOG_BYTES, backupCount=LOGS_KEPT, encoding="utf-8")
    ]
    if to_terminal:
        handlers.append(logging.StreamHandler())
    for handler in handlers:
        handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    logging.getLogger("wloop").setLevel(logging.INFO)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    return formatter
