"""What starts a loop, besides a command."""

from dataclasses import replace

import pytest

from tests.core.loops import NOW, changing, comment, pull_request, review, thread
from wloop.core.bookkeeping import carry_out, stop_all
from wloop.core.config import FixConfig, RepoConfig
from wloop.core.decisions import Conditions, Weigh
from wloop.core.errors import NeedsUser
from wloop.core.fixing import starting
from wloop.core.fixing.state import Fixing
from wloop.core.publication import marker
from wloop.core.pull_request import Author, Check
from wloop.core.rounds import end_round

GIVEN = Conditions(NOW, repo=RepoConfig(fix=FixConfig(allowed_users=["Carol"], allowed_bots=["lint[bot]"])))


def resting(*follows, **watch):
    change = changing(pull_request(author=Author("me")), follows=frozenset(follows), **watch)
    end_round(change, change.loop.active, "done", "Done")
    return change


def happens(change, **news):
    change.watch(pull_request=replace(change.loop.pr, **news))
    carry_out(change, Weigh(""), GIVEN)
    return [round_.kind for round_ in change.loop.rounds if round_.state == "planned"]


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
    change = resting()
    assert happens(change, comments=(comment(login, body, is_insider=True),)) == ["fix"] * starts
    if planned := change.loop.planned:
        assert (planned.fixing.pushes, planned.guidance, planned.due_at) == (True, "", NOW)
        assert planned.by_person == (login == "me")


def test_a_comment_acts_once_and_only_on_a_watched_pull_request():
    change, command = resting(), comment("me", "/wloop fix")
    happens(change, comments=(command,))
    stop_all(change, "Cancelled")
    assert happens(change, comments=(command, comment("bob"))) == []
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
    change = resting("address")
    assert happens(change, **news) == ["address"] * starts
    stop_all(change, "Cancelled")
    assert happens(change, **news) == []
    assert happens(resting(), **news) == []


def test_rounds_of_two_kinds_are_planned_apart_and_the_fix_goes_first():
    change = resting("review", "address")
    happens(change, review_request="r1")
    assert happens(change, checks=(Check("1", "tests", "failed"),)) == ["review", "address"]
    assert change.loop.planned.cause == "the check tests failed"
    stop_all(change, "Merged")
    assert change.loop.planned is None


def test_a_pull_request_that_is_only_fixed_gets_no_automatic_review_and_address_follows_itself():
    for kind, follows in (("fix", set()), ("address", {"address"})):
        change = resting(state="untracked")
        starting.request(change, kind, "", Fixing())
        assert (change.loop.watch.state, change.loop.watch.follows) == ("watched", follows)


def test_asking_twice_gives_one_loop_and_asking_for_another_is_refused():
    change = resting()
    first, _ = starting.request(change, "loopfix", "Page it", Fixing())
    assert starting.request(change, "loopfix", "Page it", Fixing()) == (first, "Its loop is under way already.")
    for kind, goal in (("loopfix", "Sort it"), ("fix", "")):
        with pytest.raises(NeedsUser, match=r"Another loop \(loopfix\) is under way"):
            starting.request(change, kind, goal, Fixing())
