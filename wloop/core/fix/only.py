"""`fix --only`: known findings are fixed, and nothing is reviewed."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.errors import NeedsUser
from wloop.core.fix.updates import enter_phase, loop_of, round_of
from wloop.core.model.fix_loop import Case, FixLoop
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.write import Write
from wloop.core.sync.writes import add_message, new_marker
from wloop.core.text.quoting import escaped
from wloop.core.text.wording import code_block, short


def with_findings(state: PullRequestState, loop: FixLoop, names: Sequence[str]) -> FixLoop:
    """Another author's branch is pushed to only after a yes to the diff."""
    cases = {}
    for name in names:
        finding = state.finding_named(name)
        if finding is None or finding.status != "open":
            cause = (
                f"{finding.name} is {finding.status}, not open."
                if finding
                else f"{state.pr.address} has no finding {name}."
            )
            raise NeedsUser(
                cause, "`wloop show` lists the open ones. A draft's findings are open once it is published."
            )
        cases[finding.number] = Case(finding.number, "fix-review", finding.severity, "waiting")
    is_ours = state.pr.is_own or state.pr.address.is_local
    is_offered = state.pr.address.is_local or (loop.pushes and is_ours)
    return replace(
        loop, only=tuple(cases), cases=tuple(cases.values()), pushes=loop.pushes and is_ours, is_offered=is_offered
    )


def is_on_branch(state: PullRequestState, loop: FixLoop) -> bool:
    return loop.head == (loop.delivered if state.pr.address.is_local else loop.pushed)


def settle(tx: Transaction, signature: str) -> None:
    enter_phase(tx, "answered")
    round_ = round_of(tx.state)
    for case in loop_of(tx.state).having("applied"):
        finding = tx.update(tx.state.finding(case.number), status="fixed")
        words = f"I pushed a fix, in {short(case.commit)}."
        if thread := tx.state.thread_of(finding):
            add_message(tx, round_, words, signature, thread.id)
            tx.add(Write(round_id=round_.id, kind="resolve", marker=new_marker(), thread=thread.id))
        elif finding.marker and not tx.state.pr.address.is_local:
            add_message(tx, round_, f"On “{escaped(finding.title)}”: {words}", signature)


def shown(loop: FixLoop) -> str:
    """The proofs' results and the diff, as Markdown."""
    if loop.showing is None:
        return ""
    proofs = "\n".join(f"- The proof of F{number} {result}." for number, result in loop.showing.proofs.items())
    return f"{proofs}\n\n{code_block(loop.showing.patch, 'diff')}".lstrip()
