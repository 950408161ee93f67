"""A blocker that the agent calls fixed against the evidence. From then on only the person can close it."""

from dataclasses import replace

from wloop.core.model.draft import Draft, Update
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.review.history import doubts_over_fixes
from wloop.core.review.proofs import how_it_ends, is_still_shown
from wloop.core.text.wording import code, short

_OTHERWISE = "Unless you approve or dismiss it, it stays open, and the agent's reply and summary are left out."


def with_doubt(state: PullRequestState, round_: Round, update: Update) -> Update:
    """No push ends an earlier doubt: it may be undone, or merely break the proof."""
    assert round_.revision
    finding, reviewed, commit = state.finding(update.number), state.watch.reviewed, short(round_.revision.head)
    if (finding.status, update.status) == ("open", "fixed"):
        # Authors say "done" and forget to push. A finding with no path may be about the description.
        if finding.path and reviewed and reviewed.revision.diff_id == round_.revision.diff_id:
            return replace(update, doubt=f"at {commit}, though the code had not changed")
        if is_still_shown(finding, round_):
            return replace(update, doubt=f"at {commit}, against its proof")
    return replace(update, doubt=doubts_over_fixes(state, round_.draft).get(update.number, ""))


def doubted(state: PullRequestState, draft: Draft) -> list[Update]:
    """Those that would close a blocker in doubt."""
    return [
        update
        for update in draft.updates
        if update.doubt and update.status in ("fixed", "withdrawn")
        if (finding := state.finding(update.number)).blocks and finding.status == "open"
    ]


def warning(state: PullRequestState, update: Update) -> str:
    finding = state.finding(update.number)
    claim = f"The agent called {finding.name} {code(finding.title)} fixed {update.doubt}."
    proof = how_it_ends(finding, state.active) if state.active else ""
    return " ".join(filter(None, [claim, proof, _OTHERWISE]))


def kept_open(state: PullRequestState, draft: Draft) -> Draft:
    """The agent's reply and summary may tell the author that all is well."""
    if not (refused := doubted(state, draft)):
        return draft
    updates = (
        Update(update.number, "open", state.finding(update.number).severity, doubt=update.doubt)
        if update in refused
        else update
        for update in draft.updates
    )
    return replace(draft, body=state.watch.wording.body or "", updates=tuple(updates))
