"""A pull request: what people do to it, and the rules by which GitHub takes a review."""

import difflib
import re

from tests.doubles.github.items import (
    Check,
    IssueComment,
    Node,
    Review,
    ReviewComment,
    ReviewRequest,
    Thread,
    locked,
    now,
    unprocessable,
)

_STATES = {"APPROVE": "APPROVED", "COMMENT": "COMMENTED", "REQUEST_CHANGES": "CHANGES_REQUESTED"}
_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.M)
_LONGEST_BODY = 65536
_USUAL = object()  # None is a deleted account


class Pull(Node):
    typename = "PullRequest"

    def __init__(self, repo, source, number, branch, base_branch, title, body, author, draft, labels):
        super().__init__()
        self.github, self.repo, self.source, self.number = repo.github, repo, source, number
        self.branch, self.base_branch, self.title, self.body = branch, base_branch, title, body
        self.author, self.draft, self.labels = author, draft, labels
        self.state, self.auto_merge, self.head, self.is_locked = "OPEN", False, None, False
        self.comments, self.all_reviews, self.all_threads, self.requests, self.checks = [], [], [], [], []
        self.dismissals = []  # what was said at each
        self.broken = None  # a field's name, such as "reviewThreads": GraphQL gives an error in its place
        self.stale_fetches = 0  # so many fetches after the next push still find the old refs/pull/N/head
        self.follow_branch()

    def __repr__(self):
        return f"{self.repo.name}#{self.number}"

    @property
    def url(self):
        return f"{self.repo.url}/pull/{self.number}"

    @property
    def reviews(self):
        return [review for review in self.all_reviews if review.state != "PENDING" and not review.is_wrapper]

    @property
    def pending(self):
        return [review for review in self.all_reviews if review.state == "PENDING"]

    @property
    def threads(self):
        return [thread for thread in self.all_threads if thread.comments[0].review.state != "PENDING"]

    @property
    def requested(self):
        return [request.reviewer for request in self.requests]

    def file(self, path):
        return self.repo.storage.text(self.head, path)

    # The branch

    @locked
    def push(self, files, message="Address the review"):
        return self._move(self.head, files, [self.head], message)

    @locked
    def amend(self, files):
        return self._move(self.head, files, *self.repo.storage.describe(self.head))

    @locked
    def rebase(self, files=None):
        """The branch becomes one commit on the tip of the base."""
        base = self.repo.tip(self.base_branch)
        return self._move(self.repo.storage.merged_tree(base, self.head, files or {}), files, [base], self.title)

    @locked
    def merge_base_in(self, files=None):
        parents = [self.head, self.repo.tip(self.base_branch)]
        tree = self.repo.storage.merged_tree(*parents, files or {})
        return self._move(tree, files, parents, f"Merge {self.base_branch}")

    @locked
    def retarget(self, branch):
        if not self.repo.tip(branch):
            self.repo.set_branch(branch, self.repo.head)
        self.change(base_branch=branch, base=self.repo.tip(branch))

    def delete_fork(self):
        assert self.source is not self.repo
        self.source.delete()

    def _move(self, start, files, parents, message, date=None):
        sha = self.repo.storage.commit(start, files or {}, parents, message, self.author, date)
        self.source.storage.set_ref(f"refs/heads/{self.branch}", sha)
        self.follow_branch()
        return sha

    def follow_branch(self):
        """`base` is the base's tip as of the last push: GitHub does not move it when the base does."""
        tip = self.source.tip(self.branch)
        if self.state != "OPEN" or tip in (None, self.head):
            return
        for thread in self.all_threads:
            if thread.line and thread.comments[0].side == "RIGHT":
                thread.line = _follow(thread.line, self.file(thread.path), self.repo.storage.text(tip, thread.path))
        for review in self.reviews:
            if review.state == "APPROVED" and self.repo.dismiss_stale_approvals:
                review.state = "DISMISSED"
                self.dismissals.append(None)
        self.change(head=tip, base=self.repo.tip(self.base_branch), checks=[])
        if not self.stale_fetches:
            self._publish_ref()

    def before_fetch(self):
        if self.repo.storage.ref(f"refs/pull/{self.number}/head") == self.head:
            return
        if self.stale_fetches:
            self.stale_fetches -= 1
        else:
            self._publish_ref()

    def _publish_ref(self):
        self.repo.storage.set_ref(f"refs/pull/{self.number}/head", self.head)

    # Its state

    @locked
    def change(self, **fields):
        vars(self).update(fields, updated_at=now())

    def ready(self):
        self.change(draft=False)

    def close(self):
        self.change(state="CLOSED")

    @locked
    def reopen(self):
        self.change(state="OPEN")
        self.follow_branch()

    @locked
    def merge(self):
        parents = [self.repo.tip(self.base_branch), self.head]
        storage = self.repo.storage
        self.change(state="MERGED")
        self.repo.set_branch(
            self.base_branch, storage.commit(storage.merged_tree(*parents, {}), {}, parents, "Merge", "bob")
        )

    @locked
    def check(self, name, result, log="", is_status=False, workflow="CI", event="pull_request"):
        """`result` is passed, failed, pending, skipped or cancelled. It does not move `updatedAt`.

        A status replaces the one before it. A run that has ended stays beside the next one.
        """
        assert result in ("passed", "failed", "pending", "skipped", "cancelled")
        check = Check(self, name, result, log, "StatusContext" if is_status else "CheckRun", workflow, event)
        same = [old for old in self.checks if (old.name, old.workflow, old.event) == (name, workflow, event)]
        replaced = [old for old in same if is_status or old.result == "pending"]
        self.checks = [*(old for old in self.checks if old not in replaced), check]
        self.github.nodes[check.id] = check
        return check

    @locked
    def request_review(self, team=None, reviewer=None, is_secret=False):
        """Asking again while still requested gives a new request, and nothing else shows it."""
        name = team or reviewer or self.github.viewer
        if name not in self.requested:
            self.change()
        self.requests = [*(r for r in self.requests if r.reviewer != name), ReviewRequest(name, bool(team), is_secret)]

    # The conversation

    @locked
    def comment(self, body, author=_USUAL):
        """By the pull request's author, unless another is named."""
        self.comments.append(IssueComment(self, self.author if author is _USUAL else author, _checked(body)))
        self.github.nodes[self.comments[-1].id] = self.comments[-1]
        self.change()
        return self.comments[-1]

    @locked
    def reply(self, thread, body, author=_USUAL):
        """By the pull request's author, unless another is named. It does not move `updatedAt`."""
        author = self.author if author is _USUAL else author
        self._refuse_beside_draft(author)
        first = thread.comments[0]
        wrapper = Review(self, author, "", self.head, "COMMENTED", is_wrapper=True)
        wrapper.comments.append(ReviewComment(wrapper, _checked(body), first.path, first.line, first.side))
        self.all_reviews.append(wrapper)
        thread.comments += wrapper.comments
        return thread.comments[-1]

    @locked
    def remove(self, comment):
        for comments in (self.comments, *(thread.comments for thread in self.threads)):
            if comment in comments:
                comments.remove(comment)
        self.all_reviews = [
            review for review in self.all_reviews if not (review.is_wrapper and comment in review.comments)
        ]

    def resolve(self, thread):
        thread.resolved = True

    @locked
    def review(self, event, body="", author=_USUAL, comments=()):
        """By the person, unless another is named. Each comment is a dict as the REST API takes it."""
        review = self.begin(self.github.viewer if author is _USUAL else author, body, self.head, comments)
        self.submit(review, event, body)
        return review

    @locked
    def dismiss(self, review, message):
        review.state = "DISMISSED"
        self.dismissals.append(message)
        self.change()

    @locked
    def start_draft_review(self, body="", comments=()):
        return self.begin(self.github.viewer, body, self.head, comments)

    def begin(self, author, body, commit, comments):
        """Any commit that the repository ever had is accepted."""
        self._refuse_beside_draft(author)
        if self.is_locked:
            raise unprocessable("lock prevents review")
        if not self.repo.storage.has(commit):
            raise unprocessable("The commitOID is not part of the pull request")
        review = Review(self, author, _checked(body), commit)
        patches = self.patches(commit) if comments else {}
        for given in comments:
            place = given["path"], given["line"], given.get("side", "RIGHT"), given.get("start_line")
            _refuse_outside_hunks(patches, *place, given.get("start_side", "RIGHT"))
            review.comments.append(ReviewComment(review, _checked(given["body"]), *place))
        self.all_reviews.append(review)
        for comment in review.comments:
            thread = Thread(comment.path, comment.line, [comment])
            self.all_threads.append(thread)
            self.github.nodes[thread.id] = thread
        return review

    def submit(self, review, event, body):
        if review.state != "PENDING":
            raise unprocessable("Can not submit a non-pending review")
        if event not in _STATES:
            raise unprocessable(f"{event} is not a valid event")
        if review.author == self.author and event != "COMMENT":
            verb = "approve" if event == "APPROVE" else "request changes on"
            raise unprocessable(f"Can not {verb} your own pull request")
        if event != "APPROVE" and not body and not review.comments:
            raise unprocessable("You need to leave a comment indicating the requested changes")
        review.body, review.state, review.created_at = _checked(body), _STATES[event], now()
        self.change(requests=[request for request in self.requests if request.reviewer != review.author])

    @locked
    def drop(self, review):
        if review.state != "PENDING":
            raise unprocessable("Can not delete a non-pending pull request review")
        self.all_reviews.remove(review)
        self.all_threads = [thread for thread in self.all_threads if thread.comments[0].review is not review]

    def patches(self, commit):
        return self.repo.storage.patches(self.base, commit, self.repo.context_lines)

    def _refuse_beside_draft(self, author):
        if any(review.author == author for review in self.pending):
            raise unprocessable("User can only have one pending review per pull request")


def _checked(body):
    if len(body) > _LONGEST_BODY:
        raise unprocessable(f"Body is too long (maximum is {_LONGEST_BODY} characters)")
    return body


def _refuse_outside_hunks(patches, path, line, side, start_line, start_side):
    """The refusal never says which comment it is about."""
    if path not in patches:
        raise unprocessable("Path could not be resolved")
    if start_line is not None and (start_line >= line or start_side != side):
        raise unprocessable("Pull request review thread start line must precede the end line.")
    spans = (hunk[2:] if side == "RIGHT" else hunk[:2] for hunk in _HUNK.findall(patches[path]))
    if not any(int(first) <= (start_line or line) and line < int(first) + int(count or 1) for first, count in spans):
        raise unprocessable("Line could not be resolved")


def _follow(line, before, after):
    matcher = difflib.SequenceMatcher(None, (before or "").split("\n"), (after or "").split("\n"), autojunk=False)
    return next((line - a + b for a, b, size in matcher.get_matching_blocks() if a < line <= a + size), None)
