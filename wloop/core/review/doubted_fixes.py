"""A blocker that the agent calls fixed against the evidence. Only the person can weigh its reason against that."""

from dataclasses import replace

from wloop.core.model.draft import Draft, Update
from wloop.core.model.finding import Finding
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.review.history import doubts_over_fixes
from wloop.core.review.proofs import how_it_ends, is_gone, is_still_shown
from wloop.core.text.wording import code, short
from wloop.core.turns.diff_pages import TurnDiff


def with_doubt(state: PullRequestState, round_: Round, update: Update, diffs: TurnDiff) -> Update:
    """An earlier doubt stays, unless the agent calls the finding fixed by a push to its file."""
    assert round_.revision
    finding, reviewed, commit = state.finding(update.number), state.watch.reviewed, short(round_.revision.head)
    if (finding.status, update.status) == ("open", "fixed"):
        # Authors say "done" and forget to push. A finding with no path may be about the description.
        if finding.path and reviewed and reviewed.revision.diff_id == round_.revision.diff_id:
            return replace(update, doubt=f"the code had not changed at {commit}")
        if is_still_shown(finding, round_):
            return replace(update, doubt=f"its proof showed the fault at {commit}")
        if diffs.new and finding.path in diffs.new.paths:
            return update
    return replace(update, doubt=doubts_over_fixes(state, round_.draft).get(update.number, ""))


def doubted(state: PullRequestState, draft: Draft) -> dict[int, str]:
    """What to tell the person, by the number of each blocker that would count as settled after the draft."""
    statuses = {update.number: update.status for update in draft.updates}
    return {
        number: _sentence(finding, state.active, doubt)
        for number, doubt in doubts_over_fixes(state, draft).items()
        if (finding := state.finding(number)).blocks and finding.status != "dismissed"
        if statuses.get(number, finding.status) != "open" and not (state.active and is_gone(finding, state.active))
    }


def _sentence(finding: Finding, round_: Round | None, doubt: str) -> str:
    if round_ and is_still_shown(finding, round_):
        doubt = f"its proof still {how_it_ends(finding, round_)}"
    return f"The agent has called {finding.name} {code(finding.title)} fixed, though {doubt}."


def kept_open(state: PullRequestState, draft: Draft) -> Draft:
    """The agent's reply is left out, since it tells the author that all is well. One that is out is taken back."""
    updates, doubts = {update.number: update for update in draft.updates}, doubts_over_fixes(state, draft)
    for finding in map(state.finding, doubted(state, draft)):
        reply = "" if finding.status == "open" else "This does not look settled after all."
        updates[finding.number] = Update(finding.number, "open", finding.severity, reply, doubt=doubts[finding.number])
    return replace(draft, updates=tuple(updates.values()))
