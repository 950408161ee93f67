"""What a fix loop remembers. It is stored with its round, so a restart takes up where it was."""

from dataclasses import dataclass
from typing import Literal

from wloop.core.model.pull_request import Issue, Revision
from wloop.core.model.record import ChecklistItem, Criteria, CriterionStatus, FixDecision, Severity

ReadingKind = Literal["fix-review", "fix-check", "shadow"]
Source = ReadingKind | Literal["thread", "remark", "check", "verify"]  # the forge runs a check, and wloop `verify`

Standing = Literal[
    "waiting",  # for the fixer
    "advisory",
    "noted",  # a shadow's lesser finding, a remark that asks for nothing, or a check that is to run again
    "postponed",  # by the review itself
    "applied",
    "pushed_back",
    "deferred",
    "calibrated",
    "contested",  # declined, and the person has the last word
    "dismissed",
]
DECLINED: tuple[Standing, ...] = ("pushed_back", "deferred", "calibrated")

Topic = Literal[
    "consent",
    "moved",
    "blocked",
    "undoing",
    "contested",
    "outsider",
    "doubtful",
    "stuck",
    "unchecked",
    "overtaken",
    "offer",
    "rewritten",
]

LENS_JOINER = " + "  # in the label of a reader that has several lenses


@dataclass(frozen=True)
class Origin:
    """The comment or the check that a finding was made from."""

    id: str
    login: str = ""
    is_human: bool = False
    thread: str | None = None
    wording: str = ""  # a digest of the comment, so that an edit counts as new
    is_outsider: bool = False  # someone without write access has a part in it
    earlier: tuple[tuple[str, str], ...] = ()  # the id and digest of the thread's other comments that were read

    @property
    def wordings(self) -> dict[str, str]:
        return dict(self.earlier) | {self.id: self.wording}


@dataclass(frozen=True)
class Case:
    """A finding on its way through the loop."""

    number: int
    source: Source
    severity: Severity
    standing: Standing
    rejects: bool = False
    lenses: tuple[str, ...] = ()
    decision: FixDecision | None = None
    declines: int = 0
    returns: int = 0  # how often it was raised again after a fix
    commit: str = ""  # the one that fixed it
    decided_in: int = 0  # the pass
    is_unsettled: bool = False  # a later iteration has edited its file since it was declined
    origin: Origin | None = None
    reply: Literal["unseen", "allowed", "withheld"] = "unseen"  # by the person
    lacks: tuple[str, ...] = ()  # files that its fix may need, and that were left out of the commit
    is_overwritten: bool = False  # someone has since changed the lines of its commit


@dataclass(frozen=True)
class Reading:
    """What one reviewer made of one commit."""

    kind: ReadingKind
    lens: str
    commit: str
    epoch: int
    failure: str = ""
    summary: str = ""
    rejects: bool = False
    checklist: tuple[ChecklistItem, ...] = ()
    unread: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()  # those of the unread that a diff can show

    @property
    def is_whole(self) -> bool:
        return not (self.failure or self.missed)

    @property
    def lenses(self) -> list[str]:
        return self.lens.split(LENS_JOINER)


@dataclass(frozen=True)
class CheckRun:
    command: str
    tree: str
    passed: bool
    output: str = ""  # its end, if it failed


@dataclass(frozen=True)
class Edits:
    """Files that differ from the last commit."""

    tree: str
    paths: tuple[str, ...]
    marks: frozenset[str] = frozenset()  # see `undoing`
    undone: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Work:
    """An iteration between the fixer's start and its commit."""

    edits: Edits | None = None  # it grows with each edit and command of the fixer's
    ignored: tuple[str, ...] = ()  # what its edit tools wrote where git ignores it
    attempts: int = 0
    summary: str = ""  # empty until the fixer has handed it over
    may_undo: bool = False
    is_warned: bool = False  # the fixer has been told which of its files are about to be left out
    commit: str = ""  # made, and about to become the worktree's HEAD


@dataclass(frozen=True)
class Commit:
    id: str
    parent: Revision
    parent_tree: str
    subject: str
    edits: Edits


@dataclass(frozen=True)
class Asking:
    """The loop has asked the person, and acts on the answer next."""

    question: int
    topic: Topic
    head: str  # the pull request's head when it was asked
    finding: int = 0
    kind: Literal["asking"] = "asking"


@dataclass(frozen=True)
class Adopting:
    """The person said to carry on from the worktree's files as they are."""

    kind: Literal["adopting"] = "adopting"


@dataclass(frozen=True)
class Rejoining:
    """The person said to carry on from their branch as it is."""

    kind: Literal["rejoining"] = "rejoining"


@dataclass(frozen=True)
class Parked:
    """It has reported, and waits for a retry."""

    ran_out: bool  # of iterations, so a retry allows as many again
    kind: Literal["parked"] = "parked"


@dataclass(frozen=True)
class Proposal:
    criteria: Criteria
    question: int
    option: str  # the one that adopts them


@dataclass(frozen=True)
class Goal:
    plan: str = ""
    criteria: Criteria | None = None
    proposal: Proposal | None = None  # new criteria that the person has been asked about
    status: tuple[CriterionStatus, ...] = ()


@dataclass(frozen=True)
class Showing:
    """What `fix --only` made, for the person to judge."""

    commit: str
    patch: str
    proofs: dict[int, Literal["passes", "still fails", "could not be run"]]  # by finding


@dataclass(frozen=True)
class FixLoop:
    """Where the loop stands is its round's `phase`. An `interruption` is dealt with before that phase goes on."""

    interruption: Asking | Adopting | Rejoining | Parked | None = None

    # What the person asked for and allowed
    pushes: bool = False
    issue: Issue | None = None
    goal: Goal | None = None
    only: tuple[int, ...] = ()  # the known findings to fix, with no search for others
    checkout: str | None = None  # the person's own, if the commits are to go on its branch
    consent: str = ""  # the commit of another author's that the person agreed to run
    guidance: tuple[str, ...] = ()  # what the person has typed during the loop
    extra: int = 0  # iterations beyond the cap

    # Where it works
    folder: str = ""
    is_set_up: bool = False
    revision: Revision | None = None
    tree: str = ""
    is_small: bool = False  # one reader covers all lenses
    epoch: int = 0  # rises with whatever makes the reviews so far out of date
    turns: tuple[int, ...] = ()  # started, and not taken in yet
    work: Work | None = None
    made: tuple[str, ...] = ()  # paths in the worktree that the fixer or a check made, and no commit is to get
    kept: tuple[str, ...] = ()  # paths that someone else changed there, and that were moved out
    kept_in: str = ""

    # What it has done
    passes: tuple[str, ...] = ()  # the summary of each of the fixer's passes
    cases: tuple[Case, ...] = ()
    readings: tuple[Reading, ...] = ()
    checks: tuple[CheckRun, ...] = ()
    commits: tuple[Commit, ...] = ()
    showing: Showing | None = None
    is_offered: bool = False  # the person has said whether to push it
    delivered: str = ""  # the last commit that the loop saw on the person's branch
    set_aside: str = ""  # the commit that waits on a `wloop/` branch
    is_taken_off: bool = False  # at the last look, the person's branch no longer held `delivered`
    stays_aside: bool = False  # the person said to leave their branch alone
    pushed: str = ""
    dropped: tuple[str, ...] = ()  # files of the fixer's that were deleted instead of committed
    secrets: frozenset[str] = frozenset()  # fingerprints of the `.env` values that its commands could read
    remote_tip: str = ""  # where git had last seen the branch on its remote when the loop began
    described: tuple[str, ...] = ()  # the lines that were sent to the description
    disclosures: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    risks: tuple[str, ...] = ()

    @property
    def criteria(self) -> Criteria | None:
        return self.goal.criteria if self.goal else None

    @property
    def criteria_status(self) -> tuple[CriterionStatus, ...]:
        return self.goal.status if self.goal else ()

    @property
    def head(self) -> str:
        return self.revision.head if self.revision else ""

    @property
    def edits(self) -> Edits | None:
        return self.work.edits if self.work else None

    @property
    def edited(self) -> tuple[str, ...]:
        return self.edits.paths if self.edits else ()

    @property
    def files(self) -> str:
        """The tree that the folder should hold now."""
        return self.edits.tree if self.edits else self.tree

    @property
    def is_in_checkout(self) -> bool:
        """wloop 0.1.0 left it at work in the person's checkout."""
        return self.folder == self.checkout

    @property
    def is_delivery_due(self) -> bool:
        return bool(self.checkout) and self.head != (self.set_aside if self.stays_aside else self.delivered)

    def has_made(self, commit: str) -> bool:
        return any(own.id == commit for own in self.commits) or bool(self.work and self.work.commit == commit)

    def case(self, number: int) -> Case | None:
        return next((case for case in self.cases if case.number == number), None)

    def having(self, *standings: Standing) -> list[Case]:
        return [case for case in self.cases if case.standing in standings]

    def current(self, kind: ReadingKind) -> list[Reading]:
        return [reading for reading in self.readings if (reading.kind, reading.epoch) == (kind, self.epoch)]

    def check(self, command: str, tree: str) -> CheckRun | None:
        return next((run for run in self.checks if (run.command, run.tree) == (command, tree)), None)

    def failing(self, commands: tuple[str, ...]) -> list[CheckRun]:
        return [run for command in commands if (run := self.check(command, self.files)) and not run.passed]

    def failed_before(self, command: str) -> bool:
        """It has never passed, from before the first fix on."""
        first = self.check(command, self.commits[0].parent_tree if self.commits else self.tree)
        return first is not None and not any(run.passed for run in self.checks if run.command == command)
