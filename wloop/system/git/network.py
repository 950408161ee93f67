"""Git commands that talk to a server."""

import re
from dataclasses import replace

from wloop.core.errors import NeedsUser, TryLater
from wloop.core.model.pull_request import Remote
from wloop.system.git.environment import Settings, git_environment
from wloop.system.git.repository import GitFailed, Repository

PROMISOR = "wloop-promisor"
_TIMEOUT = 3600.0  # a large clone; a stalled transfer ends long before
_SETTINGS = {
    "http.lowSpeedLimit": "1",
    "http.lowSpeedTime": "120",
    "fetch.unpackLimit": "1",  # a pack arrives whole or not at all, so a commit that is here has its files
    "fetch.writeCommitGraph": "false",
}
_REFUSED = re.compile(
    r"Authentication failed|could not read (Username|Password)|returned error: (30\d|40[1-7]|41\d|451)"
    r"|repository (.* )?not found|Permission denied \(|Host key verification failed|not appear to be a git repository",
    re.IGNORECASE,
)
_UNAUTHORIZED = re.compile(r"Authentication failed|could not read (Username|Password)|returned error: 401")
_UNTRUSTED = re.compile(r"SSL certificate problem|certificate verif", re.IGNORECASE)
_PASSING = re.compile(
    r"unable to access|RPC failed|early EOF|hung up|unexpected disconnect|Could not resolve|timed out"
    r"|Connection (refused|reset|closed)|Network is unreachable|expected flush",
    re.IGNORECASE,
)
# The server answered, and lacks a commit or a ref. It hangs up after saying so.
ABSENT = re.compile(r"not our ref|unadvertised object|couldn't find remote ref")

_refused_last: set[Remote] = set()


async def transfer(repo: Repository, remote: Remote, *args: str, stdin: bytes = b"", extra: Settings = ()) -> str:
    """Run a fetch, clone or push with the remote's token. Network faults raise `TryLater`."""
    settings = [*_SETTINGS.items(), *_credentials(remote), *extra]
    try:
        printed = await repo.git(*args, stdin=stdin, settings=settings, timeout=_TIMEOUT)
    except GitFailed as error:
        secret = remote.authorization.rpartition(" ")[2]
        said = (error.complaint.replace(secret, "***") if secret else error.complaint)[-1000:]  # git quotes the server
        roots = repo.environ.get("SSL_CERT_FILE")  # git ignores that variable
        if roots and _UNTRUSTED.search(said) and repo.environ.get("GIT_SSL_CAINFO") != roots:
            trusting = replace(repo, environ={**repo.environ, "GIT_SSL_CAINFO": roots})
            return await transfer(trusting, remote, *args, stdin=stdin, extra=extra)
        if _UNTRUSTED.search(said):
            fix = "Name your company's root certificate in SSL_CERT_FILE, run `wloop stop`, and retry."
            raise NeedsUser(f"git does not trust the certificate of {remote.url}: {said}", fix=fix) from None
        if remote.authorization and _UNAUTHORIZED.search(said) and remote not in _refused_last:
            _refused_last.add(remote)  # GitHub sometimes refuses a good token
            raise TryLater(f"{remote.url} did not take the token for git {args[0]}.", after=10) from None
        if _REFUSED.search(said):
            fix = "Check that your token or SSH key has access to that repository, then retry."
            raise NeedsUser(f"git {args[0]} was refused by {remote.url}: {said}", fix=fix) from None
        if _PASSING.search(said) and not ABSENT.search(said) and "No space left" not in said:
            raise TryLater(f"git {args[0]} could not reach {remote.url}: {said}") from None
        raise GitFailed(args[0], repo.path, said) from None
    _refused_last.discard(remote)
    return printed


def with_token(repo: Repository, remote: Remote) -> Repository:
    """A partial clone that can fetch what it lacks from the remote `PROMISOR`, which is in no file."""
    promisor = {"url": remote.url, "promisor": "true", "partialCloneFilter": "blob:none"}
    settings = [(f"remote.{PROMISOR}.{name}", value) for name, value in promisor.items()]
    return replace(repo, environ=git_environment(repo.environ, [*settings, *_credentials(remote)]))


def _credentials(remote: Remote) -> Settings:
    if not remote.authorization:
        return []
    return [
        ("credential.helper", ""),  # after a refusal, git would erase the person's stored password
        (f"http.{remote.url}.followRedirects", "false"),  # git would send the header on to the new host
        (f"http.{remote.url}.extraHeader", ""),  # drops the person's own, since servers refuse two
        (f"http.{remote.url}.extraHeader", f"Authorization: {remote.authorization}"),
    ]
