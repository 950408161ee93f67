"""A blocker that was in a draft, and that the agent has dropped or made a suggestion before anybody published it."""

from wloop.core.model.concern import Concern
from wloop.core.model.finding import Finding
from wloop.core.model.state import PullRequestState
from wloop.core.review.history import gave_way, since_approval
from wloop.core.review.proofs import how_it_ends, was_last_shown
from wloop.core.rounds.sameness import title_key
from wloop.core.text.wording import code


def dropped_blockers(state: PullRequestState) -> list[Concern]:
    """Each holds an approval. One that its proof still shows also holds the first review that would pass over it."""
    earlier = since_approval(state)
    drafted = {number for each in earlier if each.draft for number in each.draft.findings}
    rounds = {each.id for each in (state.active, *earlier) if each}
    concerns = []
    for finding in _no_longer_blocking(state):
        is_shown = finding.round_id in rounds and was_last_shown(finding)
        if is_shown or (finding.number in drafted and finding.status == "withdrawn"):
            is_new = is_shown and _is_newly_shown(state, finding)
            keys = [finding.name]
            concerns.append(
                Concern.about("old blocker", keys, _text(state, finding), is_grave=True, is_about_approval=not is_new)
            )
    return concerns


def fixed_in_vain(state: PullRequestState) -> list[Finding]:
    """Those that the agent calls fixed against their proof. Its summary is likely to tell the author so."""
    return [finding for finding in _no_longer_blocking(state) if _is_fixed_in_vain(state, finding)]


def _is_fixed_in_vain(state: PullRequestState, finding: Finding) -> bool:
    return finding.status == "fixed" and not finding.marker and _is_newly_shown(state, finding)


def _is_newly_shown(state: PullRequestState, finding: Finding) -> bool:
    """Its proof shows the fault, in a round that the person has not answered."""
    return was_last_shown(finding) and finding.round_id in {
        each.id for each in (state.active, *gave_way(state)) if each
    }


def _no_longer_blocking(state: PullRequestState) -> list[Finding]:
    """Those that were neither published as blockers, dismissed, regraded by the person nor raised again."""
    blockers = [finding for finding in state.findings if finding.is_or_was_blocker]
    known = {(finding.path, title_key(finding.title)) for finding in blockers if finding.is_known}
    lowered = (f for f in blockers if f.status in ("draft", "open") and not (f.blocks or f.edited))
    return [*(f for f in blockers if (f.path, title_key(f.title)) not in known), *lowered]


def _text(state: PullRequestState, finding: Finding) -> str:
    fate = "is only a suggestion now" if finding.is_known else "this one leaves out"
    is_in_vain = _is_fixed_in_vain(state, finding)
    sentences = [
        f"An earlier draft had {finding.name} {code(finding.title)}, which {fate}.",
        how_it_ends(finding, state.active) if state.active else "",
        "The agent calls it fixed, so its summary is left out unless you approve." if is_in_vain else "",
        "" if finding.marker else "Answer in words to have it block.",
    ]
    return " ".join(filter(None, sentences))
