"""What starts a loop: a command, a `/wloop fix` comment, or new feedback on a pull request that is being addressed."""

import re
from dataclasses import replace
from datetime import timedelta

from wloop.core.change import Change
from wloop.core.config import FixConfig
from wloop.core.decisions import Conditions
from wloop.core.errors import NeedsUser
from wloop.core.fixing.feedback import is_feedback, is_listed
from wloop.core.fixing.state import Fixing
from wloop.core.loop import Loop
from wloop.core.pull_request import Author
from wloop.core.round import Round, RoundKind, Trigger
from wloop.core.rounds import plan_now, plan_round
from wloop.core.triggers import seen_now, unseen
from wloop.core.wording import one_line

_COMMAND = re.compile(r"\s*/wloop\s+fix(?![\w-])", re.IGNORECASE)


def under_way(loop: Loop, kind: RoundKind, guidance: str, state: Fixing) -> Round | None:
    """The loop that this request repeats. Any other loop that is under way refuses it."""
    planned = loop.planned if loop.planned and loop.planned.by_person else None
    live = next((r for r in (loop.active, planned) if r and r.kind != "review" and not r.problem), None)
    if live is None:
        return None
    asks_more = kind == "fix" and state.pushes and not (live.fixing and live.fixing.pushes)
    if live.kind != kind or guidance not in live.guidance or asks_more:
        cause = f"Another loop ({live.kind}) is under way on {loop.pr.address}."
        raise NeedsUser(cause, "Let it finish, or `wloop cancel` it.")
    return live


def request(change: Change, kind: RoundKind, guidance: str, state: Fixing) -> tuple[Round, str]:
    loop = change.loop
    if live := under_way(loop, kind, guidance, state):
        return live, "Its loop is under way already."
    if loop.watch.state != "watched":
        change.watch(state="watched", seen=seen_now(loop.pr, loop.watch.revision if loop.is_examined else None))
    change.watch(problem=None, follows=loop.watch.follows | ({kind} if kind == "address" else set()))
    round_ = change.update(plan_now(change, kind, guidance), fixing=state)
    is_behind = loop.active and not loop.problem
    return round_, "The loop starts when the current round ends." if is_behind else "Starting the loop."


def weigh(change: Change, given: Conditions) -> None:
    loop, config = change.loop, given.repo.fix
    if loop.watch.state != "watched":
        return
    for item, _ in unseen(loop):
        if _COMMAND.match(item.body):
            _commanded(change, item.author, config)
    if "address" in loop.watch.follows and (triggers := _address_triggers(loop, config)):
        plan_round(change, "address", triggers, given.watch.approval_window)


def _commanded(change: Change, author: Author, config: FixConfig) -> None:
    """No window holds it back. A pause and the caps do, unless the person wrote it."""
    cause = f"@{author.login} commented /wloop fix"
    if author.login == change.loop.pr.viewer:
        round_ = plan_now(change, "fix", cause=cause)
    elif is_listed(author, config.allowed_users):
        round_ = plan_round(change, "fix", [Trigger("request", cause)], timedelta(0))
    else:
        return change.note(f"Ignored /wloop fix from @{author.login}, who is not in fix.allowed_users")
    change.update(round_, due_at=change.now, fixing=replace(round_.fixing or Fixing(), pushes=True))
    return None


def _address_triggers(loop: Loop, config: FixConfig) -> list[Trigger]:
    """Only the forge knows who may write, so the round asks it before it heeds a member's comment."""
    authors = [item.author for item, _ in unseen(loop) if is_feedback(item, loop.pr)]
    triggers = [
        Trigger("reply", f"@{author.login} commented")
        for author in authors
        if (is_listed(author, config.allowed_bots) if author.is_bot else author.is_insider)
    ]
    failed = [
        check for check in loop.pr.checks if check.result == "failed" and check.id not in loop.watch.seen.failures
    ]
    return triggers + [Trigger("check", f"the check {one_line(check.name)} failed") for check in failed]
