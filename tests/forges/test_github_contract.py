"""The part of the contract that only GitHub has. `make live` runs it there, and `make test` on the double."""

from dataclasses import replace

import pytest

from tests.forges.samples import MARKER, finding, note, publication, publish
from tests.forges.sites import on_github
from wloop.core.errors import NeedsUser
from wloop.core.model.publication import InlineComment
from wloop.forges.protocol import CommentsRefused, OwnReview
from wloop.forges.replies import Unprocessable

pytestmark = on_github


async def test_a_reply_stays_in_its_thread_which_is_resolved_reopened_and_rid_of_it(site):
    pull, pr = await site.opened()
    await publish(site.forge, pr, finding(5), finding(30))
    pr = await site.forge.refresh(pr)
    await site.forge.reply(pr, pr.threads[0], "Fixed.")
    await site.forge.resolve(pr, pr.threads[0])
    first, second = (await site.forge.refresh(pr)).threads
    assert (first.comments[-1].body, first.is_resolved, second.is_resolved) == ("Fixed.", True, False)
    await site.forge.resolve(pr, first, resolved=False)
    await site.forge.remove(pr, first.comments[-1], first)
    assert not (await site.forge.refresh(pr)).threads[0].is_resolved
    assert [len(thread.comments) for thread in pull.threads] == [1, 1]


async def test_a_request_after_a_review_that_only_comments_is_new_and_moves_the_pulse(site):
    pull, pr = await site.opened()
    pull.request_review()
    first = (await site.forge.refresh(pr)).review_request
    await publish(site.forge, pr)
    answered = await site.forge.refresh(pr)
    assert (first is None, answered.review_request) == (False, None)
    pull.request_review()
    assert (await site.forge.pulse([pr]))[pr.id] != answered.pulse
    assert (await site.forge.refresh(pr)).review_request not in (None, first)


async def test_a_422_blames_the_place_of_a_comment_only_when_that_is_the_cause(site):
    pull, pr = await site.opened()
    causes = {
        "a line outside the hunks": finding(15),
        "a range over two hunks": finding(30, start_line=5),
        "a file outside the diff": InlineComment("other.py", "Why?", 1),
        "too long a text": finding(5, "word " * 60_000),
    }
    blamed = {}
    for cause, comment in causes.items():
        with pytest.raises(CommentsRefused) as refusal:
            await site.forge.begin_review(pr, publication(pr, finding(5), comment))
        blamed[cause] = refusal.value.blames_place
        if left_behind := await site.forge.own_review(pr, MARKER):
            await site.forge.drop_review(pr, left_behind.id)
    assert blamed == dict.fromkeys(causes, True) | {"too long a text": False}

    hunks = [range(2, 9), range(27, 34)]
    assert await site.forge.commentable_lines(pr) == {("db.py", "old"): hunks, ("db.py", "new"): hunks}
    await publish(site.forge, pr, finding(8, start_line=2), finding(33, side="old"))
    assert [[comment.line for comment in review.comments] for review in pull.reviews] == [[8, 33]]


async def test_a_422_meets_a_review_with_no_words_or_on_no_commit_but_not_one_on_an_old_commit(site):
    pull, pr = await site.opened()
    with pytest.raises(Unprocessable):
        await site.forge.begin_review(pr, replace(publication(pr), commit="1" * 40))
    pull.push({"new.py": "pass\n"})
    await publish(site.forge, pr, finding())
    wordless = replace(publication(pr), body="")
    with pytest.raises(Unprocessable):
        await site.forge.submit_review(pr, await site.forge.begin_review(pr, wordless), wordless)
    assert len(pull.reviews) == 1


async def test_a_422_meets_a_second_submit_and_the_dropping_of_a_submitted_review(site):
    pull, pr = await site.opened()
    review = await site.forge.begin_review(pr, publication(pr))
    assert await site.forge.own_review(pr, MARKER) == OwnReview(review, is_pending=True)
    await site.forge.submit_review(pr, review, publication(pr))
    with pytest.raises(Unprocessable):
        await site.forge.submit_review(pr, review, publication(pr))
    with pytest.raises(Unprocessable):
        await site.forge.drop_review(pr, review)
    assert len(pull.reviews) == 1


async def test_a_422_meets_a_change_request_and_a_review_request_from_the_author_to_themselves(site):
    _, pr = await site.opened(author=site.person)
    with pytest.raises(Unprocessable, match="your own pull"):
        await publish(site.forge, pr, verdict="request_changes")
    with pytest.raises(Unprocessable, match="author"):
        await site.forge.request_reviews(pr, [site.person])


async def test_a_422_keeps_a_reply_from_slipping_into_the_persons_draft(site):
    pull, pr = await site.opened()
    await publish(site.forge, pr, finding())
    pr = await site.forge.refresh(pr)
    pull.start_draft_review(comments=[note(30, "Half a thought")])
    with pytest.raises(NeedsUser, match="draft in your browser"):
        await site.forge.reply(pr, pr.threads[0], "Fixed.")
    assert [[comment.body for comment in draft.comments] for draft in pull.pending] == [["Half a thought"]]
