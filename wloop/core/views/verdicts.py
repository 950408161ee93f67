"""The reviews that stand on the forge."""

from wloop.core.model.pull_request import PullRequest, Review


def standing_verdicts(pr: PullRequest) -> tuple[Review, ...]:
    """Those of the other reviewers."""
    others = (review for login, review in _latest(pr).items() if login not in (pr.viewer, pr.author.login))
    return tuple(review for review in others if review.verdict != "dismissed")


def own_review(pr: PullRequest) -> Review | None:
    return _latest(pr).get(pr.viewer)


def _latest(pr: PullRequest) -> dict[str, Review]:
    """By login. As on the forge, a comment does not replace an approval or a change request."""
    ranked = sorted(pr.reviews, key=lambda review: (review.verdict != "comment", review.created_at))
    return {review.author.login: review for review in ranked}
