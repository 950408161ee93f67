"""The questions that a loop asks by itself, and what each answer does."""

from wloop.core.change import Change
from wloop.core.config import FixConfig
from wloop.core.fixing.book import round_of, save, save_case, save_work, state_of
from wloop.core.fixing.description import grounds
from wloop.core.fixing.feedback import reply_text
from wloop.core.fixing.policy import commands
from wloop.core.fixing.state import Asking, Case, Fixing, Topic
from wloop.core.fixing.undoing import undone_commit
from wloop.core.instructions import quoted
from wloop.core.loop import Loop
from wloop.core.record import Option
from wloop.core.round import Question
from wloop.core.rounds import ask
from wloop.core.wording import code, counted, listed, one_line, short

Wording = tuple[str, dict[str, str], str | None]  # the text, the options' labels by id, and the one recommended

_STOP = {"stop": "Stop the loop"}
_TYPE = "You can also type what the fixer should do."


def unchecked_topic(loop: Loop) -> str:
    """The stored topic names the repository, since one answer holds for all of its pull requests."""
    return f"unchecked {loop.pr.address.forge} {loop.pr.address.repo}"


def put(change: Change, topic: Topic, config: FixConfig, finding: int = 0, facts: str = "") -> None:
    loop = change.loop
    text, labels, recommend = _wording(loop, state_of(loop), topic, config, finding, facts)
    options = [Option(id=id_, label=label) for id_, label in labels.items()]
    ask(
        change, round_of(loop), None, unchecked_topic(loop) if topic == "unchecked" else topic, text, options, recommend
    )
    save(change, asking=Asking(change.loop.questions[-1].id, topic, loop.pr.head, finding))


def hear(change: Change, config: FixConfig) -> None:
    """Typed words never count as a yes. Where they are no use to the fixer, the question simply comes again."""
    asking = state_of(change.loop).asking
    assert asking
    question = next(question for question in change.loop.questions if question.id == asking.question)
    state, chosen = save(change, asking=None), question.chosen
    if chosen == "stop":
        save(change, is_stopped=True)
    elif chosen == "run":
        save(change, consent=asking.head)
    elif chosen == "push":
        save(change, may_push_unchecked=True)
    elif chosen == "local":
        save(change, pushes=False)
    elif asking.topic == "moved":
        save(change, adopts=chosen == "continue")
    elif asking.topic == "contested" and (case := state.case(asking.finding)) and case.standing == "contested":
        _settle(change, case, question)
    elif asking.topic == "undoing" and chosen == "commit":
        save_work(change, may_undo=True)
    elif asking.topic == "undoing":
        _guide(change, "Your last edits take back an earlier fix.", question)
        save_work(change, summary="")
    elif asking.topic == "stuck":
        _guide(change, "The loop was not converging.", question)
        if state.work:
            save_work(change, attempts=1)
        else:
            save(change, extra=state.extra + config.max_iterations)


def _settle(change: Change, case: Case, question: Question) -> None:
    assert case.decision
    if question.chosen == "send":
        save_case(change, case, standing=case.decision.decision)
    elif question.chosen in ("accept", "skip"):
        save_case(change, case, standing="dismissed")
    else:
        save_case(change, case, standing="waiting")
        save(change, extra=state_of(change.loop).extra + 1)
        _guide(change, f"F{case.number} was declined.", question)


def _guide(change: Change, occasion: str, question: Question) -> None:
    save(change, guidance=(*state_of(change.loop).guidance, f"{occasion} The person answered: {question.answer}"))


def _wording(loop: Loop, state: Fixing, topic: Topic, config: FixConfig, finding: int, facts: str) -> Wording:
    pr, keep_local = loop.pr, {"local": "Keep the commits local"}
    match topic:
        case "consent":
            pushing = f", and pushes to their branch {code(pr.head_branch)}" if state.pushes else ""
            text = (
                f"{pr.address} is by {code(pr.author.login)}, not by you. A fix loop runs their code at "
                f"{short(pr.head)} in the sandbox{pushing}. Go ahead?"
            )
            return text, {"run": "Run the loop"} | _STOP, "run" if pr.author.is_insider else "stop"
        case "moved":
            text = (
                f"{facts} wloop has reset and discarded nothing. If it carries on, it starts from the branch as it "
                "is then, and uncommitted changes to tracked files go into its next commit."
            )
            return text, {"continue": "Carry on from there"} | _STOP, None
        case "unchecked":
            text = (
                f"No checks ran on {short(state.head)}, since `fix.verify` is not set. Push without checks? "
                f"A yes holds for {code(loop.watch.project)} from now on."
            )
            return text, {"push": "Push without checks"} | keep_local, None
        case "overtaken":
            text = (
                f"Someone has pushed to {code(pr.head_branch)} during the loop, and wloop never forces a push. "
                f"The loop's commits end at {short(state.head)}, in {code(state.folder)}."
            )
            return text, keep_local | _STOP, "local"
        case "undoing":
            commit = undone_commit(state)
            assert commit and state.work
            text = (
                f"The fixes undo each other: {code(state.work.summary)} takes back {short(commit.id)}, "
                f"{code(commit.subject)}. It is not committed yet. {_TYPE}"
            )
            return text, {"commit": "Commit it, and carry on"} | _STOP, None
        case "contested":
            return _contested(loop, next(case for case in state.cases if case.number == finding))
        case "stuck":
            return _stuck(loop, state, config), {"continue": "Carry on"} | _STOP, None


def _contested(loop: Loop, case: Case) -> Wording:
    finding = loop.finding(case.number)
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


def _stuck(loop: Loop, state: Fixing, config: FixConfig) -> str:
    recurring = [
        f"F{case.number} {loop.finding(case.number).title}"
        + f" (back {counted(case.returns, 'time')})" * bool(case.returns)
        for case in state.having("waiting")
    ]
    recurring += [f"{code(run.command)} fails" for run in state.failing(commands(state, config))]
    recurring += [f"{one_line(status.outcome)} does not hold" for status in state.criteria_status if not status.holds]
    attempts = f" The last took {counted(state.work.attempts, 'attempt')}." if state.work else ""
    return "\n\n".join(
        [
            f"{counted(len(state.passes), 'iteration')} ran without converging.{attempts}",
            f"What recurs: {listed(recurring, 10)}.",
            "What was tried:\n" + "\n".join(f"{number}. {tried}" for number, tried in enumerate(state.passes, 1)),
            "The decision needed: carry on as it is, stop here, or type another approach or a narrower goal.",
        ]
    )
