"""Checks the records of a loop's turns. What they say is taken in later, once all the turns of a step have ended."""

import re
from collections.abc import Iterator

from wloop.core.errors import BadRecord
from wloop.core.fix.goal import criteria_lines
from wloop.core.fix.triage import case_named
from wloop.core.fix.updates import loop_of, round_of, save, say
from wloop.core.model.fix_loop import Proposal
from wloop.core.model.record import AskedQuestion, Criteria, FixDecision, Option, Record
from wloop.core.model.state import PullRequestState
from wloop.core.model.transaction import Transaction
from wloop.core.model.turn import Turn
from wloop.core.review.draft import BOT_COMMAND
from wloop.core.rounds.lifecycle import ask
from wloop.core.turns.records import Handed, findings_of

_MERE_POLISH = re.compile(r"\W*((it|this|that)('s| is) )?((only|just|mere(ly)?) )?(a )?(polish|nit|cosmetic)\W*", re.I)
_ADOPT_OR_KEEP = (Option(id="adopt", label="Adopt them"), Option(id="keep", label="Keep the criteria as they are"))


def accept(tx: Transaction, turn: Turn, handed: Handed) -> None:
    record = handed.record
    if turn.may_edit and handed.credential:  # its words go into commits, replies and the description
        raise BadRecord(f"the record holds {handed.credential}: say where it is, and leave out its value")
    if turn.may_edit:
        _settle_proposal(tx, record)
    if record.state == "asked" and record.question:
        _ask(tx, turn, record.question, record.criteria if turn.may_edit else None)
    elif problems := list(_problems(tx.state, turn, record)):
        raise BadRecord(*problems)
    else:
        tx.update(turn, state="done", ended_at=tx.now)


def adopt_criteria(tx: Transaction, criteria: Criteria) -> None:
    save(tx, criteria=criteria, epoch=loop_of(tx.state).epoch + 1)
    for line in criteria_lines(criteria):
        say(tx, line)


def _ask(tx: Transaction, turn: Turn, question: AskedQuestion, proposed: Criteria | None) -> None:
    text, recommend, current = question.text, question.recommend, loop_of(tx.state).criteria
    options = [option.model_copy(update={"verdict": None}) for option in question.options]  # nothing is published
    if not (proposed and current and proposed != current):
        return ask(tx, round_of(tx.state), turn, "agent", text, options, recommend)
    options = options or [*_ADOPT_OR_KEEP]
    adopting = next((option for option in options if option.id == recommend), options[0])
    listing = "\n".join(f"- {line}" for line in criteria_lines(proposed))
    text += f"\n\nThe answer “{adopting.label}” replaces the criteria with these:\n\n{listing}"
    ask(tx, round_of(tx.state), turn, "agent", text, options, adopting.id)
    save(tx, proposal=Proposal(proposed, tx.state.questions[-1].id, adopting.id))
    return None


def _settle_proposal(tx: Transaction, record: Record) -> None:
    """A typed answer is the lead's to read, but it can only adopt what the person was shown."""
    if (proposal := loop_of(tx.state).proposal) is None:
        return
    chosen = next(question.chosen for question in tx.state.questions if question.id == proposal.question)
    save(tx, proposal=None)
    if chosen == proposal.option or (
        chosen is None and record.state == "done" and record.criteria == proposal.criteria
    ):
        adopt_criteria(tx, proposal.criteria)


def _problems(state: PullRequestState, turn: Turn, record: Record) -> Iterator[str]:
    criteria = loop_of(state).criteria
    if turn.kind == "criteria" and record.criteria is None:
        yield "this turn needs `criteria`"
    if criteria and turn.kind == "fix-review":
        for index, finding in enumerate(findings_of(record)):
            if not finding.evidence.strip() or finding.confidence is None:
                yield f"review.findings[{index}] ({finding.title}) needs `evidence` and `confidence`"
    if not turn.may_edit:
        return
    yield from _decision_problems(state, record.decisions)
    if criteria and not record.criteria_status:
        yield "`criteria_status` must say of each outcome whether it holds"
    if criteria and record.criteria not in (None, criteria):
        yield "the criteria change only through a question: end with asked to propose these, or leave `criteria` out"


def _decision_problems(state: PullRequestState, decisions: tuple[FixDecision, ...]) -> Iterator[str]:
    decided = [case_named(state, decision.id) for decision in decisions]
    is_answered = round_of(state).kind == "address"
    for case in loop_of(state).having("waiting"):
        if case not in decided and case.source != "remark":
            yield f"`decisions` lacks F{case.number} {state.finding(case.number).title}"
    for decision in decisions:
        if state.finding_named(decision.id) is None:
            yield f"{decision.id} is not a finding of this loop"
        if command := BOT_COMMAND.search(decision.reply or decision.evidence) if is_answered else None:
            yield f"{decision.id}: a bot may take {command[0].strip()} in a reply as the person's command; reword it"
        if decision.decision == "applied":
            continue
        needed = "severity" if decision.decision == "calibrated" else "reason"
        if getattr(decision, needed) is None:
            yield f"{decision.id} is {decision.decision}, which needs `{needed}`"
        if not decision.evidence.strip():
            yield f"{decision.id} is {decision.decision}, which needs `evidence`"
        elif _MERE_POLISH.fullmatch(decision.evidence):
            yield f"{decision.id}: being only polish is no ground to decline; apply it, or show why it is wrong"
