"""A review before it is published."""

from dataclasses import dataclass

from wloop.core.model.finding import FindingStatus
from wloop.core.model.pull_request import Verdict
from wloop.core.model.record import ChecklistItem, RaisedFinding, Severity, Suspicion, ThreadReply


@dataclass(frozen=True)
class Update:
    """What a draft says of a finding that is published already."""

    number: int
    status: FindingStatus
    severity: Severity
    reply: str = ""
    raised: RaisedFinding | None = None  # its new words and proof, if it is back or has become graver
    doubt: str = ""  # what an agent called it, when, and against what: in this round or an earlier one

    @property
    def closes(self) -> bool:
        return self.status in ("fixed", "withdrawn")


@dataclass(frozen=True)
class Opinion:
    """What a second reader, who saw only the code, makes of an approval. It is never published."""

    objection: str = ""  # empty if it agrees
    findings: tuple[RaisedFinding, ...] = ()
    is_against: bool = False  # it objects to the code, and has not merely failed to read it


@dataclass(frozen=True)
class Draft:
    verdict: Verdict
    body: str = ""
    findings: tuple[int, ...] = ()  # the numbers of its new ones
    updates: tuple[Update, ...] = ()
    unread: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()  # all that the change touches
    replies: tuple[ThreadReply, ...] = ()  # in threads that are not wloop's
    disputed: tuple[int, ...] = ()  # findings in the person's words, which the agent would have taken back
    brief: str = ""  # for the person, like the suspicions
    suspicions: tuple[Suspicion, ...] = ()
    checklist: tuple[ChecklistItem, ...] = ()
    opinion: Opinion | None = None
    shortfalls: tuple[str, ...] = ()  # the readings that failed, where the others went on
    overruled: tuple[str, ...] = ()  # what a reader held against the change, and its second look or judge did not
    is_silent: bool = False  # the agent had nothing to publish
    is_own: bool = False  # the person started it, and no agent has read for it
    credential: str | None = None  # the kind that was cut out of it
    dismissal: str | None = None  # the words with which the last verdict was dismissed. Empty if a push did it
    version: int = 1  # rises with each edit, so that an answer can name what the person saw
    is_chosen: bool = False  # the person picked its verdict
    only_replies: bool = False  # they chose to send its replies, and no review
    joins: str | None = None  # the id of their pending review on the forge, which they chose to publish with it
    overridden: frozenset[str] | None = frozenset()  # the keys of the concerns that they saw. None if 0.1.0 took it

    @property
    def speaks_in_threads(self) -> bool:
        return bool(self.replies) or any(update.reply or update.status != "open" for update in self.updates)

    @property
    def has_reservations(self) -> bool:
        return bool(self.failed_claims or self.blocking_suspicions or (self.opinion and self.opinion.is_against))

    @property
    def unsettled(self) -> list[Suspicion]:
        return [suspicion for suspicion in self.suspicions if suspicion.outcome == "unsettled"]

    @property
    def blocking_suspicions(self) -> list[str]:
        return [suspicion.text for suspicion in self.suspicions if suspicion.blocks]

    @property
    def failed_claims(self) -> list[str]:
        return [item.claim for item in self.checklist if item.result == "fail"]
