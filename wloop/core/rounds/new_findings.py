"""How what a reader raised becomes a stored finding, in every kind of round."""

from typing import Any

from wloop.core.model.finding import Finding
from wloop.core.model.record import RaisedFinding, at_least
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
    return both_wordings(finding.title, finding.body, words["title"], words["body"])


def merged(finding: Finding, raised: RaisedFinding) -> dict[str, Any]:
    """Two readers' reports of one place. The graver one leads, and only its suggestion can be committed."""
    if at_least(finding.severity, raised.severity):
        return {"body": with_words_of(finding, raised), "proof": finding.proof or raised.experiment}
    words = words_of(raised)
    body = both_wordings(words["title"], words["body"], finding.title, finding.body)
    return place_of(raised, finding.head) | words | {"body": body, "proof": raised.experiment or finding.proof}


def both_wordings(title: str, body: str, other_title: str, other_body: str) -> str:
    has_same_title = title_key(other_title) == title_key(title)
    also = other_body if has_same_title else f"Also raised as: {other_title}\n\n{other_body}".strip()
    return body if also in body or (other_body and other_body in body) else f"{body}\n\n{also}"
