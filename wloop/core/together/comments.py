"""The person's own findings. They join the draft, or start one."""

from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Annotated

from pydantic import Field

from wloop.core.errors import NeedsUser, NotFound, Outdated
from wloop.core.model.diff import Diff
from wloop.core.model.finding import Finding
from wloop.core.model.place import CodePlace
from wloop.core.model.pull_request import Revision
from wloop.core.model.record import RaisedFinding, Severity, Suspicion
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.planning.policies import policy_of
from wloop.core.review.draft import as_seen
from wloop.core.review.starting import start_own_draft
from wloop.core.rounds.new_findings import place_of, words_of
from wloop.core.sync.tracking import require_own_login, track
from wloop.core.text.markdown import closed, without_side_effects
from wloop.core.text.wording import code, code_block, short
from wloop.core.together.asking import answer_of
from wloop.core.turns.anchoring import anchor

LONGEST_TITLE = 120


@dataclass(frozen=True, kw_only=True)
class OwnFinding(CodePlace):
    text: str = ""  # its first line is the title
    severity: Severity | None = None
    suggestion: str | None = None
    suspicion: int | None = None  # made of the draft's unsettled suspicion with this number, from 1
    answer: int | None = None  # or of the agent's answer in the turn with this id
    version: int | None = None  # of the draft in which the person saw that suspicion
    head: Annotated[str, Field(pattern="^[0-9a-f]{40,64}$")] | None = None  # the commit whose lines they saw


def as_raised(state: PullRequestState, wanted: OwnFinding) -> RaisedFinding:
    text, severity = wanted.text.replace("\r\n", "\n").strip(), wanted.severity
    if suspicion := _suspicion(state, wanted):
        text = text or without_side_effects(f"{suspicion.text}\n{suspicion.evidence}", state.pr.author.login)
        severity = severity or ("important" if suspicion.would_block else None)
    place: CodePlace = wanted
    if wanted.answer is not None:
        ask, answer = answer_of(state, wanted.answer)
        text = text or without_side_effects(answer, state.pr.author.login)
        is_current = state.turn(wanted.answer).scope.revision.head == state.pr.head
        place = ask if is_current and not wanted.path else wanted
    if not text:
        raise NeedsUser("The comment is empty.", "Say what the author should read.")
    if wanted.suggestion is not None and not (place.path and place.line):
        raise NeedsUser("A suggestion needs the lines that it replaces.", "Name them; nothing was added.")
    if any(line is not None and line < 1 for line in (place.line, place.start_line)):
        raise NeedsUser("Lines are counted from 1.", "Nothing was added.")
    title, _, body = text.partition("\n")
    if len(title) > LONGEST_TITLE or title.startswith(("```", "~~~")):
        title, body = shorten(title.lstrip("`~"), LONGEST_TITLE // 2, placeholder="…") or "Comment", text
    return RaisedFinding(
        severity=severity or "suggestion",
        title=title,
        body=body,
        suggestion=wanted.suggestion and wanted.suggestion.replace("\r\n", "\n"),
        path=place.path,
        line=place.line,
        start_line=place.start_line,
        side=place.side,
    )


def carried(wanted: OwnFinding, between: Diff) -> OwnFinding:
    """Follows its lines through a push. If those have changed, it names them, and its suggestion becomes text."""
    if (file := between.by_old_path.get(wanted.path or "")) is None:
        return wanted
    lines = range(wanted.start_line or wanted.line, wanted.line + 1) if wanted.line else range(0)
    is_there = file.status != "deleted"
    if is_there and lines and wanted.side == "new" and (now := file.follow_all(lines)):
        return replace(wanted, path=file.path, start_line=now.start if len(now) > 1 else None, line=now[-1])
    about = (
        f"This is about {code(wanted.label)} as it was in {short(wanted.head or '')}." if lines or not is_there else ""
    )
    suggested = f"Suggested:\n\n{code_block(wanted.suggestion)}" if wanted.suggestion else ""
    text = "\n\n".join(filter(None, [closed(wanted.text), about, suggested])) if wanted.text.strip() else ""
    return replace(wanted, text=text, suggestion=None, path=file.path if is_there else None, line=None, start_line=None)


def add(tx: Transaction, wanted: OwnFinding, raised: RaisedFinding, revision: Revision, diff: Diff) -> str:
    """`raised` is on its lines in that revision, whose whole diff is given."""
    require_own_login(tx.state)
    track(tx)
    settled, round_ = _suspicion(tx.state, wanted), _round_for(tx, revision, diff)
    place, number = place_of(raised, revision.head), len(tx.state.findings) + 1
    finding = Finding(number=number, round_id=round_.id, by_person=True, **place, **words_of(raised))
    is_on_its_lines = round_.revision is None or round_.revision.head == revision.head
    finding = tx.add(replace(finding, anchor=anchor(finding, diff) if is_on_its_lines else "body"))
    tx.note(f"You added {finding.name}: {finding.title}", round_)
    if (draft := round_.draft) is None:
        tx.update(round_, holds_draft=True)
        return f"Added {finding.name}. It joins the agent's draft, which will wait for you."
    suspicions = tuple(each for each in draft.suspicions if each != settled)
    draft = replace(draft, findings=(*draft.findings, number), suspicions=suspicions, is_silent=False)
    tx.update(round_, draft=replace(draft, version=draft.version + 1))
    return f"Added {finding.name} to the draft."


def _round_for(tx: Transaction, revision: Revision, diff: Diff) -> Round:
    state, planned = tx.state, tx.state.planned
    round_ = state.active or (planned if planned and planned.by_person else None)
    if round_ is None:
        return start_own_draft(tx, "you commented", revision, tuple(sorted(diff.paths)))
    if not policy_of(round_).is_joinable:
        raise NeedsUser(f"A {round_.kind} round is under way on {state.pr.address}.", "Let it end; nothing was added.")
    if round_.is_published or any(write.round_id == round_.id and write.state == "pending" for write in state.writes):
        raise Outdated("The draft is on its way to the forge.", "Add this once it is out; nothing was added.")
    return round_


def _suspicion(state: PullRequestState, wanted: OwnFinding) -> Suspicion | None:
    if wanted.suspicion is None:
        return None
    drafted = (round_ for round_ in reversed(state.rounds) if round_.draft and not round_.draft.is_own)
    unsettled = as_seen(round_, wanted.version).unsettled if (round_ := next(drafted, None)) else []
    if not 1 <= wanted.suspicion <= len(unsettled):
        raise NotFound(f"The review has no unsettled suspicion {wanted.suspicion}.", "`wloop show` numbers them.")
    return unsettled[wanted.suspicion - 1]
