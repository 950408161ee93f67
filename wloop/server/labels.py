"""The words that the cockpit, the commands and the terminal client share.

`wloop status` imports this, so it imports nothing of wloop's.
"""

VIEW_TITLES = {"needs-me": "Needs me", "in-loop": "In loop", "requested": "Requested", "done": "Done"}
RESULT_TITLES = {"draft": "Draft", "review": "Latest review from wloop", "unpublished": "Draft that was not published"}
MOVES = {
    "you": "Your move",
    "author": "Author’s move",
    "reviewers": "Reviewers’ move",
    "agent": "Agent’s move",
    "wloop": "wloop’s move",
    "nobody": "",
}


def money(dollars: float, is_estimate: bool = False) -> str:
    amount = "<$0.01" if 0 < dollars < 0.005 else f"${dollars:,.2f}"
    return f"{amount} (estimated)" if is_estimate else amount


def compact(number: int) -> str:
    if number < 1_000:
        return str(number)
    return f"{round(number / 1e3, 1):g}k" if number < 999_950 else f"{round(number / 1e6, 1):g}M"


def code_place(path: str | None, line: int | None, start_line: int | None = None) -> str:
    """As in `db.py:7`, or with a range of lines. Empty without a path."""
    if not (path and line):
        return path or ""
    return f"{path}:{start_line}–{line}" if start_line else f"{path}:{line}"
