"""One agent process, from its launch until nothing of it is left."""

import asyncio
import contextlib
import json
from collections.abc import AsyncGenerator, Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol
from uuid import uuid4

import psutil

from wloop.agents.environment import TOKEN
from wloop.agents.program import Program, TooOld
from wloop.agents.protocol import AgentEvent, Assignment, Ended, Invocation, Launched, SessionOpened, Worked
from wloop.agents.steps import SEE_DOCTOR
from wloop.core.errors import NeedsUser, Problem, TryLater
from wloop.system.process_tree import MARK, end_marked
from wloop.system.processes import started
from wloop.system.sandbox.running import private_folder

Json = dict[str, Any]
_STDERR_KEPT = 4000
_LONGEST_STEP = 2000
_SILENCE = 1.0  # seconds, after which a reader gets an empty line, so that it can look elsewhere for news


class OutputReader(Protocol):
    """Turns what one process prints into events."""

    def read(self, line: Json) -> Iterator[AgentEvent]:
        """Yields the events in one line of output. Yielding `Ended` stops the process at once."""

    def ending(self, complaint: str) -> Ended | None:
        """Returns the outcome after the process has exited, or None if it never reported one."""


@dataclass(frozen=True)
class PreparedRun:
    invocation: Invocation
    stdin: str
    reader: OutputReader


class _ProcessPipes(asyncio.SubprocessProtocol):
    """Collects output.

    Unlike asyncio's streams, it takes lines of any length, and sees the exit even while a child holds the pipes.
    """

    def __init__(self) -> None:
        self.lines: asyncio.Queue[bytes | None] = asyncio.Queue()  # None: the process exited
        self.closed = asyncio.Event()
        self.stderr = b""
        self._partial = bytearray()

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert isinstance(data, bytes)
        if fd == 2:
            self.stderr = (self.stderr + data)[-_STDERR_KEPT:]
            return
        *ends, rest = data.split(b"\n")
        for end in ends:
            self.lines.put_nowait(bytes(self._partial) + end)
            self._partial.clear()
        self._partial += rest

    def process_exited(self) -> None:
        self.lines.put_nowait(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()


class _AgentProcess:
    def __init__(self, transport: asyncio.SubprocessTransport, output: _ProcessPipes, mark: str) -> None:
        self._transport, self._output, self._mark = transport, output, mark
        self._root: psutil.Process | None = None
        self.launched = Launched(transport.get_pid(), 0.0, mark)
        with contextlib.suppress(psutil.Error):  # it may have exited already
            self._root = psutil.Process(transport.get_pid())
            self.launched = replace(self.launched, started=self._root.create_time())
        self._ended = False

    @classmethod
    async def launch(cls, command: tuple[str, ...], env: dict[str, str], cwd: Path) -> "_AgentProcess":
        mark = uuid4().hex
        try:
            transport, output = await started(
                asyncio.get_running_loop().subprocess_exec(
                    _ProcessPipes, *command, cwd=cwd, env=env | {MARK: mark}, start_new_session=True
                )
            )
        except OSError as error:
            fix = "Check that the program and the workspace are there, then retry."
            raise NeedsUser(f"Cannot start {command[0]}: {error}.", fix=fix) from error
        return cls(transport, output, mark)

    def send(self, text: str) -> None:
        stdin = self._transport.get_pipe_transport(0)
        assert isinstance(stdin, asyncio.WriteTransport)
        stdin.write(text.encode(errors="replace"))
        stdin.write_eof()

    async def next_line(self) -> bytes | None:
        lines = self._output.lines
        try:
            async with asyncio.timeout(_SILENCE):
                if not self._ended and (line := await lines.get()) is not None:
                    return line
        except TimeoutError:
            return b""
        await self.end()
        return None if lines.empty() else lines.get_nowait()

    async def end(self) -> None:
        if self._ended:
            return
        await end_marked(self._root, self._mark)
        self._ended = True
        with contextlib.closing(self._transport), contextlib.suppress(TimeoutError):
            async with asyncio.timeout(1):
                await self._output.closed.wait()

    @property
    def complaint(self) -> str:
        return self._output.stderr.decode(errors="replace").strip()

    @property
    def fate(self) -> str:
        code = self._transport.get_returncode() or 0
        return f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"


async def supervise(
    program: Program, assignment: Assignment, prepare: Callable[[Path], PreparedRun]
) -> AsyncGenerator[AgentEvent, None]:
    """`prepare` runs in a thread, and gets a temporary folder that is this process's alone."""
    workspace, token = assignment.confinement.workspace, assignment.token
    ended, opened, last_words = None, False, ""
    async with contextlib.AsyncExitStack() as cleanup:
        start = await asyncio.to_thread(prepare, await cleanup.enter_async_context(private_folder()))
        process = await _AgentProcess.launch(start.invocation.command, start.invocation.env | {TOKEN: token}, workspace)
        cleanup.push_async_callback(process.end)
        yield process.launched
        process.send(start.stdin)
        while ended is None and (line := await process.next_line()) is not None:
            # Removing the token here keeps it out of every step, last message and error.
            for event in start.reader.read(_parsed(line.replace(token.encode(), b"[token]"))):
                match event:
                    case Ended():
                        ended = event
                        break
                    case SessionOpened():
                        opened = True
                    case Worked(kind, text):
                        last_words = text if kind == "said" else ""  # only those after its last tool call
                        event = Worked(kind, text if len(text) <= _LONGEST_STEP else f"{text[:_LONGEST_STEP]}…")
                yield event
    complaint = process.complaint.replace(token, "[token]")
    ended = ended or start.reader.ending(complaint)
    if ended is None:
        too_old = None if opened else await _too_old(program, start.invocation)
        cause = f"{program.title} {process.fate} before it had finished. {complaint}".strip()
        ended = Ended("failed", problem=too_old or Problem(cause, SEE_DOCTOR))
    yield replace(ended, last_words=last_words)


def _parsed(line: bytes) -> Json:
    """A wrapper around the agent may print lines of its own."""
    try:
        value = json.loads(line)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


async def _too_old(program: Program, invocation: Invocation) -> Problem | None:
    try:
        await program.version(invocation.env)
    except (NeedsUser, TryLater) as error:
        return error.problem if isinstance(error, TooOld) else None
    return None
