"""What starts a loop: a command, a `/wloop fix` comment, or new feedback on a pull request that is being addressed."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import reduce

from wloop.core.config.schema import FixConfig
from wloop.core.errors import NeedsUser
from wloop.core.fix.feedback import edited, is_feedback, is_listed
from wloop.core.model.fix_loop import FixLoop
from wloop.core.model.pull_request import Author
from wloop.core.model.round import Round, RoundKind, Trigger
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.planning.decisions import Conditions
from wloop.core.rounds.lifecycle import joined, plan_now, plan_round
from wloop.core.sync.conversation import seen_now, unseen
from wloop.core.text.wording import one_line

_COMMAND = re.compile(r"\s*/wloop\s+fix(?![\w-])", re.IGNORECASE)


def under_way(state: PullRequestState, kind: RoundKind, guidance: str, loop: FixLoop) -> Round | None:
    """Returns the loop that this request repeats, if there is one. Raises if another loop is under way."""
    planned = state.planned if state.planned and state.planned.by_person else None
    live = next((r for r in (state.active, planned) if r and r.kind != "review" and not r.problem), None)
    if live is None:
        return None
    asks_more = kind == "fix" and loop.pushes and not (live.loop and live.loop.pushes)
    has_other_plan = loop.goal and live.loop and live.loop.goal and loop.goal.plan != live.loop.goal.plan
    has_other_findings = loop.only != (live.loop.only if live.loop else ())
    if live.kind != kind or has_other_findings or has_other_plan or guidance not in live.guidance or asks_more:
        cause = f"Another loop ({live.kind}) is under way on {state.pr.address}."
        raise NeedsUser(cause, "Let it finish, or `wloop cancel` it.")
    return live


def request(tx: Transaction, kind: RoundKind, guidance: str, loop: FixLoop) -> tuple[Round, str]:
    state = tx.state
    if live := under_way(state, kind, guidance, loop):
        return live, "Its loop is under way already."
    if state.watch.state != "watched":
        tx.watch(state="watched", seen=seen_now(state.pr, state.watch.revision if state.is_examined else None))
    tx.watch(problem=None, follows=state.watch.follows | ({kind} if kind == "address" else set()))
    round_ = tx.update(plan_now(tx, kind, guidance), loop=loop)
    is_behind = state.active and not state.problem
    return round_, "The loop starts when the current round ends." if is_behind else "Starting the loop."


def obey_commands(tx: Transaction, config: FixConfig) -> None:
    for item, _ in unseen(tx.state):
        if tx.state.watch.state == "watched" and _COMMAND.match(item.body):
            _commanded(tx, item.author, config)


def plan_address(tx: Transaction, given: Conditions) -> None:
    is_following = tx.state.watch.state == "watched" and "address" in tx.state.watch.follows
    if is_following and (triggers := _address_triggers(tx.state, given.repo.fix)):
        round_ = plan_round(tx, "address", triggers, given.watch.approval_window)
        tx.update(round_, guidance=round_.guidance or _standing_guidance(tx.state))


def _standing_guidance(state: PullRequestState) -> str:
    """To the person, the rounds that follow from one `address` are one loop."""
    last = next((each for each in reversed(state.rounds) if each.kind == "address" and each.started_at), None)
    return reduce(joined, last.loop.guidance if last.loop else (), last.guidance) if last else ""


def _commanded(tx: Transaction, author: Author, config: FixConfig) -> None:
    """No window holds it back. A pause and the caps do, unless the person wrote it."""
    cause = f"@{author.login} commented /wloop fix"
    if author.login == tx.state.pr.viewer:
        round_ = plan_now(tx, "fix", cause=cause)
    elif is_listed(author, config.allowed_users):
        round_ = plan_round(tx, "fix", [Trigger("request", cause)], timedelta(0))
    else:
        return tx.note(f"Ignored /wloop fix from @{author.login}, who is not in fix.allowed_users")
    tx.update(round_, due_at=tx.now, loop=replace(round_.loop or FixLoop(), pushes=True))
    return None


def _address_triggers(state: PullRequestState, config: FixConfig) -> list[Trigger]:
    """Only the forge knows who may write, so the round asks it before it heeds a member's comment."""
    said = [(item.author, "commented") for item, _ in unseen(state) if is_feedback(item, state.pr)]
    said += [(item.author, "edited a comment") for item in edited(state)]
    triggers = [
        Trigger("reply", f"@{author.login} {deed}")
        for author, deed in said
        if (is_listed(author, config.allowed_bots) if author.is_bot else author.is_insider)
    ]
    failed = [
        check for check in state.pr.checks if check.result == "failed" and check.id not in state.watch.seen.failures
    ]
    return triggers + [Trigger("check", f"the check {one_line(check.name)} failed") for check in failed]
