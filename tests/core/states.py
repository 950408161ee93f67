"""States built in memory, for the rules that need no daemon."""

import itertools
from dataclasses import replace
from datetime import UTC, datetime

from wloop.core.config.schema import RepoConfig
from wloop.core.model.diff import Diff, FileDiff, Hunk
from wloop.core.model.finding import Finding
from wloop.core.model.pull_request import Address, Author, Comment, PullRequest, Review, Revision, Thread
from wloop.core.model.round import Round, Trigger
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.watch import Watch
from wloop.core.planning.policies import policy_of
from wloop.core.sync.conversation import seen_now

NOW = datetime(2027, 1, 4, 12, tzinfo=UTC)
HEAD = "a" * 40
REVISION = Revision(HEAD, "b" * 40, "b" * 40, "main", "first")
_ids = itertools.count(1)


def pull_request(**changes):
    address, author = Address("https://github.com", "acme/api", 7), Author("alice", is_insider=True)
    url = "https://github.com/acme/api/pull/7"
    pr = PullRequest("PR_7", address, url, "Add an index", author, "me", HEAD, "add-index", "b" * 40, "main", "", NOW)
    return replace(pr, **changes)


def comment(login, body="Hm.", **author):
    return Comment(f"c{next(_ids)}", Author(login, **author), body, NOW)


def review(login, verdict, body=""):
    return Review(f"r{next(_ids)}", Author(login), verdict, body, HEAD, NOW)


def thread(*comments, resolved=False):
    return Thread(f"t{next(_ids)}", "db.py", 3, resolved, comments)


def changing(pr=None, **watch):
    """A transaction on a watched pull request whose first round is active."""
    pr = pr or pull_request()
    usual = {"key": "7", "project": "acme/api", "read_at": NOW, "rest_since": NOW, "started_by_person": True}
    usual |= {"revision": REVISION, "seen": seen_now(pr, REVISION), "follows": frozenset({"review"})}
    tx = Transaction(PullRequestState(Watch(id=1, pull_request=pr, **usual | watch)), NOW, lambda _: next(_ids))
    tx.add(Round(kind="review", state="active", triggers=(Trigger("person", "you asked"),), revision=REVISION))
    return tx


def add_finding(tx, **fields):
    usual = {"severity": "important", "title": "Slow", "path": "db.py", "line": 3, "head": HEAD, "round_id": 0}
    return tx.add(Finding(number=len(tx.state.findings) + 1, **usual | fields))


def diff_of(*lines, path="db.py", old_path=None, start=1):
    old, new = (sum(line[0] != other for line in lines) for other in "+-")
    status = "renamed" if old_path else "modified"
    return Diff((FileDiff(path, old_path or path, status, (Hunk(start, old, start, new, lines),)),))


def take_step(tx, **changes):
    """Changes the active review, and takes its next step, which must be one that changes only the store."""
    round_ = tx.update(tx.state.active, **changes)
    policy = policy_of(round_)
    policy.apply(tx, round_, policy.next_step(tx.state, round_, RepoConfig()), RepoConfig())
