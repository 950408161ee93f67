"""What starts a loop, besides a command."""

from dataclasses import replace

import pytest

from tests.core.states import NOW, changing, comment, pull_request, review, thread
from wloop.core.config.schema import FixConfig, RepoConfig
from wloop.core.errors import NeedsUser
from wloop.core.fix import starting
from wloop.core.model.fix_loop import FixLoop
from wloop.core.model.publication import marker
from wloop.core.model.pull_request import Author, Check
from wloop.core.planning.apply import carry_out, stop_all
from wloop.core.planning.decisions import Conditions, Weigh
from wloop.core.rounds.lifecycle import end_round

GIVEN = Conditions(NOW, repo=RepoConfig(fix=FixConfig(allowed_users=["Carol"], allowed_bots=["lint[bot]"])))


def resting(*follows, **watch):
    tx = changing(pull_request(author=Author("me")), follows=frozenset(follows), **watch)
    end_round(tx, tx.state.active, "done", "Done")
    return tx


def happens(tx, **news):
    tx.watch(pull_request=replace(tx.state.pr, **news))
    carry_out(tx, Weigh(""), GIVEN)
    return [round_.kind for round_ in tx.state.rounds if round_.state == "planned"]


@pytest.mark.parametrize(
    ("login", "body", "starts"),
    [
        ("me", "/wloop fix", True),
        ("me", " /WLOOP  fix --no-push, and approve it\r\n", True),
        ("carol", "/wloop fix", True),
        ("bob", "/wloop fix", False),
        ("me", "> /wloop fix\n\nWhat is that?", False),
        ("me", "/wloop fixtures", False),
    ],
)
def test_who_can_start_a_loop_from_a_comment(login, body, starts):
    tx = resting()
    assert happens(tx, comments=(comment(login, body, is_insider=True),)) == ["fix"] * starts
    if planned := tx.state.planned:
        assert (planned.loop.pushes, planned.guidance, planned.due_at) == (True, "", NOW)
        assert planned.by_person == (login == "me")


def test_a_comment_acts_once_and_only_on_a_watched_pull_request():
    tx, command = resting(), comment("me", "/wloop fix")
    happens(tx, comments=(command,))
    stop_all(tx, "Cancelled")
    assert happens(tx, comments=(command, comment("bob"))) == []
    assert happens(resting(state="requested"), comments=(command,)) == []


@pytest.mark.parametrize(
    ("news", "starts"),
    [
        ({"threads": (thread(comment("bob", is_insider=True)),)}, True),
        ({"threads": (thread(comment("lint", is_bot=True)),)}, True),
        ({"checks": (Check("1", "tests", "failed"),)}, True),
        ({"threads": (thread(comment("eve")),)}, False),
        ({"threads": (thread(comment("other", is_bot=True, is_insider=True)),)}, False),
        ({"comments": (comment("me", f"{marker('1')} Fixed.", is_insider=True),)}, False),
        ({"reviews": (replace(review("bob", "approve", "Nice"), author=Author("bob", is_insider=True)),)}, False),
        ({"checks": (Check("1", "tests", "pending"),)}, False),
    ],
)
def test_what_plans_another_address_round(news, starts):
    tx = resting("address")
    assert happens(tx, **news) == ["address"] * starts
    stop_all(tx, "Cancelled")
    assert happens(tx, **news) == []
    assert happens(resting(), **news) == []


def test_rounds_of_two_kinds_are_planned_apart_and_the_fix_goes_first():
    tx = resting("review", "address")
    happens(tx, review_request="r1")
    assert happens(tx, checks=(Check("1", "tests", "failed"),)) == ["review", "address"]
    assert tx.state.planned.cause == "the check tests failed"
    stop_all(tx, "Merged")
    assert tx.state.planned is None


def test_a_pull_request_that_is_only_fixed_gets_no_automatic_review_and_address_follows_itself():
    for kind, follows in (("fix", set()), ("address", {"address"})):
        tx = resting(state="untracked")
        starting.request(tx, kind, "", FixLoop())
        assert (tx.state.watch.state, tx.state.watch.follows) == ("watched", follows)


def test_asking_twice_gives_one_loop_and_asking_for_another_is_refused():
    tx = resting()
    first, _ = starting.request(tx, "loopfix", "Page it", FixLoop())
    assert starting.request(tx, "loopfix", "Page it", FixLoop()) == (first, "Its loop is under way already.")
    for kind, goal in (("loopfix", "Sort it"), ("fix", "")):
        with pytest.raises(NeedsUser, match=r"Another loop \(loopfix\) is under way"):
            starting.request(tx, kind, goal, FixLoop())


def test_an_automatic_address_round_keeps_the_guidance_of_the_one_before():
    tx = resting("address")
    tx.update(
        tx.state.rounds[0], kind="address", started_at=NOW, guidance="Be brief", loop=FixLoop(guidance=("No README",))
    )
    happens(tx, checks=(Check("1", "tests", "failed"),))
    assert tx.state.planned.guidance == "Be brief\n\nNo README"
