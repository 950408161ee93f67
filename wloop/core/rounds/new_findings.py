"""How what a reader raised becomes a stored finding, in every kind of round."""

from typing import Any

from wloop.core.model.finding import Finding
from wloop.core.model.record import RaisedFinding
from wloop.core.rounds.sameness import title_key
from wloop.core.text.markdown import closed
from wloop.core.text.wording import one_line


def place_of(raised: RaisedFinding, head: str) -> dict[str, Any]:
    lines = {"line": raised.line, "start_line": raised.start_line, "side": raised.side}
    return {"head": head, "path": raised.path, "excerpt": raised.excerpt, **lines}


def words_of(raised: RaisedFinding) -> dict[str, Any]:
    evidence = raised.evidence if raised.evidence not in raised.body else ""
    deferred = f"This can wait for another change: {raised.deferred}" if raised.deferred else ""
    body = "\n\n".join(filter(None, [closed(raised.body.strip()), closed(evidence), deferred]))
    words = {"title": one_line(raised.title), "body": body, "suggestion": raised.suggestion}
    return {"severity": raised.severity, "proof": raised.experiment, **words}


def with_words_of(finding: Finding, raised: RaisedFinding) -> str:
    """Returns its body, with the other wording added if that says anything new."""
    words = words_of(raised)
    also = f"Also raised as: {words['title']}\n\n{words['body']}".strip()
    is_said = title_key(raised.title) == title_key(finding.title) and words["body"] in finding.body
    return finding.body if is_said or also in finding.body else f"{finding.body}\n\n{also}"
