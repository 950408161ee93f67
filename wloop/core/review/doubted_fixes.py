"""A blocker that the agent would close against the evidence. From then on only the person can close it."""

from dataclasses import replace

from wloop.core.model.draft import Draft, Update
from wloop.core.model.finding import Finding
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.review.dropped_blockers import fixed_in_vain
from wloop.core.review.history import doubts_over_fixes
from wloop.core.review.proofs import how_it_ends, is_still_shown
from wloop.core.text.wording import code, short

_OTHERWISE = "Unless you accept that or approve, it stays open, and the agent's reply and summary are left out."


def with_doubt(state: PullRequestState, round_: Round, update: Update) -> Update:
    """No push ends an earlier doubt: it may be undone, or merely break the proof."""
    assert round_.revision
    finding, reviewed, commit = state.finding(update.number), state.watch.reviewed, short(round_.revision.head)
    if finding.status == "open" and update.closes:
        # Authors say "done" and forget to push. A finding with no path may be about the description.
        is_unchanged = finding.path and reviewed and reviewed.revision.diff_id == round_.revision.diff_id
        if update.status == "fixed" and is_unchanged:
            return replace(update, doubt=f"fixed at {commit}, though the code had not changed")
        if is_still_shown(finding, round_):
            return replace(update, doubt=f"{update.status} at {commit}, against its proof")
    return replace(update, doubt=doubts_over_fixes(state, round_.draft).get(update.number, ""))


def doubted(state: PullRequestState, draft: Draft) -> list[Update]:
    """Those that would close a blocker in doubt."""
    return [
        update
        for update in draft.updates
        if update.doubt and update.closes
        if (finding := state.finding(update.number)).status == "open" and finding.is_or_was_blocker
    ]


def warning(state: PullRequestState, update: Update) -> str:
    finding = state.finding(update.number)
    claim = f"The agent called {finding.name} {code(finding.title)} {update.doubt}."
    proof = how_it_ends(finding, state.active) if state.active else ""
    return " ".join(filter(None, [claim, proof, _OTHERWISE]))


def kept_open(state: PullRequestState, draft: Draft) -> Draft:
    """The agent's reply is left out, since it tells the author that all is well."""
    if not (refused := doubted(state, draft)) and not fixed_in_vain(state):
        return draft
    updates = (
        Update(update.number, "open", state.finding(update.number).severity, doubt=update.doubt)
        if update in refused
        else update
        for update in draft.updates
    )
    return replace(_without_agents_summary(state, draft), updates=tuple(updates))


def after_dismissal(state: PullRequestState, draft: Draft, finding: Finding) -> Draft:
    """To dismiss a finding is not to agree that it is fixed."""
    is_in_doubt = any(update.number == finding.number and update.doubt and update.closes for update in draft.updates)
    draft = replace(draft, updates=tuple(update for update in draft.updates if update.number != finding.number))
    return _without_agents_summary(state, draft) if is_in_doubt else draft


def _without_agents_summary(state: PullRequestState, draft: Draft) -> Draft:
    return replace(draft, body=state.watch.wording.body or "")
