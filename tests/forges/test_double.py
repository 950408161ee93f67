"""The GitHub double must be able to say no, or the tests that pass on it prove little."""

import subprocess

from tests.doubles.github import graph
from tests.doubles.github.storage import GIT_ENVIRONMENT


def test_a_field_that_github_lacks_is_refused():
    assert "nickname" in graph.problems("{ viewer { nickname } }")[0]["message"]


def test_nested_connections_multiply_the_cost():
    query = "{ viewer { repositories(first: 100) { nodes { issues(first: 50) { nodes { labels(first: 60) { totalCount"
    assert graph.cost(query + " }" * 7, {}) == 51


def test_a_repository_is_private(github):
    command = ["git", "ls-remote", f"{github.repo().url}.git"]
    done = subprocess.run(command, env=GIT_ENVIRONMENT | {"GIT_TERMINAL_PROMPT": "0"}, capture_output=True, timeout=60)
    assert (done.stdout, [request.status for request in github.requests]) == (b"", [401])
