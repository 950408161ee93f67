"""Holds back a commit that adds a credential, for as long as those lines are in it."""

from collections.abc import Mapping, Sequence

from wloop.core.errors import Problem
from wloop.core.fix.updates import loop_of, round_of, say
from wloop.core.model.diff import Diff
from wloop.core.model.transaction import Transaction
from wloop.core.text.secrets import holds_credential


def added_texts(diff: Diff) -> dict[str, str]:
    return {
        file.path: "\n".join(line[1:] for hunk in file.hunks for line in hunk.lines if line[0] == "+")
        for file in diff.files
    }


def first_leak(added: Mapping[str, str], secrets: Sequence[str]) -> str | None:
    """In words, such as "a GitHub token into keys.py"."""
    return next(
        (f"{kind} into {path}" for path, text in added.items() if (kind := holds_credential(text, secrets))), None
    )


def hold(tx: Transaction, leak: str) -> None:
    cause = f"The fix puts {leak}, so its commit is held."
    problem = Problem(cause, f"Take it out in {loop_of(tx.state).folder}, or commit it yourself, then retry.")
    tx.update(round_of(tx.state), problem=problem)
    say(tx, cause)
