"""What the person can do to a pull request. Each action checks the state that it expects."""

from dataclasses import dataclass, replace
from typing import Literal

from wloop.core.config.schema import RepoConfig
from wloop.core.errors import NeedsUser, Outdated
from wloop.core.model.draft import Draft
from wloop.core.model.question import Answer, OpenQuestion, Question
from wloop.core.model.record import Option, Severity
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import AgentStep
from wloop.core.planning.apply import stop_all
from wloop.core.planning.planner import is_paused_in_queue, waits_behind_question
from wloop.core.planning.policies import policy_of
from wloop.core.planning.undoing import remember
from wloop.core.review import starting
from wloop.core.review.draft import as_seen
from wloop.core.review.findings import abandon_drafts
from wloop.core.rounds.lifecycle import cancel_asks, end_round, is_unstarted, keep_guidance, plan_now
from wloop.core.sync.review_requests import handle_requests
from wloop.core.sync.tracking import require_own_login, track
from wloop.core.sync.writes import drop_unsent
from wloop.core.text.wording import listed, one_line
from wloop.core.together.messages import Dismissal, dismiss

Action = Literal[
    "review", "start", "skip", "guide", "cancel", "discard", "retry", "pause", "resume", "track", "untrack"
]


@dataclass(frozen=True)
class Edit:
    """Changes a finding, or the draft's own body if `finding` is None. A part that is None stays as it is."""

    finding: str | None = None
    version: int | None = None
    title: str | None = None
    body: str | None = None
    severity: Severity | None = None
    suggestion: str | None = None  # empty takes it out
    without_proof: bool = False
    dropped: bool | None = None
    question: int | None = None  # whose draft the person saw, since each round counts its versions from 1
    thread: str | None = None  # with it, `body` is the drafted reply in that thread. An empty one takes it out


def available(state: PullRequestState, all_paused: bool) -> tuple[Action, ...]:
    if state.is_damaged or state.other_login:
        return ("untrack",)
    watch, is_open = state.watch, state.pr.state == "open"
    is_open = is_open and not watch.is_trial  # a trial can be neither reviewed for real nor tracked
    watched, stuck = is_open and watch.state == "watched", bool(state.question or state.problem)
    is_own_draft = state.active and state.active.draft and state.active.draft.is_own
    is_outdated = state.active and policy_of(state.active).is_outdated(state, state.active)
    offered: dict[Action, object] = {
        "review": is_open
        and not state.planned
        and (not state.active or (state.question and (is_own_draft or is_outdated))),
        "start": is_paused_in_queue(state, all_paused)
        or (
            state.planned
            and not state.planned.by_person
            and (not state.active or stuck)
            and not waits_behind_question(state)
        ),
        "retry": state.problem,
        "skip": state.planned and not waits_behind_question(state),
        "guide": watched and (state.planned or not state.active or policy_of(state.active).takes_guidance),
        "cancel": (state.active and not (stuck or _is_half_published(state))) or state.asking,
        "discard": (state.active and stuck) or (state.unsent and watch.problem),
        "track": is_open and watch.state != "watched",
        "pause": watched and not watch.paused,
        "resume": watched and watch.paused,
        "untrack": watch.state != "untracked",
    }
    return tuple(action for action, applies in offered.items() if applies)


def act(tx: Transaction, action: Action, text: str = "") -> str:
    """Returns what happened, in a sentence."""
    match action:
        case "review":
            return starting.request(tx, text)[1]
        case "guide":
            active = tx.state.active
            return policy_of(active).guided(tx, active, text) if active and text.strip() else keep_guidance(tx, text)
        case "pause" | "resume":
            tx.watch(paused=action == "pause")
            tx.note(f"You {action}d it")
            return "Paused: no round starts by itself." if action == "pause" else "Resumed."
        case _:
            plain = {"start": _start, "skip": _skip, "cancel": _cancel, "discard": _discard, "retry": _retry}
            return {**plain, "track": track, "untrack": _untrack}[action](tx)


def _start(tx: Transaction) -> str:
    state = tx.state
    if state.watch.state == "requested":
        return starting.request(tx, "")[1]
    if state.active and is_unstarted(state):
        tx.update(state.active, by_person=True)
        return "Starting now."
    if state.planned is None:
        raise Outdated(f"No round is planned for {state.pr.address}.", "`wloop review` starts one.")
    if waits_behind_question(state):
        raise Outdated("The next round waits for your answer.", "Answer the question, or discard it.")
    plan_now(tx, state.planned.kind, cause="you started it")
    return (
        "It starts when the current round ends."
        if state.active and not (state.question or state.problem)
        else "Starting now."
    )


def _skip(tx: Transaction) -> str:
    if (planned := tx.state.planned) is None:
        raise Outdated(f"No round is planned for {tx.state.pr.address}.", "`wloop plan` says what will run.")
    end_round(tx, planned, "skipped", f"Skipped: {planned.cause}")
    tx.rest(f"Skipped: {planned.cause}", approved=tx.state.watch.is_approved)
    return "Skipped."


def _cancel(tx: Transaction) -> str:
    if tx.state.asking:
        cancel_asks(tx)
        return "Cancelled your question to the agent."
    if tx.state.active is None and tx.state.planned:
        return _skip(tx)
    if _is_half_published(tx.state):
        raise Outdated(
            "Its review is on the forge, and says that the rest follows.", "`wloop untrack` stops even that."
        )
    return _stop(tx, "Cancelled")


def _is_half_published(state: PullRequestState) -> bool:
    active = state.active
    comments = (write for write in state.writes if (write.kind, write.state) == ("comment", "pending"))
    return bool(active and active.is_published and any(write.round_id == active.id for write in comments))


def _discard(tx: Transaction) -> str:
    if tx.state.unsent and tx.state.watch.problem:
        drop_unsent(tx)
        tx.watch(problem=None)
        return "Discarded what could not be sent."
    if not (tx.state.question or tx.state.problem):
        raise Outdated(f"{tx.state.pr.address} has no open question.", "`wloop cancel` stops a running round.")
    remember(tx, "discard")
    return _stop(tx, "Discarded")


def _stop(tx: Transaction, outcome: str) -> str:
    if (active := tx.state.active) is None:
        raise Outdated(f"No round is running on {tx.state.pr.address}.", "`wloop status` says what is.")
    end_round(tx, active, "failed" if tx.state.problem else "cancelled", outcome)
    abandon_drafts(tx, f"Its draft was {outcome.lower()}", only=active)
    tx.rest(outcome)
    state, watch = tx.state, tx.state.watch
    own = [finding.name for finding in state.findings if finding.by_person and finding.status == "draft"]
    if not own or state.planned or watch.revision is None:
        return f"{outcome}."
    starting.start_own_draft(tx, "you commented", watch.revision, watch.reviewed.paths if watch.reviewed else ())
    return f"{outcome}. Your own draft, with {listed(own)}, waits for your verdict."


def _retry(tx: Transaction) -> str:
    state = tx.state
    last = state.active or next((round_ for round_ in reversed(state.rounds) if round_.started_at), None)
    require_own_login(state)
    if state.watch.problem:
        tx.watch(problem=None, is_gone=False)
    elif not (last and policy_of(last).retry(tx, last)):
        raise Outdated(f"Nothing has failed on {state.pr.address}.", "`wloop review` starts a new round.")
    return "Trying again."


def _untrack(tx: Transaction) -> str:
    remember(tx, "untrack")
    stop_all(tx, "Untracked")
    handle_requests(tx)
    tx.watch(state="untracked", follows=frozenset(), problem=None, paused=False, started_by_person=False, kept="")
    return "Untracked."


def answer(tx: Transaction, given: Answer, config: RepoConfig) -> str:
    require_own_login(tx.state)
    stored = _open_question(tx.state, given.question)
    round_ = tx.state.round(stored.round_id)
    asked = policy_of(round_).as_it_stands(tx.state, stored, config)
    now, option = asked.question, _option(asked, given)
    options = now.options if option is None or option in now.options else (*now.options, option)
    question = tx.update(stored, text=now.text, options=options, recommend=now.recommend)
    if option is None and not given.text.strip():
        raise NeedsUser("The answer is empty.", "Choose an option, or type what the agent should do.")
    words = "\n\n".join(filter(None, [option.label if option else "", "" if option and option.verdict else given.text]))
    question = tx.update(question, state="answered", answer=words, chosen=option.id if option else None)
    tx.note(f"You answered: {one_line(words)}", round_)
    if question.turn_id:
        tx.add(AgentStep(turn_id=question.turn_id, kind="answer", text=f"You answered: {words}"))
    outcome = policy_of(round_).answered(tx, question, given, config)
    is_held = tx.state.watch.attached and any(turn.awaits_record for turn in tx.state.turns)
    return "The agent gets your answer once you leave its session." if is_held else outcome


def edit(tx: Transaction, wanted: Edit, config: RepoConfig) -> None:
    """A draft changes only while it waits for the person. A published finding can only be dismissed."""
    finding = tx.state.finding_named(wanted.finding) if wanted.finding else None
    if wanted.finding and finding is None:
        raise NeedsUser(f"{tx.state.pr.address} has no finding {wanted.finding}.")
    if finding and finding.status == "open" and wanted.dropped and wanted.question is None:
        dismiss(tx, Dismissal(finding.name), config.review)
        return
    round_ = tx.state.round(_open_question(tx.state, wanted.question).round_id)
    draft = as_seen(round_, wanted.version)
    if wanted.thread:
        draft = _with_reply(tx, draft, wanted.thread, _typed(wanted.body or "").strip())
    elif finding is None:
        if wanted.body is not None and (body := _typed(wanted.body).strip()) != draft.body:
            tx.watch(wording=replace(tx.state.watch.wording, body=body, verdict=draft.verdict))
            draft = replace(draft, body=body)
    elif finding.number not in draft.findings:
        raise Outdated(f"{finding.name} is not in the draft.")
    elif wanted.dropped is not None:
        tx.update(finding, status="dismissed" if wanted.dropped else "draft")
    else:
        tx.update(
            finding,
            title=one_line(wanted.title or "") or finding.title,
            body=finding.body if wanted.body is None else _typed(wanted.body).strip(),
            severity=wanted.severity or finding.severity,
            suggestion=finding.suggestion if wanted.suggestion is None else _typed(wanted.suggestion) or None,
            proof=None if wanted.without_proof else finding.proof,
            first_title=finding.first_title or finding.title,
        )
    tx.update(round_, draft=replace(draft, version=draft.version + 1))


def _with_reply(tx: Transaction, draft: Draft, thread: str, body: str) -> Draft:
    if all(reply.thread != thread for reply in draft.replies):
        raise Outdated("The draft has no reply in that thread.")
    wording = tx.state.watch.wording
    tx.watch(wording=replace(wording, replies=wording.replies | {thread: body}))
    replies = (replace(reply, body=body) if reply.thread == thread else reply for reply in draft.replies)
    return replace(draft, replies=tuple(reply for reply in replies if reply.body))


def _typed(text: str) -> str:
    return text.replace("\r\n", "\n")  # as browsers send a text box


def _open_question(state: PullRequestState, expected: int | None) -> Question:
    question = state.question
    if question and expected in (None, question.id):
        return question
    asked = [earlier for earlier in state.questions if expected in (None, earlier.id)]
    why = {
        "answered": "That question has been answered already.",
        "replaced": "That question was replaced by a later round or review.",
        "closed": "That question is closed.",
    }
    raise Outdated(why[asked[-1].state] if asked else f"{state.pr.address} has no open question.", "Nothing was sent.")


def _option(asked: OpenQuestion, given: Answer) -> Option | None:
    if given.option is None:
        return None
    options = (*asked.question.options, *asked.verdicts)
    if option := next((option for option in options if option.id == given.option), None):
        return option
    ids = ", ".join(dict.fromkeys(option.id for option in options))
    raise NeedsUser(f"The question has no option {given.option}.", f"Its options are: {ids}.")
