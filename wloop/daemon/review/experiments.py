"""Runs a reader's probes in the sandbox, on throwaway copies of the head and the base, and keeps what came out."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from uuid import uuid4
from zlib import crc32

from wloop.core.errors import NeedsUser
from wloop.core.model.experiment import Experiment, Proof, Rerun, RunResult
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Turn
from wloop.core.review.proofs import LONGEST_OUTPUT, both_ends, caveat
from wloop.core.text.secrets import redact
from wloop.daemon.services import Services
from wloop.daemon.turns.sandboxed import Sandboxed
from wloop.system.git.copies import Copy, remove_tree
from wloop.system.local_paths import without_local_paths

TIME_LIMIT = 120.0
TOP = "$REPO"  # stands for the copy's folder
Sides = Literal["both", "head", "base"]


@dataclass
class _Bench:
    """The copies of one round, or of one `ask`. Its readers take turns at them."""

    folder: Path
    copies: dict[str, Copy] = field(default_factory=dict)  # by commit
    caveat: str | None = None  # known after the first run
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Experiments:
    def __init__(self, services: Services) -> None:
        self._services, self._sandbox = services, Sandboxed(services)
        self._folder = services.home.workspaces_dir.with_name("experiments")
        self._benches: dict[str, _Bench] = {}  # by their owner's `_key`

    async def run(
        self, state: PullRequestState, turn: Turn, command: str, files: Mapping[str, str], on: Sides
    ) -> Proof:
        revision, store = turn.scope.revision, self._services.store
        commits = {"head": revision.head, "base": revision.merge_base}
        wanted = {side: commit for side, commit in commits.items() if on in ("both", side)}
        async with (bench := self._bench(state.round_of(turn) or turn)).lock:
            results = await self._run(state, bench, set(wanted.values()), command, files)
            secrets = await self._sandbox.secrets(state)
            if bench.caveat is None:
                folder = next(iter(bench.copies.values())).path
                bench.caveat = caveat(await self._sandbox.unmet_manifests(state, folder, revision))
            proof = Proof(
                f"X{await store.lookups.experiment_count(state.id) + 1}",
                self._without_paths(redact(command, secrets), state, turn.folder),
                revision.head,
                {path: self._without_paths(redact(text, secrets), state, turn.folder) for path, text in files.items()},
                caveat=bench.caveat,
                **{side: results[commit] for side, commit in wanted.items()},
            )
            await store.save(Experiment(watch_id=state.id, turn_id=turn.id, proof=proof))
        return proof

    async def again(self, state: PullRequestState, round_: Round, proof: Proof) -> Rerun:
        assert round_.revision
        head = round_.revision.head
        try:
            async with (bench := self._bench(round_)).lock:
                return Rerun(head, (await self._run(state, bench, {head}, proof.command, proof.files))[head])
        except NeedsUser:
            return Rerun(head, None)

    def observe(self, state: PullRequestState) -> None:
        """The copies go as soon as their round has ended, or waits for the person."""
        idle: list[Round | Turn] = [each for each in state.turns if each.ask and not each.is_live]
        idle += [each for each in state.rounds if each.state != "active" or state.question or state.problem]
        for owner in idle if self._benches else ():
            if bench := self._benches.pop(_key(owner), None):
                self._services.tasks.start(("bench", bench.folder), self._clear(bench))

    def clear_leftovers(self) -> None:
        for folder in self._folder.glob("*"):
            self._services.tasks.start(("bench", folder), remove_tree(folder))

    def _bench(self, owner: Round | Turn) -> _Bench:
        return self._benches.setdefault(_key(owner), _Bench(self._folder / f"{_key(owner)}-{uuid4().hex[:8]}"))

    async def _clear(self, bench: _Bench) -> None:
        async with bench.lock:
            await remove_tree(bench.folder)

    async def _run(
        self, state: PullRequestState, bench: _Bench, commits: set[str], command: str, files: Mapping[str, str]
    ) -> dict[str, RunResult]:
        runs = (self._run_on(state, bench, commit, command, files) for commit in commits)
        results = await asyncio.gather(*runs, return_exceptions=True)  # so that neither outlives the lock
        for failure in (result for result in results if isinstance(result, BaseException)):
            raise failure
        return {c: result for c, result in zip(commits, results, strict=True) if isinstance(result, RunResult)}

    async def _run_on(
        self, state: PullRequestState, bench: _Bench, commit: str, command: str, files: Mapping[str, str]
    ) -> RunResult:
        """Each starts from a clean copy, so that a proof shows all that it rests on."""
        copy = bench.copies.get(commit) or Copy(self._services.repository(state), commit, bench.folder / commit[:12])
        await copy.reset()
        if commit not in bench.copies:
            await self._sandbox.prepare(state, copy.path, self._services.narrator(state))
            bench.copies[commit] = copy
        copy.write(files)
        result = await self._sandbox.run(state, copy.path, command, TIME_LIMIT, is_published=True)
        output = self._without_paths(result.output, state, str(copy.path), top=TOP)
        if len(output) > LONGEST_OUTPUT:  # two sides that differ only in what is cut must not pass for alike
            output = f"[checksum of the whole output: {crc32(output.encode()):08x}]\n{output}"
        return RunResult(result.exit_code, both_ends(output, LONGEST_OUTPUT))

    def _without_paths(self, text: str, state: PullRequestState, folder: str, top: str = ".") -> str:
        """A probe is run again, so its paths become relative. In an output that would hide a difference."""
        lender = self._services.dependencies.get(Path(folder))  # the command saw the copy at that checkout's path
        projects = [folder, state.watch.checkout or "", str(lender.checkout) if lender else ""]
        return without_local_paths(text.replace("\0", "\ufffd"), projects, self._services.environ.get("HOME", "/"), top)


def _key(owner: Round | Turn) -> str:
    return f"{type(owner).__name__.lower()}-{owner.id}"
