"""Proven blockers in a record that a second look or a judge replaces, before any of them is in the ledger."""

from wloop.core.model.draft import Draft
from wloop.core.model.record import RaisedFinding, Record
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.turn import Turn
from wloop.core.review.approval import blockers_after
from wloop.core.review.readers import readers_of, records_before_judge
from wloop.core.rounds.sameness import disowned, likeness, shares_title_or_lines


def proven_blockers(record: Record) -> tuple[RaisedFinding, ...]:
    return tuple(finding for finding in record.findings if finding.blocks and finding.experiment)


def lost_proofs(state: PullRequestState, turn: Turn, record: Record) -> list[str]:
    """Only the agent knows whether a proof shows the finding that it has put in another's place."""
    replaced = turn.proven_at_first if turn.look == "second" else ()
    if turn.kind == "judge" and (round_ := state.own_round(turn)).draft is None:
        replaced = tuple(each for read in records_before_judge(state, round_) for each in proven_blockers(read))
    cited = {finding.experiment.id for finding in record.findings if finding.experiment}
    problems = []
    for new in (finding for finding in record.findings if finding.blocks and not finding.experiment):
        proofs = {old.experiment.id for old in replaced if old.experiment and shares_title_or_lines(old, new)}
        if (left := sorted(proofs - cited)) and not proofs & disowned(new):
            problems.append(
                f"The finding {new.title!r} is where {left[0]} showed a fault: "
                f'send it with proof: "{left[0]}" if that shows it, or with distinct_from: ["{left[0]}"] if not'
            )
    return problems


def taken_back(state: PullRequestState, round_: Round, draft: Draft) -> list[RaisedFinding]:
    """Those of a first look that the second retracted or made suggestions."""
    own = (f for f in state.findings if f.round_id == round_.id and f.is_or_was_blocker and f.proof)
    dismissed = (finding for finding in state.findings if finding.status == "dismissed")
    upheld = [*own, *dismissed, *(finding for finding in blockers_after(state, draft) if finding.marker)]
    return [
        first
        for turn in readers_of(state, round_)
        for first in turn.proven_at_first
        if turn.record and first.experiment not in (kept.experiment for kept in proven_blockers(turn.record))
        if not any(likeness(first, kept) or first.experiment == kept.proof for kept in upheld)
    ]
