"""Child processes that never prompt, never hang and never outlive their caller."""

import asyncio
import contextlib
import os
import signal
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from wloop.core.errors import NeedsUser, TryLater

T = TypeVar("T")


@dataclass(frozen=True)
class Finished:
    code: int
    stdout: bytes
    stderr: bytes

    @property
    def text(self) -> str:
        return self.stdout.decode(errors="replace")

    @property
    def complaint(self) -> str:
        return self.stderr.decode(errors="replace").strip()


class ProgramMissing(NeedsUser):
    pass


class TooMuchOutput(Exception):
    pass


async def run(
    command: Sequence[str],
    *,
    env: Mapping[str, str],
    timeout: float,
    cwd: Path | None = None,
    stdin: bytes = b"",
    max_output: int | None = None,
) -> Finished:
    """Run to the end in a session of its own, which has no terminal to prompt on."""
    pipe = asyncio.subprocess.PIPE
    try:
        process = await started(
            asyncio.create_subprocess_exec(
                *command, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        )
    except (FileNotFoundError, PermissionError) as error:
        raise ProgramMissing(f"Cannot run {command[0]}: {error}.", fix="Install it, or put it on PATH.") from error
    try:
        async with asyncio.timeout(timeout):
            stdout, stderr = await _exchange(process, stdin, max_output)
    except BaseException as error:
        await _end(process)
        if isinstance(error, TimeoutError):
            raise TryLater(f"{Path(command[0]).name} did not finish within {timeout:g} s.") from error
        raise
    return Finished(await process.wait(), stdout, stderr)


async def started(starting: Awaitable[T]) -> T:
    """Puts a cancellation off until the caller's next `await`, where the caller can end the process properly.

    If asyncio is cancelled while it starts one, it kills that process alone, and then waits for its children.
    """
    task, caller, is_cancelled = asyncio.ensure_future(starting), asyncio.current_task(), False
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:
            is_cancelled = True
    if caller and is_cancelled:
        caller.uncancel()  # so that it counts once
        caller.cancel()
    return task.result()


async def _end(process: asyncio.subprocess.Process) -> None:
    """Sends SIGTERM before SIGKILL, so that git can remove its lock files."""
    try:
        _signal_group(process, signal.SIGTERM)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), 0.5)
    finally:
        _signal_group(process, signal.SIGKILL)
    await process.wait()


def _signal_group(process: asyncio.subprocess.Process, number: signal.Signals) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS gives EPERM for a group that has exited
        os.killpg(process.pid, number)


async def _exchange(process: asyncio.subprocess.Process, stdin: bytes, max_output: int | None) -> tuple[bytes, bytes]:
    if max_output is None:
        return await process.communicate(stdin)
    assert process.stdin and process.stdout and process.stderr
    process.stdin.write(stdin)
    process.stdin.close()
    stdout, stderr = await asyncio.gather(_read_at_most(process, process.stdout, max_output), process.stderr.read())
    if stdout is None:
        raise TooMuchOutput
    return stdout, stderr


async def _read_at_most(process: asyncio.subprocess.Process, stream: asyncio.StreamReader, size: int) -> bytes | None:
    chunks: list[bytes] = []
    while size >= 0:
        if not (chunk := await stream.read(1 << 20)):
            return await asyncio.to_thread(b"".join, chunks)
        chunks.append(chunk)
        size -= len(chunk)
    _signal_group(process, signal.SIGKILL)
    await stream.read()  # asyncio sees no exit while a pipe is unread
    return None
