"""Suggests a profile rule from the change that the person made to a finding."""

from wloop.core.text.wording import code
from wloop.core.views.detail import FindingView


def suggested_rule(before: FindingView, after: FindingView) -> str | None:
    example = f"“{before.title}”" + (f" (in {code(before.path)})" if before.path else "")
    if after.status == "dismissed":
        return f"Do not raise findings like {example}."
    rules = []
    if after.severity != before.severity:
        rules.append(f"Grade findings like {example} as {after.severity}, not {before.severity}.")
    if (after.title, after.body) != (before.title, before.body):
        rules.append(f"Word findings like {example} this way: {after.title.rstrip('.')}. {after.body}".strip())
    return " ".join(rules) or None
