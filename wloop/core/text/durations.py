"""Lengths of time in words. `wloop status` imports this, so it uses only the standard library."""

# Each with its length in seconds, largest first. The cockpit's clock.js is given this table too.
UNITS = (("d", 86_400), ("h", 3_600), ("min", 60), ("s", 1))


def duration(seconds: float) -> str:
    """For how long something took or may take, as in `42 s` or `1.5 min`."""
    if seconds < 1:
        return f"{round(seconds, 2):g} s"
    name, size = next((name, size) for name, size in UNITS if round(seconds) >= size)
    return f"{round(seconds / size, 0 if size == 1 else 1):g} {name}"


def rough_duration(seconds: float) -> str:
    """For ages and countdowns: rounded down, in the largest unit that gives at least two, as in `119 s` or `2 min`."""
    name, size = next(((name, size) for name, size in UNITS if seconds >= 2 * size), UNITS[-1])
    return f"{int(max(seconds, 0) // size)} {name}"
