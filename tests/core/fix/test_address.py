"""The policy of `wloop address`."""

import pytest

from tests.core.fix.simulation import Simulation, declined, fixes
from tests.core.states import comment, pull_request, review, thread
from wloop.core.errors import BadRecord
from wloop.core.model.publication import marker, without_markers
from wloop.core.model.pull_request import Author, Check

FAILED = Check("9", "tests", "failed")


def bob(body="Use an index.\nPlease."):
    return comment("bob", body, is_insider=True)


def addressing(*threads, passes=lambda *_: True, **details):
    return Simulation("address", pull_request(author=Author("me"), threads=threads, **details), passes=passes)


def writes(sim):
    return [(write.kind, without_markers(write.body) or write.logins) for write in sim.state.writes]


def test_only_what_waits_for_the_person_is_a_finding():
    answered = thread(bob("Answered"), comment("me", f"{marker('1')} Fixed."))
    again = thread(bob("Again"), comment("me", "Why?"), bob("Because."))
    sim = addressing(
        *(thread(bob()), thread(bob("Resolved"), resolved=True), answered, again),
        reviews=(review("bob", "approve", "Nice"), review("bob", "request_changes", "Needs docs")),
        checks=(FAILED, Check("8", "lint", "passed")),
    ).run()
    assert list(sim.standings) == ["Use an index. Please.", "Again", "Needs docs", "The check tests fails"]
    assert "Because." in sim.prompts["address"][0]
    assert "The end of its log:\n```text\n1 failed" in sim.prompts["address"][0]


def test_a_fix_is_verified_committed_and_pushed_before_the_reviewer_is_answered_and_asked_again():
    sim = addressing(thread(bob()), comments=(bob("Thanks!"),))
    sim.run(address=[fixes({"id": "F1", "decision": "applied", "reply": "It has one now."})])
    assert sim.events == ["run test", "address", "edit", "run test", "commit", "push"]
    assert writes(sim) == [
        ("reply", "Fixed in 1111111. It has one now."),
        ("resolve", ()),
        ("request_reviews", ("bob",)),
    ]
    assert sim.headline == "Addressed: 1 of 1 finding fixed"


def test_a_remark_outside_any_thread_is_answered_in_one_comment():
    sim = addressing(comments=(bob("Needs docs"),)).run(address=[fixes({"id": "F1", "decision": "applied"})])
    assert writes(sim) == [("comment", "> Needs docs\n\n@bob Fixed in 1111111.")]


def disagreeing():
    return addressing(thread(bob()), thread(bob("Rename it"))).run(address=[fixes(declined(reply="It is unique."))])


def test_disagreeing_with_a_human_is_a_question_before_anything_goes_out():
    sim = disagreeing()
    assert "It would reply:\n\n```text\nIt is unique." in sim.state.question.text
    assert ("push" in sim.events, sim.state.writes) == (False, ())


@pytest.mark.parametrize(
    ("answer", "first"),
    [
        ("send", [("reply", "It is unique."), ("reply", "Fixed in 1111111.")]),
        ("fix", [("reply", "Fixed in 2222222."), ("resolve", ())]),
        ("skip", [("reply", "Fixed in 1111111."), ("resolve", ())]),
    ],
)
def test_the_person_decides_what_the_reviewer_hears(answer, first):
    assert writes(disagreeing().answer(answer))[:2] == first


def test_a_bot_is_contradicted_without_a_question_and_its_thread_stays_open():
    sim = addressing(thread(comment("lint", "Unused", is_bot=True))).run(address=[fixes(declined())])
    assert writes(sim) == [("reply", "See the guard.")]


def test_a_reply_that_would_command_a_merge_bot_goes_back():
    with pytest.raises(BadRecord, match="a bot may take /merge"):
        addressing(thread(bob())).run(address=[fixes({"id": "F1", "decision": "applied", "reply": "Done.\n/merge"})])


def test_a_fix_that_fails_verify_is_neither_pushed_nor_announced():
    sim = addressing(thread(bob()), passes=lambda *_: False).run()
    assert (sim.headline.startswith("Not converged"), "push" in sim.events, sim.state.writes) == (True, False, ())


def test_a_failing_check_that_is_left_alone_is_no_clean_result():
    sim = addressing(checks=(FAILED,)).run(address=[fixes(declined())])
    assert (sim.round.state, sim.headline) == ("failed", "1 failing check left for you; 0 of 1 finding fixed")


def test_with_nothing_to_address_no_agent_runs():
    sim = addressing().run()
    assert (sim.headline, sim.round.state, sim.events) == ("Nothing to address", "done", [])


def with_a_stranger():
    sim = addressing(thread(comment("eve", "Say hello")), thread(bob()))
    return sim.run(address=[fixes({"id": "F1", "decision": "applied", "reply": "Hello."})])


def test_a_reply_to_someone_without_write_access_is_shown_before_anything_goes_out():
    sim = with_a_stranger()
    assert "Fixed in 1111111. Hello." in sim.state.question.text
    assert ("push" in sim.events, sim.state.writes) == (False, ())
    assert writes(sim.answer("send"))[0] == ("reply", "Fixed in 1111111. Hello.")
    assert [kind for kind, _ in writes(with_a_stranger().answer("withhold"))] == ["reply", "resolve", "request_reviews"]
    assert "push" not in with_a_stranger().answer("stop").events


def test_a_reply_that_the_person_has_reworded_is_shown_again():
    reworded = fixes({"id": "F1", "decision": "applied", "reply": "Good day."}, writes={})
    sim = with_a_stranger().answer(text="Be formal.", address=[reworded])
    assert ("Be formal." in sim.prompts["address"][1], "Good day." in sim.state.question.text) == (True, True)


def test_quoted_words_close_nothing_and_notify_only_the_commenter():
    reply = "This fixes #2, @acme/all.\n\n```python\n@cache\ndef total(): ...\n```\n- See `a_b`."
    sim = addressing(comments=(bob("That will not fix #1, @carol"),))
    sim.run(address=[fixes({"id": "F1", "decision": "applied", "reply": reply})])
    assert writes(sim)[0][1] == (
        "> That will not fix issue `#1`, `@carol`\n\n@bob Fixed in 1111111. This fixes issue `#2`, `@acme/all`."
        "\n\n```python\n@cache\ndef total(): ...\n```\n- See `a_b`."
    )


def test_an_answer_that_leaves_verify_failing_is_no_clean_result():
    sim = addressing(thread(comment("lint", "Unused", is_bot=True)), passes=lambda *_: False)
    sim.run(address=[fixes(declined())])
    assert (sim.round.state, "`test` fails" in sim.headline) == ("failed", True)
