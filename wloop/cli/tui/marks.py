"""What the mark is on, and the keys that apply to it."""

from wloop.cli.client import Json
from wloop.cli.tui.keys import hint
from wloop.cli.tui.pager import Stop


def named(detail: Json, name: str) -> Json:
    """Returns that finding or thread, or an empty dict."""
    items: list[Json] = [*detail["findings"], *detail["threads"]]
    return next((item for item in items if item["id"] == name), {})


def marked_hints(detail: Json, stop: Stop | None, *, has_others: bool) -> list[tuple[str, str]]:
    if stop and stop.kind in ("file", "line"):
        return []
    return [*([hint("mark 1", "next")] if has_others else []), *(_hints(detail, stop) if stop else [])]


def _hints(detail: Json, stop: Stop) -> list[tuple[str, str]]:
    if stop.kind in ("ask", "suspicion"):
        return [hint("adopt"), hint("edit", "reword it first")]
    if stop.kind == "unsent":
        return [hint("edit", "go on"), hint("drop", "clear")]
    status = named(detail, stop.name).get("status")
    if detail["question"] and detail["draft"] and any(f["id"] == stop.name for f in detail["draft"]["findings"]):
        changes = [hint("drop", "drop"), hint("regrade", "regrade"), hint("edit", "edit")]
        return [hint("drop", "restore")] if status == "dismissed" else changes
    if detail["draft"] and any(reply["thread"] == stop.name for reply in detail["draft"]["replies"]):
        return [hint("edit", "edit the reply"), hint("reply", "reply yourself")]
    if status != "open":
        return [hint("reply", "reply")] if stop.kind == "thread" else []
    on_forge = [] if detail["is_local"] else [hint("reply", "reply")]
    return [*on_forge, hint("fix", "fix"), hint("drop", "dismiss")]
