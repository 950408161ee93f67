"""The real runner and effects of a fix loop, with a store, git and a sandbox that live in memory."""

from contextlib import asynccontextmanager
from functools import partial
from types import SimpleNamespace

from tests.core.states import REVISION
from wloop.core.fix import placing, progress
from wloop.core.fix.undoing import edits_of
from wloop.core.fix.updates import loop_of, save
from wloop.core.model.diff import Diff, FileDiff, Hunk
from wloop.core.turns.diff_pages import TurnDiff
from wloop.daemon.fix.commands import LoopCommands
from wloop.daemon.fix.effects import LoopEffects
from wloop.daemon.fix.landing import Landing
from wloop.daemon.fix.turns import LoopTurns
from wloop.daemon.rounds.runner import Runner
from wloop.daemon.turns.sandboxed import CommandResult
from wloop.system.git.commits import Status

DIFFS = TurnDiff(Diff())


def tree(files):
    return repr(sorted(files.items()))


class Files:
    """Stands in for the loop's folder. Nobody but the fixer touches it."""

    def __init__(self, passes, events, lines):
        self.passes, self.events = passes, events
        self.diffs = TurnDiff(Diff((FileDiff("db.py", "db.py", "added", (Hunk(0, 0, 1, lines, ("+x",) * lines),)),)))
        self.committed = self.files = {"db.py": "start"}

    async def prepare(self, state):
        return partial(placing.prepared, folder="/calc", revision=REVISION, tree=tree(self.files), diffs=self.diffs)

    async def look(self, state):
        return Status(None, loop_of(state).head, (), ())

    def is_missing(self, state):
        return False

    async def sweep(self, state):
        return False

    def unborrowed(self, state, paths):
        return paths

    async def set_aside(self, state, loose):
        return False

    async def clear(self, state, paths):
        pass

    def move(self, state, seen):
        return ""

    async def disturbance(self, state, seen):
        return ""

    async def with_changes(self, state, paths):
        files = [
            FileDiff(path, path, "modified", (Hunk(1, 1, 1, 1, (f"-{self.committed.get(path)}", f"+{text}")),))
            for path, text in self.files.items()
            if text != self.committed.get(path)
        ]
        return edits_of(tree(self.files), Diff(tuple(files))) if files else None


class _Commands(LoopCommands):
    async def set_up(self, state):
        return lambda tx: save(tx, is_set_up=True)

    async def _run(self, state, command):
        self._folder.events.append(f"run {command}")
        return CommandResult(0 if self._folder.passes(command, self._folder.files) else 1, "Ow")


class _Landing(Landing):
    async def make_commit(self, state):
        return partial(progress.committed, commit=f"{len(loop_of(state).commits) + 1}" * 40)

    async def land(self, state):
        self._folder.events.append("commit")
        self._folder.committed = self._folder.files
        return partial(progress.landed, subject=loop_of(state).work.summary)

    async def _push_to_forge(self, state):
        self._folder.events.append("push")
        return progress.pushed

    async def _has_news(self, state):
        return False

    async def _undone(self, state):
        return set(), set()

    async def _is_published(self, state, commit):
        return "push" in self._folder.events


class _Turns(LoopTurns):
    async def _diffs(self, state, scope):
        return DIFFS

    async def _judgment(self, state, kind):
        return []

    async def _style(self, state):
        return ""


def stand_in_runner(tx, config, folder):
    @asynccontextmanager
    async def transaction(watch_id):
        yield tx

    def gives(value):
        async def call(*_):
            return value

        return call

    async def answered_with(option):
        return [question for question in tx.state.questions if question.chosen == option]

    store = SimpleNamespace(transaction=transaction, lookups=SimpleNamespace(answered_with=answered_with))
    forge = SimpleNamespace(check_log=gives("1 failed"), can_write=gives(True))
    services = SimpleNamespace(store=store, config=lambda _: config, forge=lambda _: forge, secrets=list)
    turns, landing = _Turns(services, folder, folder, None), _Landing(services, folder, None, None)
    commands = _Commands(services, folder, folder, None)
    effects = LoopEffects(services, None, folder, folder, commands, turns, landing, None)
    return Runner(store, dict.fromkeys(("fix", "loopfix", "address"), effects))
