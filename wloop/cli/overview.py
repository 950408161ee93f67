"""What `status` and `plan` print."""

from wloop.cli.client import Json
from wloop.cli.output import Output, Part
from wloop.cli.questions import target_of
from wloop.cli.text import age, ago, clock_time, countdown
from wloop.server.labels import MOVES, VIEW_TITLES

CARD_STYLES = {"needs-me": "yellow", "reviewing": "cyan", "requested": "magenta", "reviewed": "", "completed": "green"}
DONE_ON_A_TERMINAL = 10


def standing(row: Json) -> str:
    """Says where the pull request stands, and when the wait ends if that is known."""
    if row["planned"] and row["card"] != "needs-me":
        return f"Starts {countdown(row['planned']['due_at'])}: {row['planned']['reason']}"
    until = f" (until {clock_time(row['until'])})" if row["until"] else ""
    next_round = f" (next round: {row['next_round']})" if row["next_round"] not in row["reason"] else ""
    return f"{row['reason']}{until}{next_round}"


def show_status(out: Output, status: Json) -> None:
    rows = status["pull_requests"]
    out.line(*_counts(status))
    if not rows:
        out.line()
        out.line("Nothing is watched yet. `wloop review <url>` starts a review, and `wloop demo` is a practice run.")
    views = {view: [_cells(row) for row in rows if row["view"] == view] for view in VIEW_TITLES}
    older = len(views["done"][DONE_ON_A_TERMINAL:]) if out.is_terminal else 0
    del views["done"][len(views["done"]) - older :]
    out.tables([(VIEW_TITLES[view], cells) for view, cells in views.items()], cut=(1, 2))
    if older:
        out.line((f"and {older} more", "dim"), indent=2)
    if asking := next((row for row in rows if row["view"] == "needs-me"), None):
        out.line()
        out.line((f"`wloop show {target_of(asking)}` says what it needs, and `wloop open` opens the cockpit.", "dim"))
    _show_conditions(out, status)


def show_plan(out: Output, status: Json) -> None:
    rows = status["pull_requests"]
    coming = [row for row in rows if row["planned"] or row["card"] == "reviewing"]
    coming.sort(key=lambda row: (row["move"] != "agent", _due(row) or ""))
    out.line(("Running or planned" if coming else "Nothing is running or planned.", "bold"))
    out.table([[(row["name"], "bold"), (_when(row), "cyan"), _why(row)] for row in coming])
    listed = {row["id"] for row in coming}
    if resting := [row for row in rows if row["id"] not in listed and row["view"] != "done"]:
        out.heading("Nothing will run")
        out.table([[(row["name"], "bold"), _why(row)] for row in resting])
    _show_conditions(out, status)


def show_plan_of(out: Output, row: Json) -> None:
    out.line((row["name"], "bold"), "  ", " ".join(row["title"].split()))
    if row["planned"]:
        out.line(f"A round starts {countdown(row['planned']['due_at'])}: {row['planned']['reason']}")
    else:
        out.line("" if row["card"] == "reviewing" else "Nothing will run. ", _why(row))
    if row["problem"] and row["problem"]["fix"]:
        out.line(row["problem"]["fix"])
    show_actions(out, row)


def show_actions(out: Output, row: Json) -> None:
    actions = ["answer", *row["actions"]] if row["question"] else row["actions"]
    actions = [*(name for name in ("undo", "nudge") if row[name]), *actions]
    if actions:
        out.line((f"Next: wloop {'|'.join(actions)} {target_of(row)}", "dim"))


def _counts(status: Json) -> list[Part]:
    parts: list[Part] = []
    for view, title in VIEW_TITLES.items():
        count = status["counts"][view]
        style = "bold yellow" if view == "needs-me" else "bold"
        pinned = sum(bool(row["question"]) for row in status["pull_requests"]) if view == "in-loop" else 0
        parts += [
            (f"{title} {count}" + (f" ({pinned} in Needs me)" if pinned else ""), style if count else "dim"),
            "   ",
        ]
    return parts[:-1]


def _cells(row: Json) -> list[Part]:
    is_yours = (row["view"], row["move"]) == ("in-loop", "you")  # in the other views, the heading says so
    state = f"{MOVES['you']}. {standing(row)}" if is_yours else standing(row), CARD_STYLES[row["card"]]
    return [(row["name"], "bold"), row["title"], state, (age(row["since"]), "dim")]


def _due(row: Json) -> str | None:
    due: str | None = row["planned"]["due_at"] if row["planned"] else row["until"]
    return due


def _when(row: Json) -> str:
    if due := _due(row):
        return countdown(due)
    return "running" if row["move"] == "agent" else "next"


def _why(row: Json) -> str:
    if row["planned"]:
        return str(row["planned"]["reason"])
    if not row["is_listed"]:
        return "It is not watched."
    is_asking = row["question"] and not row["problem"] and "start" not in row["actions"]
    return "It waits for your answer." if is_asking else str(row["reason"])


def conditions(status: Json) -> list[str]:
    """The warnings that concern all pull requests."""
    warnings = []
    if status["paused"]:
        warnings.append("Everything is paused: no round starts by itself. `wloop resume` ends that.")
    warnings += [
        f"{agent} is at its usage limit until {clock_time(end)}." for agent, end in status["usage_limits"].items()
    ]
    problems = [*status["problems"], *(forge["problem"] for forge in status["forges"] if forge["problem"])]
    warnings += [f"{problem['cause']} {problem['fix']}" for problem in problems]
    return warnings + [
        f"The {intake['kind']} of {intake['target']} did not start. `wloop intake {intake['id']}` says why."
        for intake in status["intakes"]
        if intake["problem"]
    ]


def _show_conditions(out: Output, status: Json) -> None:
    warnings = conditions(status)
    if warnings or status["forges"]:
        out.line()
    for warning in warnings:
        out.line((warning, "yellow"))
    for forge in status["forges"]:
        facts = [f"synced {ago(forge['synced_at'])}" if forge["synced_at"] else "not synced yet"]
        if quota := forge["quota"]:
            facts.append(f"{quota['remaining']:,} of {quota['limit']:,} left in its quota")
        out.line(
            (f"{forge['forge'].rpartition('://')[2]}: {', '.join(filter(None, [*facts, forge['slowed']]))}", "dim")
        )
