"""The REST endpoints that wloop uses, and those of the benchmark's peer."""

import re

from tests.doubles.github.graph import FORBIDDEN_MESSAGE, SSO_MESSAGE
from tests.doubles.github.items import Refusal, unprocessable
from tests.doubles.github.wire import Reply

_ROUTES = []
_MOST_FILES = 3000


def answer(github, request):
    if request.headers.get("X-GitHub-Api-Version", "2022-11-28") != "2022-11-28":
        raise Refusal(400, "Unsupported 'X-GitHub-Api-Version'")
    if request.path == "/api/v3/user":
        return Reply(200, {"login": github.caller})
    match = re.fullmatch(r"/api/v3/(?:repos/([^/]+/[^/]+)|repositories/(\d+))(/.*|)", request.path)
    repo = match and (github.named(match[1]) if match[1] else github.repos[int(match[2]) - 1])
    if not repo or repo.deleted:
        raise Refusal(404, "Not Found")
    if match[1] and match[1].lower() != repo.name.lower():
        moved = f"{github.url}/api/v3/repositories/{repo.database_id}{match[3]}?{request.query}".rstrip("?")
        return Reply(307 if request.is_write else 301, {"message": "Moved Permanently"}, {"Location": moved})
    if repo.needs_sso:
        raise Refusal(403, SSO_MESSAGE, headers={"X-GitHub-SSO": f"required; url={github.url}/orgs/acme/sso?request=1"})
    if repo.read_only and request.is_write:
        raise Refusal(403, FORBIDDEN_MESSAGE)
    for pattern, handler in _ROUTES:
        if found := re.fullmatch(pattern, f"{request.method} {match[3]}"):
            return handler(request, repo, *found.groups())
    raise Refusal(404, "Not Found")


def route(pattern):
    return lambda handler: _ROUTES.append((pattern, handler))


def one(items):
    if (found := next(filter(None, items), None)) is None:
        raise Refusal(404, "Not Found")
    return found


def pull_of(repo, number):
    return one([repo.pulls.get(int(number))])


def review_of(pull, id):
    return one(review for review in pull.all_reviews if review.database_id == int(id))


def paged(request, github, items):
    asked = int(request.params.get("per_page", 30))
    size, page = min(asked, github.page_size), int(request.params.get("page", 1))
    link = f'<{github.url}{request.path}?per_page={asked}&page={page + 1}>; rel="next"'
    return Reply(200, items[(page - 1) * size : page * size], {"Link": link} if page * size < len(items) else {})


def written(item):
    return {"id": item.database_id, "user": item.author and {"login": item.author}, "body": item.body}


def shown(review):
    return written(review) | {"state": review.state, "commit_id": review.commit}


def described(pull):
    said = {"number": pull.number, "title": pull.title, "html_url": pull.url, "draft": pull.draft}
    branches = {"head": {"ref": pull.branch, "sha": pull.head}, "base": {"ref": pull.base_branch, "sha": pull.base}}
    asked = [{"login": request.reviewer} for request in pull.requests if not request.is_team]
    state = {"node_id": pull.id, "state": "open" if pull.state == "OPEN" else "closed", "requested_reviewers": asked}
    return written(pull) | said | branches | state


@route(r"GET /pulls")
def _list_pulls(request, repo):
    return paged(request, repo.github, [described(pull) for pull in repo.pulls.values() if pull.state == "OPEN"])


@route(r"GET /pulls/(\d+)")
def _get_pull(request, repo, number):
    pull = pull_of(repo, number)
    tip = pull.source.tip(pull.branch)
    if repo.github.lag.shown((pull.id, "head"), tip, at_first=pull.head) == tip:
        pull.follow_branch()
    return Reply(200, described(pull))


@route(r"POST /pulls/(\d+)/comments")
def _comment_on_a_line(request, repo, number):
    review = pull_of(repo, number).review("COMMENT", comments=[request.json])
    review.is_wrapper = True
    return Reply(201, {"id": review.comments[0].database_id})


@route(r"GET /pulls/(\d+)/reviews")
def _list_reviews(request, repo, number):
    seen = [r for r in pull_of(repo, number).all_reviews if r.state != "PENDING" or r.author == repo.github.caller]
    return paged(request, repo.github, list(map(shown, seen)))


@route(r"GET /pulls/(\d+)/reviews/(\d+)/comments")
def _list_review_comments(request, repo, number, id):
    return paged(request, repo.github, list(map(written, review_of(pull_of(repo, number), id).comments)))


@route(r"POST /pulls/(\d+)/reviews")
def _create_review(request, repo, number):
    pull, given = pull_of(repo, number), request.json
    body = given.get("body", "")
    review = pull.begin(repo.github.caller, body, given.get("commit_id", pull.head), given.get("comments", ()))
    if "event" in given:
        pull.submit(review, given["event"], body)
    return Reply(200, shown(review))


@route(r"POST /pulls/(\d+)/reviews/(\d+)/events")
def _submit_review(request, repo, number, id):
    """The body given here replaces the pending review's, even when there is none."""
    review = review_of(pull_of(repo, number), id)
    review.pull.submit(review, request.json["event"], request.json.get("body", ""))
    return Reply(200, shown(review))


@route(r"DELETE /pulls/(\d+)/reviews/(\d+)")
def _delete_review(request, repo, number, id):
    review = review_of(pull_of(repo, number), id)
    review.pull.drop(review)
    return Reply(200, shown(review))


@route(r"POST /pulls/(\d+)/comments/(\d+)/replies")
def _reply(request, repo, number, id):
    pull = pull_of(repo, number)
    thread = one(thread for thread in pull.threads if thread.comments[0].database_id == int(id))
    return Reply(201, {"id": pull.reply(thread, request.json["body"], repo.github.caller).database_id})


@route(r"DELETE /(issues|pulls)/comments/(\d+)")
def _delete_comment(request, repo, kind, id):
    def comments(pull):
        return pull.comments if kind == "issues" else [said for thread in pull.threads for said in thread.comments]

    comment = one(said for pull in repo.pulls.values() for said in comments(pull) if said.database_id == int(id))
    comment.pull.remove(comment)
    return Reply(204)


@route(r"GET /pulls/(\d+)/files")
def _files(request, repo, number):
    pull = pull_of(repo, number)
    files = [
        {"filename": path} | ({"patch": patch} if patch else {}) for path, patch in pull.patches(pull.head).items()
    ]
    return paged(request, repo.github, files[:_MOST_FILES])


@route(r"PATCH /pulls/(\d+)")
def _edit(request, repo, number):
    pull, given = pull_of(repo, number), request.json
    pull.change(body=given.get("body", pull.body), state=given.get("state", pull.state).upper())
    return Reply(200, {"number": int(number)})


@route(r"POST /pulls/(\d+)/requested_reviewers")
def _request_reviews(request, repo, number):
    pull, logins = pull_of(repo, number), request.json.get("reviewers", ())
    if pull.author in logins:
        raise Refusal(422, "Review cannot be requested from pull request author.")
    if not all(map(repo.can_write, logins)):
        raise unprocessable("Reviews may only be requested from collaborators.")
    for login in logins:
        pull.request_review(reviewer=login)
    for team in request.json.get("team_reviewers", ()):
        pull.request_review(team=team)
    return Reply(201, {"number": pull.number})


@route(r"POST /issues/(\d+)/comments")
def _comment(request, repo, number):
    return Reply(201, {"id": pull_of(repo, number).comment(request.json["body"], repo.github.caller).database_id})


@route(r"GET /issues/(\d+)")
def _issue(request, repo, number):
    issue = one([repo.issues.get(int(number)), repo.pulls.get(int(number))])
    return Reply(200, {"number": issue.number, "title": issue.title, "body": issue.body or None, "html_url": issue.url})


@route(r"GET /collaborators/([^/]+)/permission")
def _permission(request, repo, login):
    if repo.read_only:
        raise Refusal(403, "Must have push access to view collaborator permission.")
    if login not in repo.associations:
        raise Refusal(404, f"{login} is not a user")
    return Reply(200, {"permission": "write" if repo.can_write(login) else "read"})


@route(r"GET /actions/jobs/(\d+)/logs")
def _job_log(request, repo, id):
    github = repo.github
    check = one([github.nodes.get(f"CheckRun_{id}")])
    return Reply(302, headers={"Location": f"{github.log_storage or github.url}/_logs/{check.id}"})
