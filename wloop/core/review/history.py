"""What earlier rounds leave for the person to decide. No push, reply or retry by the author makes it go away."""

from itertools import takewhile

from wloop.core.model.draft import Draft
from wloop.core.model.publication import FAILED_CLAIMS, marker_of, written_by_wloop
from wloop.core.model.question import Question
from wloop.core.model.round import Depth, Round
from wloop.core.model.state import PullRequestState
from wloop.core.rounds.sameness import title_key
from wloop.core.text.quoting import unescaped
from wloop.core.text.wording import one_line


def is_held_by_request(state: PullRequestState, round_: Round) -> bool:
    """A round that takes the place of one with `--hold` is held in its place."""
    return any(each.holds_draft for each in (round_, *gave_way(state)))


def depth_asked_for(state: PullRequestState, round_: Round) -> Depth | None:
    """A round that takes the place of one with `--deep` is deep in its place."""
    if round_.depth or round_.by_person:
        return round_.depth
    return "deep" if any(each.by_person and each.depth == "deep" for each in gave_way(state)) else None


def gave_way(state: PullRequestState) -> list[Round]:
    """The latest rounds that came to nothing, though the person did not call them off."""
    return list(
        takewhile(
            lambda each: not each.is_published and (each.state != "cancelled" or each.ended_by_closing),
            _ended_reviews(state),
        )
    )


def open_doubts(state: PullRequestState, latest: Draft | None = None) -> list[str]:
    """The failed claims and blocking suspicions of earlier drafts that no later one has spoken of."""
    doubts = {title_key(claim): claim for claim in _claims_failed_elsewhere(state)}
    earlier = [round_.draft for round_ in reversed(since_approval(state)) if round_.draft]
    for draft in [*earlier, latest] if latest else earlier:
        claims = (item.claim for item in draft.checklist if item.result != "inconclusive")
        for text in [*claims, *(each.text for each in draft.suspicions)]:
            doubts.pop(title_key(text), None)
        if draft is not latest:
            left = (*draft.failed_claims, *draft.blocking_suspicions, *draft.overruled)
            doubts |= {title_key(text): one_line(text) for text in left}
    return list(doubts.values())


def earlier_objections(state: PullRequestState) -> list[str]:
    """Otherwise an author could push until a second reader agrees."""
    opinions = (round_.draft.opinion for round_ in since_approval(state) if round_.draft)
    return [opinion.objection for opinion in opinions if opinion and opinion.is_against]


def unpublished_choices(state: PullRequestState) -> list[Question]:
    """Those that the person answered with a request for changes, which has not gone out."""
    rounds = {round_.id for round_ in (state.active, *gave_way(state)) if round_}
    answered = (question for question in state.questions if question.round_id in rounds)
    return [question for question in answered if question.option and question.option.verdict == "request_changes"]


def earlier_claims(state: PullRequestState) -> set[str]:
    """By `title_key`."""
    checked = (item.claim for round_ in since_approval(state) if round_.draft for item in round_.draft.checklist)
    return set(map(title_key, [*checked, *_claims_failed_elsewhere(state)]))


def private_doubts(state: PullRequestState) -> set[str]:
    """By `title_key`: what earlier readers told the person alone."""
    drafts = (round_.draft for round_ in since_approval(state) if round_.draft)
    return {title_key(each.text) for draft in drafts for each in draft.suspicions} - earlier_claims(state)


def new_failed_claims(state: PullRequestState, draft: Draft) -> list[str]:
    """Those that the author has not been told of."""
    published = (round_.draft for round_ in since_approval(state) if round_.draft and round_.is_published)
    told = [*_claims_failed_elsewhere(state), *(claim for earlier in published for claim in earlier.failed_claims)]
    return [claim for claim in draft.failed_claims if title_key(claim) not in map(title_key, told)]


def reverses_choice(state: PullRequestState, draft: Draft) -> bool:
    """Whether the draft's verdict overturns one that the person gave, without anything new to account for that."""
    stance, revision = state.watch.stance, state.watch.revision
    if stance is None or revision is None or draft.verdict in ("comment", stance.verdict):
        return False
    is_same_diff = stance.commit == revision.head or stance.diff_id == revision.diff_id
    given_in = next((state.round_of(write) for write in state.writes if write.marker == stance.marker), None)
    # Of a verdict from another computer, nobody can tell here who chose it.
    if given_in and given_in.draft and not given_in.draft.is_chosen:
        return False
    if stance.verdict == "approve":
        return is_same_diff or not any(finding.blocks for finding in state.new_findings(draft))
    if not stance.marker:  # by hand, which is a concern of its own
        return False
    # Without a blocker, only the person knows what their change request waits for.
    behind = [finding for finding in state.findings if finding.marker]
    if given_in and (chosen := given_in.draft):
        numbers = (*chosen.findings, *(update.number for update in chosen.updates if update.status == "open"))
        behind = [state.finding(number) for number in numbers]
    return is_same_diff or not any(finding.blocks for finding in behind)


def doubts_over_fixes(state: PullRequestState, latest: Draft | None = None) -> dict[int, str]:
    """By the finding's number. The last draft that spoke of it counts, whether it was published or not."""
    drafts = [*(round_.draft for round_ in reversed(since_approval(state))), latest]
    last = {update.number: update.doubt for draft in drafts if draft for update in draft.updates}
    return {number: doubt for number, doubt in last.items() if doubt}


def _claims_failed_elsewhere(state: PullRequestState) -> list[str]:
    """Those in the reviews that another computer has published since the last approval."""
    pr, not_theirs = state.pr, {None, *(write.marker for write in state.writes)}
    own = (review for review in reversed(pr.reviews) if review.author.login == pr.viewer)
    since = takewhile(lambda review: review.verdict != "approve", own)
    bodies = (review.body for review in since if marker_of(review, pr) not in not_theirs)
    listings = (body.partition(f"\n{FAILED_CLAIMS}\n")[2].partition("\n\n")[0] for body in bodies)
    return [unescaped(line[2:].partition(": ")[0]) for listing in listings for line in listing.splitlines()]


def _ended_reviews(state: PullRequestState) -> list[Round]:
    """Newest first."""
    return [each for each in reversed(state.rounds) if each.kind == "review" and each.ended_at]


def since_approval(state: PullRequestState) -> list[Round]:
    pr = state.pr
    by_hand = [
        review.id
        for review in pr.reviews
        if (review.author.login, review.verdict) == (pr.viewer, "approve") and not written_by_wloop(review, pr)
    ]

    def is_later(round_: Round) -> bool:
        is_approval = round_.is_published and round_.draft is not None and round_.draft.verdict == "approve"
        return not is_approval and (round_.draft is None or round_.conversation.issuperset(by_hand[-1:]))

    return list(takewhile(is_later, _ended_reviews(state)))


def was_passed_over(state: PullRequestState) -> bool:
    """Whether the last review was skipped or stopped, and no other has read the head."""
    pr, watch = state.pr, state.watch
    reviews = [round_ for round_ in state.rounds if round_.kind == "review"]
    if not reviews or reviews[-1].state == "done":
        return False
    by_hand = any(review.author.login == pr.viewer and review.commit == pr.head for review in pr.reviews)
    by_round = any(round_.is_published and not state.is_overtaken(round_) for round_ in reviews)
    by_loop = any(round_.loop and round_.loop.has_made(pr.head) for round_ in state.rounds)
    return not (by_hand or by_round or by_loop or watch.approves(watch.revision))
