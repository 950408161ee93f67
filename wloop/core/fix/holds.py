"""Holds back a commit that adds a credential, for as long as those lines are in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from wloop.core.errors import Problem
from wloop.core.fix.updates import loop_of, round_of, save, say
from wloop.core.model.diff import Diff
from wloop.core.model.transaction import Transaction
from wloop.core.text.secrets import holds_credential


@dataclass(frozen=True)
class Leak:
    path: str
    kind: str
    lines: frozenset[str]  # as digests


def leaks_in(diff: Diff, secrets: Sequence[str], held: frozenset[str]) -> list[Leak]:
    leaks = []
    for file in diff.files:
        added = [line[1:] for hunk in file.hunks for line in hunk.lines if line[0] == "+"]
        if kind := holds_credential("\n".join(added), secrets):
            lines = frozenset(_digest(line) for line in added if holds_credential(line, secrets))
            leaks.append(Leak(file.path, kind, lines))
        elif held and not held.isdisjoint(map(_digest, added)):
            leaks.append(Leak(file.path, "one of your tokens", frozenset()))
    return leaks


def hold(tx: Transaction, leaks: Sequence[Leak]) -> None:
    loop = save(tx, held=loop_of(tx.state).held.union(*(leak.lines for leak in leaks)))
    cause = f"The fix puts {leaks[0].kind} into {leaks[0].path}, so its commit is held."
    problem = Problem(cause, f"Take it out in {loop.folder}, or commit it yourself, then retry.")
    tx.update(round_of(tx.state), problem=problem)
    say(tx, cause)


def _digest(line: str) -> str:
    return sha256(ascii(line.strip()).encode()).hexdigest()[:16]
