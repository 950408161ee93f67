"""The server as a test sees it: its repositories, its quota, and the faults that it can be told to have."""

import math
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from tests.doubles.github import graph, rest, smart_http
from tests.doubles.github.items import Refusal
from tests.doubles.github.lag import Lag
from tests.doubles.github.repo import Repo
from tests.doubles.github.wire import Listener, Reply

_SECONDARY = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."
_TIMEOUT_PENALTY = 10


@dataclass
class _Quota:
    limit: int
    window: int
    remaining: int = 0
    resets_at: int = 0

    def spend(self, amount):
        if time.time() >= self.resets_at:
            self.remaining, self.resets_at = self.limit, int(time.time()) + self.window
        if self.remaining <= 0:
            return False
        self.remaining = max(0, self.remaining - amount)
        return True


@dataclass
class _Fault:
    match: str | Callable
    times: float
    act: Callable  # takes the function that would serve the request, and gives the reply

    def applies(self, request):
        return self.times > 0 and (self.match(request) if callable(self.match) else re.search(self.match, str(request)))


class GitHub:
    """A fault's `match` is a function of the request, or a regular expression that is searched in
    "METHOD path operation": "POST .*/reviews$", "/events$", "Pulse", "git-upload-pack", or "" for any request.
    `times=None` lasts until `heal()`.
    """

    def __init__(self, tmp_path, tls=None):
        self._tls = tls
        self.root = tmp_path / "github"
        self.token = "ghp_" + "dummy0" * 6  # set another, and this one gets 401
        self.viewer = "me"
        self.other_accounts = {}  # logins by token
        self.caller = None  # whose request is being served
        self.lag = Lag()
        self.requests, self.points_spent = [], 0
        self.latency = 0.0
        self.page_size = 100
        self.limit_headers = True
        self.can_read_checks = True  # False is a fine-grained token
        self.can_write_contents = True  # False is a fine-grained token for reviews alone
        self.can_push_workflows = True  # False is a token without the `workflow` scope
        self.search_lags = False
        self.offline = False
        self.largest_batch = 100  # more ids than this take too long: 502, and a penalty
        self.log_storage = None  # the URL of another server, where Actions keeps its logs
        self.repos, self.nodes = [], {}
        self.lock = threading.RLock()
        self._quotas = {"graphql": _Quota(5000, 3600), "core": _Quota(5000, 3600), "search": _Quota(30, 60)}
        self._faults, self._bugs = [], []
        self._healed = threading.Event()

    def __enter__(self):
        self._listener = Listener(self._answer, self._tls)
        self.url = self._listener.url
        self.root /= str(self._listener.server_port)
        return self

    def __exit__(self, *_):
        self.heal()
        self.offline = True
        self._listener.stop()
        if self._bugs:
            raise self._bugs[0]

    @property
    def writes(self):
        return [request for request in self.requests if request.is_write]

    def repo(self, name="acme/api", files=None):
        with self.lock:
            repo = Repo(self, name)
            self.repos.append(repo)
            repo.commit(files or {"README.md": f"# {name}\n"}, "Start")
        return repo

    def named(self, name):
        alive = (repo for repo in self.repos if not repo.deleted)
        return next((r for r in alive if name.lower() in map(str.lower, [r.name, *r.former_names])), None)

    # Faults

    def set_quota(self, graphql=None, rest=None, search=None, resets_in=None):
        """What is left of each. At 0, requests meet the primary limit."""
        with self.lock:
            for quota, left in zip(self._quotas.values(), (graphql, rest, search), strict=True):
                if left is not None:
                    quota.limit, quota.remaining = max(quota.limit, left), left
                    quota.resets_at = math.ceil(time.time() + (quota.window if resets_in is None else resets_in))

    def fail(self, match, status=502, after_write=False, times=1, body=None, headers=None):
        """With `after_write` the request takes effect, and only its reply is wrong."""
        page = b"<html><h1>Unicorn!</h1></html>" if status >= 500 else {"message": f"Refused with {status}"}
        self._inject(match, times, after_write, lambda: Reply(status, page if body is None else body, headers or {}))

    def fail_and_store_later(self, match):
        """Answers 502 once. The request takes effect only when the function that this returns is called."""
        held = []
        self._add(match, 1, lambda serve: held.append(serve) or Reply(502, b"Bad gateway"))
        return lambda: held.pop()()

    def disconnect(self, match, after_write=False, times=1):
        self._inject(match, times, after_write, lambda: None)

    def hang(self, match, after_write=False, times=1):
        """No reply comes. The connection is cut by `heal()`."""
        healed = self._healed
        self._inject(match, times, after_write, lambda: healed.wait() and None)

    def throttle(self, match, retry_after=60, status=403, times=1):
        """The secondary limit. With `retry_after=None` it names no time."""
        headers = {} if retry_after is None else {"Retry-After": retry_after}
        self.fail(match, status, times=times, body={"message": _SECONDARY}, headers=headers)

    def before(self, match, action, times=1):
        """Call `action` on the server's thread, just before such a request is served."""
        self._add(match, times, lambda serve: (action(), serve())[1])

    def after(self, match, action, times=1):
        """Call `action` once such a request has taken effect, before its reply goes out."""
        self._add(match, times, lambda serve: (serve(), action())[0])

    def heal(self):
        with self.lock:
            self._faults, self.offline = [], False
            self._healed.set()
            self._healed = threading.Event()

    def _inject(self, match, times, after_write, reply):
        self._add(match, times, lambda serve: (after_write and serve(), reply())[1])

    def _add(self, match, times, act):
        with self.lock:
            self._faults.append(_Fault(match, math.inf if times is None else times, act))

    # Serving

    def _answer(self, request):
        if self.offline:
            return None
        with self.lock:
            self.requests.append(request)
            if fault := next((fault for fault in self._faults if fault.applies(request)), None):
                fault.times -= 1
        time.sleep(self.latency)
        try:
            reply = fault.act(lambda: self._serve(request)) if fault else self._serve(request)
        except Exception as bug:  # raised again in the test's own thread, at the end
            self._bugs.append(bug)
            reply = Reply(500, {"message": f"The double broke: {bug!r}"})
        request.status, request.end = reply and reply.status, time.monotonic()
        return reply

    def _serve(self, request):
        if request.path.startswith("/_logs/"):
            return Reply(200, self.nodes[request.path.removeprefix("/_logs/")].log.encode())
        if smart_http.PATH.fullmatch(request.path):
            return smart_http.answer(self, request)
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        caller = self.viewer if token == self.token else self.other_accounts.get(token)
        if scheme.lower() not in ("bearer", "token") or not caller:
            return Reply(401, {"message": "Bad credentials"})
        resource = "graphql" if request.path == "/api/graphql" else "core"
        with self.lock:
            self.caller = caller
            reply = self._graphql(request) if resource == "graphql" else self._rest(request)
            reply.headers |= {"Cache-Control": "private, max-age=60", **self._quota_headers(resource)}
        return reply

    def _rest(self, request):
        try:
            if not self._spend("core", 1):
                raise Refusal(403, "API rate limit exceeded for user ID 1.")
            return rest.answer(self, request)
        except Refusal as refusal:
            return Reply(refusal.status, refusal.body, refusal.headers)

    def _graphql(self, request):
        query, variables = request.json["query"], request.json.get("variables") or {}
        if problems := graph.problems(query):
            self._bugs.append(AssertionError(f"GitHub's schema refuses {request}: {problems}"))
            return Reply(200, {"errors": problems})
        too_slow = self.largest_batch < len(variables.get("ids", ())) <= 100
        points = graph.cost(query, variables) + too_slow * _TIMEOUT_PENALTY
        if ("search(" in query and not self._spend("search", 1)) or not self._spend("graphql", points):
            return Reply(
                200, {"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded for user ID 1."}]}
            )
        self.points_spent += points
        if too_slow:
            message = "Something went wrong while executing your query. This may be the result of a timeout."
            return Reply(502, {"data": None, "errors": [{"message": message}]})
        return Reply(200, graph.execute(self, query, variables))

    def _spend(self, resource, amount):
        return self._quotas[resource].spend(amount)

    def _quota_headers(self, resource):
        quota = self._quotas[resource]
        quota.spend(0)
        values = {"Limit": quota.limit, "Remaining": quota.remaining, "Reset": quota.resets_at, "Resource": resource}
        return {f"X-RateLimit-{name}": value for name, value in values.items() if self.limit_headers}
