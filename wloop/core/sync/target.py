"""What a person means by a target: a URL, `owner/repo#7`, a number or a branch."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from wloop.core.errors import NeedsUser
from wloop.core.model.pull_request import LOCAL, Address

_FORMS = "Give a pull request's URL, `owner/repo#7`, a number, or a branch."
_LONGEST = 4096
_LARGEST_NUMBER = 2**31 - 1  # GraphQL's Int
_WRAPPERS = ("<>", '""', "''", "``", "“”", "‘’", "«»")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))  # chat programs paste these along

_OPENING = r"""[\s<(\["'`“‘«*]*+"""
_CLOSING = r"""[\s>)\]"'`”’»*.,;:!?…。、）]*+"""
_REPO = r"[A-Za-z0-9_][A-Za-z0-9_.-]*/(?!\.\.?(?![\w.-]))[A-Za-z0-9_.-]+"
_NUMBERED = re.compile(rf"{_OPENING}(?:(?P<repo>{_REPO})#|#?)(?P<number>[0-9]+){_CLOSING}")
_URL = re.compile(
    rf"(?:\[[^\]]*\]\(|{_OPENING})"  # a Markdown link, or what prose puts before a URL
    r"(?P<scheme>[a-z][a-z+]*://|git@)?(?:[^\s/]*@)?(?:www\.)?(?P<host>[\w.-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]+))?"
    rf"(?P<path>[/:][^\s?#|]*?)?(?:[?#|].*|{_CLOSING})",
    re.IGNORECASE,
)
_PAGE = re.compile(
    rf"/(?P<repo>{_REPO})/(?P<kind>pulls?|issues)/(?P<number>[0-9]+)(?:/.*|\.diff|\.patch)?", re.IGNORECASE
)
_LOOKS_LIKE_A_PAGE = re.compile(r"/[^/]+/[^/]+/(pulls?|issues|merge_requests|pull-requests)/[0-9]", re.IGNORECASE)
_LOOKS_LIKE_A_HOST = re.compile(r":|\.[a-z][\w-]+$|^[0-9]+(\.[0-9]+){3}$")
# The rules of `git check-ref-format --branch`.
_NOT_IN_A_BRANCH = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|^[-/]|(^|/)\.|\.lock(/|$)|[/.]$|^(@|HEAD|)$")


@dataclass(frozen=True)
class Short:
    """`owner/repo#7`, which names no forge."""

    repo: str
    number: int


@dataclass(frozen=True)
class Number:
    """A pull request of the repository that the person is in."""

    number: int


@dataclass(frozen=True)
class Branch:
    name: str


def parse_target(text: str, forges: Sequence[str]) -> Address | Short | Number | Branch:
    """`forges` are the URLs of the known forges. An address has its forge spelled as it is there."""
    if len(text) > _LONGEST:
        raise NeedsUser(f"A target of {len(text):,} characters is too long.", fix=_FORMS)
    text = _unwrapped(text)
    if not text:
        raise NeedsUser("The target is empty.", fix=_FORMS)
    if text.lower().startswith("file://"):
        return _local(text[len("file://") :])
    if numbered := _NUMBERED.fullmatch(text):
        number = _number(numbered["number"])
        return Short(numbered["repo"], number) if numbered["repo"] else Number(number)
    if (url := _URL.fullmatch(text)) and (address := _on_a_forge(url, forges)):
        return address
    if "://" in text:  # not repeated in the message, as a URL may hold a password
        raise NeedsUser("The target is not a URL that wloop can read.", fix=_FORMS)
    return Branch(_branch(text.removeprefix("refs/heads/")))


def _unwrapped(text: str) -> str:
    text = text.translate(_INVISIBLE).strip()
    while len(text) > 1 and text[0] + text[-1] in _WRAPPERS:
        text = text[1:-1].strip()
    return text


def _number(digits: str) -> int:
    if not 0 < int(digits) <= _LARGEST_NUMBER:
        raise NeedsUser(
            f"No pull request has the number {digits}.", fix=f"For a branch of that name, write `refs/heads/{digits}`."
        )
    return int(digits)


def _branch(name: str) -> str:
    if _NOT_IN_A_BRANCH.search(name):
        raise NeedsUser(f"{name!r} is not a pull request, and cannot be the name of a branch.", fix=_FORMS)
    return name


def _local(location: str) -> Address:
    path, _, branch = location.partition("#")
    repo = unquote(path, errors="surrogateescape")
    if not repo.startswith("/") or "\0" in repo or not branch:
        raise NeedsUser(
            "A local pull request's URL needs a repository and a branch.", fix="Write `file:///path/to/repo#branch`."
        )
    return Address(LOCAL, repo.rstrip("/") or "/", branch=_branch(unquote(branch, errors="surrogateescape")))


def _site(url: re.Match[str]) -> str:
    port = "" if url["port"] in (None, "80", "443") else f":{url['port']}"
    return url["host"].lower() + port


def _on_a_forge(url: re.Match[str], forges: Sequence[str]) -> Address | None:
    """None where the text only resembles a URL, as the branch `v1.2/fix` does."""
    site, path = _site(url), re.sub("^:|//+", "/", url["path"] or "")
    roots = {
        forge: (known["path"] or "").rstrip("/").lower()
        for forge in forges
        if (known := _URL.fullmatch(forge)) and _site(known) == site
    }
    for forge, root in sorted(roots.items(), key=lambda item: -len(item[1])):
        if f"{path.lower()}/".startswith(f"{root}/"):
            return _page(forge, path[len(root) :])
    if roots:
        raise NeedsUser(f"This URL is outside the forge at {next(iter(roots))}.", fix=_FORMS)
    if url["scheme"] or (_LOOKS_LIKE_A_HOST.search(site) and _LOOKS_LIKE_A_PAGE.search(path)):
        raise NeedsUser(
            f"{site} is an unknown host: it is not one of your forges.",
            fix="If it runs GitHub Enterprise, Gitea or Forgejo, add it to config.toml under [[forges]].",
        )
    return None


def _page(forge: str, path: str) -> Address:
    page = _PAGE.fullmatch(path)
    if page and page["kind"].lower() == "issues":
        raise NeedsUser(
            f"This URL is an issue, {page['repo']}#{page['number']}, not a pull request.",
            fix="Give the URL of the pull request that goes with it.",
        )
    if page:
        return Address(forge, page["repo"], _number(page["number"]))
    if repo := re.match(f"/({_REPO})", path):
        name = repo[1].removesuffix(".git")
        raise NeedsUser(
            f"This URL names the repository {name}, not a pull request.",
            fix=f"Give the URL of one of its pull requests, or write `{name}#<number>`.",
        )
    raise NeedsUser(f"This URL on {forge} is not a pull request.", fix=_FORMS)
