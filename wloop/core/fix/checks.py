"""Which commands verify a loop's edits, and what follows when one fails."""

from wloop.core.config.schema import FixConfig
from wloop.core.fix.updates import add_finding, loop_of, save_case, say
from wloop.core.model.fix_loop import Case, CheckRun, FixLoop, Origin
from wloop.core.model.transaction import Transaction
from wloop.core.text.wording import code
from wloop.core.turns.prompts import quoted

NOT_RUNNABLE = (126, 127)  # the shell's exit codes for a program that it cannot find or start


def commands(loop: FixLoop, config: FixConfig) -> tuple[str, ...]:
    """A goal's own come first, since the lead lists the smallest first."""
    return tuple(dict.fromkeys([*(loop.criteria.verification if loop.criteria else ()), *config.verify]))


def broken_checks(loop: FixLoop, config: FixConfig) -> list[str]:
    """Those that keep the edits from being committed.

    Only `fix` commits over a check that has always failed. A goal, or an answer to reviewers, needs them all to pass.
    """
    needs_all = loop.criteria or any(case.source in ("thread", "remark", "check") for case in loop.cases)
    failing = [run.command for run in loop.failing(commands(loop, config))]
    return [command for command in failing if needs_all or not loop.failed_before(command)]


def may_be_pushed(loop: FixLoop, config: FixConfig) -> bool:
    """A check that has always failed says nothing of this commit, so another must have passed on it."""
    runs = [loop.check(command, loop.tree) for command in config.verify]
    return not runs or (any(run and run.passed for run in runs) and not broken_checks(loop, config))


def unraised(loop: FixLoop, config: FixConfig) -> list[CheckRun]:
    """The failing checks that the fixer has yet to get as findings."""
    return [
        run
        for run in loop.failing(config.verify)
        if (case := case_of(loop, run.command)) is None or case.standing in ("applied", "noted")
    ]


def raise_failing(tx: Transaction, config: FixConfig) -> None:
    loop = loop_of(tx.state)
    for run in unraised(loop, config):
        if case := case_of(loop, run.command):
            case = save_case(tx, case, standing="waiting", commit="", returns=case.returns + bool(case.commit))
        else:
            title = f"The check {code(run.command)} fails"
            body = f"The end of its output:\n{quoted(run.output)}" if run.output else "It printed nothing."
            number = add_finding(tx, head=loop.head, severity="important", title=title, body=body)
            case = save_case(tx, Case(number, "verify", "important", "waiting", origin=Origin(run.command)))
        say(tx, f"F{case.number} {tx.state.finding(case.number).title}")


def case_of(loop: FixLoop, command: str) -> Case | None:
    return next((case for case in loop.cases if case.source == "verify" and case.origin == Origin(command)), None)
