import json
import os
import re
import subprocess

from rich.cells import cell_len

from tests.doubles.model import call
from tests.installed import WLOOP
from tests.programs import program
from tests.world import asked, finding

HOSTILE = "\x1b]0;owned\x07\x1b[5m\x9b2J\u202eevil"
TITLE = f"修复 [bold]x[/bold] :smile: {HOSTILE} " + "a very long title " * 8


def is_safe(text):
    return not re.search("\x1b]|\x1b\\[5m|[\x07\x9b\u202e]", text)


def test_foreign_text_stays_text_and_fits_the_width(wloop, serve_here, on_terminal):
    serve_here()
    pr, other = wloop.pull(title=TITLE), wloop.pull(title="Short\n  acme/api#9  Forged row")
    body = f"{HOSTILE} &#x202e; takes a List<String> <!-- unseen --> [x](https://example.com/\x1b]8)"
    question = asked(f"Block? {body}", findings=[finding(title=f"Bad {HOSTILE}", body=body, suggestion=HOSTILE)])
    wloop.model.script(call("Grep", pattern=HOSTILE), question)
    assert is_safe(on_terminal("review", pr).finish().raw)
    wloop.run("track", other)
    wloop.until_card(pr, "needs-me")

    screens = {}
    for command in (["status"], ["plan"], ["show", pr], ["log", pr]):
        piped = wloop.run(*command).stdout
        screens[command[0]] = screen = on_terminal(*command, columns=70).finish()
        assert is_safe(piped) and "\x1b" not in piped
        assert is_safe(screen.raw) and "\x1b[1m" in screen.raw
    assert is_safe(wloop.run("instructions", "review", pr).stdout)
    as_json = wloop.run("show", pr, "--json").stdout
    assert is_safe(as_json) and json.loads(as_json)["title"] == TITLE

    rows = [line for line in screens["status"].text.splitlines() if line.startswith("  acme/")]
    assert len(rows) == 2 and all(cell_len(row) <= 70 for row in rows)
    assert "修复 [bold]x[/bold]" in rows[0] and "…" in rows[0]
    assert cell_len(rows[0].partition("Block?")[0]) == cell_len(rows[1].partition("Tracked")[0])
    assert "List<String> <!-- unseen -->" in " ".join(screens["show"].text.split())

    colour = re.compile(r"\x1b\[(\d;)?3\d")
    assert colour.search(screens["status"].raw)
    assert not colour.search(on_terminal("status", env={"NO_COLOR": "1"}).finish().raw)
    assert "?? [bold]" in wloop.run("status", env={"PYTHONIOENCODING": "ascii"}).stdout


def test_a_closed_pipe_is_no_traceback(wloop, serve_here):
    serve_here()
    pr = wloop.pull()
    pr.close()
    for command in (["status"], ["status", "--json"], ["review", pr, "--no-wait"], ["--help"]):
        reading, writing = os.pipe()
        os.close(reading)
        assert wloop.run(*command, stdout=writing, code=1).stderr == ""
        os.close(writing)


def test_bash_completes_commands_and_targets_and_never_starts_the_daemon(wloop, serve_here):
    def complete(line):
        script = f"""eval "$(wloop completion bash)"; COMP_WORDS=($0); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _wloop_completion {WLOOP}; echo "${{COMPREPLY[@]}}" """
        command = [program("bash"), "-c", script, line]
        return subprocess.run(command, env=wloop.environ, capture_output=True, text=True, timeout=60).stdout.split()

    assert complete("wloop st") == ["status", "start", "stop"]
    assert complete("wloop show ac") == []
    assert not wloop.home.state_dir.exists()

    serve_here()
    wloop.run("track", wloop.pull(title=TITLE), wloop.pull())
    assert sorted(complete("wloop answer ac")) == ["acme/api#1", "acme/api#2"]
    for shell, word in ("zsh", "2"), ("fish", "ac"):
        asking = {"_WLOOP_COMPLETE": f"{shell}_complete", "COMP_WORDS": "wloop show ac", "COMP_CWORD": word}
        offered = wloop.run(env=asking).stdout
        assert "acme/api#1" in offered and "修复" in offered and is_safe(offered)
