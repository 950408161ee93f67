"""The questions that a loop asks, and what each answer does."""

from dataclasses import replace

from wloop.core.config.schema import FixConfig
from wloop.core.fix.checks import commands
from wloop.core.fix.description import grounds
from wloop.core.fix.feedback import reply_text
from wloop.core.fix.goal import criteria_lines, settle_proposal
from wloop.core.fix.guidance import ABOUT_THE_WORK
from wloop.core.fix.next_steps import stopped
from wloop.core.fix.only import shown
from wloop.core.fix.report import finish
from wloop.core.fix.undoing import undone_commit
from wloop.core.fix.updates import aside_branch, enter_phase, loop_of, round_of, save, save_case, save_goal, save_work
from wloop.core.model.fix_loop import Adopting, Asking, Case, FixLoop, Proposal, Rejoining, Topic
from wloop.core.model.question import Question
from wloop.core.model.record import Option
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.rounds.lifecycle import ask
from wloop.core.text.wording import code, counted, listed, one_line, short
from wloop.core.turns.prompts import quoted

Wording = tuple[str, dict[str, str], str | None]  # the text, the options' labels by id, and the one recommended

UNCHECKED = "unchecked"

_STOP = {"stop": "Stop the loop"}
_TYPE = "You can also type what the fixer should do."
_PICK = "Your words are kept for the agent's next turn. This question is wloop's own, and only an option answers it."

_ADOPT_OR_KEEP = (Option(id="adopt", label="Adopt them"), Option(id="keep", label="Keep the criteria as they are"))


def unchecked_topic(state: PullRequestState) -> str:
    """The stored topic names the repository, since one answer holds for all of its pull requests."""
    return f"{UNCHECKED} {state.pr.address.forge} {state.pr.address.repo}"


def put(tx: Transaction, topic: Topic, config: FixConfig, finding: int = 0, facts: str = "") -> None:
    state = tx.state
    text, labels, recommend = _wording(state, loop_of(state), topic, config, finding, facts)
    options = [Option(id=id_, label=label) for id_, label in labels.items()]
    stored = unchecked_topic(state) if topic == "unchecked" else topic
    if topic not in ABOUT_THE_WORK and _was_answered_in_words(state, stored):
        text = f"{text}\n\n{_PICK}"
    ask(tx, round_of(state), None, stored, text, options, recommend)
    save(tx, interruption=Asking(tx.state.questions[-1].id, topic, state.pr.head, finding))


def _was_answered_in_words(state: PullRequestState, topic: str) -> bool:
    asked = [question for question in state.questions if question.round_id == round_of(state).id]
    return bool(asked) and (asked[-1].topic, asked[-1].chosen) == (topic, None)


def pass_on(tx: Transaction, turn: Turn) -> None:
    """An agent's question. The lead may propose new criteria with it."""
    assert turn.record and turn.record.question
    question, proposed = turn.record.question, turn.record.criteria if turn.may_edit else None
    if turn.may_edit:
        settle_proposal(tx, turn.record)
    options = [replace(option, verdict=None) for option in question.options]  # a loop publishes no review
    if proposed is None or loop_of(tx.state).criteria in (None, proposed):
        ask(tx, round_of(tx.state), turn, "agent", question.text, options, question.recommend)
        return
    options = options or [*_ADOPT_OR_KEEP]
    adopting = next((option for option in options if option.id == question.recommend), options[0])
    listing = "\n".join(f"- {line}" for line in criteria_lines(proposed))
    text = f"{question.text}\n\nThe answer “{adopting.label}” replaces the criteria with these:\n\n{listing}"
    ask(tx, round_of(tx.state), turn, "agent", text, options, adopting.id)
    save_goal(tx, proposal=Proposal(proposed, tx.state.questions[-1].id, adopting.id))


def hear(tx: Transaction, config: FixConfig) -> None:
    """Typed words never count as a yes. They are guidance, and where that settles nothing the question comes again."""
    asking = loop_of(tx.state).interruption
    assert isinstance(asking, Asking)
    question = next(question for question in tx.state.questions if question.id == asking.question)
    loop, chosen = save(tx, interruption=None), question.chosen
    if chosen == "stop":
        finish(tx, stopped(loop), config)
    elif chosen == "run":
        save(tx, consent=asking.head)
    elif asking.topic == "offer":
        save(tx, pushes=chosen == "push", is_offered=chosen is not None)
    elif chosen == "local":
        save(tx, pushes=False)
    elif asking.topic == "moved":
        save(tx, interruption=Adopting() if chosen == "continue" else None)
    elif asking.topic in ("blocked", "rewritten"):
        save(tx, interruption=Rejoining() if chosen == "continue" else None, stays_aside=chosen == "aside")
    elif (case := loop.case(asking.finding)) and case.standing != "dismissed":
        _settle(tx, case, question)
    elif asking.topic == "undoing" and chosen == "commit":
        save_work(tx, may_undo=True)
    elif asking.topic == "undoing":
        save_work(tx, summary="")
        enter_phase(tx, "to-fix")
    elif asking.topic == "stuck":
        if loop.work:
            save_work(tx, attempts=1)
        else:
            save(tx, extra=loop.extra + config.max_iterations)


def _settle(tx: Transaction, case: Case, question: Question) -> None:
    assert case.decision
    if question.chosen == "send":
        save_case(tx, case, standing=case.decision.decision, reply="allowed")
    elif question.chosen == "withhold":
        save_case(tx, case, reply="withheld")
    elif question.chosen in ("accept", "skip"):
        save_case(tx, case, standing="dismissed")
    else:
        save_case(tx, case, standing="waiting")
        save(tx, extra=loop_of(tx.state).extra + 1)


def _wording(
    state: PullRequestState, loop: FixLoop, topic: Topic, config: FixConfig, finding: int, facts: str
) -> Wording:
    pr, keep_local = state.pr, {"local": "Keep the commits local"}
    match topic:
        case "consent":
            pushing = f", and pushes to their branch {code(pr.head_branch)}" if loop.pushes else ""
            text = (
                f"{pr.address} is by {code(pr.author.login)}, not by you. A fix loop runs their code at "
                f"{short(pr.head)} in the sandbox{pushing}. Go ahead?"
            )
            return text, {"run": "Run the loop"} | _STOP, "run" if pr.author.is_insider else "stop"
        case "moved":
            text = (
                f"{facts} wloop has reset and discarded nothing. If it carries on, it starts from that worktree as it "
                "is then, and uncommitted changes to tracked files go into its next commit."
            )
            return text, {"continue": "Carry on from there"} | _STOP, None
        case "offer":
            text = f"Push this to {code(pr.head_branch)}, and say so in each finding's thread?\n\n{shown(loop)}"
            return text, {"push": "Push it"} | keep_local, None
        case "blocked":
            return _blocked(state, loop, facts)
        case "rewritten":
            return _rewritten(state, loop)
        case "unchecked":
            text = (
                f"No checks ran on {short(loop.head)}, since `fix.verify` is not set. Push without checks? "
                f"A yes holds for {code(state.watch.project)} until you take it back with `wloop permissions`."
            )
            return text, {"push": "Push without checks"} | keep_local, None
        case "overtaken":
            text = (
                f"Someone has pushed to {code(pr.head_branch)}, or taken commits off it, or deleted it on the remote. "
                "wloop never forces a push, and brings back nothing that was removed. "
                f"The loop's commits end at {short(loop.head)}, in {code(loop.folder)}."
            )
            return text, keep_local | _STOP, "local"
        case "undoing":
            commit = undone_commit(loop)
            assert commit and loop.work
            text = (
                f"The fixes undo each other: {code(loop.work.summary)} takes back {short(commit.id)}, "
                f"{code(commit.subject)}. It is not committed yet. {_TYPE}"
            )
            return text, {"commit": "Commit it, and carry on"} | _STOP, None
        case "contested" | "outsider" | "doubtful":
            case = next(case for case in loop.cases if case.number == finding)
            return _contested(state, case) if topic == "contested" else _unseen(state, case)
        case "stuck":
            return _stuck(state, loop, config), {"continue": "Carry on"} | _STOP, None


def _blocked(state: PullRequestState, loop: FixLoop, facts: str) -> Wording:
    branch = code(state.pr.head_branch)
    waiting = (
        f" The loop's commits wait on {code(aside_branch(round_of(state), loop.set_aside))}." if loop.set_aside else ""
    )
    pushing = " Your own new commits are then pushed with it." if loop.pushes else ""
    text = (
        f"The fix cannot go on {branch}: {facts}.{waiting} Nothing of yours has been touched. Commit or stash any "
        f"edits that are in the way, and wloop can put the fix on top of {branch} as it is then.{pushing}"
    )
    again = "Try again, and push my new commits with the fix" if loop.pushes else "Try again"
    return text, {"continue": again, "aside": "Carry on, and leave my branch alone"} | _STOP, None


def _rewritten(state: PullRequestState, loop: FixLoop) -> Wording:
    text = (
        f"{code(state.pr.head_branch)} no longer holds all of {short(loop.delivered)}, so a push of {short(loop.head)} "
        "would publish commits that you have taken off it. wloop has not pushed them."
    )
    rejoin = "Put the fix on my branch as it is now, and push that"
    return text, {"continue": rejoin, "local": "Keep the commits local"} | _STOP, None


def _unseen(state: PullRequestState, case: Case) -> Wording:
    finding = state.finding(case.number)
    reasons = []
    if case.origin and case.origin.is_outsider:
        reasons.append(f"Someone without write access has a part in {finding.name}.")
        reasons.append("Nothing has been pushed for it, or sent.")
    if state.watch.guidance:
        reasons.append(f"No turn has read your latest guidance, so the answer to {finding.name} does not heed it.")
    if case.is_overwritten:
        reasons.append(f"The fix of {finding.name} may be gone: the lines of {short(case.commit)} have changed since.")
    if case.lacks:
        files = listed([code(path) for path in case.lacks], 10)
        reasons.append(f"The fix of {finding.name} may not be whole: the fixer made {files}, which no commit has.")
    reply = f"wloop would reply, in your name:\n\n{quoted(reply_text(case))}"
    text = "\n\n".join([" ".join(reasons), finding.body, reply, _TYPE])
    return text, {"send": "Send that reply", "withhold": "Carry on, and send no reply"} | _STOP, None


def _contested(state: PullRequestState, case: Case) -> Wording:
    finding = state.finding(case.number)
    assert case.decision
    named, why = f"{finding.name} {finding.title}", grounds(case.decision)
    if case.origin:
        reply = quoted(reply_text(case))
        text = f"The agent disagrees with {code(case.origin.login)} on {named}\n\n{why}\n\nIt would reply:\n\n{reply}"
        options = {"send": "Send that reply", "fix": "Do as the reviewer asks", "skip": "Leave it to me"}
        return f"{text}\n\n{_TYPE}", options, "send"
    text = f"{named} ({code(finding.place)}) rejects the change, and the fixer has declined it twice."
    options = {"accept": "The fixer is right", "fix": "Fix it", "stop": "Stop with REJECT"}
    return f"{text}\n\n{quoted(finding.body)}\n\nThe fixer: {why}\n\n{_TYPE}", options, None


def _stuck(state: PullRequestState, loop: FixLoop, config: FixConfig) -> str:
    recurring = [
        f"F{case.number} {state.finding(case.number).title}"
        + (f" (back {counted(case.returns, 'time')})" if case.returns else "")
        for case in loop.having("waiting")
    ]
    recurring += [f"{code(run.command)} fails" for run in loop.failing(commands(loop, config))]
    recurring += [f"{one_line(status.outcome)} does not hold" for status in loop.criteria_status if not status.holds]
    attempts = f" The last took {counted(loop.work.attempts, 'attempt')}." if loop.work else ""
    return "\n\n".join(
        [
            f"{counted(len(loop.passes), 'iteration')} ran without converging.{attempts}",
            f"What recurs: {listed(recurring, 10)}.",
            "What was tried:\n" + "\n".join(f"{number}. {tried}" for number, tried in enumerate(loop.passes, 1)),
            "The decision needed: carry on as it is, stop here, or type another approach or a narrower goal.",
        ]
    )
