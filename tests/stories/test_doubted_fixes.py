"""The agent closes a blocker, though nothing was pushed or its proof still shows the fault."""

import pytest

from tests.doubles.model import wloop
from tests.programs import program
from tests.world import HEAD, MENDED, asked, done, earlier, finding
from wloop.core.together.messages import Dismissal

FIXED = earlier("fixed", reply="That does it.")
OTHER = finding(title="The count is never cached", line=8)
OTHER_OPEN = {"id": "F2", "status": "open"}
CLAIM = f"The agent called F1 `{finding()['title']}` fixed at"
OTHERWISE = "Unless you accept that or approve, it stays open, and the agent's reply and summary are left out."


def probe():
    program("bwrap", "sandbox-exec")
    return wloop("run", command="echo quoted:; ! grep -c \"'{name}'\" db.py")


async def proven(world, *others):
    return await world.reviewed(probe(), done("request_changes", [finding(proof="X1"), *others]))


async def drafted(world):
    return await world.reviewed(probe(), asked(findings=[finding(proof="X1")]))


def says_so(pr):
    pr.reply(pr.threads[0], "Fixed!")


def pushes_in_vain(pr):
    pr.push({"db.py": HEAD + "# escaped\n"})


async def warnings(world, pr):
    return (await world.row(pr)).question.warnings


def assert_nobody_calls_it_fixed(pr):
    assert not any("Fixed: " in review.body or "All is well" in review.body for review in pr.reviews)
    assert not pr.threads[0].resolved
    assert not any("That does it" in comment.body for comment in pr.threads[0].comments)


@pytest.mark.parametrize(
    ("claim", "evidence"), [(says_so, "though the code had not changed"), (pushes_in_vain, "against its proof")]
)
async def test_it_needs_a_reason_and_the_persons_approval_accepts_it_for_good(world, claim, evidence):
    pr = await proven(world)
    claim(pr)
    await world.follow_up(done("approve", earlier=[earlier("fixed")]), done("approve", earlier=[FIXED]))
    assert "F1's proof, X1, still fails" in world.prompt and "still shows the fault" in world.refusals[0]
    warning = f"{CLAIM} {pr.head[:7]}, {evidence}. At {pr.head[:7]} the proof still exits with 1: `1`. {OTHERWISE}"
    assert (await warnings(world, pr), len(pr.reviews), pr.threads[0].resolved) == ((warning,), 1, False)

    await world.answer(pr, "approve")
    assert ("- Fixed: " in pr.reviews[1].body, pr.threads[0].resolved) == (True, True)
    pr.push({"db.py": HEAD + "# More.\n"})
    await world.follow_up(done("approve"))
    assert [review.state for review in pr.reviews[1:]] == ["APPROVED", "APPROVED"]


@pytest.mark.parametrize(
    ("setting", "agents", "persons"),
    [("trusted", "approve", "comment"), ("trusted", "comment", "request_changes"), ("never", "approve", "comment")],
)
async def test_any_other_verdict_keeps_it_open(world, setting, agents, persons):
    await world.configure({"review.approve": setting})
    pr = await proven(world)
    pushes_in_vain(pr)
    await world.follow_up(done(agents, body="All is well.", earlier=[FIXED]))
    assert "Nothing blocks" not in (await world.row(pr)).question.text
    assert "the proof still exits with 1" in (await warnings(world, pr))[0]
    await world.answer(pr, persons)
    assert "- Still open: " in pr.reviews[1].body
    assert_nobody_calls_it_fixed(pr)

    pr.push({"NEWS": "Safer.\n"})
    await world.follow_up(done("approve", earlier=[FIXED]))
    assert "the proof still exits with 1" in (await warnings(world, pr))[0]
    assert len(pr.reviews) == 2


async def test_sending_only_the_replies_keeps_it_open(world):
    pr = await proven(world, OTHER)
    says_so(pr)
    await world.follow_up(done("request_changes", earlier=[FIXED, OTHER_OPEN | {"reply": "This one remains."}]))
    await world.answer(pr, "send")
    assert "This one remains." in pr.threads[1].comments[-1].body
    assert_nobody_calls_it_fixed(pr)


async def test_the_persons_own_summary_stays(world):
    pr = await proven(world)
    pushes_in_vain(pr)
    await world.follow_up(done("approve", body="All is well.", earlier=[FIXED]))
    await world.edit(pr, body="A comment escapes nothing.")
    await world.answer(pr, "request_changes")
    assert "A comment escapes nothing." in pr.reviews[1].body


async def test_it_waits_beside_another_blocker_too_and_a_dismissal_does_not_call_it_fixed(world):
    pr = await proven(world, OTHER)
    pushes_in_vain(pr)
    await world.follow_up(done("request_changes", body="All is well, but for one.", earlier=[FIXED, OTHER_OPEN]))
    assert (await warnings(world, pr))[0].startswith(CLAIM)
    assert_nobody_calls_it_fixed(pr)

    await world.do(pr, "dismiss", Dismissal("F1", "The probe no longer fits."))
    await world.answer(pr, "request_changes")
    assert not ("All is well" in pr.reviews[1].body or "Fixed: " in pr.reviews[1].body)
    assert [thread.resolved for thread in pr.threads] == [True, False]
    assert not any("That does it" in comment.body for comment in pr.threads[0].comments)


@pytest.mark.parametrize(
    ("setting", "others", "state"), [("trusted", [OTHER], "CHANGES_REQUESTED"), ("never", [], "COMMENTED")]
)
async def test_the_person_can_accept_it_without_approving(world, setting, others, state):
    await world.configure({"review.approve": setting})
    pr = await proven(world, *others)
    record = done(
        "request_changes" if others else "approve", body="Thanks.", earlier=[FIXED, OTHER_OPEN][: 1 + len(others)]
    )
    pushes_in_vain(pr)
    await world.follow_up(record)
    pr.push({"db.py": MENDED})
    await world.follow_up(record)
    assert (await world.row(pr)).question.options[-1].label == "Accept F1 as fixed"
    await world.answer(pr, "accept-claim")
    [_, review] = pr.reviews
    assert (review.state, "Thanks." in review.body, "- Fixed: " in review.body) == (state, True, True)
    assert (pr.threads[0].resolved, "That does it." in pr.threads[0].comments[-1].body) == (True, True)


@pytest.mark.parametrize("claim", [says_so, pushes_in_vain])
async def test_to_withdraw_it_against_its_proof_waits_too(world, claim):
    pr = await proven(world)
    claim(pr)
    await world.follow_up(done("approve", earlier=[earlier("withdrawn", reply="That does it.")]))
    assert f"withdrawn at {pr.head[:7]}, against its proof." in (await warnings(world, pr))[0]
    await world.answer(pr, "request_changes")
    assert "- Still open: " in pr.reviews[1].body
    assert_nobody_calls_it_fixed(pr)


async def test_nothing_offers_to_send_a_reply_that_would_be_left_out(world):
    pr = await proven(world, OTHER)
    says_so(pr)
    await world.follow_up(done("request_changes", earlier=[FIXED, OTHER_OPEN]))
    options = [option.id for option in (await world.row(pr)).question.options]
    assert options == ["approve", "comment", "request_changes", "accept-claim"]


@pytest.mark.parametrize(("answer", "is_closed"), [("accept-claim", True), ("comment", False)])
async def test_the_agents_own_question_offers_to_accept_it_beside_each_plain_verdict(world, answer, is_closed):
    pr = await proven(world)
    pushes_in_vain(pr)
    await world.follow_up(asked("Ship it?", "approve", [], earlier=[FIXED]))
    offered = [option.id for option in (await world.row(pr)).question.options]
    assert offered == ["block", "pass", "dig", "comment", "accept-claim"]
    await world.answer(pr, answer)
    assert (pr.reviews[1].state, pr.threads[0].resolved) == ("COMMENTED", is_closed)


async def test_a_proof_that_comes_out_differently_is_shown_and_ends_no_doubt(world):
    pr = await proven(world)
    pushes_in_vain(pr)
    await world.follow_up(done("approve", earlier=[FIXED]))
    await world.answer(pr, "request_changes")
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[FIXED]))
    assert f"At {pr.head[:7]} the proof now exits with 0: `0`." in (await warnings(world, pr))[0]
    assert len(pr.reviews) == 2


@pytest.mark.parametrize(
    ("answer", "status"), [(None, "fixed"), (None, "withdrawn"), ("request_changes", "fixed"), ("words", "fixed")]
)
async def test_no_push_ends_the_doubt(world, answer, status):
    pr = await world.reviewed(done("request_changes", [finding()]))
    says_so(pr)
    warning = f"{CLAIM} {pr.head[:7]}, though the code had not changed. {OTHERWISE}"
    await world.follow_up(done("approve", earlier=[FIXED]))
    if answer == "words":
        world.model.script(done("request_changes", earlier=[earlier("open", reply="Nothing is pushed.")]))
        await world.answer(pr, text="It is not fixed.")
    elif answer:
        await world.answer(pr, answer)
    for files in ({"db.py": MENDED}, {"db.py": HEAD, "NEWS": "Safer.\n"}):
        pr.push(files)
        await world.follow_up(done("approve", earlier=[earlier(status, reply="So be it.")]))
        assert await warnings(world, pr) == (warning,)


async def assert_it_waits(world, pr, proof="", fate="this one leaves out"):
    question = (await world.row(pr)).question
    sentence = f"An earlier draft had F1 `SQL injection`, which {fate}.{proof}"
    is_called_fixed = (await world.show(pr)).findings[0].status == "fixed"
    summary = " The agent calls it fixed, so its summary is left out unless you approve." if is_called_fixed else ""
    assert question.warnings == (f"{sentence}{summary} Answer in words to have it block.",)
    assert (question.recommend, pr.reviews) == (None, [])


@pytest.mark.parametrize("entries", [[], [FIXED], [earlier("withdrawn")]])
async def test_a_proven_draft_that_is_dropped_after_an_answer_holds_the_approval(world, entries):
    pr = await drafted(world)
    world.model.script(done("approve", earlier=entries))
    await world.answer(pr, "dig")
    await assert_it_waits(world, pr, f" At {pr.head[:7]} the proof still exits with 1: `1`.")

    world.model.script(done("request_changes", [finding(proof="X1")]))
    await world.answer(pr, text="Raise it.")
    assert (pr.reviews[0].state, len(pr.threads)) == ("CHANGES_REQUESTED", 1)


async def test_a_proven_draft_that_is_called_fixed_in_vain_holds_each_approval_until_the_person_gives_one(world):
    pr = await drafted(world)
    pushes_in_vain(pr)
    await world.follow_up(done("approve", earlier=[earlier("fixed")]), done("approve", earlier=[FIXED]))
    assert "F1's proof, X1, still fails" in world.prompt and "still shows the fault" in world.refusals[0]
    await assert_it_waits(world, pr, f" At {pr.head[:7]} the proof still exits with 1: `1`.")

    pr.push({"NEWS": "Safer.\n"})
    await world.follow_up(done("approve"))
    await assert_it_waits(world, pr)
    await world.answer(pr, "approve")
    pr.push({"NEWS": "Safe.\n"})
    await world.follow_up(done("approve"))
    assert [review.state for review in pr.reviews] == ["APPROVED", "APPROVED"]


async def test_a_proven_draft_that_is_really_fixed_holds_nothing(world):
    pr = await drafted(world)
    pr.push({"db.py": MENDED})
    await world.follow_up(done("approve", earlier=[FIXED]))
    assert [review.state for review in pr.reviews] == ["APPROVED"]


async def test_a_comment_over_a_proven_draft_waits_once_and_later_only_an_approval_does(world):
    pr = await drafted(world)
    world.model.script(done("comment"))
    await world.answer(pr, "dig")
    await assert_it_waits(world, pr, f" At {pr.head[:7]} the proof still exits with 1: `1`.")
    await world.answer(pr, "comment")
    for verdict in ("comment", "approve"):
        pr.push({"NEWS": verdict})
        await world.follow_up(done(verdict, body="Read."))
    assert [review.state for review in pr.reviews] == ["COMMENTED", "COMMENTED"]
    assert "An earlier draft had F1" in (await world.row(pr)).question.cautions[0]


@pytest.mark.parametrize("proof", ["X1", None])
async def test_a_proven_draft_that_is_made_a_suggestion_waits(world, proof):
    pr = await drafted(world)
    pushes_in_vain(pr)
    await world.follow_up(done("approve", [finding(same_as="F1", severity="suggestion", proof=proof)]))
    await assert_it_waits(
        world, pr, f" At {pr.head[:7]} the proof still exits with 1: `1`.", "is only a suggestion now"
    )
    await world.answer(pr, "approve")
    assert (pr.reviews[0].state, "Suggestion" in pr.threads[0].comments[0].body) == ("APPROVED", True)


@pytest.mark.parametrize("is_dropped_first", [False, True])
async def test_a_draft_that_is_worded_anew_keeps_its_proof(world, is_dropped_first):
    pr = await drafted(world)
    if is_dropped_first:
        world.model.script(done("approve"))
        await world.answer(pr, "dig")
    world.model.script(done("request_changes", [finding(body="Politely put.")]))
    await world.answer(pr, text="Block it, politely.")
    assert "Politely put." in pr.threads[0].comments[0].body and "quoted:" in pr.threads[0].comments[0].body

    pushes_in_vain(pr)
    await world.follow_up(done("approve", earlier=[FIXED | {"id": "F2" if is_dropped_first else "F1"}]))
    assert "the proof still exits with 1" in (await warnings(world, pr))[0]


async def test_a_proven_draft_under_a_new_title_goes_back_until_the_agent_says_which_it_is(world):
    pr = await drafted(world)
    anew = finding(title="Bind the name parameter")
    world.model.script(done("request_changes", [anew]), done("request_changes", [anew | {"same_as": "F1"}]))
    await world.answer(pr, text="Block it, politely.")
    assert 'add same_as: "F1"' in world.refusals[0]
    assert "Bind the name" in pr.threads[0].comments[0].body and "quoted:" in pr.threads[0].comments[0].body


@pytest.mark.parametrize(("files", "status"), [(HEAD + "#\n", "open"), (HEAD + "#\n", "fixed"), (MENDED, "fixed")])
async def test_one_that_went_out_as_a_suggestion_holds_the_approval_while_its_proof_fails(world, files, status):
    pr = await drafted(world)
    world.model.script(done("comment", [finding(severity="suggestion")]))
    await world.answer(pr, "dig")
    await world.answer(pr, "comment")
    pr.push({"db.py": files})
    await world.follow_up(done("approve", earlier=[earlier(status, reply="So be it.")]))
    is_mended = files == MENDED
    assert [review.state for review in pr.reviews] == ["COMMENTED", "APPROVED"][: 1 + is_mended]
    assert pr.threads[0].resolved == is_mended
    assert is_mended or "the proof still exits with 1" in (await world.row(pr)).question.text


@pytest.mark.parametrize(
    ("verdict", "severity", "is_news"),
    [("comment", "important", True), ("approve", "important", False), ("approve", "critical", True)],
)
async def test_one_that_went_out_as_a_suggestion_can_block_again_unless_it_was_approved_over(
    world, verdict, severity, is_news
):
    pr = await world.reviewed(probe(), asked(findings=[finding(proof="X1", severity="important")]))
    world.model.script(done("comment", [finding(severity="suggestion")]))
    await world.answer(pr, "dig")
    await world.answer(pr, verdict)
    pushes_in_vain(pr)
    again = finding(same_as="F1", severity=severity, body="It drops tables.")
    await world.follow_up(done("request_changes", [again], earlier=[earlier("open")]))
    if (await world.row(pr)).question:
        await world.answer(pr, "request_changes")
    assert (f"Still open, now {severity}" in pr.reviews[1].body) == is_news
    assert ("It drops tables." in pr.threads[0].comments[-1].body) == is_news
    assert ((await world.show(pr)).findings[0].first_severity is None) == is_news


async def test_a_proven_draft_that_is_called_fixed_waits_beside_another_blocker_too(world):
    other = OTHER | {"distinct_from": ["F1"]}
    pr = await drafted(world)
    pushes_in_vain(pr)
    await world.follow_up(done("request_changes", [other], body="The injection is fixed.", earlier=[FIXED]))
    assert (pr.reviews, "the proof still exits with 1" in (await warnings(world, pr))[0]) == ([], True)
    await world.answer(pr, "request_changes")
    assert "is fixed" not in pr.reviews[0].body


async def test_a_dismissal_leaves_no_reply_to_offer(world):
    pr = await proven(world, OTHER)
    says_so(pr)
    await world.follow_up(done("request_changes", earlier=[FIXED, OTHER_OPEN]))
    await world.do(pr, "dismiss", Dismissal("F1"))
    question = (await world.row(pr)).question
    assert "send" not in [option.id for option in question.options]
