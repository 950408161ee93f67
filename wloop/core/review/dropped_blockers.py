"""A blocker that was in a draft, and that the agent has dropped or made a suggestion before anybody published it."""

from wloop.core.model.concern import Concern
from wloop.core.model.finding import Finding
from wloop.core.model.state import PullRequestState
from wloop.core.review.history import gave_way, since_approval
from wloop.core.review.proofs import how_it_ends, was_last_shown
from wloop.core.rounds.sameness import title_key
from wloop.core.text.wording import code


def dropped_blockers(state: PullRequestState, *, draft_blocks: bool) -> list[Concern]:
    """Each holds an approval. One that its proof still shows also holds the review that would pass over it."""
    unanswered = {each.id for each in (state.active, *gave_way(state)) if each}
    return [
        *(
            _concern(
                state,
                finding,
                "leaves out",
                is_about_approval=draft_blocks or not (finding.round_id in unanswered and was_last_shown(finding)),
            )
            for finding in _left_out(state)
        ),
        *(_concern(state, finding, "makes a suggestion", is_about_approval=False) for finding in _lowered(state)),
    ]


def _left_out(state: PullRequestState) -> list[Finding]:
    """One of a replaced or discarded draft counts unless it was fixed. One whose proof still failed always counts."""
    earlier = since_approval(state)
    drafted = {number for each in earlier if each.draft for number in each.draft.findings}
    rounds = {each.id for each in (state.active, *earlier) if each}
    blockers = [finding for finding in state.findings if finding.blocks or finding.first_severity]
    known = {(finding.path, title_key(finding.title)) for finding in blockers if finding.is_known}
    return [
        finding
        for finding in blockers
        if (finding.path, title_key(finding.title)) not in known
        if (finding.number in drafted and finding.status == "withdrawn")
        or (finding.round_id in rounds and was_last_shown(finding))
    ]


def _lowered(state: PullRequestState) -> list[Finding]:
    return [f for f in state.findings if f.status == "draft" and f.first_severity and not (f.blocks or f.edited)]


def _concern(state: PullRequestState, finding: Finding, fate: str, *, is_about_approval: bool) -> Concern:
    name = f"{finding.name} {code(finding.title)}"
    proof = how_it_ends(finding, state.active) if state.active else ""
    sentences = [f"An earlier draft had {name}, which this one {fate}.", proof, "Answer in words to have it block."]
    text = " ".join(filter(None, sentences))
    return Concern.about("old blocker", [name], text, is_grave=True, is_about_approval=is_about_approval)
