"""What was held for the person, or decided by them, outlasts whatever the author does next."""

import re

import pytest

from tests.doubles.github.items import ReviewComment
from tests.doubles.model import SECOND_OPINION, say, turn_end
from tests.stories.test_elsewhere import lose_the_store
from tests.world import MENDED, asked, done, earlier, finding
from wloop.core.errors import Outdated
from wloop.core.together.messages import Reply

GIVES_UP = turn_end(state="failed", summary="No.")
UNRELATED = {"x.txt": "x\n"}
CLAIM = {"claim": "It escapes names", "result": "fail"}
DOUBT = {"text": "The pool may leak", "outcome": "unsettled", "would_block": True}


def verdicts(pr):
    return [review.state for review in pr.reviews if review.body]


async def asking(world, pr):
    return (await world.row(pr)).question.text


async def test_a_hold_passes_to_the_round_that_takes_its_place_and_no_further(world):
    pr = world.pull()
    world.model.script(done("comment", body="Hm."))
    await world.request("review", pr, hold=True)
    pr.push(UNRELATED)
    await world.follow_up(done("comment", body="Hm."))
    assert pr.reviews == []
    await world.answer(pr, "comment")
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve"))
    assert verdicts(pr) == ["COMMENTED", "APPROVED"]


@pytest.mark.parametrize("is_discarded", [False, True])
async def test_a_blocker_that_a_later_draft_leaves_out_holds_the_approval(world, is_discarded):
    pr = await world.reviewed(asked())
    if is_discarded:
        await world.act(pr, "discard")
    pr.push(UNRELATED)
    await world.follow_up(done("approve"))
    assert pr.reviews == [] and "An earlier draft had F1" in await asking(world, pr)
    await world.answer(pr, "approve")
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve"))
    assert verdicts(pr) == ["APPROVED", "APPROVED"]


@pytest.mark.parametrize("is_settled", [False, True])
async def test_a_failed_claim_and_a_suspicion_stay_until_a_round_settles_them(world, is_settled):
    pr = await world.reviewed(done("comment", checklist=[CLAIM], suspicions=[DOUBT]))
    pr.push(UNRELATED)
    settled = {"checklist": [CLAIM | {"result": "pass"}], "suspicions": [DOUBT | {"outcome": "refuted"}]}
    await world.follow_up(done("approve", **settled if is_settled else {}))
    assert re.search(f"in `checklist`:.*{CLAIM['claim']}.*must not see.*{DOUBT['text']}", world.prompt, re.S)
    assert ("APPROVED" in verdicts(pr)) == is_settled
    assert is_settled or "left open: `It escapes names` and `The pool may leak`" in await asking(world, pr)


async def test_a_push_does_not_shake_off_a_second_readers_objection(world):
    world.model.script(done("request_changes", [finding()]), when=SECOND_OPINION)
    pr = await world.reviewed(done("approve"))
    pr.push(UNRELATED)
    await world.follow_up(done("approve"))
    assert pr.reviews == [] and "In an earlier round: A second reader" in await asking(world, pr)


async def test_a_change_request_that_the_person_chose_is_not_overturned_on_the_same_diff(world):
    pr = await world.reviewed(asked())
    await world.answer(pr, "block")
    pr.reply(pr.threads[0], "It is fine.")
    await world.follow_up(done("approve", earlier=[earlier("withdrawn")]))
    assert verdicts(pr) == ["CHANGES_REQUESTED"] and "overturn your request" in await asking(world, pr)


async def test_an_approval_by_hand_is_not_overturned_for_a_finding_that_it_accepted(world):
    pr = await world.reviewed(done("request_changes", [finding()]))
    pr.review("APPROVE", "I accept this risk.", author="me")
    await world.poll()
    pr.push(UNRELATED)
    await world.follow_up(done("request_changes", earlier=[earlier("open")]))
    assert verdicts(pr) == ["CHANGES_REQUESTED", "APPROVED"] and "You approved this" in await asking(world, pr)


async def test_the_rest_of_a_long_review_is_not_lost_to_a_push(world):
    findings = [finding(title=f"Fault {n}", body="x" * 30_000, path=None, line=None, quote=None) for n in range(3)]
    world.github.fail("POST .*/issues/.*/comments", status=403, times=None)
    pr = await world.reviewed(done("request_changes", findings))
    world.github.heal()
    pr.push(UNRELATED)
    await world.follow_up(done("request_changes", earlier=[earlier("open", f"F{n}") for n in (1, 2, 3)]))
    await world.act(pr, "retry")
    assert "Fault 2" in "".join(comment.body for comment in pr.comments)


@pytest.mark.parametrize("is_pushed", [False, True])
async def test_a_comment_that_the_person_adds_to_wloops_pending_review_is_left_alone(world, is_pushed):
    world.github.fail("/events$", times=None)
    pr = await world.reviewed(done("approve"))
    (pending,) = pr.pending
    pending.comments.append(ReviewComment(pending, "My unfinished objection", "db.py", 17))
    world.github.heal()
    if is_pushed:
        pr.push(UNRELATED)
    await world.follow_up(done("approve"))
    await world.jump(600)
    assert (pr.reviews, pr.pending) == ([], [pending])
    assert "pending review of your own" in (await world.row(pr)).reason


@pytest.mark.parametrize(
    ("first", "judge", "caution"),
    [
        (GIVES_UP, done("approve"), "failed: `The agent gave up: No.`"),
        (done("approve"), GIVES_UP, "The judge failed"),
        (done("request_changes", [finding()]), done("approve"), "A judge or second look overruled `"),
    ],
)
async def test_a_deep_review_approves_unasked_only_if_every_reader_would(world, first, judge, caution):
    world.model.script(first, done("approve"), done("approve"), when=": review\n")
    world.model.script(judge, when=": judge\n")
    await world.request("review", pr := world.pull(), depth="deep")
    assert pr.reviews == [] and caution in await asking(world, pr)
    (receipt,) = (await world.show(pr)).rounds
    assert len(receipt.missing) + len(receipt.withheld) == 1
    if receipt.withheld:
        pr.push(UNRELATED)
        await world.follow_up(*[done("approve")] * 4)
        assert pr.reviews == [] and "left open: `SQL injection`" in await asking(world, pr)
        assert (await world.show(pr)).turns[-1].kind == "judge"  # the round that took its place is deep too


@pytest.mark.parametrize(
    ("second", "why"),
    [
        (GIVES_UP, "No."),
        (done("request_changes", [finding(quote="not there")]), "It stopped after its record was refused"),
    ],
)
async def test_a_second_look_that_fails_holds_the_approval(world, second, why):
    world.model.looks_again = True
    pr = await world.reviewed(done("approve"), second)
    assert pr.reviews == [] and f"did not finish its second look: `{why}" in (await asking(world, pr)).replace(
        "`` ", "`"
    )


async def test_a_verdict_for_one_reader_does_not_silence_another(world):
    files = {f"{name}.py": "x = 1\n" * 1_600 for name in "ab"}
    pr = await world.reviewed(*(asked(f"{name}?", "approve", []) for name in "AB"), files=files)
    first = await asking(world, pr)
    await world.answer(pr, "block")
    assert pr.reviews == [] and {first, await asking(world, pr)} == {"A?", "B?"}
    assert "You chose to request changes" in (await world.row(pr)).question.cautions[-1]
    await world.answer(pr, "block")
    assert verdicts(pr) == ["CHANGES_REQUESTED"]


async def test_a_hold_still_catches_a_review_that_the_forge_has_not_taken(world):
    world.github.fail("POST .*/reviews$", times=None)
    pr = await world.reviewed(done("approve"))
    await world.request("review", pr, hold=True)
    world.github.heal()
    await world.jump(600)
    assert pr.reviews == [] and "Publish it?" in await asking(world, pr)


async def test_the_persons_words_in_a_findings_open_thread_hold_the_approval(world):
    pr = await world.reviewed(done("request_changes", [finding()]))
    pr.reply(pr.threads[0], "Limit it to admins too.", author="me")
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    assert not pr.threads[0].resolved and "in which you wrote" in await asking(world, pr)


async def test_a_second_look_does_not_take_back_a_question(world):
    world.model.looks_again = True
    pr = await world.reviewed(asked(findings=[]), done("approve"))
    assert pr.reviews == [] and await asking(world, pr) == "Does this block?"


async def test_what_a_judge_leaves_out_of_a_change_request_holds_the_later_approval(world):
    reader = done("request_changes", [finding(title="Names are not escaped")], suspicions=[DOUBT])
    world.model.script(reader, done("approve"), done("approve"), when=": review\n")
    world.model.script(done("request_changes", [finding()]), when=": judge\n")
    await world.request("review", pr := world.pull(), depth="deep")
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    assert verdicts(pr) == ["CHANGES_REQUESTED"] and "left open: `The pool may leak`." in await asking(world, pr)


async def test_an_approval_under_way_stops_when_the_settings_come_to_forbid_approvals(world):
    pr = world.pull()
    world.github.fail("/events$")
    await world.review(pr, done("approve"))
    await world.configure({"review.approve": "never"})
    await world.advance(30)
    assert verdicts(pr) == [] and 'approve = "never"' in await asking(world, pr)
    await world.answer(pr, "comment")
    assert verdicts(pr) == ["COMMENTED"]


async def test_a_follow_up_that_only_answers_can_be_sent_as_just_that(world):
    pr = await world.reviewed()
    await world.configure({"review.publish": "ask"})
    pr.reply(pr.threads[0], "Is it really?")
    await world.follow_up(done("request_changes", earlier=[earlier("open", reply="It is.")]))
    await world.answer(pr, (await world.row(pr)).question.recommend)
    assert verdicts(pr) == ["CHANGES_REQUESTED"] and "It is." in pr.threads[0].comments[-1].body


async def test_cancel_leaves_no_review_without_its_rest(world):
    pr = world.pull()
    world.github.throttle("POST .*/issues/.*/comments$", retry_after=20)
    await world.review(
        pr,
        done(
            "comment",
            [finding(title=f"N{n}", path=None, line=None, quote=None, body="word " * 1500) for n in range(10)],
        ),
    )
    with pytest.raises(Outdated, match="the rest follows"):
        await world.act(pr, "cancel")
    await world.advance(90)
    assert "N9" in pr.comments[0].body


async def test_what_the_person_said_through_wloop_holds_an_approval_on_any_computer(world):
    pr = world.pull()
    pr.start_draft_review("Not before the ADR is in.", [])
    await world.review(pr, done("request_changes", [finding()]))
    await world.do(pr, "join")
    pr.push({"db.py": MENDED})
    await lose_the_store(world)
    await world.review(pr, done("approve", earlier=[earlier("fixed")]))
    assert "Not before the ADR is in." in world.prompt and "requested changes yourself" in await asking(world, pr)

    pr = await world.reviewed(done("comment", [finding(severity="suggestion")]))
    await world.do(pr, "reply", Reply("F1", "I insist on this."))
    pr.push(UNRELATED)
    await lose_the_store(world)
    await world.review(pr, done("approve", earlier=[earlier("open")]))
    assert "1 open thread in which you wrote yourself" in await asking(world, pr)


async def test_a_renamed_repository_keeps_its_settings_also_for_a_new_pull_request(world):
    await world.configure({'repos."acme/api".review.approve': "never"})
    pr = await world.reviewed()
    world.repo.rename("acme/backend")
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[earlier("fixed")]))
    await world.restart()
    other = await world.reviewed(done("approve"))
    assert (verdicts(pr), verdicts(other)) == (["CHANGES_REQUESTED"], ["COMMENTED"])
    assert "acme/api is now acme/backend." in str(world.daemon.queries.overview().problems)


async def test_a_follow_up_publishes_a_new_failed_claim_once_and_never_a_suspicion(world):
    pr = await world.reviewed(done("request_changes", [finding()], suspicions=[DOUBT]))
    leaked = {"claim": DOUBT["text"], "result": "fail"}
    for claims in ([leaked, CLAIM], [CLAIM]):
        pr.push({"x.txt": str(claims)})
        records = [done("request_changes", earlier=[earlier("open")], checklist=each) for each in (claims, [CLAIM])]
        await world.follow_up(*records[: len(claims)])
    _, told = pr.reviews
    assert CLAIM["claim"] in told.body and DOUBT["text"] not in told.body


@pytest.mark.parametrize("then", [done("request_changes", [finding()]), say("As I said.")], ids=["record", "words"])
@pytest.mark.parametrize("words", ["db.py:17 is an SQL injection. This blocks.", "This must not be merged"])
async def test_a_second_look_that_ends_in_words_is_reminded_and_approves_nothing(world, words, then):
    world.model.looks_again = True
    pr = await world.reviewed(done("approve"), say(words), then)
    assert "Your second look ended without" in world.latest.message
    if then.tool:
        assert verdicts(pr) == ["CHANGES_REQUESTED"]
    else:
        assert pr.reviews == [] and "even after a reminder" in await asking(world, pr)


@pytest.mark.parametrize(
    "held",
    [
        {"suspicions": [{"text": "SQL injection", "outcome": "unsettled", "would_block": True}]},
        {"checklist": [{"claim": "SQL injection is prevented", "result": "fail"}]},
        {"findings": [finding()]},
    ],
)
async def test_what_held_an_approval_is_not_forgotten_over_an_answer_in_words(world, held):
    pr = await world.reviewed(done("approve", **held))
    world.model.script(done("approve", body="Short."))
    await world.answer(pr, text="Make the body shorter")
    assert pr.reviews == [] and "SQL injection" in await asking(world, pr)
