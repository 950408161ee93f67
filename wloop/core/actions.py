"""What the person can do to a pull request. Each action checks the state that it expects."""

from dataclasses import dataclass, replace
from typing import Literal

from wloop.core import reviewing
from wloop.core.bookkeeping import stop_all
from wloop.core.change import Change
from wloop.core.config import ReviewConfig
from wloop.core.errors import NeedsUser, Outdated
from wloop.core.ledger import abandon_drafts
from wloop.core.loop import Loop
from wloop.core.messages import answer_message
from wloop.core.planner import waits_behind_question
from wloop.core.record import Option, Severity
from wloop.core.round import Draft, Question, Round
from wloop.core.rounds import end_round, joined, plan_now, resume_turn
from wloop.core.triggers import seen_now
from wloop.core.wording import one_line

Action = Literal[
    "review", "start", "skip", "guide", "cancel", "discard", "retry", "pause", "resume", "track", "untrack"
]


@dataclass(frozen=True)
class Answer:
    """`question` and `version` name what the person saw. Without them it goes to whatever is open."""

    option: str | None = None
    text: str = ""
    question: int | None = None
    version: int | None = None


@dataclass(frozen=True)
class Edit:
    """Of a finding, or with no `finding` of the draft's own body. None leaves a part as it is."""

    finding: str | None = None
    version: int | None = None
    title: str | None = None
    body: str | None = None
    severity: Severity | None = None
    suggestion: str | None = None  # empty takes it out
    dropped: bool | None = None
    question: int | None = None  # whose draft the person saw, since each round counts its versions from 1


def available(loop: Loop) -> tuple[Action, ...]:
    watch, is_open = loop.watch, loop.pr.state == "open"
    watched, stuck = is_open and watch.state == "watched", bool(loop.question or loop.problem)
    offered: dict[Action, object] = {
        "review": is_open
        and not loop.planned
        and (not loop.active or (loop.question and loop.is_overtaken(loop.active))),
        "start": loop.planned
        and not loop.planned.by_person
        and (not loop.active or stuck)
        and not waits_behind_question(loop),
        "retry": loop.problem,
        "skip": loop.planned and not waits_behind_question(loop),
        "guide": watched and (loop.planned or not loop.active),
        "cancel": loop.active and not stuck,
        "discard": loop.active and stuck,
        "track": is_open and watch.state != "watched",
        "pause": watched and not watch.paused,
        "resume": watched and watch.paused,
        "untrack": watch.state != "untracked",
    }
    return tuple(action for action, applies in offered.items() if applies)


def act(change: Change, action: Action, text: str = "") -> str:
    """Returns what happened, in a sentence."""
    match action:
        case "review":
            return review(change, text)[1]
        case "guide":
            return _guide(change, text)
        case "pause" | "resume":
            change.watch(paused=action == "pause")
            change.note(f"You {action}d it")
            return "Paused: no round starts by itself." if action == "pause" else "Resumed."
        case _:
            plain = {"start": _start, "skip": _skip, "cancel": _cancel, "discard": _discard, "retry": _retry}
            return {**plain, "track": track, "untrack": _untrack}[action](change)


def require_open(loop: Loop) -> None:
    if loop.pr.state != "open":
        raise NeedsUser(f"{loop.pr.address} is {loop.pr.state}.", fix="wloop works on open pull requests only.")


def track(change: Change) -> str:
    loop = change.loop
    require_open(loop)
    if loop.watch.state == "watched" and "review" in loop.watch.follows:
        return "Watched already."
    revision = loop.watch.revision if loop.is_examined else None
    change.watch(state="watched", follows=loop.watch.follows | {"review"}, seen=seen_now(loop.pr, revision))
    change.rest("Tracked: a round starts when the author next moves")
    return "Tracked: a round starts when the author next moves."


def review(change: Change, guidance: str) -> tuple[Round, str]:
    """Asking twice gives one round."""
    track(change)
    change.watch(started_by_person=True, problem=None)
    loop = change.loop
    live = (round_ for round_ in (loop.active, loop.planned) if round_ and not round_.problem)
    if other := next((round_ for round_ in live if round_.kind != "review"), None):
        raise NeedsUser(
            f"A {other.kind} loop is under way on {loop.pr.address}.", "Let it finish, or `wloop cancel` it."
        )
    active = loop.active
    is_current = active and active.revision and active.revision.head == loop.pr.head
    if active and not loop.problem and (is_current or not loop.is_overtaken(active)):
        if loop.turns_of(active) or active.draft:
            kept = _guide(change, guidance) if guidance not in active.guidance else ""
            doing = "Its round is waiting for your answer." if loop.question else "Its round is under way already."
            return active, f"{doing} {kept}".strip()
        return change.update(active, guidance=joined(active.guidance, guidance)), "Its round is starting already."
    return plan_now(change, "review", guidance), "Starting a round."


def _guide(change: Change, text: str) -> str:
    if not text.strip():
        raise NeedsUser("The guidance is empty.", "Say what the next round should look at.")
    change.watch(guidance=joined(change.loop.watch.guidance, text))
    change.note(f"Your guidance for the next round: {one_line(text)}")
    return "Your guidance is kept for the next round."


def _start(change: Change) -> str:
    loop = change.loop
    if loop.watch.state == "requested":
        return review(change, "")[1]
    if loop.planned is None:
        raise Outdated(f"No round is planned for {loop.pr.address}.", "`wloop review` starts one.")
    if waits_behind_question(loop):
        raise Outdated("The next round waits for your answer.", "Answer the question, or discard it.")
    plan_now(change, loop.planned.kind, cause="you started it")
    return (
        "It starts when the current round ends."
        if loop.active and not (loop.question or loop.problem)
        else "Starting now."
    )


def _skip(change: Change) -> str:
    if (planned := change.loop.planned) is None:
        raise Outdated(f"No round is planned for {change.loop.pr.address}.", "`wloop plan` says what will run.")
    end_round(change, planned, "skipped", f"Skipped: {planned.cause}")
    change.rest(f"Skipped: {planned.cause}", approved=change.loop.watch.is_approved)
    return "Skipped."


def _cancel(change: Change) -> str:
    if change.loop.active is None and change.loop.planned:
        return _skip(change)
    return _stop(change, "Cancelled")


def _discard(change: Change) -> str:
    if not (change.loop.question or change.loop.problem):
        raise Outdated(f"{change.loop.pr.address} has no open question.", "`wloop cancel` stops a running round.")
    return _stop(change, "Discarded")


def _stop(change: Change, outcome: str) -> str:
    if (active := change.loop.active) is None:
        raise Outdated(f"No round is running on {change.loop.pr.address}.", "`wloop status` says what is.")
    end_round(change, active, "failed" if change.loop.problem else "cancelled", outcome)
    abandon_drafts(change, f"Its draft was {outcome.lower()}", only=active)
    change.rest(outcome)
    return f"{outcome}."


def _retry(change: Change) -> str:
    loop, active = change.loop, change.loop.active
    last = active or next((round_ for round_ in reversed(loop.rounds) if round_.started_at), None)
    if loop.watch.problem:
        change.watch(problem=None, is_gone=False)
    elif active and active.problem:
        change.update(active, problem=None)
    elif last and last.kind == "review" and (loop.problem or last.state in ("failed", "cancelled")):
        if loop.watch.state == "watched":
            require_open(loop)
        else:
            track(change)  # or it would run, and ask, in no view
        round_ = plan_now(change, "review", last.guidance, cause="you retried")
        causes = [trigger for trigger in last.triggers if trigger.kind != "person"]
        change.update(round_, triggers=(*causes, *round_.triggers))
    else:
        raise Outdated(f"Nothing has failed on {loop.pr.address}.", "`wloop review` starts a new round.")
    return "Trying again."


def _untrack(change: Change) -> str:
    stop_all(change, "Untracked")
    change.watch(state="untracked", follows=frozenset(), problem=None, paused=False, started_by_person=False)
    return "Untracked."


def answer(change: Change, given: Answer, config: ReviewConfig) -> str:
    question = _open_question(change.loop, given.question)
    round_, option = change.loop.round(question.round_id), _option(question, given)
    if option is None and not given.text.strip():
        raise NeedsUser("The answer is empty.", "Choose an option, or type what the agent should do.")
    verdict = option.verdict if option and round_.kind == "review" else None
    words = "\n\n".join(filter(None, [option.label if option else "", "" if verdict else given.text]))
    question = change.update(question, state="answered", answer=words, chosen=option.id if option else None)
    change.note(f"You answered: {one_line(words)}", round_)
    turn = change.loop.turn(question.turn_id) if question.turn_id else None
    if verdict:
        _seen_draft(round_, given.version)
        reviewing.choose(change, round_, verdict, config)
        if turn:
            change.update(turn, state="running")
        return "Publishing."
    if round_.kind != "review" and question.topic != "agent":
        return "The loop carries on."  # it reads the answer at its next step
    if turn is None:
        end_round(change, round_, "replaced", "Your answer starts a new round")
        plan_now(change, "review", words)
    else:
        resume_turn(change, turn, answer_message(change.loop, question))
    return "The agent has your answer."


def edit(change: Change, wanted: Edit) -> None:
    """A draft changes only while it waits for the person. A published finding can only be dismissed."""
    finding = change.loop.finding_named(wanted.finding) if wanted.finding else None
    if wanted.finding and finding is None:
        raise NeedsUser(f"{change.loop.pr.address} has no finding {wanted.finding}.")
    if finding and finding.status == "open" and wanted.dropped:
        change.update(finding, status="dismissed")
        change.note(f"You dismissed {finding.name}")
        if (active := change.loop.active) and active.draft:
            change.update(active, draft=replace(active.draft, version=active.draft.version + 1))
        return
    round_ = change.loop.round(_open_question(change.loop, wanted.question).round_id)
    draft = _seen_draft(round_, wanted.version)
    if finding is None:
        draft = replace(draft, body=draft.body if wanted.body is None else _typed(wanted.body).strip())
    elif finding.number not in draft.findings:
        raise Outdated(f"{finding.name} is not in the draft.")
    elif wanted.dropped is not None:
        change.update(finding, status="dismissed" if wanted.dropped else "draft")
    else:
        change.update(
            finding,
            title=one_line(wanted.title or "") or finding.title,
            body=finding.body if wanted.body is None else _typed(wanted.body).strip(),
            severity=wanted.severity or finding.severity,
            suggestion=finding.suggestion if wanted.suggestion is None else _typed(wanted.suggestion) or None,
            first_title=finding.first_title or finding.title,
        )
    change.update(round_, draft=replace(draft, version=draft.version + 1))


def _typed(text: str) -> str:
    return text.replace("\r\n", "\n")  # as browsers send a text box


def _open_question(loop: Loop, expected: int | None) -> Question:
    question = loop.question
    if question and expected in (None, question.id):
        return question
    asked = [earlier for earlier in loop.questions if expected in (None, earlier.id)]
    why = {
        "answered": "That question has been answered already.",
        "replaced": "That question was replaced, because the author pushed.",
        "closed": "That question is closed.",
    }
    raise Outdated(why[asked[-1].state] if asked else f"{loop.pr.address} has no open question.", "Nothing was sent.")


def _option(question: Question, given: Answer) -> Option | None:
    if given.option is None:
        return None
    if option := next((option for option in question.options if option.id == given.option), None):
        return option
    ids = ", ".join(option.id for option in question.options)
    raise NeedsUser(f"The question has no option {given.option}.", f"Its options are: {ids}.")


def _seen_draft(round_: Round, version: int | None) -> Draft:
    if round_.draft is None:
        raise Outdated("This question has no draft.")
    if version not in (None, round_.draft.version):
        raise Outdated("The draft has changed since you saw it.", "Read it again; nothing was changed or published.")
    return round_.draft
