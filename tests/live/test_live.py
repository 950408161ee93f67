"""`make live` on the double: what it refuses, what it prints, and what it leaves behind."""

import pytest

from tests.doubles.github.storage import git
from tests.forges.samples import BASE, CHANGE
from tests.live.__main__ import main, without_tokens
from tests.live.rehearsal import run_live, variables_for
from tests.live.scratch import scratch_repository
from tests.live.settings import PAUSE, REPO, REQUIRED, TEAM, TOKENS, read_settings
from wloop.core.errors import NeedsUser, TryLater


@pytest.fixture
def variables(github):
    return variables_for(github)


@pytest.fixture
def refusal(capsys):
    def said_when_started_with(variables):
        assert main(variables, []) == 2
        return capsys.readouterr().out

    return said_when_started_with


def branches(repo):
    return git("for-each-ref", "refs/heads", cwd=repo.storage.path)


def test_each_missing_variable_is_named(refusal, variables):
    assert all(f"  {name}: " in refusal({}) for name in REQUIRED)
    said = refusal(variables | {TEAM: " "})
    assert [name for name in REQUIRED if f"  {name}: " in said] == [TEAM]


def test_a_wrong_variable_is_named_before_anything_is_written(github, refusal, variables):
    author, colleague = TOKENS["author"], TOKENS["colleague"]
    for wrong, expected in [
        ({REPO: "acme/scratch"}, f"{REPO} must name"),
        ({REPO: variables[REPO].replace("//", "//me:secret@")}, "no login in it"),
        ({REPO: f"{github.url}/acme/other"}, "cannot read acme/other"),
        ({PAUSE: "soon"}, f"{PAUSE} must be a number"),
        ({author: "two words"}, f"{author} holds characters"),
        ({author: "dummy-expired"}, f"{author} cannot read acme/scratch"),
        ({author: variables[colleague]}, "three different accounts"),
    ]:
        assert expected in refusal(variables | wrong)
    del github.repos[0].associations["colleague"]
    assert f"{colleague}, may not write" in refusal(variables)
    assert github.writes == []


def test_a_run_that_fails_shows_no_token_and_leaves_all_else_as_it_was(github, variables):
    repo, other = github.repos[0], github.repo("acme/other")
    theirs = [each.pull(CHANGE, author="author") for each in (repo, other)]
    before = branches(repo), branches(other)
    github.fail("POST .*/statuses/", 403, body={"message": f"No way for {' or '.join(variables.values())}"})

    done = run_live(variables, "merged", "or", "author_sees", capture_output=True)

    assert (done.returncode, "1 failed, 1 passed" in done.stdout) == (1, True), done.stdout + done.stderr
    assert "or [token] or" in done.stdout and "dummy" not in done.stdout + done.stderr
    assert (branches(repo), branches(other)) == before
    assert [item.state for item in (*repo.pulls.values(), *repo.issues.values())] == ["OPEN", "MERGED", *["CLOSED"] * 2]
    assert [(pull.comments, pull.all_reviews) for pull in theirs] == [([], [])] * 2
    assert not any("acme/other" in request.path for request in github.requests)


def test_a_token_is_hidden_also_in_part_and_as_git_sends_it():
    said = "'ghp_abcdefg...stuvwxyz' and Basic eC1hY2Nlc3MtdG9rZW46Z2hwX2FiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6"
    assert without_tokens(said, ["ghp_abcdefghijklmnopqrstuvwxyz"]) == "'[token]...[token]' and Basic [token]"


def test_a_branch_that_was_there_is_neither_moved_nor_deleted(github, variables):
    repo = github.repos[0]
    repo.commit(CHANGE, branch="add-index")
    before = branches(repo)
    with (
        pytest.raises(NeedsUser, match="already exists"),
        scratch_repository(read_settings(variables), BASE) as scratch,
    ):
        scratch.prefix = ""
        scratch.pull(CHANGE)
    assert branches(repo) == before


def test_one_step_of_the_cleaning_up_that_fails_stops_no_other(github, variables):
    before = branches(github.repos[0])
    with pytest.raises(TryLater, match="502"), scratch_repository(read_settings(variables), BASE) as scratch:
        scratch.pull(CHANGE)
        github.fail("PATCH .*/pulls/")
    assert branches(github.repos[0]) == before
