"""What `show` and `log` print."""

from collections import Counter
from datetime import datetime

from wloop.cli.client import Client, Json, News
from wloop.cli.live_command import LiveCommand
from wloop.cli.output import Output, Part
from wloop.cli.overview import CARD_STYLES, show_actions, standing
from wloop.cli.questions import show_question
from wloop.cli.text import ago, clock_time
from wloop.core.text.wording import VERDICT_LABELS, code_block, counted, one_line, short
from wloop.server.labels import MOVES, RESULT_TITLES, VIEW_TITLES, code_place, money

LATEST_NOTES = 5
LATEST_ASKS = 3
UNREAD_SHOWN = 10

SEVERITY_STYLES = {"critical": "bold red", "important": "yellow", "suggestion": "blue"}
_STATE_STYLES = {"running": "cyan", "asked": "yellow", "done": "green", "failed": "red", "fixed": "green", "open": ""}
STEP_STYLES = {"said": "", "tool": "cyan", "error": "red", "answer": "yellow"}


def show_detail(out: Output, detail: Json) -> None:
    out.line((detail["name"], "bold"), "  ", (" ".join(detail["title"].split()), "bold"))
    out.line((detail["url"], "dim"))
    out.line()
    out.table([[(label, "dim"), value] for label, value in _facts(detail) if value], indent=0)
    if turns := detail["turns"]:
        out.heading("Turns")
        out.table([_turn(turn) for turn in turns])
    if findings := sorted(detail["findings"], key=lambda finding: finding["status"] not in ("draft", "open")):
        out.heading("Findings")
        out.table([_finding(finding) for finding in findings])
    if threads := [thread for thread in detail["threads"] if _is_news(thread)]:
        out.heading("Open threads")
        out.table([line for thread in threads for line in _thread(thread)])
    if notes := notes_of(detail)[-LATEST_NOTES:]:
        out.heading("Lately")
        out.table([[(ago(note["at"]), "dim"), said_in(note)] for note in notes])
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
    asking = f"{'Paused. ' if detail['is_paused'] else ''}It waits for your answer"
    state = standing(detail | {"reason": asking} if detail["question"] and not detail["problem"] else detail)
    view = VIEW_TITLES[detail["view"]] if detail["is_listed"] else "Not watched"
    return [
        (view, (state, CARD_STYLES[detail["card"]])),
        ("Remedy", detail["problem"]["fix"] if detail["problem"] else ""),
        ("Move", MOVES[detail["move"]]),
        ("Reviews", reviews_of(detail)),
        ("Checks", checks_of(detail)),
        ("Branch", f"{branch_of(detail)}, by {detail['author']}"),
        ("Workspace", detail["workspace"]["path"] if detail["workspace"] else ""),
        ("Guidance", detail["guidance"]),
        ("Cost", cost_of(detail["usage"])),
    ]


def reviews_of(detail: Json) -> str:
    """The verdicts that stand on the forge, the person's own first."""

    def verdict(review: Json) -> str:
        earlier = "" if review["commit"] == detail["head"] else f" on {short(review['commit'])}"
        return f"{VERDICT_LABELS.get(review['verdict'], 'Dismissed')}{earlier}"

    own = [f"yours: {verdict(detail['own_review'])}"] if detail["own_review"] else []
    return ", ".join([*own, *(f"{review['author']['login']}: {verdict(review)}" for review in detail["verdicts"])])


def checks_of(detail: Json) -> str:
    failed = [f"{check['name']} failed" for check in detail["checks"] if check["result"] == "failed"]
    others = Counter(check["result"] for check in detail["checks"] if check["result"] != "failed")
    return ", ".join([*failed, *(f"{count} {result}" for result, count in others.items())])


def notes_of(detail: Json) -> list[Json]:
    return sorted([*detail["exchanges"], *detail["timeline"]], key=lambda note: datetime.fromisoformat(note["at"]))


def said_in(note: Json) -> str:
    return f"{note['text']}: {one_line(note['words'])}" if note["words"] else str(note["text"])


def branch_of(detail: Json) -> str:
    return f"{detail['branch']} at {short(detail['head'])}, into {detail['base_branch']}"


def cost_of(usage: Json) -> str:
    tokens = usage["input_tokens"] + usage["output_tokens"]
    return ", ".join(filter(None, [_dollars(usage), f"{tokens:,} tokens" if tokens else ""]))


def _dollars(usage: Json) -> str:
    return money(usage["cost_usd"], usage["is_estimate"]) if usage["cost_usd"] else ""


def state_of(state: str) -> Part:
    return state, _STATE_STYLES.get(state, "dim")


def _turn(turn: Json) -> list[Part]:
    cost = _dollars(turn["usage"])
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
    is_live = not thread["is_resolved"] or any(comment["is_sending"] for comment in thread["comments"])
    return is_live and (not thread["finding"] or len(thread["comments"]) > 1)


def _thread(thread: Json) -> list[list[Part]]:
    """A line for each comment, but for the one that is the finding itself."""
    comments, style = thread["comments"][1 if thread["finding"] else 0 :], "yellow" if thread["awaits_reply"] else ""
    lines: list[list[Part]] = [["", "", (_said(comment), style)] for comment in comments]
    lines[0][:2] = (thread["finding"] or thread["id"], "bold"), place_of(thread)
    return lines


def _said(comment: Json) -> str:
    return f"{comment['author']}{' (not sent yet)' if comment['is_sending'] else ''}: {comment['body']}"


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
    missing = [f"- Done without: {item}" for item in round_["missing"]]
    words = {"pass": "Holds", "inconclusive": "Unclear"}
    claims = [f"- {words[item['result']]}: {item['claim']}" for item in review["checklist"] if item["result"] in words]
    dissent = [
        f"Second opinion, {found['severity']}: {found['title']} ({place_of(found)})\n\n{found['body']}\n\n"
        + (proof_of(found) or "Only read, not run.")
        for found in review["second_opinion"]
    ]
    return "\n\n".join(filter(None, [review["brief"], "\n".join([*doubts, *claims, *withheld, *missing]), *dissent]))


def opening_of(review: Json) -> str:
    failed = (item for item in review["checklist"] if item["result"] == "fail")
    claims = "\n".join(f"- Does not hold: {item['claim']}\n\n  {item['evidence']}".rstrip() for item in failed)
    return "\n\n".join(filter(None, [review["opening"], review["body"], claims]))


def proof_of(finding: Json) -> str:
    """What was run, as Markdown. Empty if the finding was only read."""
    if not (proof := finding["proof"]):
        return ""
    lines = [*(f"# {path}\n{text}" for path, text in proof["files"].items()), f"$ {proof['command']}"]
    for side, result in (("base", proof["base"]), (f"head {short(proof['commit'])}", proof["head"])):
        if result:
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
        _show_unread(out, review["unread"])


def _show_unread(out: Output, paths: list[str]) -> None:
    out.line()
    out.line((f"Not read: {counted(len(paths), 'file')}", "yellow"), indent=2)
    for path in paths[:UNREAD_SHOWN]:
        out.line(path, indent=4)
    if more := len(paths[UNREAD_SHOWN:]):
        out.line((f"and {more:,} more, which `wloop show --json` lists", "dim"), indent=4)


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
        steps = self.client.get(f"/pull-requests/{self._row['id']}/steps", after=self._cursor, whole=True)["steps"]
        for step in steps:
            if step["turn_id"] != self._turn:
                self.out.line((f"Turn {step['turn_id']}", "bold"))
            style, when = STEP_STYLES[step["kind"]], (clock_time(step["created_at"]), "dim")
            lines = [line for line in step["text"].splitlines() if line.strip()]
            self.out.table([["" if number else when, (line, style)] for number, line in enumerate(lines)])
            self._cursor, self._turn = step["id"], step["turn_id"]
        return bool(steps)
