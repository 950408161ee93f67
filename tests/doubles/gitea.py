"""Real Gitea on loopback. Tests arrange it through its API and git, in the words of the GitHub double."""

import base64
import contextlib
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest

from tests.doubles.github.storage import GIT_ENVIRONMENT, Storage, git
from tests.programs import program

_PASSWORD = "dummy-password"
_DOCUMENTED_SCOPES = ("write:repository", "write:issue", "read:user")
_FRUGAL = {"GOGC": "off", "GOMEMLIMIT": "500MiB", "GOMAXPROCS": "1"}  # each git hook starts the whole program again
_RUNNING = pytest.StashKey()
_STATES = {"APPROVED": "APPROVED", "COMMENT": "COMMENTED", "REQUEST_CHANGES": "CHANGES_REQUESTED"}
_SETTINGS = """\
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = {page_size}
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[oauth2]
ENABLED = false
[actions]
ENABLED = false
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[log]
LEVEL = Error
"""


@pytest.fixture
def gitea(pytestconfig):
    """One server for the whole run, however many modules import this."""
    if _RUNNING not in pytestconfig.stash:
        pytestconfig.stash[_RUNNING] = server = Gitea().__enter__()
        pytestconfig.add_cleanup(server.__exit__)
    return pytestconfig.stash[_RUNNING]


def until(condition, what):
    """Gitea does part of its work in queues."""
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gitea never got to {what}"
        time.sleep(0.05)
    return found


class Gitea:
    """`me` is the person, `alice` and `bob` are colleagues, and `eve` is a stranger."""

    viewer = "me"
    page_size = 5  # so that ordinary tests meet further pages

    def __enter__(self):
        binary = Path(program("gitea")).resolve()
        with contextlib.ExitStack() as stack:
            # Not under pytest's folder, which the user that root drops to cannot enter.
            self.root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wloop-gitea-")))
            self._start(binary, stack)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def _start(self, binary, stack):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        (self.root / "app.ini").write_text(_SETTINGS.format(port=port, page_size=self.page_size))
        options = {"cwd": self.root, "env": {"HOME": str(self.root), "PATH": GIT_ENVIRONMENT["PATH"], **_FRUGAL}}
        if os.geteuid() == 0:  # Gitea refuses root, and root's checkout may be closed to others
            nobody = pwd.getpwnam("nobody")
            binary = shutil.copy(binary, self.root / "gitea")
            for path in (self.root, self.root / "app.ini"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        command = [binary, "--work-path", self.root, "--config", self.root / "app.ini"]
        server = subprocess.Popen([*command, "web"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, **options)
        stack.callback(server.wait, 30)
        stack.callback(server.kill)
        self._http = stack.enter_context(httpx2.Client(base_url=self.url, trust_env=False, verify=False, timeout=60))
        until(lambda: self._is_up(server), "start")
        admin = ["admin", "user", "create", "--admin", "--username=root", "--email=root@example.com"]
        subprocess.run([*command, *admin, f"--password={_PASSWORD}"], check=True, timeout=60, **options)
        self.tokens = {"root": self._new_token("root")}
        for login in ("me", "alice", "bob", "eve"):
            account = {"username": login, "email": f"{login}@example.com", "password": _PASSWORD}
            self.api("root", "POST", "/admin/users", **account, must_change_password=False)
            self.tokens[login] = self._new_token(login)
        self.token = self._new_token(self.viewer, _DOCUMENTED_SCOPES)
        self._teams, self._repos = {}, {}

    def _is_up(self, server):
        assert server.poll() is None, "Gitea exited"
        with contextlib.suppress(httpx2.TransportError):
            return self._http.get("/api/healthz").is_success

    def _new_token(self, login, scopes=("all",)):
        asked = {"name": scopes[0], "scopes": scopes}
        return self._http.post(f"/api/v1/users/{login}/tokens", json=asked, auth=(login, _PASSWORD)).json()["sha1"]

    def api(self, login, method, path, /, **body):
        self._http.cookies.clear()
        headers = {"Authorization": f"token {self.tokens[login]}"}
        response = self._http.request(method, f"/api/v1{path}", json=body or None, headers=headers)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def browse(self, login, path, /, **form):
        """Submit one of the web forms that have no counterpart in the API."""
        self._http.cookies.clear()
        self._http.post("/user/login", data={"user_name": login, "password": _PASSWORD})
        self._http.get("/user/settings")
        response = self._http.post(path, data={**form, "_csrf": self._http.cookies.get("_csrf", "")})
        assert response.is_success, f"{path}: {response.status_code}"

    def repo(self, name="acme/api", files=None):
        """Private, in an organization whose team `core` may write. A name that is taken gets a number."""
        if name in self._repos:
            name = f"{name}-{len(self._repos)}"
        owner, _, short = name.partition("/")
        if owner not in self._teams:
            self.api("root", "POST", "/orgs", username=owner)
            units = dict.fromkeys(("repo.code", "repo.issues", "repo.pulls"), "write")
            core = {"name": "core", "permission": "write", "units_map": units, "includes_all_repositories": True}
            self._teams[owner] = self.api("root", "POST", f"/orgs/{owner}/teams", **core)["id"]
            for login in ("me", "alice", "bob"):
                self.api("root", "PUT", f"/teams/{self._teams[owner]}/members/{login}")
        self.api("root", "POST", f"/orgs/{owner}/repos", name=short, private=True, default_branch="main")
        _trim_hooks(self.root / f"data/gitea-repositories/{name.lower()}.git/hooks")
        self._repos[name] = Repo(self, name, Storage(self.root / "authors" / name))
        self._repos[name].commit(files or {"README.md": f"# {name}\n"}, "Start")
        return self._repos[name]


class Repo:
    def __init__(self, gitea, name, storage):
        self.gitea, self.name, self.storage = gitea, name, storage
        self._branches = set()

    @property
    def url(self):
        return f"{self.gitea.url}/{self.name}"

    @property
    def head(self):
        return self.storage.ref("refs/heads/main")

    def api(self, login, method, path="", /, **body):
        return self.gitea.api(login, method, f"/repos/{self.name}{path}", **body)

    def git(self, login, *args):
        credential = base64.b64encode(f"{login}:{self.gitea.tokens[login]}".encode()).decode()
        return git("-c", f"http.extraHeader=Authorization: Basic {credential}", *args, cwd=self.storage.path)

    def commit(self, files, message="Move on"):
        sha = self.storage.commit(self.head, files, [self.head] if self.head else [], message, "bob")
        self.storage.set_ref("refs/heads/main", sha)
        self.git("bob", "push", f"{self.url}.git", "main")
        until(lambda: not self.api("bob", "GET")["empty"], "the first push")
        return sha

    def clone(self, path):
        return self.storage.clone(path, f"{self.url}.git")

    def rename(self, name):
        self.api("root", "PATCH", name=name.partition("/")[2])
        self.name = name

    def delete(self):
        self.api("root", "DELETE")

    def issue(self, title, body=""):
        return SimpleNamespace(**self.api("alice", "POST", "/issues", title=title, body=body))

    def pull(self, files, branch="add-index", title="Add an index", body="", author="alice", draft=False, fork=False):
        if branch in self._branches:
            branch = f"{branch}-{len(self._branches)}"
        self._branches.add(branch)
        source = self.name
        if fork:
            self.api("root", "PUT", f"/collaborators/{author}", permission="read")
            source = self.api(author, "POST", "/forks", name=self.name.replace("/", "-"))["full_name"]
        head = self.storage.commit(self.head, files, [self.head], title, author)
        self.git(author, "push", f"{self.gitea.url}/{source}.git", f"{head}:refs/heads/{branch}")
        ends = {"head": f"{author}:{branch}" if fork else branch, "base": "main"}
        made = self.api(author, "POST", "/pulls", **ends, title=f"WIP: {title}" if draft else title, body=body)
        return Pull(self, source, made["number"], branch, head, author, title)


class Pull:
    def __init__(self, repo, source, number, branch, head, author, title):
        self.repo, self.source, self.number, self.branch = repo, source, number, branch
        self.head, self.author, self.title = head, author, title

    @property
    def url(self):
        return f"{self.repo.url}/pulls/{self.number}"

    @property
    def body(self):
        return self._api("me", "GET")["body"]

    @property
    def requested(self):
        return [r["user"]["login"] for r in self._all_reviews() if r["state"] == "REQUEST_REVIEW" and r["user"]]

    @property
    def comments(self):
        return [_written(item) for item in self.repo.api("me", "GET", f"/issues/{self.number}/comments")]

    @property
    def reviews(self):
        return [self._review(review) for review in self._all_reviews() if review["state"] in _STATES]

    @property
    def pending(self):
        return [self._review(review) for review in self._all_reviews() if review["state"] == "PENDING"]

    @property
    def threads(self):
        places = {}
        for review in self.reviews:
            for comment in review.comments:
                places.setdefault((review.id, comment.path, comment.line, comment.side), []).append(comment)
        return [SimpleNamespace(**vars(comments[0]), comments=comments) for comments in places.values()]

    @property
    def timeline(self):
        """All the words that the author can see."""
        return [event["body"] for event in self.repo.api(self.author, "GET", f"/issues/{self.number}/timeline")]

    def push(self, files, message="Address the review"):
        self.head = self.repo.storage.commit(self.head, files, [self.head], message, self.author)
        url = f"{self.repo.gitea.url}/{self.source}.git"
        self.repo.git(self.author, "push", url, f"{self.head}:refs/heads/{self.branch}")
        until(lambda: any(self.head in words for words in self.timeline), "the push")
        return self.head

    def comment(self, body, author=None):
        self.repo.api(author or self.author, "POST", f"/issues/{self.number}/comments", body=body)

    def reply(self, thread, body, author=None):
        side = "proposed" if thread.side == "RIGHT" else "previous"
        self._comment_in_browser(author or self.author, body, thread.path, thread.line, side, reply=thread.review)

    def resolve(self, thread):
        form = {"origin": "timeline", "action": "Resolve", "comment_id": thread.id}
        self.repo.gitea.browse(self.author, f"/{self.repo.name}/issues/resolve_conversation", **form)

    def review(self, event, body="", author="me", comments=()):
        inline = [{"path": c["path"], "body": c["body"], "new_position": c["line"]} for c in comments]
        event = "APPROVED" if event == "APPROVE" else event
        self._api(author, "POST", "/reviews", event=event, body=body, commit_id=self.head, comments=inline)

    def dismiss(self, review, message):
        self._api("root", "POST", f"/reviews/{review.id}/dismissals", message=message)

    def start_draft_review(self, comments):
        for comment in comments:
            self._comment_in_browser("me", comment["body"], comment["path"], comment["line"], "proposed")

    def request_review(self, team=None):
        asked = {"team_reviewers": [team]} if team else {"reviewers": ["me"]}
        self._api(self.author, "POST", "/requested_reviewers", **asked)

    def check(self, name, result, log=""):
        state = {"passed": "success", "failed": "failure"}.get(result, result)
        self.repo.api("bob", "POST", f"/statuses/{self.head}", context=name, state=state, description=log)

    def ready(self):
        self._api(self.author, "PATCH", title=self.title)

    def close(self):
        self._api(self.author, "PATCH", state="closed")

    def reopen(self):
        self._api(self.author, "PATCH", state="open")

    def merge(self, when_checks_pass=False):
        if when_checks_pass:  # otherwise there is nothing to wait for
            rule = {"rule_name": "main", "enable_status_check": True, "status_check_contexts": ["tests"]}
            self.repo.api("root", "POST", "/branch_protections", **rule)
        until(lambda: self._api("bob", "GET")["mergeable"], "check for conflicts")
        self._api("bob", "POST", "/merge", Do="merge", merge_when_checks_succeed=when_checks_pass)
        self.repo.git("bob", "-c", "fetch.unpackLimit=1000000", "fetch", f"{self.repo.url}.git", "main:main")

    def delete_fork(self):
        self.repo.gitea.api(self.author, "DELETE", f"/repos/{self.source}")

    def _api(self, login, method, path="", /, **body):
        return self.repo.api(login, method, f"/pulls/{self.number}{path}", **body)

    def _comment_in_browser(self, login, body, path, line, side, reply=0):
        form = {"origin": "diff", "latest_commit_id": self.head, "path": path, "line": line, "side": side}
        form |= {"content": body, "reply": reply, "single_review": bool(reply)}
        self.repo.gitea.browse(login, f"/{self.repo.name}/pulls/{self.number}/files/reviews/comments", **form)

    def _all_reviews(self):
        return self._api("me", "GET", "/reviews")

    def _review(self, review):
        items = sorted(self._api("me", "GET", f"/reviews/{review['id']}/comments"), key=lambda item: item["id"])
        comments = [
            _written(
                item,
                review=review["id"],
                path=item["path"],
                line=item["position"] or item["original_position"],
                side="RIGHT" if item["position"] else "LEFT",
                resolved=bool(item["resolver"]),
            )
            for item in items
        ]
        return _written(review, state=_STATES.get(review["state"]), commit=review["commit_id"], comments=comments)


def _trim_hooks(folder):
    """Each hook starts Gitea again. Two only refuse pushes, and the third does nothing on a push of Gitea's own."""
    for name in ("update", "pre-receive"):
        (folder / name).unlink()
    script = '#!/bin/sh\n[ "$GITEA_INTERNAL_PUSH" = true ] || exec "$0.d/gitea"\n'
    (folder / "post-receive").write_text(script)


def _written(item, **more):
    return SimpleNamespace(id=item["id"], author=item["user"]["login"], body=item["body"], **more)
