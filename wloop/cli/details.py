"""What `show` and `log` print."""

from wloop.cli.client import Client, Json, News
from wloop.cli.live_command import LiveCommand
from wloop.cli.output import Output, Part
from wloop.cli.overview import CARD_STYLES, show_actions, standing
from wloop.cli.questions import show_question
from wloop.cli.text import ago, clock_time
from wloop.core.text.wording import code_block, short
from wloop.server.labels import RESULT_TITLES, VIEW_TITLES, code_place, money

LATEST_NOTES = 5
LATEST_ASKS = 3

SEVERITY_STYLES = {"critical": "bold red", "important": "yellow", "suggestion": "blue"}
_STATE_STYLES = {"running": "cyan", "asked": "yellow", "done": "green", "failed": "red", "fixed": "green", "open": ""}
STEP_STYLES = {"said": "", "tool": "cyan", "error": "red"}


def show_detail(out: Output, detail: Json) -> None:
    out.line((detail["name"], "bold"), "  ", (" ".join(detail["title"].split()), "bold"))
    out.line((detail["url"], "dim"))
    out.line()
    out.table([[(label, "dim"), value] for label, value in _facts(detail) if value], indent=0)
    if turns := detail["turns"]:
        out.heading("Turns")
        out.table([_turn(turn) for turn in turns])
    if findings := detail["findings"]:
        out.heading("Findings")
        out.table([_finding(finding) for finding in findings])
    if threads := [thread for thread in detail["threads"] if not thread["is_resolved"] and _is_news(thread)]:
        out.heading("Open threads")
        out.table([_thread(thread) for thread in threads])
    if notes := detail["timeline"][-LATEST_NOTES:]:
        out.heading("Lately")
        out.table([[(ago(note["at"]), "dim"), note["text"]] for note in notes])
    for ask in detail["asks"][-LATEST_ASKS:]:
        out.heading(f"You asked, in turn {ask['turn']}", (f"  {ask['about']}", "dim"))
        out.line((ask["question"], "cyan"), indent=2)
        out.markdown(ask["answer"] or f"No answer: the turn is {ask['state']}.", indent=2)
    if detail["result"]:
        _show_result(out, detail)
    if detail["question"]:
        show_question(out, detail)
    else:
        out.line()
        show_actions(out, detail)


def _facts(detail: Json) -> list[tuple[str, Part]]:
    state = "It waits for your answer" if detail["question"] and not detail["problem"] else standing(detail)
    view = VIEW_TITLES[detail["view"]] if detail["is_listed"] else "Not watched"
    return [
        (view, (state, CARD_STYLES[detail["card"]])),
        ("Remedy", detail["problem"]["fix"] if detail["problem"] else ""),
        ("Branch", f"{branch_of(detail)}, by {detail['author']}"),
        ("Workspace", detail["workspace"]["path"] if detail["workspace"] else ""),
        ("Guidance", detail["guidance"]),
        ("Cost", cost_of(detail["usage"])),
    ]


def branch_of(detail: Json) -> str:
    return f"{detail['branch']} at {short(detail['head'])}, into {detail['base_branch']}"


def cost_of(usage: Json) -> str:
    tokens = usage["input_tokens"] + usage["output_tokens"]
    parts = [money(usage["cost_usd"]) if usage["cost_usd"] else "", f"{tokens:,} tokens" if tokens else ""]
    return ", ".join(filter(None, parts))


def state_of(state: str) -> Part:
    return state, _STATE_STYLES.get(state, "dim")


def _turn(turn: Json) -> list[Part]:
    cost = money(turn["usage"]["cost_usd"]) if turn["usage"]["cost_usd"] else ""
    kind, head = f"{turn['kind']} {turn['label']}", short(turn["head"])
    return [(str(turn["id"]), "bold"), kind, state_of(turn["state"]), (head, "dim"), cost, turn["summary"]]


def place_of(finding: Json) -> str:
    return code_place(finding["path"], finding["line"])


def _severity(finding: Json) -> Part:
    return finding["severity"], SEVERITY_STYLES[finding["severity"]]


def _finding(finding: Json) -> list[Part]:
    title = f"{finding['title']} ({place})" if (place := place_of(finding)) else finding["title"]
    return [(finding["id"], "bold"), _severity(finding), state_of(finding["status"]), title]


def _is_news(thread: Json) -> bool:
    """A finding's thread says no more than the finding until somebody replies."""
    return not thread["finding"] or len(thread["comments"]) > 1


def _thread(thread: Json) -> list[Part]:
    last, style = thread["comments"][-1], "yellow" if thread["awaits_reply"] else ""
    return [(thread["finding"] or thread["id"], "bold"), place_of(thread), (f"{last['author']}: {last['body']}", style)]


def _show_result(out: Output, detail: Json) -> None:
    """Prints the draft, report or review. A local branch has no forge, so this is where its review is read."""
    if (result := detail["result"])["kind"] == "report":
        out.heading("Report")
        out.markdown(result["report"], indent=2)
    else:
        _show_review(out, RESULT_TITLES[result["kind"]], result["review"], detail)


def doubt_of(doubt: Json) -> str:
    return f"Not settled{', and would block' if doubt['would_block'] else ''}: {doubt['text']} {doubt['evidence']}"


def for_the_person(review: Json, detail: Json) -> str:
    """What the readers have to tell the person, as Markdown. None of it is published."""
    doubts = [f"- {doubt_of(doubt)} (suspicion {number})" for number, doubt in enumerate(review["unsettled"], 1)]
    round_ = next(round_ for round_ in detail["rounds"] if round_["id"] == detail["result"]["round"])
    withheld = ["- Withheld: {what} ({why})".format_map(item) for item in round_["withheld"]]
    words = {"pass": "Holds", "inconclusive": "Unclear"}
    claims = [f"- {words[item['result']]}: {item['claim']}" for item in review["checklist"] if item["result"] in words]
    dissent = [
        f"Second opinion, {found['severity']}: {found['title']} ({place_of(found)})\n\n{found['body']}\n\n"
        + (proof_of(found) or "Only read, not run.")
        for found in review["second_opinion"]
    ]
    return "\n\n".join(filter(None, [review["brief"], "\n".join([*doubts, *claims, *withheld]), *dissent]))


def opening_of(review: Json) -> str:
    failed = (item for item in review["checklist"] if item["result"] == "fail")
    claims = "\n".join(f"- Does not hold: {item['claim']} {item['evidence']}" for item in failed)
    return "\n\n".join(filter(None, [review["opening"], review["body"], claims]))


def proof_of(finding: Json) -> str:
    """What was run, as Markdown. Empty if the finding was only read."""
    if not (proof := finding["proof"]):
        return ""
    lines = [*(f"# {path}\n{text}" for path, text in proof["files"].items()), f"$ {proof['command']}"]
    for side in ("base", "head"):
        if result := proof[side]:
            ending = "did not finish" if result["exit"] is None else f"exit {result['exit']}"
            lines += [f"--- {side}: {ending}", result["output"]]
    return f"What was run, {proof['id']}:\n\n" + code_block("\n".join(filter(None, [*lines, proof["caveat"]])))


def _show_review(out: Output, title: str, review: Json, detail: Json) -> None:
    if notes := for_the_person(review, detail):
        out.heading("For you, never published")
        out.markdown(notes, indent=2)
    out.heading(title)
    out.markdown(opening_of(review), indent=2)
    for finding in review["findings"]:
        if finding["status"] != "dismissed":
            out.line()
            place: Part = (f"  {place_of(finding)}{', in the fold' if finding['is_folded'] else ''}", "dim")
            out.line(
                (f"{finding['id']} ", "bold"), _severity(finding), (f" {finding['title']}", "bold"), place, indent=2
            )
            out.markdown(finding["body"], indent=4)
            if finding["suggestion"]:
                out.line(("Suggested:", "dim"), indent=4)
                out.line((finding["suggestion"].rstrip("\n"), "green"), indent=6)
            elif finding["suggestion"] is not None:
                out.line(("Suggested: remove these lines", "dim"), indent=4)
            out.markdown(
                proof_of(finding) or ("Your own." if finding["by_person"] else "Only read, not run."), indent=4
            )
            if finding["note"]:
                out.line((finding["note"], "yellow"), indent=4)
    for update in review["updates"]:
        out.line()
        out.line((f"{update['id']} ", "bold"), state_of(update["status"]), f" {update['title']}", indent=2)
        if update["reply"]:
            out.markdown(update["reply"], indent=4)
    for reply in review["replies"]:
        out.line()
        out.line((f"Reply at {reply['place']}", "bold"), indent=2)
        out.line((f"> {' '.join(reply['follows'].split())}", "dim"), indent=4)
        out.markdown(reply["body"], indent=4)
    if review["unread"]:
        out.line()
        out.line((f"Not read: {', '.join(review['unread'])}", "yellow"), indent=2)


class Log(LiveCommand):
    def __init__(self, client: Client, row: Json) -> None:
        super().__init__(client)
        self._row, self._cursor, self._turn = row, 0, 0
        self._standing = ""

    def matters(self, news: News) -> bool:
        return any(number == self._row["id"] for _, number in news)

    def look(self) -> bool:
        row = self.client.post("/find", target=self._row["url"])
        self.show_steps()
        is_working = row["move"] == "agent"
        self.out.working(row["reason"] if is_working else None)
        if row["reason"] != self._standing and not is_working:
            self.out.line((f"{VIEW_TITLES[row['view']]}: {standing(row)}", f"bold {CARD_STYLES[row['card']]}"))
        self._standing = row["reason"]
        return False

    def show_steps(self) -> bool:
        """Prints the steps that are new, and returns whether there were any."""
        steps = self.client.get(f"/pull-requests/{self._row['id']}/steps", after=self._cursor)["steps"]
        for step in steps:
            if step["turn_id"] != self._turn:
                self.out.line((f"Turn {step['turn_id']}", "bold"))
            style, when = STEP_STYLES[step["kind"]], (clock_time(step["created_at"]), "dim")
            lines = [line for line in step["text"].splitlines() if line.strip()]
            self.out.table([["" if number else when, (line, style)] for number, line in enumerate(lines)])
            self._cursor, self._turn = step["id"], step["turn_id"]
        return bool(steps)
