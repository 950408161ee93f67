"""The GraphQL that wloop sends. Values travel as variables only."""

from dataclasses import dataclass


def _page(connection: str, fields: str, after: str = "") -> str:
    return f"{connection}(first: 100{after}) {{ totalCount pageInfo {{ hasNextPage endCursor }} nodes {{ {fields} }} }}"


_AFTER = ", after: $after"
_WRITTEN = "id body createdAt authorAssociation author { __typename login }"
_REVIEW = f"{_WRITTEN} fullDatabaseId state submittedAt commit {{ oid }}"
_THREAD_COMMENT = f"{_WRITTEN} fullDatabaseId state pullRequestReview {{ id }}"
_THREAD = f"id path line isResolved {_page('comments', _THREAD_COMMENT)}"
_CHECK = """__typename
  ... on CheckRun {
    id name status conclusion detailsUrl startedAt checkSuite { workflowRun { event workflow { name } } }
  }
  ... on StatusContext { id context state targetUrl }"""


def _checks(after: str = "") -> str:
    return f"commits(last: 1) {{ nodes {{ commit {{ statusCheckRollup {{ {_page('contexts', _CHECK, after)} }} }} }} }}"


_REQUESTS = """viewerLatestReviewRequest { id requestedReviewer { __typename } }
  reviewRequests(first: 100) { nodes { id requestedReviewer { __typename } } }"""
_PULSE = "id updatedAt state isDraft headRefOid baseRefName totalCommentsCount"
_PULL_REQUEST = f"""{_PULSE} number url title body headRefName baseRefOid
  authorAssociation author {{ __typename login }}
  repository {{ nameWithOwner }}
  headRepository {{ nameWithOwner }}
  autoMergeRequest {{ enabledAt }}
  {_REQUESTS}
  labels(first: 100) {{ nodes {{ name }} }}
  closingIssuesReferences(first: 25) {{ nodes {{ number title body url }} }}
  {_page("comments", _WRITTEN)}
  {_page("reviews", _REVIEW)}
  {_page("reviewThreads", _THREAD)}
  {_checks()}"""

# A token can be barred from these and still review: a fine-grained one from checks, any from another repository.
DISPENSABLE = frozenset({"commits", "closingIssuesReferences", "requestedReviewer", "headRepository"})

VIEWER = "query Viewer { viewer { login } }"

FIND = f"""query Find($owner: String!, $name: String!, $number: Int!) {{
  viewer {{ login }}
  repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{ {_PULL_REQUEST} }} }}
}}"""

REFRESH = f"""query Refresh($id: ID!) {{
  viewer {{ login }}
  node(id: $id) {{ ... on PullRequest {{ {_PULL_REQUEST} }} }}
}}"""

PULSE = f"""query Pulse($ids: [ID!]!) {{
  nodes(ids: $ids) {{
    ... on PullRequest {{ {_PULSE} viewerLatestReviewRequest {{ id }} reviews(last: 1) {{ totalCount }} }}
  }}
}}"""

SEARCH = f"""query Search($query: String!, $after: String) {{
  search(query: $query, type: ISSUE, first: 100, after: $after) {{
    pageInfo {{ hasNextPage endCursor }}
    nodes {{ ... on PullRequest {{ id number repository {{ nameWithOwner }} {_REQUESTS} }} }}
  }}
}}"""

CHECK_OUTPUT = """query CheckOutput($id: ID!) {
  node(id: $id) {
    ... on CheckRun { title summary text annotations(first: 50) { nodes { path message location { start { line } } } } }
    ... on StatusContext { description }
  }
}"""

COMMENT_NUMBER = "query CommentNumber($id: ID!) { node(id: $id) { ... on IssueComment { fullDatabaseId } } }"
RESOLVE = "mutation Resolve($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } }"
UNRESOLVE = "mutation Unresolve($id: ID!) { unresolveReviewThread(input: {threadId: $id}) { thread { id } } }"

DISMISSAL = """query Dismissal($id: ID!) {
  node(id: $id) {
    ... on PullRequest {
      timelineItems(last: 1, itemTypes: [REVIEW_DISMISSED_EVENT]) {
        nodes { ... on ReviewDismissedEvent { dismissalMessage } }
      }
    }
  }
}"""


@dataclass(frozen=True)
class Continuation:
    """The query for a list's further pages, and where that list is in its node."""

    query: str
    path: tuple[str | int, ...]


def _more(name: str, owner: str, selection: str, *path: str | int) -> Continuation:
    node = f"node(id: $id) {{ ... on {owner} {{ {selection} }} }}"
    return Continuation(f"query More{name}($id: ID!, $after: String!) {{ {node} }}", path)


CHECKS_PATH = ("commits", "nodes", 0, "commit", "statusCheckRollup", "contexts")
MORE_OF_PULL_REQUEST = (
    _more("Comments", "PullRequest", _page("comments", _WRITTEN, _AFTER), "comments"),
    _more("Reviews", "PullRequest", _page("reviews", _REVIEW, _AFTER), "reviews"),
    _more("Threads", "PullRequest", _page("reviewThreads", _THREAD, _AFTER), "reviewThreads"),
    _more("Checks", "PullRequest", _checks(_AFTER), *CHECKS_PATH),
)
MORE_OF_THREAD = _more("Replies", "PullRequestReviewThread", _page("comments", _THREAD_COMMENT, _AFTER), "comments")
