"""Credentials in text that is about to be published or stored."""

import re
from collections.abc import Iterable, Iterator, Set
from hashlib import sha256
from typing import NamedTuple

_REDACTED = "[redacted]"
_SHORTEST_KNOWN = 8  # anything shorter is a stand-in such as "none", and would be found in ordinary prose


def _token(prefix: str, rest: str) -> re.Pattern[str]:
    # The literal prefix comes first, since that is what lets the engine skip ahead. Then: it must start a word, as
    # it also does after an escape in JSON or in a URL.
    starts_word = rf"(?:(?<![A-Za-z0-9]{prefix})|(?<=\\[nrt]{prefix})|(?<=%[0-9A-F]{{2}}{prefix}))"
    return re.compile(f"(?P<secret>{prefix}{starts_word}{rest})", re.ASCII)


_KEY_PREAMBLE = r"""(?:[\s>"']++|\\[nr]|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}+){0,20}+"""

# Every repeat that can be followed by a failure is bounded, so that a scan takes linear time.
_SHAPES = (
    ("a GitHub token", _token("gh", r"[pousr]_[A-Za-z0-9]{30,}")),
    ("a GitHub token", _token("github_pat_", r"[A-Za-z0-9]{20}\w{20,}")),
    ("a GitLab token", _token("glpat-", r"[\w-]{20,}")),
    ("an Anthropic key", _token("sk-ant-", r"[a-z]{2,8}\d\d-[\w-]{20,}")),
    ("an OpenAI key", _token("sk-", r"(?:(?:proj|svcacct|admin)-[\w-]{40,}|[A-Za-z0-9]{40,})")),
    ("an AWS key", _token("A[KS]IA", r"[A-Z0-9]{16}\b")),
    ("an AWS key", re.compile(r"""(?i:secret_?access_?key)[\s"'=:]{1,8}(?P<secret>[A-Za-z0-9/+]{40})(?![\w/+])""")),
    ("a Google key", _token("AIza", r"[\w-]{35,}")),
    ("a Slack token", _token("x", r"(?:ox[abeprs]|app)-\d[A-Za-z0-9-]{20,}")),
    ("a Slack webhook", re.compile(r"hooks\.slack\.com/services/(?P<secret>T\w{6,14}/B\w{6,14}/\w{20,})")),
    ("a Stripe key", _token("[sr]k_live_", r"[A-Za-z0-9]{20,}")),
    ("an npm token", _token("npm_", r"[A-Za-z0-9]{36,}")),
    ("a PyPI token", _token("pypi-AgE", r"[\w-]{50,}")),
    (
        "a private key",
        re.compile(
            rf"-----BEGIN [A-Z0-9 ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----{_KEY_PREAMBLE}"
            r"""(?P<secret>[A-Za-z0-9+/]{32}[A-Za-z0-9+/=\s\\>"']*)"""
        ),
    ),
    (
        "a password in a URL",
        # Not a user's name again, as in postgres:postgres, nor a variable, nor a word that stands for a password.
        re.compile(
            r"://(?P<user>[^\s/:@]{0,100}+):(?!(?P=user)@|[$<{\[*.…]|%[s(]|%\w{1,40}%@|#\{|\d{1,5}[?#,]"
            r"|(?i:(?:my|db|the|some)?[_-]?(?:pass(?:word|wd)?|pwd?|p|secret|token|key|test|bar|changeme|x+)@))"
            r"""(?P<secret>[^\s/@"'`]{1,300}+)@[\w\[]"""
        ),
    ),
)
_PLACEHOLDER = re.compile(r"x{8}|0{12}|example|your[_-]|placeholder|redacted", re.IGNORECASE)


class _Found(NamedTuple):
    start: int
    end: int
    kind: str


def holds_credential(text: str, known: Iterable[str]) -> str | None:
    """What kind of credential the text holds, in a few words that never give its value."""
    return next((found.kind for found in _find(text, known)), None)


def redact(text: str, known: Iterable[str]) -> str:
    kept, done = [], 0
    for found in sorted(_find(text, known)):
        if found.start >= done:
            kept += [text[done : found.start], _REDACTED]
        done = max(done, found.end)
    return "".join(kept) + text[done:]


def fingerprints(known: Iterable[str]) -> frozenset[str]:
    """What may be stored of secrets: enough to find them in a text again."""
    return frozenset(_fingerprint(token) for token in map(str.strip, known) if len(token) >= _SHORTEST_KNOWN)


def recalled(text: str, prints: Set[str]) -> set[str]:
    """The secrets with these fingerprints that the text holds. None of them spans lines."""
    lengths = {int(each.partition(":")[0]) for each in prints}
    lines = set(text.splitlines()) if lengths else set()
    pieces = (line[at : at + length] for line in lines for length in lengths for at in range(len(line) - length + 1))
    return {piece for piece in pieces if _fingerprint(piece) in prints}


def _fingerprint(secret: str) -> str:
    return f"{len(secret)}:{sha256(secret.encode(errors='replace')).hexdigest()[:16]}"


def _find(text: str, known: Iterable[str]) -> Iterator[_Found]:
    for token in map(str.strip, known):
        start = text.find(token) if len(token) >= _SHORTEST_KNOWN else -1
        while start >= 0:
            yield _Found(start, start + len(token), "one of your tokens")
            start = text.find(token, start + len(token))
    for kind, shape in _SHAPES:
        for match in shape.finditer(text):
            # Only the start is judged: a key's match may run on into prose that says "example".
            if not _PLACEHOLDER.search(match["secret"][:40]):
                yield _Found(*match.span("secret"), kind)
