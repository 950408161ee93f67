"""One person's requests to GitHub's public API."""

import itertools

import httpx2

from tests.live.pace import Pace
from tests.live.settings import TOKENS
from wloop.core.errors import NeedsUser
from wloop.forges import replies
from wloop.forges.github.forge import endpoints

_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}


def http_client(settings):
    """It follows no redirect, so a token goes nowhere else. Plain http is loopback, which needs no proxy."""
    is_remote = settings.url.startswith("https:")
    return httpx2.Client(headers=_HEADERS, timeout=60, trust_env=is_remote, verify=is_remote)


class Account:
    """Every path is one within the scratch repository."""

    def __init__(self, http, settings, role):
        self._http, self._token, self._pace = http, settings.tokens[role], Pace(settings.pause)
        api, self._graphql_url = endpoints(settings.url)
        self._repo_url = f"{api}/repos/{settings.repo}"
        try:
            self.login = self._send("GET", f"{api}/user")["login"]
            self.repository = self.get("")
        except NeedsUser as refusal:
            raise NeedsUser(f"{TOKENS[role]} cannot read {settings.repo}: {refusal.problem.cause}") from None
        if not self.repository["permissions"]["push"]:
            raise NeedsUser(f"{self.login}, the account of {TOKENS[role]}, may not write to {settings.repo}.")

    def get(self, path):
        return self._send("GET", self._repo_url + path)

    def every(self, path):
        items = []
        for page in itertools.count(1):
            if not (more := self.get(f"{path}?per_page=100&page={page}")):
                break
            items += more
        return items

    def write(self, method, path, /, unless=(), **body):
        """Returns None for a status in `unless`."""
        answer = self._send(method, self._repo_url + path, body or None, unless)
        self._pace.pause()
        return answer

    def graphql(self, query, **variables):
        answer = self._send("POST", self._graphql_url, {"query": query, "variables": variables})
        self._pace.pause()
        return answer

    def _send(self, method, url, body=None, unless=()):
        for _ in self._pace.attempts(f"the rate limit lets {method} {url} through"):
            response = self._http.request(method, url, json=body, headers={"Authorization": f"Bearer {self._token}"})
            try:
                return self._understand(response, unless)
            except replies.RateLimited as limit:
                self._pace.wait_out(limit)
        return None

    def _understand(self, response, unless):
        if response.status_code in unless:
            return None
        replies.raise_for_status(response)
        if response.url != self._graphql_url:
            return response.json() if response.content else {}
        data, errors = replies.graphql_result(response)
        if errors:
            raise replies.graphql_failure(errors)
        return data
