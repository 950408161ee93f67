"""A scratch repository on GitHub. Tests arrange it through the public API alone, in the words of the GitHub double."""

import contextlib
import secrets
from types import SimpleNamespace
from urllib.parse import quote

from tests.doubles.github.storage import git
from tests.live.account import Account, http_client
from tests.live.pace import Pace
from tests.live.settings import TOKENS
from wloop.core.errors import NeedsUser

_STATUSES = {"passed": "success", "failed": "failure", "pending": "pending"}
_READY = "mutation($id: ID!) { markPullRequestReadyForReview(input: {pullRequestId: $id}) { pullRequest { id } } }"
_RESOLVE = "mutation($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } }"
_THREADS = """query($id: ID!, $after: String) { node(id: $id) { ... on PullRequest {
  reviewThreads(first: 100, after: $after) {
    nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
    pageInfo { hasNextPage endCursor }
  }
} } }"""


@contextlib.contextmanager
def scratch_repository(settings, files):
    """On leaving, what was opened is closed and its branches are deleted, also after a failure."""
    with http_client(settings) as http, contextlib.ExitStack() as cleanup:
        yield Scratch(settings, accounts(http, settings), files, cleanup)


def accounts(http, settings):
    found = [Account(http, settings, role) for role in TOKENS]
    if len({account.login for account in found}) < len(found):
        raise NeedsUser(f"{', '.join(TOKENS.values())} must be the tokens of three different accounts.")
    return found


class Scratch:
    """Pull requests go to a base branch of their own, which holds only `files`. So no workflow runs on them."""

    def __init__(self, settings, accounts, files, cleanup):
        self.person, self.author, self.colleague = accounts
        self.by_login = {account.login: account for account in accounts}
        self.name, self.default_branch = (self.person.repository[key] for key in ("full_name", "default_branch"))
        self.url, self.pace, self._cleanup = f"{settings.url}/{self.name}", Pace(settings.pause), cleanup
        self.prefix = f"wloop-live/{secrets.token_hex(4)}/"
        self.base_branch = f"{self.prefix}base"
        self._branch(self.colleague, self.base_branch, self.commit(self.colleague, None, files, self.base_branch))

    def clone(self, path):
        """It starts empty, and wloop fetches what it needs."""
        git("init", path)
        git("remote", "add", "origin", f"{self.url}.git", cwd=path)
        return path

    def commit(self, account, parent, files, message):
        entries = [{"path": path, "mode": "100644", "type": "blob", "content": text} for path, text in files.items()]
        start = {"base_tree": account.get(f"/git/commits/{parent}")["tree"]["sha"]} if parent else {}
        tree = account.write("POST", "/git/trees", tree=entries, **start)["sha"]
        parents = [parent] if parent else []
        return account.write("POST", "/git/commits", message=message, tree=tree, parents=parents)["sha"]

    def issue(self, title, body=""):
        number = self.colleague.write("POST", "/issues", title=title, body=body)["number"]
        self._cleanup.callback(self.colleague.write, "PATCH", f"/issues/{number}", state="closed")
        return SimpleNamespace(number=number)

    def pull(self, files, branch="add-index", title="Add an index", body="", author=None, draft=False, base=None):
        account = self.by_login[author] if author else self.author
        branch, base = self.prefix + branch, base or self.base_branch
        start = account.get(f"/git/ref/heads/{quote(base)}")["object"]["sha"]
        head = self.commit(account, start, files, f"{title}\n\nFor {branch}")  # checks go by commit, so none is shared
        self._branch(account, branch, head)
        opened = account.write("POST", "/pulls", head=branch, base=base, title=title, body=body, draft=draft)
        pull = Pull(self, account, opened, head)
        self._cleanup.callback(pull.close)
        return pull

    def _branch(self, account, name, sha):
        """GitHub refuses a name that is taken, so only a branch that was made here is ever moved or deleted."""
        account.write("POST", "/git/refs", ref=f"refs/heads/{name}", sha=sha)
        path = f"/git/refs/heads/{quote(name)}"
        self._cleanup.callback(self._delete, account, path)

    def _delete(self, account, path):
        try:
            account.write("DELETE", path)
        except NeedsUser as refusal:  # a repository can be set to delete a branch once it is merged
            if "Reference does not exist" not in str(refusal):
                raise


class Pull:
    def __init__(self, repo, author, opened, head):
        self.repo, self.head, self._author = repo, head, author
        self.number, self.url, self.branch = opened["number"], opened["html_url"], opened["head"]["ref"]
        self._id, self._base, self._path = opened["node_id"], opened["base"]["ref"], f"/pulls/{self.number}"

    # What the person sees

    @property
    def body(self):
        return self._read()["body"]

    @property
    def requested(self):
        return [user["login"] for user in self._read()["requested_reviewers"]]

    @property
    def comments(self):
        return [_written(item) for item in self.repo.person.every(f"/issues/{self.number}/comments")]

    @property
    def threads(self):
        threads = {}
        for item in sorted(self.repo.person.every(f"{self._path}/comments"), key=lambda item: item["id"]):
            place = {"path": item["path"], "line": item["original_line"], "side": item["side"]}
            comment = _written(item, review=item["pull_request_review_id"], **place)
            threads.setdefault(item.get("in_reply_to_id") or item["id"], []).append(comment)
        nodes = self._thread_nodes(self.repo.person)
        return [
            SimpleNamespace(id=id, comments=comments, resolved=nodes[id]["isResolved"])
            for id, comments in threads.items()
        ]

    @property
    def reviews(self):
        """Without the empty ones that GitHub wraps around replies."""
        openers, reviews = [thread.comments[0] for thread in self.threads], []
        for item in self.repo.person.every(f"{self._path}/reviews"):
            comments = [comment for comment in openers if comment.review == item["id"]]
            if item["state"] != "PENDING" and (item["state"] != "COMMENTED" or item["body"] or comments):
                reviews.append(_written(item, state=item["state"], commit=item["commit_id"], comments=comments))
        return reviews

    @property
    def pending(self):
        every = self.repo.person.every
        return [
            _written(item, comments=list(map(_written, every(f"{self._path}/reviews/{item['id']}/comments"))))
            for item in every(f"{self._path}/reviews")
            if item["state"] == "PENDING"
        ]

    # What people do

    def push(self, files, message="Address the review"):
        self.head = self.repo.commit(self._author, self.head, files, message)
        self._author.write("PATCH", f"/git/refs/heads/{quote(self.branch)}", sha=self.head)
        for _ in self.repo.pace.attempts("the pull request shows the push"):
            if self._read()["head"]["sha"] == self.head:
                break
        return self.head

    def comment(self, body, author=None):
        account = self.repo.by_login[author] if author else self._author
        account.write("POST", f"/issues/{self.number}/comments", body=body)

    def reply(self, thread, body):
        self._author.write("POST", f"{self._path}/comments/{thread.id}/replies", body=body)

    def resolve(self, thread):
        self._author.graphql(_RESOLVE, id=self._thread_nodes(self._author)[thread.id]["id"])

    def review(self, event, body="", author=None, comments=()):
        account = self.repo.by_login[author] if author else self.repo.person
        account.write("POST", f"{self._path}/reviews", event=event, body=body, comments=list(comments))

    def dismiss(self, review, message):
        self.repo.colleague.write("PUT", f"{self._path}/reviews/{review.id}/dismissals", message=message)

    def start_draft_review(self, comments):
        self.repo.person.write("POST", f"{self._path}/reviews", comments=comments)

    def request_review(self, team=None):
        asked = {"team_reviewers": [team]} if team else {"reviewers": [self.repo.person.login]}
        self._author.write("POST", f"{self._path}/requested_reviewers", **asked)

    def check(self, name, result, log=""):
        status = {"context": name, "state": _STATUSES[result], "description": log}
        self.repo.colleague.write("POST", f"/statuses/{self.head}", **status)

    def ready(self):
        self._author.graphql(_READY, id=self._id)

    def close(self):
        if self._read()["state"] == "open":
            self._author.write("PATCH", self._path, state="closed")

    def merge(self):
        assert self._base == self.repo.base_branch, "only a branch that the test made may be merged into"
        for _ in self.repo.pace.attempts("GitHub has found the pull request mergeable"):
            if self.repo.colleague.write("PUT", f"{self._path}/merge", unless=(405, 409), sha=self.head):
                break

    def _read(self):
        return self.repo.person.get(self._path)

    def _thread_nodes(self, account):
        """By the id of their first comment, which is all that REST knows of a thread."""
        nodes, place = [], {"hasNextPage": True, "endCursor": None}
        while place["hasNextPage"]:
            page = account.graphql(_THREADS, id=self._id, after=place["endCursor"])["node"]["reviewThreads"]
            nodes, place = nodes + page["nodes"], page["pageInfo"]
        return {int(node["comments"]["nodes"][0]["fullDatabaseId"]): node for node in nodes}


def _written(item, **more):
    return SimpleNamespace(id=item["id"], author=item["user"]["login"], body=item["body"], **more)
