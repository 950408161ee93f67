"""Waiting for a forge: between writes, for work that it does later, and when it says to."""

import functools
import inspect
import time

from wloop.forges.replies import TurnedAway

_MOST_ATTEMPTS = 40
_LONGEST_WAIT = 10  # pauses
_UNNAMED_WAIT = 60  # seconds, as GitHub advises when a limit names no time


class Pace:
    def __init__(self, seconds):
        self._seconds = seconds

    def pause(self):
        time.sleep(self._seconds)

    def attempts(self, goal):
        """For a loop that breaks once the goal is reached. At a pause of 1 s, it fails after six minutes."""
        for attempt in range(_MOST_ATTEMPTS):
            yield attempt
            time.sleep(self._seconds * min(attempt + 1, _LONGEST_WAIT))
        raise AssertionError(f"Waited in vain until {goal}.")

    def wait_out(self, limit):
        time.sleep(_UNNAMED_WAIT if limit.after is None else limit.after)


class PatientForge:
    """wloop's forge, with the waiting that the daemon would do around each call."""

    def __init__(self, forge, pace):
        self._forge, self._pace = forge, pace

    def __getattr__(self, name):
        member = getattr(self._forge, name)
        return functools.partial(self._call, member) if inspect.iscoroutinefunction(member) else member

    async def _call(self, method, *arguments, **named):
        for _ in self._pace.attempts(f"the rate limit lets `{method.__name__}` through"):
            try:
                return await method(*arguments, **named)
            except TurnedAway as limit:
                self._pace.wait_out(limit)
            finally:
                self._pace.pause()
        return None
