"""Stories to be cut short. Each sets its scene, yields the pull request, and then plays the part that is swept."""

import re
from pathlib import Path

from tests.doubles.github.storage import git
from tests.programs import program
from tests.reliability.reviewer import FILE
from tests.reliability.rig import code


def finish(rig, pr, turns):
    """Until that many turns have ended, and the pull request is at rest."""

    def is_over():
        shown = rig.row(pr) and rig.show(pr)
        return shown and len(shown["turns"]) >= turns and shown["card"] != "reviewing"

    rig.until(is_over, beat=10)


def review(rig):
    pr = rig.pull(code("leak", "race"))
    yield pr
    rig.review(pr)
    finish(rig, pr, 1)


def answer(rig):
    """Typed text goes to the session, and the agent quotes it in its review."""
    pr = rig.reviewed("leak", asks=True)
    yield pr
    rig.answer(pr, text="answer-1")
    finish(rig, pr, 1)


def approval(rig):
    pr = rig.pull(code("leak", asks=True))
    yield pr
    rig.review(pr)
    finish(rig, pr, 1)
    rig.answer(pr, option="pass")
    finish(rig, pr, 1)


def follow_up(rig):
    """A rebase that mends one finding and adds one, and a reply to another."""
    pr = rig.reviewed("leak", "race")
    yield pr
    rig.repo.commit({"NEWS": "Moved on.\n"})
    pr.rebase(code("race", "overflow"))
    pr.reply(pr.threads[1], "reply-1")
    finish(rig, pr, 2)


def proof(rig):
    """A finding's proof is run again on a push, which is then approved."""
    program("bwrap", "sandbox-exec")
    pr = rig.reviewed("proven")
    yield pr
    pr.push(code())
    finish(rig, pr, 3)


def merge(rig):
    """It is merged while a review waits, unseen, on the forge. That is taken back, and the workspace removed."""
    rig.github.fail("/events$")
    pr = rig.reviewed("leak")
    yield pr
    pr.merge()
    rig.until(lambda: rig.row(pr)["workspace"] is None)


def own_pull_request(rig):
    program("bwrap", "sandbox-exec")
    rig.write_config({"fix.lenses": ["correctness"], "fix.verify": [f"! grep BUG {FILE}"]})
    rig.restart()
    return rig.pull(code("leak"), author=rig.github.viewer)


def fix(rig):
    """From the person's own checkout: review, fix, verify, commit, fast-forward, push, review again, and the shadow."""
    pr = own_pull_request(rig)
    checkout = rig.repo.clone(rig.folder / "checkout")
    git("switch", pr.branch, cwd=checkout)
    yield pr
    rig.request("fix", pr, push_each_iteration=True, cwd=str(checkout))
    finish(rig, pr, 5)
    assert (git("status", "--porcelain", cwd=checkout), git("rev-parse", "HEAD", cwd=checkout).strip()) == ("", pr.head)


class LocalBranch:
    """A pull request's branch in the person's checkout, which wloop knows by another address."""

    def __init__(self, pr, checkout):
        self._pr, self.url = pr, f"file://{checkout}#{pr.branch}"

    def __getattr__(self, name):
        return getattr(self._pr, name)


def loopfix(rig):
    """The lead states the criteria, asks, and mends the person's branch."""
    pr = own_pull_request(rig)
    checkout = rig.repo.clone(rig.folder / "checkout")
    git("switch", pr.branch, cwd=checkout)
    branch = LocalBranch(pr, checkout)
    yield branch
    rig.request("loopfix", branch, guidance="Take the bugs out.", cwd=str(checkout))
    finish(rig, branch, 2)
    rig.answer(branch, text="answer-1")
    finish(rig, branch, 3)
    assert (git("status", "--porcelain", cwd=checkout), (checkout / FILE).read_text()) == ("", code()[FILE])
    assert git("rev-list", "--count", f"{pr.head}..HEAD", cwd=checkout).strip() == "1"


def address(rig):
    """With no checkout of the person's."""
    pr = own_pull_request(rig)
    pr.review("REQUEST_CHANGES", author="bob", comments=[{"path": FILE, "line": 2, "body": "This leaks."}])
    yield pr
    rig.request("address", pr)
    finish(rig, pr, 1)


STORIES = {s.__name__: s for s in (review, answer, approval, follow_up, proof, merge, fix, loopfix, address)}


def on_the_forge(pr):
    def plain(text):
        return re.sub(r"<!--.*?-->|\b[0-9a-f]{7,40}\b|(?<=Turn )\d+", "…", text)

    storage = pr.repo.storage
    return {
        "reviews": [(review.state, plain(review.body), storage.text(review.commit, FILE)) for review in pr.reviews],
        "threads": [(thread.resolved, [plain(said.body) for said in thread.comments]) for thread in pr.threads],
        "comments": [plain(comment.body) for comment in pr.comments],
        "pending": len(pr.pending),
        "head": pr.file(FILE),
        "commits": git("rev-list", "--count", pr.head, cwd=storage.path),
        "requested": pr.requested,
    }


def visible(rig, pr):
    """All that the author and the person can see, apart from hashes and times."""
    shown = rig.show(pr)
    return on_the_forge(pr) | {
        "card": (shown["card"], re.sub(r"\b[0-9a-f]{7,40}\b", "…", shown["reason"])),
        "rounds": [round_["state"] for round_ in shown["rounds"]],
        "turns": [(turn["state"], turn["is_working"]) for turn in shown["turns"]],
        "findings": [(found["id"], found["title"], found["status"], found["line"]) for found in shown["findings"]],
        "said": [note["text"] for note in shown["timeline"] if note["text"].startswith("You answered")],
        "workspaces": [Path(folder, FILE).read_text() for folder in rig.home.workspaces_dir.glob("*")],
        "agents that shared a turn": [entry for entry in rig.journal if not entry["is_alone"]],
    }


def outcome(rig, pr):
    (state,) = rig.ask("loops")
    return visible(rig, pr) | {"answers": [question.answer for question in state.questions]}


def sample(points, patterns):
    return [next(point for point in points if re.match(pattern, point)) for pattern in patterns]


def play(open_rig, story, crash_at=None, judge=outcome):
    """Gives the points that the story passed, and its result. After the crash, the current code carries on."""
    with open_rig() as rig:
        telling = STORIES[story](rig)
        pr = next(telling)
        rig.upgrade()
        rig.ask("arm", crash_at)
        next(telling, None)
        points = rig.ask("points")
        rig.ask("arm")
        rig.jump(0)  # a daemon that has just started looks at the forge
        assert (rig.crashes, rig.errors) == (int(crash_at is not None), []), crash_at
        return points, judge(rig, pr)
