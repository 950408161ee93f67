"""The REST endpoints by which `tests/live` acts as an author and a colleague. wloop calls none of them."""

from tests.doubles.github.items import Refusal, unprocessable
from tests.doubles.github.rest import described, one, paged, pull_of, review_of, route, shown, written
from tests.doubles.github.wire import Reply

_RESULTS = {"success": "passed", "failure": "failed", "error": "failed", "pending": "pending"}


@route(r"GET ")
def _repository(request, repo):
    rights = {"push": repo.can_write(repo.github.caller)}
    return Reply(200, {"full_name": repo.name, "default_branch": "main", "permissions": rights})


@route(r"POST /git/trees")
def _create_tree(request, repo):
    files = {entry["path"]: (entry["mode"], entry["content"]) for entry in request.json["tree"]}
    return Reply(201, {"sha": repo.storage.tree(request.json.get("base_tree"), files)})


@route(r"POST /git/commits")
def _create_commit(request, repo):
    given = request.json
    sha = repo.storage.commit(given["tree"], {}, given.get("parents", []), given["message"], repo.github.caller)
    return Reply(201, {"sha": sha})


@route(r"GET /git/commits/(\w+)")
def _get_commit(request, repo, sha):
    return Reply(200, {"sha": sha, "tree": {"sha": repo.storage.tree(sha, {})}})


@route(r"GET /git/ref/heads/(.+)")
def _get_branch(request, repo, branch):
    return Reply(200, {"object": {"sha": one([repo.tip(branch)])}})


@route(r"POST /git/refs")
def _create_branch(request, repo):
    ref = request.json["ref"]
    if repo.storage.ref(ref):
        raise Refusal(422, "Reference already exists")
    repo.storage.set_ref(ref, request.json["sha"])
    return Reply(201, {"ref": ref})


@route(r"(PATCH|DELETE) /git/(refs/heads/.+)")
def _change_branch(request, repo, method, ref):
    if not repo.storage.ref(ref):
        raise Refusal(422, "Reference does not exist")
    if method == "DELETE":
        repo.storage.delete_ref(ref)
        return Reply(204)
    repo.storage.set_ref(ref, request.json["sha"])
    if not repo.github.lag.reads:
        repo.notice_pushes()
    return Reply(200, {"ref": ref})


@route(r"POST /pulls")
def _open_pull(request, repo):
    given = request.json
    if not (repo.tip(given["head"]) and repo.tip(given["base"])):
        raise Refusal(422, "Validation Failed", [{"resource": "PullRequest", "code": "invalid"}])
    said = given["title"], given.get("body", ""), repo.github.caller, given.get("draft", False)
    return Reply(201, described(repo.open_pull(repo, given["head"], given["base"], *said)))


@route(r"PUT /pulls/(\d+)/merge")
def _merge(request, repo, number):
    pull = pull_of(repo, number)
    if not repo.github.lag.shown((pull.id, "mergeable"), True, at_first=False):
        raise Refusal(405, "Base branch was modified. Review and try the merge again.")
    pull.merge()
    return Reply(200, {"merged": True})


@route(r"GET /pulls/(\d+)/comments")
def _list_thread_comments(request, repo, number):
    listed = [
        written(comment)
        | {"path": comment.path, "original_line": comment.line, "side": comment.side}
        | {"pull_request_review_id": comment.review.database_id}
        | ({} if comment is thread.comments[0] else {"in_reply_to_id": thread.comments[0].database_id})
        for thread in pull_of(repo, number).threads
        for comment in thread.comments
    ]
    return paged(request, repo.github, sorted(listed, key=lambda comment: comment["id"]))


@route(r"GET /issues/(\d+)/comments")
def _list_comments(request, repo, number):
    return paged(request, repo.github, list(map(written, pull_of(repo, number).comments)))


@route(r"PUT /pulls/(\d+)/reviews/(\d+)/dismissals")
def _dismiss(request, repo, number, id):
    review = review_of(pull_of(repo, number), id)
    if review.state not in ("APPROVED", "CHANGES_REQUESTED"):
        raise unprocessable(f"Can not dismiss a {review.state.lower()} pull request review")
    review.pull.dismiss(review, request.json["message"])
    return Reply(200, shown(review))


@route(r"POST /statuses/(\w+)")
def _set_status(request, repo, sha):
    given = request.json
    for pull in repo.pulls.values():
        if pull.head == sha:
            pull.check(given["context"], _RESULTS[given["state"]], given.get("description", ""), is_status=True)
    return Reply(201, {"state": given["state"]})


@route(r"POST /issues")
def _open_issue(request, repo):
    return Reply(201, {"number": repo.issue(request.json["title"], request.json.get("body", "")).number})


@route(r"PATCH /issues/(\d+)")
def _edit_issue(request, repo, number):
    one([repo.issues.get(int(number))]).state = request.json["state"].upper()
    return Reply(200, {"number": int(number)})
