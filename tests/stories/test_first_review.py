from tests.world import done, finding


async def test_a_review_is_published_on_the_commit_that_was_read(world):
    pr = world.pull()
    await world.review(pr, done("request_changes", [finding()]))
    (review,) = pr.reviews
    assert (review.state, review.commit) == ("CHANGES_REQUESTED", pr.head)
