"""A numbered request made by a command. It outlives the command, and a restart."""

from dataclasses import dataclass
from typing import Literal

from wloop.core.errors import Problem
from wloop.core.model.backtest import PastCase
from wloop.core.model.round import Depth, Round, RoundKind
from wloop.core.model.stored import Note, Stored
from wloop.core.model.transaction import Transaction
from wloop.core.text.wording import one_line


@dataclass(frozen=True)
class Request:
    kind: RoundKind
    target: str = ""  # empty: the branch that is checked out in `cwd`
    cwd: str | None = None
    guidance: str = ""  # of a goal loop, the goal
    plan: str = ""  # the text of a goal loop's written plan
    base: str | None = None
    depth: Depth | None = None
    hold: bool = False
    push_each_iteration: bool = False
    issue: int | None = None
    only: tuple[str, ...] = ()  # the findings to fix, as in F3
    backtest: PastCase | None = None


@dataclass(frozen=True, kw_only=True)
class Intake(Stored):
    request: Request
    # A wrong request is `failed` until the person has been told, and then `refused`. One that met an outage is
    # `unreached` until they retry or discard it.
    state: Literal["pending", "accepted", "failed", "unreached", "refused"] = "pending"
    round_id: int | None = None
    problem: Problem | None = None


def accept_intake(tx: Transaction, intake: Intake, round_: Round, outcome: str) -> None:
    pr = tx.state.pr
    tx.update(intake, state="accepted", watch_id=tx.state.id, round_id=round_.id)
    for text in (f"Found {pr.address}: {one_line(pr.title)}", outcome):
        tx.add(Note(text=text.removesuffix("."), intake_id=intake.id))
