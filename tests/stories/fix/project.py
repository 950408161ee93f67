"""A small project with a failing test, and the steps of a model that works on it."""

import re
import subprocess

from tests.doubles.model import call, turn_end, wloop
from tests.world import done

BASE = {"calc.py": "def add(a, b):\n    return a + b\n", "README.md": "A calculator.\n"}
FAULT = "    return sum(numbers[1:])"
FEATURE = {
    "calc.py": f"{BASE['calc.py']}\n\ndef total(numbers):\n{FAULT}\n",
    "test_calc.py": "import unittest\n\nimport calc\n\n\nclass Total(unittest.TestCase):\n"
    "    def test_total(self):\n        self.assertEqual(calc.total([1, 2]), 3)\n",
}
TESTS = "python -m unittest -q"
TITLE = "The first number is skipped"
MEND = wloop("run", command="sed -i 's/numbers\\[1:\\]/numbers/' calc.py")
FIXER, REVIEWER, SHADOW = ": fix\n", ": fix-review\n", ": shadow\n"


def run(command):
    return wloop("run", command=command)


def write(path, text):
    return call("Write", file_path=path, content=text)


def fault(**changes):
    return {"severity": "important", "title": TITLE, "path": "calc.py", "line": 6, "quote": "return sum("} | changes


def raises(*findings):
    return done("request_changes", findings or [fault()])


def decided(*more, summary="Count the first number", **record):
    """Applies every finding that the instructions list as open, but for those that `more` decides."""

    def step(request):
        instructions = [message for message in request.messages if message.startswith("wloop turn ")][-1]
        listed = re.findall(r"^- (F\d+) .*\(open, ", instructions, re.M)
        decisions = {name: {"id": name, "decision": "applied"} for name in listed} | {d["id"]: d for d in more}
        return turn_end(state="done", summary=summary, decisions=list(decisions.values()), **record)

    return step


def pushed_back(name, evidence="Callers never pass that.", **more):
    return {"id": name, "decision": "pushed_back", "reason": "already_correct", "evidence": evidence, **more}


class Checkout:
    def __init__(self, path, environ):
        self.path, self.environ = path, environ

    def git(self, *args):
        ran = subprocess.run(
            ["git", *args], cwd=self.path, env=self.environ, capture_output=True, text=True, timeout=60
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout.rstrip()

    def write(self, files):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)

    def commit(self, files, message):
        self.write(files)
        self.git("add", *files)
        self.git("commit", "-qm", message)

    @property
    def subjects(self):
        return self.git("log", "--reverse", "--format=%s", "main..HEAD").splitlines()

    @property
    def status(self):
        return self.git("status", "--porcelain").splitlines()


def prompts(world, kind):
    return [prompt for prompt in world.model.prompts if prompt.partition("\n")[0].endswith(f": {kind}")]


def headline(progress):
    return progress.report.partition("\n")[0]
