import signal
import subprocess
import threading

import httpx2

from tests import programs
from tests.doubles.model import call, hang, hold, turn_end
from tests.world import BASE, HEAD, MENDED, asked, done, finding

GUIDANCE = ["is", "--force", "-x", "it's", '"safe"?', "$HOME", "数据库", "two  spaces", "--", "--no-wait"]


def test_a_review_is_asked_for_read_and_answered_from_the_command_line(wloop, serve_here):
    serve_here()
    pr = wloop.pull()
    wloop.model.script(call("Read", file_path="db.py"), asked(), asked("Still sure?"))

    steps = wloop.run("review", f" <{pr.url}/files?w=1> ", *GUIDANCE).stdout
    assert steps.startswith("Found acme/api#1: Add an index\n") and "The agent started turn 1" in steps
    wloop.until_card(pr, "needs-me")
    prompt = wloop.model.requests[0].prompt
    assert " ".join(GUIDANCE) in prompt
    assert wloop.run("instructions", "review", "--turn", 1, pr).stdout.strip() == prompt.strip()
    assert "no turn 9" in wloop.run("instructions", "review", "--turn", 9, pr, code=1).stderr
    assert "The agent started turn 1" in wloop.run("intake", 1).stdout
    assert "Read db.py" in wloop.run("log", "acme/api#1").stdout

    [entry], shown = wloop.json("status")["pull_requests"], wloop.json("show", pr)
    assert (entry["url"], entry["view"], entry["planned"]) == (pr.url, "needs-me", None)
    assert entry["workspace"]["name"] == "REVIEW add-index"
    assert [option["id"] for option in entry["question"]["options"]] == ["block", "pass", "dig"]
    assert entry.items() <= shown.items()
    assert ([turn["state"] for turn in shown["turns"]], shown["findings"][0]["id"]) == (["asked"], "F1")
    plain = wloop.run("show", pr).stdout
    for words in ("Does this block?", "A quote in `name` ends", "Let it pass (approves)", "wloop answer acme/api#1"):
        assert words in plain

    # It starts with an option's id, but it is more than one word.
    wloop.run("answer", pr, "pass", "only", "if", "--strict", "holds")
    wloop.until(lambda: (wloop.show(pr)["question"] or {}).get("text") == "Still sure?")
    assert "pass only if --strict holds" in wloop.model.requests[-1].text
    assert pr.reviews == []

    assert wloop.run("answer", pr, "block").stdout == "acme/api#1: Publishing.\n"
    wloop.until_card(pr, "reviewed")
    assert len(pr.reviews) == 1
    assert "answered already" in wloop.run("answer", pr, "pass", code=1).stderr


def test_ctrl_c_only_stops_following_and_a_round_can_be_cancelled_and_tried_again(wloop, serve_here):
    serve_here({"agent.max_parallel": 1})
    first, second = wloop.pull(), wloop.pull()
    wloop.model.script(hang(), turn_end(state="failed", summary="The schema is unreadable."), asked())
    assert wloop.run("review", first, "look", "--no-wait").stdout == "1\n"
    wloop.until(lambda: wloop.model.requests)

    following = wloop.start("review", second)
    following.stdout.readline()
    following.send_signal(signal.SIGINT)
    assert "`wloop intake 2` follows it again" in wloop.finish(following, code=130).stderr
    wloop.until(lambda: wloop.show(second)["turns"])
    assert [line.split(None, 2) for line in wloop.run("plan").stdout.splitlines()[1:3]] == [
        ["acme/api#1", "running", "The agent is working"],
        ["acme/api#2", "next", "Queued for an agent"],
    ]

    assert "Cancelled" in wloop.run("cancel", first).stdout
    assert "The agent started turn 2" in wloop.run("intake", 2).stdout
    wloop.until_card(second, "needs-me")
    assert "The schema is unreadable" in wloop.run("status").stdout
    wloop.run("retry", second)
    wloop.until(lambda: wloop.show(second)["question"])
    assert "Discarded" in wloop.run("discard", second).stdout
    assert wloop.show(second)["question"] is None and second.reviews == []


def test_a_planned_round_is_explained_held_skipped_guided_and_started(wloop, serve_here):
    serve_here({"watch.poll_interval": "1s", "watch.approval_window": "1h"})
    pr, other = wloop.pull(), wloop.pull()
    assert "is not watched" in wloop.run("plan", pr).stdout

    tracked = wloop.run("track", pr, f"{wloop.repo.url}/issues/3", "acme/api#2", code=1)
    assert tracked.stdout.count("Tracked") == 2 and "is an issue" in tracked.stderr
    assert "Nothing will run. Tracked" in wloop.run("plan", pr).stdout
    for pull in (pr, other):
        pull.push({"db.py": MENDED})
    wloop.until(lambda: wloop.show(pr)["planned"] and wloop.show(other)["planned"])
    assert "in 59 min  @alice pushed" in wloop.run("plan").stdout
    status = wloop.run("status").stdout
    assert "Starts in 59 min" in status and "synced" in status and "of 5,000 left" in status

    wloop.run("pause")
    assert "Everything is paused" in wloop.run("status").stdout
    wloop.run("pause", pr)
    wloop.run("resume")
    wloop.until(lambda: wloop.show(other)["planned"])
    assert "Nothing will run. Paused" in wloop.run("plan", pr).stdout
    wloop.run("resume", pr)

    wloop.run("skip", other)
    assert "No round is planned" in wloop.run("start", other, code=1).stderr
    wloop.model.script(done())
    wloop.run("guide", pr, "mind", "--dry-run")
    wloop.run("start", pr)
    wloop.until_card(pr, "reviewed")
    assert "mind --dry-run" in wloop.model.requests[0].prompt

    assert wloop.run("untrack", "acme/api#9", pr, other, code=1).stdout.count("Untracked") == 2
    assert wloop.json("status")["pull_requests"] == []


def test_a_local_branch_is_reviewed_against_the_base_given_and_the_log_follows_its_agent(wloop, serve_here):
    serve_here()
    checkout, may_finish = wloop.folder / "shop", threading.Event()
    checkout.mkdir()

    def git(*words):
        subprocess.run(["git", *words], cwd=checkout, env=wloop.environ, check=True, capture_output=True)

    git("init", "--initial-branch=trunk")
    for branch, content in ("trunk", BASE), ("find-users", HEAD):
        git("checkout", "-B", branch)
        (checkout / "db.py").write_text(content)
        git("add", "db.py")
        git("commit", "-m", branch)
    wloop.cwd = checkout
    wloop.model.script(call("Read", file_path="db.py"), hold(may_finish), done(findings=[finding()]))

    wloop.run("review", "find-users", "--base", "trunk")
    log = wloop.start("log", "-f", "find-users")
    assert log.stdout.readline() == "Turn 1\n" and log.stdout.readline().endswith("Read db.py\n")
    may_finish.set()
    assert any(line.startswith("In loop: ") and "1 important finding" in line for line in log.stdout)
    log.send_signal(signal.SIGINT)
    wloop.finish(log)
    assert "A quote in `name` ends the string." in wloop.run("show", "find-users").stdout


def test_a_refused_request_says_why_and_a_link_signs_in(wloop, serve_here, stand_in):
    serve_here()
    closed, pr = wloop.pull(), wloop.pull()
    closed.close()
    for target, cause in (closed, "is closed"), ("https://example.com/a/b/pull/1", "unknown host"), (" ", "empty"):
        assert cause in wloop.run("review", target, code=1).stderr
    assert "not UTF-8" in wloop.run("review", pr, "caf\udce9", code=1).stderr
    unknown = wloop.run("show", pr.url.replace("://", "://me:hunter2@"), code=1).stderr
    assert "`wloop status` lists" in unknown and "hunter2" not in unknown

    def signs_in(link):
        return httpx2.get(link.strip(), trust_env=False, verify=False).status_code == 303

    wloop.run("track", pr)
    lasting = wloop.run("open", pr, "--print").stdout
    assert "pr=" in lasting and signs_in(lasting) and signs_in(lasting)
    assert signs_in(wloop.run("open").stdout)  # with no browser
    opened = wloop.folder / "opened"
    said = wloop.run("open", env={"BROWSER": str(stand_in("browser", f'echo "$1" > {opened}'))}).stdout
    once = wloop.until(lambda: opened.exists() and opened.read_text())
    assert "key=" not in said and signs_in(once) and not signs_in(once)


def test_a_profile_is_started_explained_and_tried_without_publishing(wloop, serve_here):
    assert "what-blocks.md" in wloop.run("profile", "init").stdout
    assert wloop.daemon is None
    (wloop.home.profile_dir / "what-blocks.md").write_text("Only data loss blocks.")
    (wloop.home.profile_dir / "web.md").write_text('---\npaths: ["*.css"]\n---\nMind the contrast.')
    assert "has every file already" in wloop.run("profile", "init").stdout
    serve_here()
    pr = wloop.pull()

    lines = [" ".join(line.split()) for line in wloop.run("profile", "show", pr).stdout.splitlines()]
    assert "applies what-blocks.md it always applies" in lines
    assert any(line.startswith("left out web.md no changed path matches") for line in lines)

    wloop.model.script(done("request_changes", [finding()]), turn_end(state="failed", summary="No luck."))
    tried = wloop.run("profile", "try", pr)
    assert "SQL injection" in tried.stdout and "Found" not in tried.stdout
    assert "Nothing will be published" in tried.stderr
    assert "Only data loss blocks." in wloop.model.requests[0].prompt
    assert "No luck" in wloop.run("profile", "try", pr, code=1).stderr
    assert wloop.github.writes == []


def test_attach_becomes_the_agent_in_the_workspace_and_holds_rounds_meanwhile(wloop, serve_here, stand_in):
    # The agent's own interface would call out to its maker, so the wrapper plays that part.
    headless = f'case " $* " in *" -p "* | *" --version "*) exec {programs.claude()} "$@";; esac'
    agent = stand_in("agent", f'{headless}\necho "$$ $PWD ${{FORGE_TOKEN:-no-token}} $*"; cat')
    serve_here({"agent.command": str(agent), "watch.poll_interval": "1s"})
    pr = wloop.pull()
    wloop.model.script(done(findings=[finding()]))
    wloop.run("review", pr)
    workspace = wloop.until_card(pr, "reviewed")["workspace"]["path"]

    attached = wloop.start("attach", pr, stdin=subprocess.PIPE)
    pid, folder, token, *arguments = attached.stdout.readline().split()
    assert (int(pid), folder, token) == (attached.pid, workspace, "no-token")
    assert {f"--resume={wloop.model.requests[0].session}", "--restricted", "--strict-mcp-config"} <= set(arguments)
    pr.push({"db.py": MENDED})
    wloop.until(lambda: "Held while you are attached" in wloop.show(pr)["reason"])
    wloop.finish(attached)
    wloop.until(lambda: wloop.show(pr)["planned"])


def test_an_answer_says_what_it_overrides_and_refuses_once_over_what_is_new(wloop, serve_here):
    serve_here()
    pr = wloop.pull(author="eve")
    wloop.model.script(done("approve"))
    wloop.run("review", pr)
    wloop.until_card(pr, "needs-me")
    pr.change(auto_merge=True)
    pr.comment("Merging soon.")
    wloop.until(lambda: "Auto-merge" in wloop.json("status")["pull_requests"][0]["reason"])

    assert "Auto-merge is on" in wloop.run("answer", pr, "approve", code=1).stderr
    wloop.write_config({"review.publsh": "ask"})
    assert "`review.publsh` is not a setting" in wloop.run("show", pr).stderr
    said = wloop.run("answer", pr, "approve").stdout
    assert (said.count("Overridden: "), said.count("Warning: `config.toml` has a mistake")) == (2, 1)
    wloop.until(lambda: pr.reviews)
