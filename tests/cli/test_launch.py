import json
import os
import select
import signal
import socket
import threading
from contextlib import closing

import psutil
import pytest

from tests.doubles.model import hang, hold
from tests.world import done
from wloop import __version__
from wloop.cli.client import DaemonGone


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def starts(wloop):
    return wloop.home.log_file.read_text().count("is serving on port")


def test_commands_that_race_in_a_strangers_checkout_start_one_detached_daemon(wloop):
    checkout, marker = wloop.folder / "checkout", wloop.folder / "their-code-ran"
    (checkout / "wloop").mkdir(parents=True)
    for name in ("wloop/__init__.py", "json.py", "uvicorn.py"):
        (checkout / name).write_text(f"open({str(marker)!r}, 'w')")
    proxies = dict.fromkeys(("http_proxy", "HTTP_PROXY", "ALL_PROXY"), wloop.model.url)
    env = proxies | {"WLOOP_HOME": "../wloop"}

    racers = [wloop.start("status", "--json", cwd=checkout, env=env) for _ in range(4)]

    # Reading to the end also shows that the daemon holds none of their pipes.
    assert [json.loads(wloop.finish(racer).stdout)["pull_requests"] for racer in racers] == [[]] * 4
    daemon = psutil.Process(wloop.daemon.pid)
    assert starts(wloop) == 1
    assert not marker.exists()
    assert daemon.cwd() == "/"
    assert os.getsid(daemon.pid) not in [os.getsid(0), *(racer.pid for racer in racers)]
    assert {path.stat().st_mode & 0o077 for path in wloop.home.state_dir.iterdir()} == {0}

    assert "Stopped" in wloop.run("stop").stdout
    assert has_ended(daemon.pid)
    assert "not running" in wloop.run("stop").stdout


def test_a_dead_daemons_port_hears_nothing_and_stop_waits_for_a_start_that_was_interrupted(wloop):
    wloop.home.create()
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        # Even its pid is in use again.
        stale = {"pid": os.getpid(), "port": stranger.getsockname()[1], "token": "stale", "version": __version__}
        wloop.home.daemon_file.write_text(json.dumps(stale))

        assert "not running" in wloop.run("stop").stdout

        starting = wloop.start("status")
        wloop.until(wloop.home.log_file.exists)
        starting.send_signal(signal.SIGINT)
        wloop.finish(starting, code=None)
        assert "Stopped" in wloop.run("stop").stdout
        assert select.select([stranger], [], [], 0)[0] == []


def test_a_taken_port_is_named_with_its_remedy(wloop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        wloop.write_config({"port": port})
        refused = wloop.run("review", "acme/api#1", code=1)
    assert f"cannot listen on port {port}" in refused.stderr
    assert f"set another `port` in {wloop.home.config_file}" in refused.stderr
    assert refused.stdout == ""


def test_a_damaged_database_is_refused_and_left_alone(wloop):
    wloop.home.create()
    wloop.home.database.write_bytes(content := b"not a database " * 100)
    refused = wloop.run("status", code=1).stderr
    assert "is damaged" in refused and "Put a backup in its place" in refused
    assert wloop.home.database.read_bytes() == content


def test_a_daemon_of_another_version_is_restarted_once_its_agent_has_finished(wloop):
    pr, may_finish = wloop.pull(), threading.Event()
    wloop.model.script(hold(may_finish), done())
    wloop.run("review", pr)
    old = wloop.daemon
    wloop.home.daemon_file.write_text(json.dumps(old._replace(version="0.0.1")._asdict()))

    status = wloop.run("status")
    assert "The agent is working" in status.stdout and "still wloop 0.0.1" in status.stderr
    assert "Paused" in wloop.run("pause", pr).stdout
    refused = wloop.run("review", pr, code=1).stderr
    assert "wloop 0.0.1" in refused and "an agent is working" in refused and "`wloop stop`" in refused

    may_finish.set()
    wloop.until_card(pr, "reviewed")
    wloop.until(lambda: not wloop.client.get("/daemon")["agents_working"])
    assert wloop.json("show", pr)["card"] == "reviewed"
    assert has_ended(old.pid)
    assert wloop.daemon.version == __version__


def test_sigterm_ends_a_daemon_with_a_stream_open_and_an_agent_working_and_followers_carry_on(wloop):
    wloop.write_config({"agent.max_parallel": 1})
    first, second = wloop.pull(), wloop.pull()
    serving = wloop.start("serve")
    assert serving.stdout.readline().startswith(f"Serving on http://127.0.0.1:{wloop.daemon.port}")
    wloop.model.script(hang(), done(), done())
    wloop.run("review", first)
    wloop.until(lambda: wloop.model.requests)
    agents = psutil.Process(serving.pid).children(recursive=True)
    waiting = wloop.start("review", second)
    assert waiting.stdout.readline().startswith("Found acme/api#2")
    wloop.until(lambda: wloop.show(second)["turns"])

    with closing(wloop.client.events()) as events:
        assert next(events) == []
        serving.send_signal(signal.SIGTERM)
        assert serving.wait(timeout=3) == 0
        with pytest.raises(DaemonGone):
            list(events)
    assert agents and all(has_ended(agent.pid) for agent in agents)

    assert "The daemon has stopped" in waiting.stderr.readline()
    assert wloop.daemon is None  # a follower does not start it again
    wloop.run("status")
    steps = waiting.stdout.read()
    wloop.finish(waiting)
    assert "The agent started turn 2" in steps and "Found" not in steps
