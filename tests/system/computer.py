"""A person's computer in a temporary folder: a home with secrets in it, a checkout, and a worktree of it."""

import shlex
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.programs import clean_environment

SECRET = "dummy-secret-5c1f"
OWN_LOOPBACK = "s = socket.create_server(('127.0.0.1', 0)); socket.create_connection(s.getsockname()); print(6 * 7)"


def python(code):
    return f"python -c {shlex.quote(f'import socket; {code}')}"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        if text.startswith("#!"):
            (folder / name).chmod(0o755)


def running(word):
    """The processes with this word in their command line."""
    return [p for p in psutil.process_iter(["cmdline"]) if any(word in part for part in p.info["cmdline"] or ())]


def wait_until(condition):
    while not condition():
        time.sleep(0.01)


class Computer(ExitStack):
    def __init__(self, folder, **environment):
        super().__init__()
        self.folder = folder.resolve()
        self.home = self.folder / "home"
        self.checkout = self.home / "src/api"
        self.workspace = self.home / "wloop/work spaces/api-7"
        self.environ = clean_environment(self.home, GH_TOKEN=SECRET, SSH_AUTH_SOCK=SECRET, **environment)
        write(self.home, {".ssh/id_ed25519": SECRET, ".config/gh/hosts.yml": SECRET})
        write(self.checkout, {"app/db.py": "LIMIT = 1\n"})
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "Subject of the last commit")
        self.git("worktree", "add", "-q", self.workspace)

    def git(self, *arguments, cwd=None):
        command = ["git", *arguments]
        return subprocess.check_output(command, cwd=cwd or self.checkout, env=self.environ, text=True, timeout=30)

    def listen(self):
        """A server on this computer's loopback, outside any sandbox, and the command that calls it."""
        server = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        return server, python(f"socket.create_connection({server.getsockname()})")

    def listen_on_a_socket_file(self):
        path = Path(self.enter_context(TemporaryDirectory(dir="/var/tmp"))) / "agent.sock"
        server = self.enter_context(socket.create_server(str(path), family=socket.AF_UNIX))
        return server, python(f"socket.socket(socket.AF_UNIX).connect('{path}')")

    def closed_port(self):
        """It is ours, so nothing else can answer there."""
        unused = self.enter_context(socket.socket())
        unused.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{unused.getsockname()[1]}"

    def files(self, folder):
        return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def was_called(server):
    server.setblocking(False)
    try:
        server.accept()[0].close()
    except BlockingIOError:
        return False
    return True
