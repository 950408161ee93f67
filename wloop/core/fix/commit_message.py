"""The message of a loop's commit, in the project's own manner."""

import re
from collections.abc import Sequence

from wloop.core.fix.updates import loop_of
from wloop.core.model.publication import COMMIT_TRAILER
from wloop.core.model.state import PullRequestState
from wloop.core.text.quoting import inert

LONGEST_SUBJECT = 72

_CONVENTIONAL = re.compile(r"(build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(\([^)]*\))?!?: ")


def commit_message(state: PullRequestState, earlier_subjects: Sequence[str], signer: str | None) -> str:
    loop = loop_of(state)
    assert loop.work
    summary = _styled(inert(loop.work.summary), earlier_subjects, "feat" if loop.goal and not loop.commits else "fix")
    subject = summary.removesuffix(".")
    is_long = len(subject) > LONGEST_SUBJECT
    if is_long:
        subject = subject[: LONGEST_SUBJECT - 3].rsplit(" ", 1)[0] + "..."
    titles = [state.finding(case.number).title for case in loop.having("applied") if not case.commit]
    fixed = "\n".join(f"- {inert(title)}" for title in titles)
    trailers = f"Signed-off-by: {signer}\n{COMMIT_TRAILER}" if signer else COMMIT_TRAILER
    return "\n\n".join(filter(None, [subject, summary if is_long else "", fixed, trailers])) + "\n"


def _styled(summary: str, earlier: Sequence[str], kind: str) -> str:
    """The fixer is shown the project's subjects. Conventional Commits are also enforced, since CI often checks them."""
    is_the_custom = 2 * sum(bool(_CONVENTIONAL.match(subject)) for subject in earlier) > len(earlier)
    if not is_the_custom or _CONVENTIONAL.match(summary):
        return summary
    return f"{kind}: {summary[0].lower()}{summary[1:]}" if summary[1:2].islower() else f"{kind}: {summary}"
