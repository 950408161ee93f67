"""Fetches and pushes, through `git http-backend`."""

import base64
import re
import subprocess

from tests.doubles.github.storage import GIT_ENVIRONMENT
from tests.doubles.github.wire import Reply

PATH = re.compile(r"/([^/]+/[^/]+?)(?:\.git)?/(info/refs|git-upload-pack|git-receive-pack)")
_REFUSE_WORKFLOWS = """#!/bin/sh
git diff --quiet "$2" "$3" -- .github/workflows && exit
echo 'refusing to allow an OAuth App to create or update workflow `.github/workflows/ci.yml` without `workflow` scope'
exit 1
"""


def answer(github, request):
    name, action = PATH.fullmatch(request.path).groups()
    scheme, _, credential = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "basic" or base64.b64decode(credential).decode().partition(":")[2] != github.token:
        return Reply(401, b"Invalid username or token.", {"WWW-Authenticate": 'Basic realm="GitHub"'})
    if not (repo := github.named(name)):
        return Reply(404, b"Repository not found.")
    is_push = "git-receive-pack" in action + request.query
    if repo.needs_sso or (is_push and (repo.read_only or not github.can_write_contents)):
        return Reply(403, b"Permission denied.")
    if request.query == "service=git-upload-pack":
        with github.lock:
            for pull in repo.pulls.values():
                pull.before_fetch()
    if is_push:
        _guard_workflows(repo.storage.path / "hooks/update", github.can_push_workflows)
    reply = _backend(repo.storage.path, action, request)
    if action == "git-receive-pack":
        repo.notice_pushes()
    return reply


def _guard_workflows(hook, is_allowed):
    if is_allowed:
        hook.unlink(missing_ok=True)
    else:
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(_REFUSE_WORKFLOWS)
        hook.chmod(0o755)


def _backend(path, action, request):
    environment = GIT_ENVIRONMENT | {
        "GIT_PROJECT_ROOT": str(path.parent),
        "GIT_HTTP_EXPORT_ALL": "1",
        "PATH_INFO": f"/{path.name}/{action}",
        "REQUEST_METHOD": request.method,
        "QUERY_STRING": request.query,
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(request.body)),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
    }
    done = subprocess.run(["git", "http-backend"], input=request.body, env=environment, capture_output=True, timeout=60)
    head, _, body = done.stdout.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
    return Reply(int(headers.pop("Status", "200")[:3]), body, headers)
