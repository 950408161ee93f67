"""What the other reviewers say."""

from wloop.core.model.pull_request import PullRequest, Review


def standing_verdicts(pr: PullRequest) -> tuple[Review, ...]:
    """Each one's latest. As on the forge, a comment does not replace an approval or a change request."""
    latest: dict[str, Review] = {}
    for review in sorted(pr.reviews, key=lambda review: (review.verdict != "comment", review.created_at)):
        if review.author.login not in (pr.viewer, pr.author.login):
            latest[review.author.login] = review
    return tuple(review for review in latest.values() if review.verdict != "dismissed")
