"""Many rounds over many pull requests, with faults all the while: nothing is lost or doubled, and nothing piles up."""

import random
import time

from tests.reliability.promises import doubled, unread_approvals
from tests.reliability.rig import SOAK, code, long

PULL_REQUESTS, REPOSITORIES, BATCH = (500, 20, 50) if SOAK else (4, 2, 4)
FAULT_RATE = 0.04 if SOAK else 0.1  # of each kind, among all requests to the forge
SETTINGS = {"watch.max_total_rounds_per_day": 10_000, "watch.approval_window": "20s", "watch.review_requests": "off"}


class Soak:
    def __init__(self, rig):
        self.rig, self.dice = rig, random.Random(7)
        repos = [rig.github.repo(f"acme/service-{number}") for number in range(REPOSITORIES)]
        self.prs = [repos[number % REPOSITORIES].pull(code("leak", version=number)) for number in range(PULL_REQUESTS)]
        self.faults = self.agents_killed = 0
        rig.github.set_quota(graphql=10**8, rest=10**8, resets_in=86400)
        rig.github.fail(self.is_unlucky, 502, times=None)
        rig.github.disconnect(self.is_unlucky, after_write=True, times=None)

    def is_unlucky(self, _request):
        is_hit = self.dice.random() < FAULT_RATE
        self.faults += is_hit
        return is_hit

    def wave(self, move, is_over, *, crashes=False):
        """One round on every pull request."""
        for start in range(0, PULL_REQUESTS, BATCH):
            batch = self.prs[start : start + BATCH]
            self.rig.close_gate()
            for pr in batch:
                move(pr)
            self.kill_an_agent()
            if crashes:
                self.rig.ask("arm", self.dice.randrange(1, 10 * BATCH))
            self.rig.open_gate()
            self.rig.until(lambda batch=batch: self.attend() and all(map(is_over, batch)), beats=200, beat=20)
            self.rig.ask("arm")
            self.rig.github.requests.clear()
        return self.rig.ask("usage")

    def kill_an_agent(self):
        self.rig.until(lambda: self.rig.client.get("/daemon")["agents_working"], beat=20)
        self.rig.ask("kill_agent")
        self.agents_killed += 1

    def attend(self):
        """The person answers questions, and retries what a killed agent left. True when nothing is under way."""
        self.rig.settle()
        rows = self.rig.rows()
        for row in rows:
            if row["question"]:
                self.rig.post(f"/pull-requests/{row['id']}/answer", text=f"answer-{row['id']}")
            elif row["problem"]:
                assert "signal 9" in row["reason"]
                self.rig.post(f"/pull-requests/{row['id']}/actions", action="retry")
        return all(row["card"] in ("reviewed", "completed") for row in rows)

    def ask_for_review(self, pr):
        """A request that the faults outlast is refused, and made again."""
        while True:
            intake = self.rig.client.post("/intakes", kind="review", target=pr.url)["id"]
            self.rig.settle()
            if self.rig.client.get(f"/intakes/{intake}")["row"]:
                return


@long
def test_a_soak_loses_and_doubles_nothing_and_leaves_the_daemon_flat(open_rig):
    with open_rig(SETTINGS) as rig:
        soak, began = Soak(rig), time.monotonic()
        numbers = {pr: number for number, pr in enumerate(soak.prs)}

        def push(*bugs, asks=False):
            return lambda pr: pr.push(code(*bugs, asks=asks, version=numbers[pr]))

        def rebase_and_mend(pr):
            pr.repo.commit({"NEWS": f"{numbers[pr]}\n"})
            pr.rebase(code(version=numbers[pr]))

        # One process lives through the last three waves, since a restart would hide a leak.
        usages = [
            soak.wave(soak.ask_for_review, lambda pr: len(pr.reviews) == 1, crashes=True),
            soak.wave(lambda pr: pr.reply(pr.threads[0], "reply-1"), lambda pr: len(pr.threads[0].comments) == 3),
            soak.wave(push("leak", "race", asks=True), lambda pr: len(pr.reviews) == 2),
            soak.wave(rebase_and_mend, lambda pr: len(pr.reviews) == 3),
        ]

        journal, loops = rig.journal, {state.pr.url: state for state in rig.ask("loops")}
        rounds = sum(round_.state == "done" for state in loops.values() for round_ in state.rounds)
        print(f"\n{rounds} rounds in {time.monotonic() - began:.0f} s, with {soak.faults} forge faults,", end=" ")
        print(f"{soak.agents_killed} agents killed and {rig.crashes} crashes. After each wave:", *usages, sep="\n")
        assert (rounds, rig.errors) == (4 * PULL_REQUESTS, [])
        assert all(entry["is_alone"] for entry in journal)
        for pr in soak.prs:
            assert [review.state for review in pr.reviews] == ["CHANGES_REQUESTED", "CHANGES_REQUESTED", "APPROVED"]
            assert f"answer-{loops[pr.url].id}\n" in pr.reviews[1].body
            assert [(thread.resolved, len(thread.comments)) for thread in pr.threads] == [(True, 3), (True, 1)]
            assert (doubled(pr), unread_approvals(pr, journal), pr.pending) == ([], [], [])
        warm, last = usages[1], usages[-1]
        assert last["children"] == 0
        assert last["descriptors"] <= warm["descriptors"] + 10  # connections to the forge that are kept open
        assert last["megabytes"] <= warm["megabytes"] * 1.15
