"""A blocker that the agent calls fixed against the evidence. Only the person can weigh its reason against that."""

from dataclasses import replace

from wloop.core.model.draft import Draft, Update
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.review.history import published_since_approval
from wloop.core.review.proofs import how_it_ends, is_still_shown
from wloop.core.text.wording import short


def with_doubt(state: PullRequestState, round_: Round, update: Update) -> Update:
    assert round_.revision
    finding, reviewed = state.finding(update.number), state.watch.reviewed
    if (finding.status, update.status) != ("open", "fixed"):
        return update
    # Authors say "done" and forget to push. A finding with no path may be about the description.
    if finding.path and reviewed and reviewed.revision.diff_id == round_.revision.diff_id:
        evidence = "the code had not changed"
    elif is_still_shown(finding, round_):
        evidence = f"its proof still {how_it_ends(finding, round_)}"
    else:
        return update
    commit = short(round_.revision.head)
    return replace(update, doubt=f"The agent called {finding.name} fixed at {commit}, though {evidence}.")


def doubted(state: PullRequestState, draft: Draft) -> list[Update]:
    """Those of this draft, and of earlier ones. A doubt lasts until an approval, or until the finding is open again."""
    found: dict[int, Update] = {}
    for each in (*published_since_approval(state), draft):
        for update in each.updates:
            if update.doubt or update.status == "open":
                found[update.number] = update
    pairs = ((update, state.finding(number)) for number, update in found.items())
    return [update for update, finding in pairs if update.doubt and finding.blocks and finding.status != "dismissed"]


def kept_open(state: PullRequestState, draft: Draft) -> Draft:
    """The agent's reply is left out, since it tells the author that all is well."""
    updates = {update.number: update for update in draft.updates}
    updates |= {each.number: Update(each.number, "open", each.severity) for each in doubted(state, draft)}
    return replace(draft, updates=tuple(updates.values()))
