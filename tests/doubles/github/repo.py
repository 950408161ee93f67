"""A private repository, as a test arranges it."""

from tests.doubles.github.items import Issue, locked
from tests.doubles.github.pull import Pull
from tests.doubles.github.storage import Storage


class Repo:
    typename = "Repository"

    def __init__(self, github, name, parent=None):
        self.github, self.name = github, name
        self.database_id = len(github.repos) + 1
        self.storage = Storage(github.root / f"{self.database_id}.git", parent and parent.storage)
        self.pulls, self.issues, self.former_names = {}, {}, []
        self.associations = dict.fromkeys((github.viewer, "alice", "bob"), "MEMBER")  # anyone else is a stranger
        self.private_members = set()  # they show as CONTRIBUTOR
        self.deleted = False
        self.dismiss_stale_approvals = False
        self.read_only = False  # the token may read, and every write gets 403
        self.needs_sso = False
        self.context_lines = 3  # fewer make GitHub's hunks differ from git's

    @property
    def url(self):
        return f"{self.github.url}/{self.name}"

    @property
    def head(self):
        return self.tip("main")

    def tip(self, branch):
        return self.storage.ref(f"refs/heads/{branch}")

    @locked
    def commit(self, files, message="Move on", branch="main"):
        """A new branch starts from main."""
        parent = self.tip(branch) or self.head
        sha = self.storage.commit(parent, files, [parent] if parent else [], message, "bob")
        self.set_branch(branch, sha)
        return sha

    def clone(self, path, *options):
        return self.storage.clone(path, f"{self.url}.git", *options)

    @locked
    def rename(self, name):
        self.former_names.append(self.name)
        self.name = name

    def delete(self):
        self.deleted = True

    @locked
    def issue(self, title, body=""):
        number = self._next_number()
        self.issues[number] = Issue(number, title, body, f"{self.url}/issues/{number}")
        return self.issues[number]

    @locked
    def pull(
        self,
        files,
        branch="add-index",
        number=None,
        title="Add an index",
        body="",
        author="alice",
        association=None,
        draft=False,
        fork=False,
        base="main",
        labels=(),
    ):
        """The author is a MEMBER unless said otherwise, or called eve. "Fixes #1" links an issue.

        A branch name that another pull request has gets the number appended.
        """
        number = number or self._next_number()
        source = self._fork(author) if fork else self
        if any(pull.source is source and pull.branch == branch for pull in self.pulls.values()):
            branch = f"{branch}-{number}"
        self.associations[author] = association or ("NONE" if author == "eve" else "MEMBER")
        start = self.tip(base)
        source.storage.set_ref(f"refs/heads/{branch}", self.storage.commit(start, files, [start], title, author))
        return self.open_pull(source, branch, base, title, body, author, draft, labels, number)

    def open_pull(self, source, branch, base, title, body, author, draft, labels=(), number=None):
        number = number or self._next_number()
        pull = Pull(self, source, number, branch, base, title, body, author, draft, list(labels))
        self.pulls[number] = self.github.nodes[pull.id] = pull
        return pull

    def set_branch(self, branch, sha):
        self.storage.set_ref(f"refs/heads/{branch}", sha)
        self.notice_pushes()

    @locked
    def notice_pushes(self):
        for repo in self.github.repos:
            for pull in repo.pulls.values():
                if pull.source is self:
                    pull.follow_branch()

    def shown_association(self, login):
        return "CONTRIBUTOR" if login in self.private_members else self.associations.get(login, "NONE")

    def can_write(self, login):
        return self.associations.get(login) in ("OWNER", "MEMBER", "COLLABORATOR")

    def _fork(self, owner):
        name = f"{owner}/{self.name.partition('/')[2]}"
        if not (fork := self.github.named(name)):
            fork = Repo(self.github, name, parent=self)
            self.github.repos.append(fork)
        return fork

    def _next_number(self):
        return max([0, *self.pulls, *self.issues]) + 1
