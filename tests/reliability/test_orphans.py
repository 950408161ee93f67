"""The installed daemon is killed under the real Claude Code, which goes on running without it."""

import psutil

from tests.doubles.model import hang
from tests.world import asked, done, finding


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_orphan_is_ended_before_its_turn_resumes_and_the_answer_is_not_lost(wloop):
    pr, model, orphans, overlaps = wloop.pull(), wloop.model, [], []

    def once_alone(step):
        def checked(_request):
            overlaps.extend(filter(is_alive, orphans))
            return step

        return checked

    def kill_the_daemon_at_request(number):
        wloop.until(lambda: len(model.requests) >= number and wloop.show(pr)["turns"][0]["model"])
        orphans.extend(psutil.Process(wloop.daemon.pid).children(recursive=True))
        wloop.kill_daemon()
        assert any(map(is_alive, orphans))

    model.script(hang(), once_alone(asked()), hang(), once_alone(done(findings=[finding()])))
    try:
        wloop.run("review", pr)
        kill_the_daemon_at_request(1)
        wloop.run("status")
        wloop.until(lambda: (shown := wloop.show(pr))["question"] and not shown["turns"][0]["is_working"])
        before = len(model.requests)
        wloop.run("answer", pr, "Only if it is reachable.")
        kill_the_daemon_at_request(before + 1)
        wloop.run("status")
        shown = wloop.until_card(pr, "reviewed")
    finally:
        for orphan in filter(is_alive, orphans):
            orphan.kill()

    assert overlaps == []
    assert [turn["state"] for turn in shown["turns"]] == ["done"]
    assert "Only if it is reachable." in model.requests[-1].message
    assert (len(pr.reviews), len(pr.threads), pr.pending) == (1, 1, [])
