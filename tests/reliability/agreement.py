"""Holds what `status`, `show` and the pages say of a pull request to the double's state, and "what is new" to git."""

import html
import io
import json
import re
from contextlib import closing
from http.client import HTTPConnection

from tests.doubles.github.storage import git
from tests.reliability.reviewer import FILE, digest
from wloop.cli.details import show_detail
from wloop.cli.output import Output
from wloop.cli.overview import show_status
from wloop.server.access import COOKIE
from wloop.server.labels import MOVES, VIEW_TITLES
from wloop.system.announcement import running_daemon

VERDICTS = {"APPROVED": "approve", "CHANGES_REQUESTED": "request_changes", "COMMENTED": "comment"}
LABELS = {"approve": "Approve", "request_changes": "Request changes", "comment": "Comment"}
CHECKS_ON_A_PAGE = {"failed": "{} failed", "pending": "{} is running", "passed": "1 check passed"}


def on_the_forge(pr):
    latest = {}
    for review in pr.reviews:
        if review.state != "COMMENTED" or review.author not in latest or latest[review.author].state == "COMMENTED":
            latest[review.author] = review
    return {
        "head": pr.head,
        "reviews": {login: (VERDICTS[r.state], r.commit) for login, r in latest.items() if r.state != "DISMISSED"},
        "checks": {check.name: check.result for check in pr.checks},
        "threads": [(t.resolved, [said.body for said in t.comments if said.author != "me"]) for t in pr.threads],
    }


def as_shown(shown):
    reviews = [review for review in (shown["own_review"], *shown["verdicts"]) if review]
    threads = [(thread["is_resolved"], thread["comments"]) for thread in shown["threads"]]
    return {
        "head": shown["head"],
        "reviews": {r["author"]["login"]: (r["verdict"], r["commit"]) for r in reviews if r["verdict"] != "dismissed"},
        "checks": {check["name"]: check["result"] for check in shown["checks"]},
        "threads": [(resolved, [c["body"] for c in said if c["author"] != "me"]) for resolved, said in threads],
    }


class Agreement:
    """A step may end before the daemon's next poll, since that is where the races are.

    So after a step it must show the forge as it was at one of its reads, never going back; and at rest, as it is.
    """

    def __init__(self, rig, pr):
        self._rig, self._pr = rig, pr
        self._reads, self._team_was_asked, self._handled, self._compared = [], False, set(), {}
        answer = rig.github._graphql

        def witness(request):
            if request.operation in ("Find", "Refresh"):
                self._reads.append(on_the_forge(pr))
            self._team_was_asked |= any(asked.is_team for asked in pr.requests)
            reply = answer(request)
            if request.operation in ("Resolve", "Unresolve"):  # wloop knows what it has just done to a thread
                read, now = self._reads[-1], zip(self._reads[-1]["threads"], pr.threads, strict=False)
                thread_id = request.json["variables"]["id"]
                threads = [(each.resolved if each.id == thread_id else was, said) for (was, said), each in now]
                self._reads.append(read | {"threads": threads})
            return reply

        rig.github._graphql = witness

    def may_handle_requests(self):
        """The person has asked for a review, or pressed a button."""
        self._handled |= {request.id for request in self._pr.requests}

    def holds(self):
        status = self._rig.client.get("/status")
        (row,) = status["pull_requests"]
        shown = self._rig.client.get(f"/pull-requests/{row['id']}")
        facts = as_shown(shown)
        assert facts in self._reads, f"The forge never was {facts}"
        del self._reads[: self._reads.index(facts)]
        assert row.items() <= shown.items()
        assert row["view"] != "requested" or self._team_was_asked
        if row["move"] == "author":
            assert self._was_read(shown["head"]), "It is the author's move on a head that nobody read."
        own = [said["body"] for thread in shown["threads"] for said in thread["comments"] if said["author"] == "me"]
        assert all(any(body in said.body for t in self._pr.threads for said in t.comments) for body in own)
        # These cost more, and are made from what `show` has.
        if self._has_changed("words", facts, row["view"], row["move"]):
            self._commands_say(status, shown, facts)
            self._pages_say(shown, facts)
        if self._has_changed("diff", shown["head"], shown["reviewed_head"], row["card"]):
            self._what_is_new_is_gits(shown)

    def is_current(self):
        pr, shown = self._pr, self._rig.show(self._pr)
        if as_shown(shown) != on_the_forge(pr):
            return False
        if [len(thread["comments"]) for thread in shown["threads"]] != [len(t.comments) for t in pr.threads]:
            return False
        if shown["view"] == "needs-me":
            return True
        if pr.state != "OPEN":
            return (shown["view"], shown["move"]) == ("done", "nobody")
        teams = {request.id for request in pr.requests if request.is_team}
        if shown["view"] == "requested":
            return bool(teams) and shown["move"] == "you"
        if teams - self._handled and "me" not in pr.requested and "start" not in shown["actions"]:
            return False
        is_approved = on_the_forge(pr)["reviews"].get("me", [None])[0] == "approve"
        return is_approved or shown["view"] != "done"

    def _has_changed(self, part, *now):
        before, self._compared[part] = self._compared.get(part), now
        return before != now

    def _was_read(self, commit):
        return digest(self._pr.repo.storage.text(commit, FILE)) in [entry["read"] for entry in self._rig.journal]

    def _commands_say(self, status, shown, facts):
        assert re.search(rf"^{VIEW_TITLES[shown['view']]}\n +{shown['name']} ", _printed(show_status, status), re.M)
        printed = " ".join(_printed(show_detail, shown).split())
        expected = [
            f"{name} failed" if result == "failed" else f"1 {result}" for name, result in facts["checks"].items()
        ]
        expected += [f"{_name(shown, login, 'yours')}: {LABELS[r[0]]}" for login, r in facts["reviews"].items()]
        expected += [said[-1] for is_resolved, said in facts["threads"] if said and not is_resolved]
        assert [words for words in (MOVES[shown["move"]], *expected) if words not in printed] == []

    def _pages_say(self, shown, facts):
        assert MOVES[shown["move"]] in (rows := _words(self._page(f"rows?view={shown['view']}")))
        assert shown["title"] in rows
        standing = re.search(r'<ul class="standing">.*?</ul>|$', self._page(f"detail?pr={shown['id']}"), re.S)[0]
        expected = [CHECKS_ON_A_PAGE[result].format(name) for name, result in facts["checks"].items()]
        for login, (verdict, commit) in facts["reviews"].items():
            earlier = "" if commit == facts["head"] else " on an earlier commit"
            expected.append(f"{_name(shown, login, 'Your review')} {LABELS[verdict]}{earlier}")
        items = [_words(item) for item in standing.split("</li>")[:-1]]
        assert sorted(item for item in items if "dismissed" not in item) == sorted(expected)
        if replies := [body for _, said in facts["threads"] for body in said]:
            findings = self._page(f"detail?pr={shown['id']}&tab=findings")
            assert sorted(re.findall(r"<p>(reply-\d+)</p>", findings)) == sorted(replies)

    def _what_is_new_is_gits(self, shown):
        changes = self._rig.client.post(f"/pull-requests/{shown['id']}/changes")["changes"]
        if changes is None:
            return
        head, since, storage = changes["head"], changes["since"], self._pr.repo.storage
        reviewed = shown["reviewed_head"]
        if reviewed and storage.text(reviewed, FILE) != storage.text(head, FILE):
            assert since == reviewed
        assert since is None or self._was_read(since)
        # The author touches only this file, and the base never does.
        patch = git("diff", "--unified=0", since or self._pr.base, head, "--", FILE, cwd=storage.path)
        expected = re.findall(r"^[-+](?!--|\+\+).*", patch, re.M)
        lines = [item["text"] for item in changes["items"] if item["kind"] == "line" and item["text"][0] != " "]
        assert ([file["path"] for file in changes["files"]], lines) == ([FILE], expected)
        page = self._page(f"pull-requests/{shown['id']}/changes")
        on_page = re.findall(r'<div id="line[^>]*class="line (?:added|removed)".*?<code>(.*?)</code>', page, re.S)
        assert [html.unescape(re.sub("<[^>]*>", "", line)) for line in on_page] == [line[1:] for line in expected]

    def _page(self, address):
        path, cookie = json.loads(self._rig.home.cockpit_file.read_text())
        with closing(HTTPConnection("127.0.0.1", running_daemon(self._rig.home).port)) as connection:
            connection.request("GET", f"{path}/{address}", headers={"Cookie": f"{COOKIE}={cookie}"})
            response = connection.getresponse()
            assert response.status == 200
            return response.read().decode()


def _name(shown, login, if_own):
    return if_own if shown["own_review"] and shown["own_review"]["author"]["login"] == login else login


def _printed(show, reply):
    show(Output(stream := io.StringIO()), reply)
    return stream.getvalue()


def _words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())
