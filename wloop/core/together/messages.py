"""What the person says to the author between reviews. It goes through the outbox like everything else."""

from dataclasses import dataclass
from datetime import timedelta

from wloop.core.config.schema import ReviewConfig
from wloop.core.errors import NeedsUser, NotFound, Outdated
from wloop.core.model.finding import Finding
from wloop.core.model.publication import without_markers
from wloop.core.model.pull_request import Thread
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.write import Write
from wloop.core.planning.policies import policy_of
from wloop.core.review.drafted_replies import forget_drafted_reply
from wloop.core.review.markdown import DROPPED, heading_about
from wloop.core.review.starting import start_own_draft
from wloop.core.sync.threads import place_of, thread_named
from wloop.core.sync.tracking import require_open, require_own_login
from wloop.core.sync.writes import add_message, new_marker
from wloop.core.text.wording import listed, one_line
from wloop.core.together.waiting import awaited, nudge_text

BETWEEN_NUDGES = timedelta(days=1)


@dataclass(frozen=True)
class Reply:
    to: str  # a finding, as in F1; or a thread, by its id or as `path:line`
    text: str = ""
    resolve: bool = False


@dataclass(frozen=True)
class Dismissal:
    finding: str
    reason: str = ""


@dataclass(frozen=True)
class Nudge:
    text: str = ""


def reply(tx: Transaction, wanted: Reply, config: ReviewConfig) -> str:
    require_forge(tx.state)
    finding, text = tx.state.finding_named(wanted.to), wanted.text.strip()
    if finding and not finding.marker:
        raise NeedsUser(f"{finding.name} is not published, so it has no thread.", "Edit it in the draft instead.")
    thread = tx.state.thread_of(finding) if finding else thread_named(tx.state.pr, wanted.to)
    if not (text or (wanted.resolve and thread)):
        raise NeedsUser("The reply is empty.", "Say what the author should read.")
    if text:
        _say(tx, finding, thread, text, config)
    if thread:
        forget_drafted_reply(tx, thread)
        if wanted.resolve:
            _resolve(tx, thread)
    where = f"the thread at {place_of(thread)}" if thread else "the conversation"
    tx.note(f"You replied in {where}: {one_line(text)}" if text else f"You resolved {where}")
    return f"Replying in {where}." if text else f"Resolving {where}."


def dismiss(tx: Transaction, wanted: Dismissal, config: ReviewConfig) -> str:
    finding, reason = tx.state.finding_named(wanted.finding), wanted.reason.strip()
    if finding is None:
        raise NotFound(f"{tx.state.pr.address} has no finding {wanted.finding}.", "`wloop show` lists them.")
    if finding.status not in ("open", "draft"):
        raise Outdated(f"{finding.name} is {finding.status} already.", "Nothing was sent.")
    tells = bool(finding.marker) and tx.state.pr.state == "open" and not tx.state.pr.address.is_local
    if tells:
        require_forge(tx.state)
        thread = tx.state.thread_of(finding)
        _say(tx, finding, thread, f"{DROPPED}\n\n{reason}".strip(), config)
        if thread:
            _resolve(tx, thread)
    tx.update(finding, status="dismissed", note=one_line(reason))
    tx.note(f"You dismissed {finding.name}")
    if active := tx.state.active:
        policy_of(active).finding_dismissed(tx, active, finding)
    elif finding.blocks and finding.marker:
        _ask_about_change_request(tx, finding)
    return f"Dismissed {finding.name}, and telling the author." if tells else f"Dismissed {finding.name}."


def nudge(tx: Transaction, wanted: Nudge, config: ReviewConfig) -> str:
    require_forge(tx.state)
    text = nudge_text(tx.state, wanted.text.strip())
    lately = (w for w in tx.state.writes if w.state != "dropped" and abs(tx.now - w.created_at) < BETWEEN_NUDGES)
    if any(write.kind == "comment" and text in write.body for write in lately):
        raise Outdated("You have sent that within the last day.", "Nothing was sent. Other words would be.")
    add_message(tx, None, text, config.signature)
    tx.watch(rest_since=tx.now)
    tx.note(f"You nudged: {one_line(text)}")
    return f"Nudging {listed(awaited(tx.state)) or 'the reviewers'}."


def require_forge(state: PullRequestState) -> None:
    """Raises unless a message can go out."""
    require_open(state)
    require_own_login(state)
    if state.pr.address.is_local:
        raise NeedsUser("A local branch has no forge to write on.", "`wloop guide` speaks to the agent.")
    if state.watch.state != "watched":
        raise NeedsUser(f"wloop is not watching {state.pr.address}.", "`wloop track` it first; nothing was sent.")


def _say(tx: Transaction, finding: Finding | None, thread: Thread | None, text: str, config: ReviewConfig) -> None:
    about = heading_about(finding) if finding and not thread else ""
    waiting = {(write.thread, without_markers(write.body)) for write in tx.state.unsent}
    before = len(tx.state.writes)
    add_message(tx, None, about + text, config.signature, thread.id if thread else None)
    if all((write.thread, without_markers(write.body)) in waiting for write in tx.state.writes[before:]):
        raise Outdated("Those words are waiting to be sent already.", "If the forge refused them, `wloop retry`.")


def _resolve(tx: Transaction, thread: Thread) -> None:
    if not thread.is_resolved:
        last = thread.comments[-1].id
        tx.add(Write(round_id=None, kind="resolve", marker=new_marker(), thread=thread.id, item=last))


def _ask_about_change_request(tx: Transaction, dismissed: Finding) -> None:
    """A planned round would ask the same, about newer code."""
    state, stance, reviewed = tx.state, tx.state.watch.stance, tx.state.watch.reviewed
    if state.planned or state.pr.state != "open" or any(finding.blocks for finding in state.open_findings):
        return
    revision = reviewed.revision if reviewed else state.watch.revision
    if revision and stance and stance.verdict == "request_changes":
        start_own_draft(tx, f"you dismissed {dismissed.name}", revision, reviewed.paths if reviewed else ())
