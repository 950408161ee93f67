"""Foreign text made safe for a terminal, and times in words."""

import json
import re
from datetime import UTC, datetime

from wloop.core.text.durations import rough_duration

# Control characters except tab and line feed, invisible ones that reorder or break lines, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """What could steer a terminal becomes `�`, so that the person sees that something was there."""
    return _UNSAFE.sub("�", text.replace("\r\n", "\n"))


def as_json(value: object) -> str:
    """Returns JSON in pure ASCII, which is safe on a terminal and loses nothing."""
    return json.dumps(value)


def seconds_until(moment: str) -> float:
    return (datetime.fromisoformat(moment) - datetime.now(UTC)).total_seconds()


def age(moment: str) -> str:
    return rough_duration(-seconds_until(moment))


def ago(moment: str) -> str:
    return f"{age(moment)} ago"


def countdown(moment: str) -> str:
    seconds = seconds_until(moment)
    return f"in {rough_duration(seconds)}" if seconds >= 1 else "now"


def clock_time(moment: str) -> str:
    """Formats a moment in local time, with the date unless it is today."""
    then = datetime.fromisoformat(moment).astimezone()
    return then.strftime("%H:%M:%S" if then.date() == datetime.now().astimezone().date() else "%d %b %H:%M")
