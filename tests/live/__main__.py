"""`make live`. Its arguments narrow the run, as the expression of pytest's `-k`."""

import base64
import os
import re
import signal
import subprocess
import sys

import httpx2

from tests.live.account import http_client
from tests.live.scratch import accounts
from tests.live.settings import PAUSE, REQUIRED, SWITCH, TOKENS, read_settings
from tests.programs import ROOT
from wloop.core.errors import NeedsUser, TryLater

_SUITE = ("tests/forges/test_contract.py", "tests/forges/test_github_contract.py", "tests/live/main_story.py")
_PYTEST = (sys.executable, "-u", "-m", "pytest", "-v", "--tb=short", "--timeout=1800", "-p", "no:cacheprovider")
_PASSED_ON = (*REQUIRED, PAUSE, "PATH", "HOME", "LANG", "TMPDIR", "CI")
_TELLING = 8  # so many characters of a token in a row are hidden, since pytest shows long values in part


def without_tokens(text, tokens):
    as_git_sends_them = [base64.b64encode(f"x-access-token:{token}".encode()).decode() for token in tokens]
    pieces = {
        secret[start : start + _TELLING]
        for secret in filter(None, [*tokens, *as_git_sends_them])
        for start in range(max(len(secret) - _TELLING, 0) + 1)
    }
    return re.sub(r"[\w+/=-]+", lambda word: "[token]" if any(p in word[0] for p in pieces) else word[0], text)


def run_suite(environ, settings, words, say):
    chosen = f"[github and ({' '.join(words)})" if words else "[github"
    environment = {name: environ[name] for name in _PASSED_ON if name in environ} | settings.network
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "errors": "replace"}
    command = [*_PYTEST, "-k", chosen, *_SUITE]
    with subprocess.Popen(command, cwd=ROOT, env=environment | {SWITCH: "1"}, **pipes) as pytest:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches pytest too, which must be left to clean up
        for line in pytest.stdout:
            say(line.rstrip("\n"))
    return pytest.returncode


def main(environ, words):
    tokens = [token for name in TOKENS.values() if (token := environ.get(name, "").strip())]

    def say(text):
        print(without_tokens(text, tokens), flush=True)

    try:
        settings = read_settings(environ)
        with http_client(settings) as http:
            person, author, colleague = (account.login for account in accounts(http, settings))
    except (NeedsUser, TryLater) as refusal:
        say(str(refusal))
        return 2
    except httpx2.TransportError as error:
        say(f"Cannot reach {settings.url}: {error}")
        return 2
    say(f"In {settings.url}/{settings.repo}, {person} reviews what {author} opens, with {colleague} as a colleague.")
    return run_suite(environ, settings, words, say)


if __name__ == "__main__":
    sys.exit(main(os.environ, sys.argv[1:]))
