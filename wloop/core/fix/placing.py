"""Enters where a loop stands: its worktree, its commit, and the person's branch."""

from collections.abc import Mapping
from dataclasses import replace

from wloop.core.fix.updates import enter_phase, loop_of, round_of, save, save_case, say
from wloop.core.model.fix_loop import Adopting, Edits, Rejoining, Work
from wloop.core.model.pull_request import Revision
from wloop.core.model.transaction import Transaction
from wloop.core.model.usage import Usage
from wloop.core.rounds.lifecycle import resume_turn
from wloop.core.text.wording import short
from wloop.core.turns.diff_pages import TurnDiff
from wloop.core.turns.prompts import assemble

SMALL_CHANGE = 300  # changed lines
PERSONS_OWN_EDITS = "Take in changes made during the loop"

_FRESH_COPY = (
    "You now work in a fresh copy of the repository. Whatever this turn edited before is not in it: read the files, "
    "and make those edits again."
)


def adopted(tx: Transaction, revision: Revision, tree: str, edits: Edits | None, gone: Mapping[str, bool]) -> None:
    """`gone` has the commits that the new head lacks, each with whether its change is still in the files."""
    _forget_commits(tx, gone)
    loop = save(tx, interruption=None)
    if revision.head != loop.head:
        move_to(tx, revision, tree)
    if edits:
        save(tx, work=replace(loop.work or Work(summary=PERSONS_OWN_EDITS), edits=edits, commit=""))
        if round_of(tx.state).phase in ("assessing", "landing"):
            enter_phase(tx, "checking")
    elif not loop.turns:
        for case in loop.having("applied") if revision.head != loop.head else ():
            save_case(tx, case, commit=case.commit or revision.head)  # the next review will tell
        drop_work(tx)
    elif loop.work:
        save(tx, work=replace(loop.work, edits=None))
    say(tx, f"Carrying on from {short(revision.head)}")


def _forget_commits(tx: Transaction, gone: Mapping[str, bool]) -> None:
    loop = loop_of(tx.state)
    save(tx, commits=tuple(commit for commit in loop.commits if commit.id not in gone))
    if not loop.work and (carried := [commit for commit in loop.commits if gone.get(commit.id)]):
        save(tx, work=Work(summary=carried[-1].subject, attempts=1))
    for case in [case for case in loop.cases if case.commit in gone]:
        if gone[case.commit] or case.standing != "applied":
            save_case(tx, case, commit="")
        else:
            save_case(tx, case, commit="", standing="waiting", decision=None)
            say(tx, f"F{case.number} is open again, since its fix, {short(case.commit)}, was taken back")


def move_to(tx: Transaction, revision: Revision, tree: str) -> None:
    save(tx, revision=revision, tree=tree, epoch=loop_of(tx.state).epoch + 1)


def drop_work(tx: Transaction) -> None:
    enter_phase(tx, "assessing")
    for case in save(tx, work=None).having("applied"):
        if not case.commit:
            save_case(tx, case, standing="waiting")
            say(tx, f"F{case.number} was said to be applied, but no file has changed")


def prepared(tx: Transaction, folder: str, revision: Revision, tree: str, diffs: TurnDiff) -> None:
    size = sum(file.added + file.removed for file in diffs.files if file.path not in diffs.exempt)
    tx.update(round_of(tx.state), revision=revision, phase="assessing")
    save(tx, folder=folder, revision=replace(revision, diff_id=""), tree=tree, delivered=revision.head)
    save(tx, is_small=size <= SMALL_CHANGE)


def delivered(tx: Transaction) -> None:
    save(tx, delivered=loop_of(tx.state).head, set_aside="")


def rejoined(tx: Transaction, revision: Revision, tree: str, edits: Edits | None, gone: Mapping[str, bool]) -> None:
    save(tx, delivered=revision.head, set_aside="")
    adopted(tx, revision, tree, edits, gone)


def relocated(tx: Transaction, folder: str) -> None:
    """The loop leaves the person's checkout. Edits that it had not taken in stay there, since they may be theirs."""
    loop = loop_of(tx.state)
    save(tx, folder=folder, delivered=loop.head, is_set_up=False)
    if loop.interruption == Adopting():
        save(tx, interruption=None if loop.turns else Rejoining())
    for turn in map(tx.state.turn, loop.turns):
        turn = tx.update(turn, folder=folder, session=None, session_usage=Usage())
        if turn.may_edit and turn.state != "failed" and not turn.unasked_question:
            resume_turn(tx, tx.update(turn, ended_at=None), assemble(turn.message, _FRESH_COPY))
    say(tx, f"The loop has left your checkout, and works in {folder}")
    if loop.work:
        say(tx, f"What its fixer had edited in {loop.folder} is still there, uncommitted")
