"""What a forge's reply means: a result, a wait, or something for the person to do. No I/O.

https://docs.github.com/rest/using-the-rest-api/troubleshooting-the-rest-api
"""

import contextlib
import re
from collections.abc import Iterator, Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from httpx2 import Response

from wloop.core.errors import NeedsUser, NotFound, TryLater

Json = dict[str, Any]

_LIMITED = re.compile(r"rate limit|abuse detection|too quickly", re.IGNORECASE)
_LONGEST_MESSAGE = 400
_ACCESS_FIX = "Give the token access to the repository, with permission to write to pull requests, then retry."


class TurnedAway(TryLater):
    """The forge certainly did nothing."""


class RateLimited(TurnedAway):
    pass


class TimedOut(TryLater):
    """A smaller request may still succeed."""


class QueryFailed(TryLater):
    """GraphQL answered with an error that does not say whether it will pass."""


class Forbidden(NeedsUser):
    pass


class Unprocessable(NeedsUser):
    """The forge understood the request, and refused what it asked for."""

    def __init__(self, cause: str, fix: str, forge_message: str) -> None:
        super().__init__(cause, fix)
        self.forge_message = forge_message


class OwnDraftOpen(NeedsUser):
    def __init__(self, url: str, *, is_wloops: bool = False) -> None:
        self.is_wloops = is_wloops  # another wloop began it, or it is gone already
        super().__init__(
            "You have a pending review of your own on this pull request, and wloop does not touch your draft.",
            fix=f"Submit or discard the draft in your browser, at {url}/files, then retry.",
        )


def raise_for_status(response: Response) -> None:
    if response.is_success:
        return
    host, status, said = _host(response), response.status_code, _message(response)
    throttled = _LIMITED.search(said) or "retry-after" in response.headers or is_spent(response.headers)
    if status == 429 or (status == 403 and throttled) or (status == 422 and _LIMITED.search(said)):
        raise _rate_limited(response)
    if status in (408, 502, 504):
        raise TimedOut(f"{host} answered {status}.")
    if status >= 500:
        raise TryLater(f"{host} answered {status}.", _number(response.headers, "retry-after"))
    if link := re.search(r"url=(\S+)", response.headers.get("x-github-sso", "")):
        raise Forbidden(f"{host} wants single sign-on for the token.", fix=f"Authorize it at {link[1]}, then retry.")
    if status == 403 and (rights := response.headers.get("x-accepted-github-permissions")):
        cause = f"{host} refused access (403): {said}. It asks for the permission {_shortened(rights)}."
        raise Forbidden(cause, fix="Give the token that permission on the repository, then retry.")
    if status in (403, 423):
        raise Forbidden(f"{host} refused access ({status}): {said}", fix=_ACCESS_FIX)
    if status in (404, 410):
        raise NotFound(
            f"{host} has nothing at {response.url.path}, or hides it from the token.",
            fix="Check the address, and that the token may see the repository.",
        )
    if response.is_redirect:
        raise NeedsUser(
            f"{host} redirects to an address that wloop does not send the token to.",
            fix="Check the forge's `url` in config.toml, or sign in to your network.",
        )
    cause, fix = f"{host} refused the request ({status}): {said}", "Look at the pull request there, then retry."
    raise Unprocessable(cause, fix, said) if status == 422 else NeedsUser(cause, fix)


def content(response: Response) -> Any:
    try:
        return response.json()
    except ValueError as error:
        raise TryLater(f"{_host(response)} sent something other than its API's answer.") from error


def graphql_result(response: Response) -> tuple[Json, list[Json]]:
    """The data, and the errors that stand for parts of it. GraphQL answers 200 even when it did nothing."""
    with understood():
        result = content(response)
        data, errors = result.get("data"), result.get("errors") or []
        if any("RATE_LIMIT" in str(e.get("type")) or _LIMITED.search(e.get("message", "")) for e in errors):
            raise _rate_limited(response)
        if not data:
            raise graphql_failure(errors)
    return data, errors


def graphql_failure(errors: list[Json]) -> Exception:
    error = errors[0] if errors else {}
    said, kind = _shortened(error.get("message", "an empty answer")), error.get("type")
    if kind == "NOT_FOUND" and len(error.get("path") or ()) <= 2:
        return NotFound(f"GitHub says: {said}", fix="Check the address, and that the token may see the repository.")
    if kind in ("FORBIDDEN", "INSUFFICIENT_SCOPES"):
        sso = "Authorize the token for the organization's single sign-on, then retry."
        return Forbidden(f"GitHub refused access: {said}", fix=sso if "SAML" in said else _ACCESS_FIX)
    if (error.get("extensions") or {}).get("code") == "undefinedField":
        return NeedsUser(f"This GitHub server is older than wloop needs: {said}", fix="Ask for it to be upgraded.")
    return (TimedOut if "timeout" in said else QueryFailed)(f"GitHub could not answer in full: {said}")


@contextlib.contextmanager
def understood() -> Iterator[None]:
    """Turns the errors that a malformed reply causes into `TryLater`."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise TryLater(f"The forge's answer was incomplete ({type(error).__name__}: {error}).") from error


def is_spent(headers: Mapping[str, str]) -> bool:
    return _number(headers, "x-ratelimit-remaining") == 0


def quota_figures(headers: Mapping[str, str]) -> tuple[int, int, float] | None:
    """What remains, out of how much, and the seconds until the reset by the server's own clock."""
    remaining, limit, reset = (_number(headers, f"x-ratelimit-{name}") for name in ("remaining", "limit", "reset"))
    if remaining is None or limit is None or reset is None:
        return None
    try:
        return int(remaining), int(limit), max(0, reset - parsedate_to_datetime(headers["date"]).timestamp())
    except (KeyError, ValueError):
        return None


def _rate_limited(response: Response) -> RateLimited:
    after = _number(response.headers, "retry-after")
    if after is None and is_spent(response.headers) and (figures := quota_figures(response.headers)):
        after = max(figures[2], 1)
    return RateLimited(f"The rate limit of {_host(response)} is reached.", after)


def _number(headers: Mapping[str, str], name: str) -> float | None:
    value = headers.get(name, "")
    return float(value) if value.isdecimal() else None


def _host(response: Response) -> str:
    return response.url.netloc.decode()


def _message(response: Response) -> str:
    """`errors` may hold strings or objects, or be absent."""
    try:
        body = response.json()
        parts = [body.get("message"), *(body.get("errors") or ())]
    except (ValueError, AttributeError, TypeError):
        return response.reason_phrase
    told = (part.get("message") or part.get("code") if isinstance(part, dict) else part for part in parts)
    return _shortened(": ".join(str(part) for part in told if part) or response.reason_phrase)


def _shortened(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_MESSAGE]
