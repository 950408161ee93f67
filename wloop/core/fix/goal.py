"""How a goal loop tells where it stands."""

from wloop.core.fix.description import title_key
from wloop.core.model.fix_loop import FixLoop
from wloop.core.model.record import Criteria, CriterionStatus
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
    stated = [_status_line(status) for status in loop.criteria_status]
    outcomes = loop.criteria.outcomes if loop.criteria else ()
    if len(stated) >= len(outcomes):  # the lead may have put them in other words
        return stated
    named = {title_key(status.outcome) for status in loop.criteria_status}
    return stated + [f"{one_line(outcome)}: not stated" for outcome in outcomes if title_key(outcome) not in named]


def _status_line(status: CriterionStatus) -> str:
    evidence = f" ({one_line(status.evidence)})" if status.evidence else ""
    return f"{one_line(status.outcome)}: {'holds' if status.holds else 'does not hold'}{evidence}"
