"""A goal loop's criteria: how they are adopted, and how the loop tells where it stands."""

from collections.abc import Iterable

from wloop.core.fix.updates import loop_of, save, save_goal, say
from wloop.core.model.fix_loop import FixLoop
from wloop.core.model.record import Criteria, CriterionStatus, Record
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.rounds.sameness import title_key
from wloop.core.text.wording import code, one_line


def criteria_lines(criteria: Criteria) -> list[str]:
    return [
        f"Goal: {one_line(criteria.goal)}",
        *(f"Outcome in scope: {one_line(outcome)}" for outcome in criteria.outcomes),
        f"Verification: {', then '.join(map(code, criteria.verification)) or 'none'}",
        f"Review condition: {one_line(criteria.review_condition)}",
        f"Stop boundary: {one_line(criteria.stop_boundary)}",
    ]


def outcome_lines(loop: FixLoop) -> list[str]:
    """Each outcome, and whether the lead says that it holds."""
    unstated = [f"{one_line(outcome)}: not stated" for outcome in unnamed(loop.criteria, loop.criteria_status)]
    return [*map(_status_line, loop.criteria_status), *unstated]


def unnamed(criteria: Criteria | None, statuses: Iterable[CriterionStatus]) -> list[str]:
    named = {title_key(status.outcome) for status in statuses}
    return [outcome for outcome in (criteria.outcomes if criteria else ()) if title_key(outcome) not in named]


def all_hold(loop: FixLoop) -> bool:
    return all(status.holds for status in loop.criteria_status) and not unnamed(loop.criteria, loop.criteria_status)


def _status_line(status: CriterionStatus) -> str:
    evidence = f" ({one_line(status.evidence)})" if status.evidence else ""
    return f"{one_line(status.outcome)}: {'holds' if status.holds else 'does not hold'}{evidence}"


def adopt_criteria(tx: Transaction, criteria: Criteria) -> None:
    save_goal(tx, criteria=criteria)
    save(tx, epoch=loop_of(tx.state).epoch + 1)
    for line in criteria_lines(criteria):
        say(tx, line)


def accepted_proposal(state: PullRequestState, record: Record) -> Criteria | None:
    """The lead interprets a typed answer, but it can adopt only the criteria that the person was shown."""
    goal = loop_of(state).goal
    if goal is None or (proposal := goal.proposal) is None:
        return None
    chosen = next(question.chosen for question in state.questions if question.id == proposal.question)
    is_read_as_yes = chosen is None and record.state == "done" and record.criteria == proposal.criteria
    return proposal.criteria if chosen == proposal.option or is_read_as_yes else None


def settle_proposal(tx: Transaction, record: Record) -> None:
    if criteria := accepted_proposal(tx.state, record):
        adopt_criteria(tx, criteria)
    save_goal(tx, proposal=None)
