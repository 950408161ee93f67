"""The pages of the detail. Each is made from a pull request and its agent's steps."""

from collections.abc import Callable, Iterator

from wloop.cli.client import Json
from wloop.cli.details import (
    STEP_STYLES,
    branch_of,
    checks_of,
    cost_of,
    doubt_of,
    for_the_person,
    notes_of,
    opening_of,
    reviews_of,
    said_in,
    state_of,
)
from wloop.cli.output import Part
from wloop.cli.overview import standing
from wloop.cli.terminal_output import markdown
from wloop.cli.text import clock_time
from wloop.cli.tui import page_parts
from wloop.cli.tui.changes_page import changes, finding_block
from wloop.cli.tui.pager import Block, Stop
from wloop.cli.tui.styles import QUIET, text
from wloop.core.text.durations import duration
from wloop.core.text.wording import VERDICT_LABELS, sentence, short

Blocks = Iterator[Block]

_GAP = Block(text, ())


def is_growing(page: str, detail: Json) -> bool:
    return page in ("agent", "timeline") or (page == "now" and _is_running(detail))


def _is_running(detail: Json) -> bool:
    is_waiting = detail["question"] or detail["problem"] or detail["draft"]
    return not is_waiting and any(round_["state"] == "active" for round_ in detail["rounds"])


def _now(detail: Json, steps: list[Json]) -> Blocks:
    """Shows any problem or question, followed by the draft, the agent at work, or the latest result."""
    for title, typed in detail["unsent_text"].items():
        yield from (Block(page_parts.unsent, (title, typed), Stop("unsent", title)), _GAP)
    yield from _orientation(detail)
    if detail["problem"]:
        yield from (Block(page_parts.problem, (detail["problem"],)), _GAP)
    if detail["question"]:
        yield from (Block(page_parts.question, (detail["question"],)), _GAP)
    for ask in detail["asks"][-3:]:
        yield from (Block(page_parts.ask, (ask,), Stop("ask", str(ask["turn"]))), _GAP)
    if detail["guidance"]:
        yield from (_labelled(("Your guidance", QUIET), detail["guidance"]), _GAP)
    active = next((round_ for round_ in detail["rounds"] if round_["state"] == "active"), None)
    result = detail["result"]
    if result and result["kind"] == "draft":
        yield from _review("Draft", result["review"], detail)
    elif active:
        yield from _turns([turn for turn in detail["turns"] if turn["round"] == active["id"]], steps)
        yield from _report(active["report"])
    elif result and result["kind"] == "report":
        yield from _report(result["report"])
    elif result:
        yield from _review("Published" if result["kind"] == "review" else "Not published", result["review"], detail)
    else:
        yield from _about(detail, steps)


def _orientation(detail: Json) -> Blocks:
    if detail["brief"]:
        yield Block(markdown, (detail["brief"],))
    checks, reviews = checks_of(detail), reviews_of(detail)
    yield from _facts(("Checks", checks), ("Reviews", reviews))
    if detail["brief"] or checks or reviews:
        yield _GAP


def _report(report: str) -> Blocks:
    if report:
        yield from (_heading(("Report", "bold")), Block(markdown, (report,)))


def _for_you(review: Json, detail: Json) -> Blocks:
    notes = for_the_person(review | {"brief": "", "unsettled": []}, detail)
    if notes or review["unsettled"]:
        yield _heading(("For you", "bold"), ("never published", QUIET))
        for number, doubt in enumerate(review["unsettled"], 1):
            yield Block(markdown, (doubt_of(doubt),), Stop("suspicion", str(number)))
        yield from (Block(markdown, (notes,)), _GAP)


def _review(title: str, review: Json, detail: Json) -> Blocks:
    verdict = VERDICT_LABELS[review["verdict"]], f"bold {page_parts.VERDICT_STYLES[review['verdict']]}"
    yield from _for_you(review, detail)
    yield _heading((f"{title}:", "bold"), verdict)
    yield Block(markdown, (opening_of(review),))
    for finding in review["findings"]:
        yield from (_GAP, finding_block(finding, detail))
    drafted = {reply["thread"]: reply["body"] for reply in review["replies"]} if detail["draft"] else {}
    for thread in detail["threads"]:
        if thread["id"] in drafted or thread["awaits_reply"]:
            yield from (
                _GAP,
                Block(page_parts.thread, (thread, drafted.get(thread["id"], "")), Stop("thread", thread["id"])),
            )
    if review["updates"]:
        yield from (_GAP, _heading(("Earlier findings", "bold")))
        yield from (Block(page_parts.update, (update,)) for update in review["updates"])
    if review["unread"]:
        yield from (_GAP, _labelled(("Not read", "yellow"), "\n".join(review["unread"])))


def _findings(detail: Json, _: list[Json]) -> Blocks:
    for finding in sorted(detail["findings"], key=lambda finding: finding["status"] not in ("draft", "open")):
        yield from (finding_block(finding, detail), _GAP)
    for thread in sorted(detail["threads"], key=lambda thread: thread["is_resolved"]):
        if thread["finding"] is None:
            yield from (Block(page_parts.thread, (thread,), Stop("thread", thread["id"])), _GAP)
    if detail["remarks"]:
        yield from (_heading(("Conversation", "bold")), Block(page_parts.conversation, (detail["remarks"],)), _GAP)
    if not detail["findings"]:
        yield _quietly("No findings.")


def _timeline(detail: Json, _: list[Json]) -> Blocks:
    rounds = {round_["id"]: (number, round_) for number, round_ in enumerate(detail["rounds"], 1)}
    notes = notes_of(detail)
    last_notes = {note["round"]: note for note in notes}
    begun = set()
    for note in notes:
        number, round_ = rounds.get(note["round"], (0, {}))
        if round_ and number not in begun:
            begun.add(number)
            yield _heading((f"Round {number}: {round_['kind']}", "bold"), state_of(round_["state"]))
        yield _labelled(_when(note["at"]), said_in(note))
        if round_ and round_["started_at"] and note is last_notes[round_["id"]]:
            yield from (*_receipt(round_), _GAP)
    if not notes:
        yield _quietly("Nothing has happened yet.")


def _receipt(round_: Json) -> Blocks:
    took = [duration(round_["seconds"]) if round_["seconds"] is not None else "", cost_of(round_["usage"])]
    yield from _facts(
        ("Why", sentence(round_["cause"])),
        ("Guidance", round_["guidance"]),
        ("Read", ", ".join(round_["read"])),
        *(("Left out", "{what}: {why}".format_map(item)) for item in round_["left_out"]),
        ("Without", " ".join(round_["missing"])),
        ("Published", ", ".join(round_["published"])),
        *(("Withheld", "{what}: {why}".format_map(item)) for item in round_["withheld"]),
        ("Took", ", ".join(filter(None, took))),
    )


def _agent(detail: Json, steps: list[Json]) -> Blocks:
    yield from _turns(detail["turns"], steps)
    if not detail["turns"]:
        yield _quietly("No agent has worked on it yet.")


def _turns(turns: list[Json], steps: list[Json]) -> Blocks:
    by_turn: dict[int, list[Json]] = {}
    for step in steps:
        by_turn.setdefault(step["turn_id"], []).append(step)
    for turn in turns:
        title = f"Turn {turn['id']}: {turn['kind']} {turn['label']}"
        yield _heading((title, "bold"), state_of(turn["state"]), (turn["model"] or turn["agent"], QUIET))
        for step in by_turn.get(turn["id"], ()):
            yield _labelled(_when(step["created_at"]), (step["text"], STEP_STYLES[step["kind"]]))
        yield from (*_facts(("Summary", turn["summary"])), _GAP)


def _about(detail: Json, _: list[Json]) -> Blocks:
    yield Block(markdown, (detail["description"],)) if detail["description"] else _quietly("No description.")
    yield _GAP
    yield from _facts(
        ("Title", detail["title"]),
        ("State", "" if detail["question"] else standing(detail)),
        ("Address", detail["url"]),
        ("Branch", branch_of(detail)),
        ("Reviewed", short(detail["reviewed_head"] or "")),
        ("Workspace", detail["workspace"]["path"] if detail["workspace"] else ""),
        ("Cost", cost_of(detail["usage"])),
    )


def _when(moment: str) -> Part:
    return f"{clock_time(moment):9}", QUIET


def _facts(*facts: tuple[str, str]) -> Blocks:
    return (_labelled((f"{label:9}", "blue"), value) for label, value in facts if value)


def _heading(*parts: Part) -> Block:
    return Block(page_parts.heading, parts)


def _labelled(*parts: Part) -> Block:
    return Block(page_parts.labelled, parts)


def _quietly(words: str) -> Block:
    return Block(text, ((words, QUIET),))


PAGES: dict[str, Callable[[Json, list[Json]], Blocks]] = {
    "now": _now,
    "findings": _findings,
    "changes": changes,
    "timeline": _timeline,
    "agent": _agent,
    "about": _about,
}
