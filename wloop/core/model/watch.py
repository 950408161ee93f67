"""What wloop remembers of one pull request between rounds."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from wloop.core.errors import Problem
from wloop.core.model.pull_request import PullRequest, Revision, Verdict
from wloop.core.model.round import RoundKind
from wloop.core.model.stored import Process, Stored
from wloop.core.model.turn import TurnState
from wloop.core.model.workspace import Workspace

WatchState = Literal["requested", "watched", "untracked"]


@dataclass(frozen=True)
class Seen:
    """What has been weighed as a reason for a round. Events are whatever the forge shows beyond it."""

    head: str
    diff_id: str = ""  # empty until a revision is fetched
    conversation: frozenset[str] = frozenset()
    request: str | None = None
    failures: frozenset[str] = frozenset()  # the ids of the head's failed checks
    wordings: frozenset[str] = frozenset()  # of what others have said on the person's own pull request


@dataclass(frozen=True)
class Reviewed:
    """The last review that was published, or accepted as having nothing to say."""

    revision: Revision
    conversation: frozenset[str]
    unread: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stance:
    """The person's verdict that stands on the forge."""

    verdict: Literal["approve", "request_changes"]
    commit: str
    diff_id: str = ""
    marker: str = ""  # empty for one that they gave by hand


@dataclass(frozen=True)
class Wording:
    """What the person wrote in a draft. It stands in place of the agent's words until it is published or discarded."""

    body: str | None = None
    verdict: Verdict | None = None  # of the draft in which they wrote the body
    replies: dict[str, str] = field(default_factory=dict)  # by thread. An empty one is not sent


@dataclass(frozen=True, kw_only=True)
class Undo:
    """What a discard or an untrack took away."""

    action: Literal["discard", "untrack"]
    state: WatchState
    login: str
    follows: frozenset[RoundKind]
    paused: bool
    started_by_person: bool
    rest: str
    is_approved: bool
    wording: Wording
    findings: tuple[int, ...]  # the drafts
    round_id: int | None = None  # the one that held a draft
    question_id: int | None = None
    turns: dict[int, TurnState] = field(default_factory=dict)
    handled_requests: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Watch(Stored):
    key: str
    project: str  # `owner/name`, for the profile and the settings; of a local branch, its remote's or its folder's
    is_trial: bool = False
    pull_request: PullRequest
    read_at: datetime
    seen: Seen
    state: WatchState = "watched"
    login: str = ""  # the account that it is watched as; under any other, nothing is done
    recalled: frozenset[str] = frozenset()  # the ids of what another wloop of that account wrote, once taken in
    to_team: bool = False  # the forge's search lists it as a request to one of the person's teams
    handled_requests: frozenset[str] = frozenset()  # the ids of those that the person took up or turned down
    follows: frozenset[RoundKind] = frozenset()  # the kinds of round that events may start
    started_by_person: bool = False
    paused: bool = False
    attached: Process | None = None
    near: str | None = None  # where the person stood when they asked: the first place to look for a checkout
    checkout: str | None = None
    revision: Revision | None = None
    reviewed: Reviewed | None = None
    stance: Stance | None = None
    workspace: Workspace | None = None
    kept: str = ""  # why the workspace could not be removed
    guidance: str = ""  # for the next round
    wording: Wording = field(default_factory=Wording)
    undo: Undo | None = None  # until the next round starts
    problem: Problem | None = None
    is_gone: bool = False  # the problem is that its forge no longer finds it
    is_cleared: bool = False  # it is finished, its refs and sessions are removed, and nothing has happened since
    retired_as: Literal["closed", "merged"] | None = None  # set once its work has been stopped for that reason
    rest: str = ""  # what the card says while there is nothing to do
    rest_since: datetime
    is_approved: bool = False  # as it is now: no push has changed the diff since

    @property
    def is_under_approval(self) -> bool:
        return self.stance is not None and self.stance.verdict == "approve"

    @property
    def is_reviewed(self) -> bool:
        """Whether the diff is the one that was last reviewed."""
        return bool(self.reviewed and self.revision and self.reviewed.revision.diff_id == self.revision.diff_id)

    def approves(self, revision: Revision | None) -> bool:
        """Whether the person's approval stands for that diff."""
        if not (self.stance and revision and self.is_under_approval):
            return False
        return self.stance.diff_id == revision.diff_id or self.stance.commit == revision.head


def key_of(pr: PullRequest) -> str:
    return f"{pr.address.forge} {pr.id}"
