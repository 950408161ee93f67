"""The variables of `make live`."""

import re
from dataclasses import dataclass, field

from pydantic import ValidationError

from wloop.core.config.schema import ForgeConfig
from wloop.core.errors import NeedsUser
from wloop.system.sandbox.policy import network_environment

SWITCH = "WLOOP_LIVE"  # only `make live` sets it, so that exported tokens never send `make test` to GitHub
REPO, TEAM, PAUSE = "WLOOP_LIVE_REPO", "WLOOP_LIVE_TEAM", "WLOOP_LIVE_PAUSE"
TOKENS = {
    "person": "WLOOP_LIVE_TOKEN",
    "author": "WLOOP_LIVE_AUTHOR_TOKEN",
    "colleague": "WLOOP_LIVE_COLLEAGUE_TOKEN",
}
REQUIRED = {
    REPO: "the scratch repository, as https://github.com/ORGANIZATION/NAME",
    TOKENS["person"]: "the token of the account in whose name wloop reviews",
    TOKENS["author"]: "the token of a second account, which opens the pull requests",
    TOKENS["colleague"]: "the token of a third account, which reviews, reports checks and merges",
    TEAM: "the slug of a team that the first account is in",
}
SEE_DOCS = "See docs/forges.md, under Testing on GitHub."


@dataclass(frozen=True)
class Settings:
    url: str  # the forge's
    repo: str
    team: str
    pause: float
    tokens: dict = field(repr=False)  # by role
    network: dict = field(repr=False)  # the variables for proxies and certificates


def read_settings(environ):
    """No refusal quotes a value, since a token may have been put in the wrong variable."""
    given = {name: environ.get(name, "").strip() for name in REQUIRED}
    if missing := [f"  {name}: {meaning}\n" for name, meaning in REQUIRED.items() if not given[name]]:
        raise NeedsUser(f"These variables are not set:\n{''.join(missing)}{SEE_DOCS}")
    for name in TOKENS.values():
        if not re.fullmatch(r"[!-~]+", given[name]):
            raise NeedsUser(f"{name} holds characters that no token has.")
    pause = environ.get(PAUSE) or "1"
    if not re.fullmatch(r"\d+(\.\d+)?", pause):
        raise NeedsUser(f"{PAUSE} must be a number of seconds, such as 1.5.")
    tokens = {role: given[name] for role, name in TOKENS.items()}
    return Settings(*_forge_and_repo(given[REPO]), given[TEAM], float(pause), tokens, network_environment(environ))


def _forge_and_repo(url):
    if not (parts := re.fullmatch(r"(https?://[^/]+)/([\w-]+/[\w.-]+?)(?:\.git)?/?", url)):
        raise NeedsUser(f"{REPO} must name {REQUIRED[REPO]}.")
    try:
        return ForgeConfig(url=parts[1]).url, parts[2]
    except ValidationError:
        raise NeedsUser(f"{REPO} must be an https address with no login in it.") from None
