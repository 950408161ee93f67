"""Everything that the store holds on one pull request, and the plain questions that can be put to it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from wloop.core.errors import Problem
from wloop.core.model.draft import Draft
from wloop.core.model.finding import Finding
from wloop.core.model.publication import threads_by_marker
from wloop.core.model.pull_request import PullRequest, Thread
from wloop.core.model.question import Question
from wloop.core.model.round import Round, RoundKind
from wloop.core.model.turn import Turn
from wloop.core.model.watch import Watch
from wloop.core.model.write import Write

_KINDS = get_args(RoundKind)


@dataclass(frozen=True)
class PullRequestState:
    """Each tuple is oldest first. At most one round is active, and at most one of each kind is planned."""

    watch: Watch
    rounds: tuple[Round, ...] = ()
    turns: tuple[Turn, ...] = ()
    questions: tuple[Question, ...] = ()
    findings: tuple[Finding, ...] = ()
    writes: tuple[Write, ...] = ()
    is_damaged: bool = False  # one of its rows cannot be loaded, so it has only its watch and takes no writes

    @property
    def id(self) -> int:
        return self.watch.id

    @property
    def pr(self) -> PullRequest:
        return self.watch.pull_request

    @cached_property
    def active(self) -> Round | None:
        return next((round_ for round_ in self.rounds if round_.state == "active"), None)

    @cached_property
    def planned(self) -> Round | None:
        """The next round to start. What the person asked for goes first."""
        planned = (round_ for round_ in self.rounds if round_.state == "planned")
        return min(planned, key=lambda round_: (not round_.by_person, _KINDS.index(round_.kind)), default=None)

    def planned_of(self, kind: RoundKind) -> Round | None:
        return next((round_ for round_ in self.rounds if (round_.state, round_.kind) == ("planned", kind)), None)

    @property
    def question(self) -> Question | None:
        return next((question for question in self.questions if question.state == "open"), None)

    @property
    def problem(self) -> Problem | None:
        return self.watch.problem or self.other_login or (self.active.problem if self.active else None)

    @property
    def other_login(self) -> Problem | None:
        """Set while the forge's token is that of another account than the one which this is watched as."""
        own, now = self.watch.login, self.pr.viewer
        is_live = self.watch.state == "watched" and self.pr.state == "open"
        if own in ("", now) or not (is_live or any(write.state == "withdrawing" for write in self.writes)):
            return None
        cause = f"This was started as {own}, but wloop is now signed in as {now}, so it writes nothing here."
        fix = f"Sign in as {own} again and run `wloop stop`. To go on as {now}, untrack it and review it again."
        return Problem(cause, fix)

    @property
    def is_examined(self) -> bool:
        """The stored revision is the one that the forge shows."""
        revision = self.watch.revision
        return revision is not None and (revision.head, revision.base_branch) == (self.pr.head, self.pr.base_branch)

    def is_overtaken(self, round_: Round) -> bool:
        """The diff has changed since the round read it, or may have."""
        read, now = round_.revision, self.watch.revision
        return not (self.is_examined and read and now and read.diff_id == now.diff_id)

    def round(self, round_id: int) -> Round:
        return next(round_ for round_ in reversed(self.rounds) if round_.id == round_id)

    def round_of(self, item: Turn | Write) -> Round | None:
        return None if item.round_id is None else self.round(item.round_id)

    def own_round(self, item: Turn | Write) -> Round:
        """Of a review, or a turn that is no `ask`."""
        assert item.round_id
        return self.round(item.round_id)

    @cached_property
    def busy_turns(self) -> list[Turn]:
        """Those that are live, or whose agent has yet to exit."""
        return [turn for turn in self.turns if turn.process or turn.is_live]

    @property
    def asking(self) -> list[Turn]:
        """The turns that have yet to answer a question of the person's."""
        return [turn for turn in self.busy_turns if turn.ask and turn.is_live]

    @property
    def unsent(self) -> list[Write]:
        """What the person sent by hand, and the forge does not have yet."""
        return [write for write in self.writes if write.round_id is None and write.state == "pending"]

    def turn(self, turn_id: int) -> Turn:
        return next(turn for turn in reversed(self.turns) if turn.id == turn_id)

    def finding(self, number: int) -> Finding:
        return self.findings[number - 1]

    def finding_named(self, name: str) -> Finding | None:
        named = re.fullmatch(r"F([1-9][0-9]{0,8})", name.strip().upper())
        return self.finding(int(named[1])) if named and int(named[1]) <= len(self.findings) else None

    def turns_of(self, round_: Round) -> list[Turn]:
        return [turn for turn in self.turns if turn.round_id == round_.id]

    def new_findings(self, draft: Draft) -> list[Finding]:
        return [finding for number in draft.findings if (finding := self.finding(number)).status != "dismissed"]

    @property
    def open_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == "open" and not finding.in_fix_loop]

    def thread_of(self, finding: Finding) -> Thread | None:
        return threads_by_marker(self.pr).get(finding.marker or "")
