"""GraphQL: each query is checked against the published schema, priced, and run on the double's state."""

import functools
import gzip
import json
import re
from pathlib import Path
from types import SimpleNamespace

import graphql

_LARGEST_PAGE = 100
_CONCLUSIONS = {
    "passed": "SUCCESS",
    "failed": "FAILURE",
    "skipped": "SKIPPED",
    "cancelled": "CANCELLED",
    "pending": None,
}
SSO_MESSAGE = "Resource protected by organization SAML enforcement. You must grant your token access."
FORBIDDEN_MESSAGE = "Resource not accessible by personal access token"


class Error(Exception):
    def __init__(self, kind, message):
        super().__init__(message)
        self.kind = kind


@functools.cache
def _schema():
    published = json.loads(gzip.decompress((Path(__file__).parent / "schema.json.gz").read_bytes()))
    return graphql.build_client_schema(published, assume_valid=True)


@functools.cache
def _document(query):
    document = graphql.parse(query)
    return document, graphql.validate(_schema(), document)


def cost(query, variables):
    """The fetches that every connection would need if all pages were full, in hundreds."""
    definitions = _document(query)[0].definitions
    fragments = {d.name.value: d for d in definitions if isinstance(d, graphql.FragmentDefinitionNode)}

    def fetches(node, parents):
        if isinstance(node, graphql.FragmentSpreadNode):
            node = fragments[node.name.value]
        arguments = getattr(node, "arguments", None) or ()
        given = {a.name.value: graphql.value_from_ast_untyped(a.value, variables) for a in arguments}
        page = given.get("first") or given.get("last")
        children = parents * (page or len(given.get("ids") or "1"))
        inside = node.selection_set.selections if node.selection_set else ()
        return (parents if page else 0) + sum(fetches(child, children) for child in inside)

    return max(1, round(sum(fetches(d, 1) for d in definitions if d not in fragments.values()) / 100))


def problems(query):
    try:
        errors = _document(query)[1]
    except graphql.GraphQLSyntaxError as error:
        errors = [error]
    return [{"message": error.message, "extensions": {"code": "undefinedField"}} for error in errors]


def execute(github, query, variables):
    result = graphql.execute_sync(
        _schema(),
        _document(query)[0],
        root_value=github,
        context_value=github,
        variable_values=variables,
        field_resolver=_resolve,
        type_resolver=lambda value, *_: value.typename,
    )
    errors = []
    for error in result.errors or ():
        if not isinstance(error.original_error, Error):
            raise error
        kind = error.original_error.kind
        errors.append({"message": error.message, "path": error.path} | ({"type": kind} if kind else {}))
    return {"data": result.data} | ({"errors": errors} if errors else {})


def _resolve(source, info, **arguments):
    name = info.field_name
    if isinstance(source, SimpleNamespace):
        return getattr(source, name)
    if getattr(source, "broken", None) == name:
        raise Error(None, "Something went wrong while executing your query.")
    field = _FIELDS[info.parent_type.name][name]
    lookup = arguments if info.parent_type.name in ("Query", "Mutation", "Repository") else {}
    value = getattr(source, field) if isinstance(field, str) else field(source, **lookup)
    if graphql.get_named_type(info.return_type).name.endswith("Connection"):
        return _page(value, info.context, name, **arguments)
    return value


def _page(items, github, name, first=None, last=None, after=None, **_):
    if not 0 < (first or last or 0) <= _LARGEST_PAGE:
        raise Error("EXCESSIVE_PAGINATION", f"`{name}` needs a `first` or `last` of 1 to {_LARGEST_PAGE}.")
    size = min(first or last, github.page_size)
    start = max(0, len(items) - size) if last else int(after or 0)
    nodes = items[start : start + size]
    info = SimpleNamespace(hasNextPage=start + size < len(items), endCursor=str(start + len(nodes)) if nodes else None)
    return SimpleNamespace(nodes=nodes, pageInfo=info, totalCount=len(items))


def _readable(repo, missing):
    if repo is None or repo.deleted:
        raise Error("NOT_FOUND", f"Could not resolve to {missing}.")
    if repo.needs_sso:
        raise Error("FORBIDDEN", SSO_MESSAGE)
    return repo


def _node(github, id):
    node = github.nodes.get(id)
    _readable(node and getattr(node, "pull", node).repo, f"a node with the global id of '{id}'")
    return node


def _nodes(github, ids):
    if len(ids) > _LARGEST_PAGE:
        raise Error("ARGUMENT_LIMIT", f"You may not provide more than {_LARGEST_PAGE} node ids.")
    found = []
    for id in ids:
        try:
            found.append(_node(github, id))
        except Error as error:
            found.append(error)
    return found


def _pull(repo, number):
    if number not in repo.pulls:
        raise Error("NOT_FOUND", f"Could not resolve to a PullRequest with the number of {number}.")
    return repo.pulls[number]


def _search(github, query, **_):
    words = query.split()
    assert {"is:pr", "is:open"} <= set(words), query
    with_teams = "review-requested:@me" in words
    assert with_teams or "user-review-requested:@me" in words, query
    repos = [] if github.search_lags else [repo for repo in github.repos if not repo.deleted and not repo.needs_sso]
    found = [
        pull
        for repo in repos
        for pull in repo.pulls.values()
        if pull.state == "OPEN" and any(with_teams if r.is_team else r.reviewer == github.caller for r in pull.requests)
    ]
    return github.lag.shown(query, found[:1000], at_first=[])


def _mark_ready(github, input):
    pull = _node(github, input["pullRequestId"])
    pull.ready()
    return SimpleNamespace(pullRequest=pull)


def _resolve_thread(github, input, resolved=True):
    thread = _node(github, input["threadId"])
    if thread.pull.repo.read_only or not github.can_write_contents:
        raise Error("FORBIDDEN", FORBIDDEN_MESSAGE)
    thread.resolved = resolved
    return SimpleNamespace(thread=thread)


def _actor(login):
    if login is None:
        return None
    return SimpleNamespace(typename="Bot" if login.endswith("[bot]") else "User", login=login.removesuffix("[bot]"))


def _seen(review):
    return review.state != "PENDING" or review.author == review.pull.github.caller


def _own_request(pull):
    """A request to one of the person's teams may show here too."""
    own = [request for request in pull.requests if request.reviewer == pull.github.caller]
    return next(iter(own or [request for request in pull.requests if request.is_team]), None)


def _requested_reviewer(request):
    if request.is_team:
        return None if request.is_secret else SimpleNamespace(typename="Team")
    return _actor(request.reviewer)


def _commits(pull):
    return [SimpleNamespace(commit=_Head(pull))]


class _Head:
    def __init__(self, pull):
        self.pull = pull


def _rollup(head):
    if not head.pull.github.can_read_checks:
        raise Error("FORBIDDEN", FORBIDDEN_MESSAGE)
    return head.pull if head.pull.checks else None


def _linked_issues(pull):
    if pull.base_branch != "main":  # GitHub heeds the keywords only on the way to the default branch
        return []
    numbers = map(int, re.findall(r"\b(?:close|fixe?|resolve)[sd]? #(\d+)", pull.body, re.I))
    return [pull.repo.issues[number] for number in numbers if number in pull.repo.issues]


def _suite(check):
    run = SimpleNamespace(event=check.event, workflow=SimpleNamespace(name=check.workflow))
    return SimpleNamespace(workflowRun=run)


def _annotations(check):
    place = SimpleNamespace(start=SimpleNamespace(line=1))
    note = SimpleNamespace(path=".github", location=place, message="Process completed with exit code 1.")
    return [note] if check.result == "failed" else []


_WRITTEN = {
    "id": "id",
    "databaseId": "database_id",
    "fullDatabaseId": lambda item: str(item.database_id),
    "body": "body",
    "createdAt": "created_at",
    "author": lambda item: _actor(item.author),
    "authorAssociation": lambda item: getattr(item, "pull", item).repo.shown_association(item.author),
}
_FIELDS = {
    "Query": {
        "viewer": lambda github: _actor(github.caller),
        "repository": lambda github, owner, name, **_: _readable(
            github.named(f"{owner}/{name}"), f"a Repository with the name '{owner}/{name}'"
        ),
        "node": _node,
        "nodes": _nodes,
        "search": _search,
    },
    "Mutation": {
        "markPullRequestReadyForReview": _mark_ready,
        "resolveReviewThread": _resolve_thread,
        "unresolveReviewThread": lambda *given, input: _resolve_thread(*given, input, False),
    },
    "Repository": {"nameWithOwner": "name", "pullRequest": _pull},
    "PullRequest": _WRITTEN
    | {
        "number": "number",
        "url": "url",
        "title": "title",
        "state": "state",
        "isDraft": "draft",
        "updatedAt": "updated_at",
        "headRefOid": "head",
        "headRefName": "branch",
        "baseRefOid": "base",
        "baseRefName": "base_branch",
        "repository": "repo",
        "headRepository": lambda pull: None if pull.source.deleted else pull.source,
        "autoMergeRequest": lambda pull: SimpleNamespace(enabledAt=pull.created_at) if pull.auto_merge else None,
        "labels": lambda pull: [SimpleNamespace(name=label) for label in pull.labels],
        "totalCommentsCount": lambda pull: len(pull.comments) + sum(len(thread.comments) for thread in pull.threads),
        "viewerLatestReviewRequest": _own_request,
        "reviewRequests": "requests",
        "comments": "comments",
        "reviews": lambda pull: list(filter(_seen, pull.all_reviews)),
        "reviewThreads": lambda pull: [thread for thread in pull.all_threads if _seen(thread.comments[0].review)],
        "commits": _commits,
        "closingIssuesReferences": _linked_issues,
        "timelineItems": lambda pull: [
            SimpleNamespace(typename="ReviewDismissedEvent", dismissalMessage=said) for said in pull.dismissals
        ],
    },
    "IssueComment": _WRITTEN,
    "PullRequestReview": _WRITTEN
    | {
        "state": "state",
        "submittedAt": lambda review: None if review.state == "PENDING" else review.created_at,
        "commit": lambda review: SimpleNamespace(oid=review.commit),
    },
    "PullRequestReviewComment": _WRITTEN
    | {
        "state": lambda comment: "PENDING" if comment.review.state == "PENDING" else "SUBMITTED",
        "pullRequestReview": "review",
    },
    "PullRequestReviewThread": {
        "id": "id",
        "path": "path",
        "line": "line",
        "isResolved": "resolved",
        "comments": "comments",
    },
    "ReviewRequest": {
        "id": "id",
        "requestedReviewer": _requested_reviewer,
    },
    "Commit": {"statusCheckRollup": _rollup},
    "StatusCheckRollup": {"contexts": "checks"},
    "CheckRun": {
        "id": "id",
        "name": "name",
        "status": lambda check: "IN_PROGRESS" if check.result == "pending" else "COMPLETED",
        "conclusion": lambda check: _CONCLUSIONS[check.result],
        "detailsUrl": lambda check: f"{check.pull.repo.url}/actions/runs/1/job/{check.database_id}",
        "startedAt": "created_at",
        "checkSuite": _suite,
        "annotations": _annotations,
        **dict.fromkeys(("title", "summary", "text"), lambda _: None),  # Actions leaves these empty
    },
    "StatusContext": {
        "id": "id",
        "context": "name",
        "state": lambda check: _CONCLUSIONS[check.result] or "PENDING",
        "description": "log",
        "targetUrl": lambda _: None,
    },
    "Issue": {"number": "number", "title": "title", "body": "body", "url": "url"},
}
