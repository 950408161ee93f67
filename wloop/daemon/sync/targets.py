"""From what the person types to the pull request that they mean."""

import contextlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

from wloop.core.errors import NeedsUser, NotFound
from wloop.core.model.pull_request import LOCAL, Address, PullRequest
from wloop.core.model.transaction import Transaction
from wloop.core.sync.remote_url import parse_remote_url
from wloop.core.sync.target import Branch, Number, Short, parse_target
from wloop.daemon.planning.backoffs import Backoffs
from wloop.daemon.services import Services
from wloop.daemon.sync.refresh import Refresher
from wloop.daemon.views.rows import Rows
from wloop.system.git.repository import Repository
from wloop.system.git.snapshot import snapshot
from wloop.system.sandbox.env_files import ENV_FILE

HERE = "."  # the branch that is checked out


@dataclass(frozen=True)
class Found:
    pr: PullRequest
    began: datetime
    project: str
    cwd: str | None
    has_commits: bool

    @property
    def near(self) -> Path | None:
        return Path(self.cwd) if self.cwd else None

    def require_commits(self) -> None:
        if not self.has_commits:
            base = "its base" if self.pr.base_branch == self.pr.base else self.pr.base_branch
            cause = f"{self.pr.head_branch} has no commits that {base} lacks, so there is nothing to review."
            raise NeedsUser(
                cause,
                fix="Commit your work, or name another base with --base. `wloop review .` takes uncommitted work.",
            )


class Targets:
    def __init__(self, services: Services, rows: Rows, refresher: Refresher, backoffs: Backoffs) -> None:
        self._services, self._rows, self._refresher, self._backoffs = services, rows, refresher, backoffs

    async def find(self, text: str, cwd: str | None, base: str | None = None) -> Found:
        """Reads it from its forge. With no text, it is the branch that is checked out in `cwd`."""
        began, failures = self._services.clock.now(), []
        for address in await self._addresses(text, cwd):
            if base and not address.is_local:
                raise NeedsUser("--base is for a local branch.", "A pull request has its base already; leave it out.")
            try:
                pr = await self._services.forges.get(address.forge).find(address, base or await self._base_of(address))
            except NotFound as error:
                failures.append(error)
                continue
            if not address.is_local:
                self._services.settings.note_rename(address.repo, pr.address.repo)
                return Found(pr, began, self._services.settings.project(pr.address.repo), cwd, has_commits=True)
            repo = Repository(Path(address.repo), self._services.environ)
            names = [parsed[1] for url in (await repo.remotes()).values() if (parsed := parse_remote_url(url))]
            own = await repo.git("rev-list", "--max-count=1", pr.head, f"^{pr.base}", "--")
            return Found(pr, began, names[0] if names else repo.path.name, cwd, has_commits=bool(own))
        raise failures[0]

    async def to_review(self, text: str, cwd: str | None, base: str | None) -> Found:
        """Like `find`, but `.` brings the checkout's uncommitted work along."""
        found = await self.find(text, cwd, base)
        if text.strip() == HERE and (checkout := await self._checkout(cwd)):
            head = await snapshot(checkout, found.pr.head, ENV_FILE.fullmatch)
            found = replace(
                found, pr=replace(found.pr, head=head), has_commits=found.has_commits or head != found.pr.head
            )
        found.require_commits()
        return found

    @asynccontextmanager
    async def enrol(self, found: Found, key: str | None = None) -> AsyncIterator[Transaction]:
        async with self._refresher.enrol(found.pr, found.began, key) as tx:
            tx.watch(project=found.project, near=found.cwd or tx.state.watch.near)
            yield tx
            # This read is as fresh as a round that starts now needs.
            tx.watch(read_at=tx.now)
        self._backoffs.forget(tx.state.id)

    async def known(self, text: str, cwd: str | None) -> int:
        """The id of one that wloop has already. No forge is asked."""
        text = "" if text.strip() == HERE else text
        await self._load_finished(text, cwd)
        rows = [row for row in self._rows.by_id.values() if not row.is_trial]
        rows.sort(key=lambda row: not row.is_listed)
        if named := [row for row in rows if text.strip() in (row.url, row.name)]:
            _require_one(text, {row.url for row in named if row.is_listed})
            return named[0].id
        target = parse_target(text, self._services.forges.urls()) if text else None
        if isinstance(target, Address) or await self._checkout(cwd):
            for address in await self._addresses(text, cwd, strict=False):
                if row := next((row for row in rows if _same(self._rows.addresses[row.id], address)), None):
                    return row.id
        loose = [row for row in rows if row.is_listed and _fits(target, self._rows.addresses[row.id], row.branch)]
        _require_one(text, {row.url for row in loose})
        # Inside a checkout, a bare number is that repository's or nobody's.
        if loose and not (isinstance(target, Number) and await self._checkout(cwd)):
            return loose[0].id
        raise NotFound(f"wloop is not watching {text or 'this branch'}.", "`wloop status` lists what it is.")

    async def _load_finished(self, text: str, cwd: str | None) -> None:
        """Those that the text may mean get their rows, which a start leaves out."""
        store, places = self._services.store, {(0, text.strip()), (0, text.strip().partition(":")[2])}
        with contextlib.suppress(NeedsUser):
            match parse_target(text, self._services.forges.urls()) if text else None:
                case Address(number=number, branch=branch):
                    places.add((number, branch))
                case Short(number=number) | Number(number=number):
                    places.add((number, ""))
                case Branch(name=branch):
                    places.add((0, branch))
                case None if checkout := await self._checkout(cwd):
                    places.add((0, await checkout.current_branch() or ""))
        for place in places - {(0, "")}:
            for watch_id in set(await store.lookups.ids_at(*place)) - self._rows.by_id.keys():
                with contextlib.suppress(NotFound):  # it is damaged
                    await store.state(watch_id)

    async def _addresses(self, text: str, cwd: str | None, *, strict: bool = True) -> list[Address]:
        """Where it may be, likeliest first."""
        forges, text = self._services.forges, "" if text.strip() == HERE else text
        target = parse_target(text, forges.urls()) if text else None
        if isinstance(target, Address):
            return [target]
        if cwd is None and strict and not isinstance(target, Short):
            fix = "Give its URL or `owner/repo#7`. For a local branch, run `wloop review <branch>` in its checkout."
            raise NeedsUser(f"{text or 'That'} names no pull request.", fix)
        checkout = await self._checkout(cwd)
        if isinstance(target, Short) and checkout and await checkout.resolve(f"refs/heads/{text}"):
            target = Branch(text)  # such as `fix/issue#3`
        remotes = await self.remotes(checkout) if checkout and not isinstance(target, Branch | None) else []
        if isinstance(target, Short):
            watched = [self._rows.addresses[row.id] for row in self._rows.listed()]
            _require_one(text, {address.forge for address in watched if _fits(target, address, "")})
            known = [*remotes, *((address.forge, address.repo) for address in self._rows.addresses.values())]
            hosts = [forge for forge, repo in known if repo.lower() == target.repo.lower()] or forges.discoverable()
            return [Address(forge, target.repo, target.number) for forge in dict.fromkeys(hosts)]
        if isinstance(target, Number):
            if not remotes and strict:
                cause = f"{target.number} is only a number, and this folder is no checkout of a forge that wloop knows."
                raise NeedsUser(cause, fix="Give the pull request's URL.")
            return [Address(forge, repo, target.number) for forge, repo in remotes]
        if checkout is None:
            cause = f"{text} is not a pull request's URL, and this" if text else "This"
            raise NeedsUser(f"{cause} folder is not in a git repository.", "Give a URL, or run it inside the checkout.")
        branch = target.name if target else await checkout.current_branch()
        if branch is None:
            raise NeedsUser("No branch is checked out here.", "Switch to a branch first.")
        return [Address(LOCAL, str(await checkout.main_checkout()), branch=branch)]

    async def _checkout(self, cwd: str | None) -> Repository | None:
        return await Repository.containing(Path(cwd), self._services.environ) if cwd else None

    async def remotes(self, checkout: Repository) -> list[tuple[str, str]]:
        """Each one's forge and repository. Where `origin` is the person's fork, pull requests are in `upstream`."""
        forges = {urlsplit(url).hostname: url for url in reversed(self._services.forges.urls())}
        remotes = sorted((await checkout.remotes()).items(), key=lambda remote: remote[0] != "upstream")
        found = []
        for _, url in remotes:
            if parsed := parse_remote_url(url):
                exact = next((forge for forge in self._services.forges.urls() if url.startswith(f"{forge}/")), None)
                if forge := exact or forges.get(parsed[0]):
                    found.append((forge, parsed[1]))
        return list(dict.fromkeys(found))

    async def _base_of(self, address: Address) -> str | None:
        """A watched branch keeps the base that it was given."""
        rows = (row for row in self._rows.listed() if address.is_local and self._rows.addresses[row.id] == address)
        row = next(rows, None)
        return (await self._services.store.state(row.id)).pr.base_branch if row else None


def _require_one(text: str, places: set[str]) -> None:
    """Two forges can have a repository of one name, and a guess could publish on the wrong one."""
    if len(places) > 1:
        raise NeedsUser(f"{text} could be at {' or '.join(sorted(places)[:5])}.", "Give its URL.")


def _same(one: Address, other: Address) -> bool:
    if one.is_local or other.is_local:
        return one == other
    return (one.forge, one.repo.lower(), one.number) == (other.forge, other.repo.lower(), other.number)


def _fits(target: object, address: Address, branch: str) -> bool:
    match target:
        case Short():
            return (address.repo.lower(), address.number) == (target.repo.lower(), target.number)
        case Number():
            return address.number == target.number
        case Branch():
            return branch == target.name
    return False
