"""Which commands verify a loop's edits, and which of them keep an edit from being committed."""

from wloop.core.config.schema import FixConfig
from wloop.core.model.fix_loop import FixLoop


def commands(loop: FixLoop, config: FixConfig) -> tuple[str, ...]:
    """A goal's own come first, since the lead lists the smallest first."""
    return tuple(dict.fromkeys([*(loop.criteria.verification if loop.criteria else ()), *config.verify]))


def broken_checks(loop: FixLoop, config: FixConfig) -> list[str]:
    """Those that keep the edits from being committed. A goal's checks are to pass, whatever they did before."""
    failing = [run.command for run in loop.failing(commands(loop, config))]
    return [command for command in failing if loop.criteria or not loop.failed_before(command)]
