"""`wloop tui`: the viewer, with everything that the person can do from it."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from functools import partial

from rich.text import Text
from textual import events

from wloop.cli.browser import browse, has_browser
from wloop.cli.client import Client, DaemonError, Json, current_folder
from wloop.cli.output import Part
from wloop.cli.questions import PUBLISHES
from wloop.cli.tui.dialogs import Field, Form
from wloop.cli.tui.keys import BY_COMMAND, BY_PRESS
from wloop.cli.tui.page_parts import VERDICT_STYLES
from wloop.cli.tui.styles import QUIET, line, text
from wloop.cli.tui.viewer import Viewer

Work = Callable[[], Awaitable[object]]

_REGRADED = {"critical": "important", "important": "suggestion", "suggestion": "critical"}


class Tui(Viewer):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._armed: Work | None = None  # what Enter would do, if it were the very next key
        self._unsent: dict[int | None, tuple[str, int | None]] = {}  # by pull request: the text, and its question
        self._answering: int | None = None  # the question that the text in the box was begun for
        self._in_order = asyncio.Lock()

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, in order, so that what is typed right after a key that opens a box lands in it."""
        if isinstance(event, events.Key) and self.focused is None and len(self.screen_stack) == 1:
            await self._take(event.character if event.is_printable and event.key != "space" else event.key)
        else:
            await super().on_event(event)

    async def _take(self, press: str | None) -> None:
        armed, self._armed = self._armed, None
        if self.notice:
            self.say(Text(), stays=True)
        if armed and press in ("enter", "escape"):
            if press == "enter":
                self._start(armed)
        elif key := BY_PRESS.get(press or ""):
            name, *arguments = [key.command, press] if key.command == "choose" else key.command.split()
            if inspect.isawaitable(result := getattr(self, f"do_{name}")(*arguments)):
                await result

    def offered(self) -> list[tuple[str, str]]:
        return [("enter", "confirm"), ("esc", "cancel")] if self._armed else super().offered()

    def moved(self, before: int | None) -> None:
        if self.selected_id != before:
            self._unsent[before] = self.answer_box.text, self._answering
            self.answer_box.text, self._answering = self._unsent.pop(self.selected_id, ("", None))
            self.answer_box.move_cursor(self.answer_box.document.end)
            if self.focused is self.answer_box:
                self.screen.set_focus(None)
            if self._armed:
                self._armed, self.notice = None, Text()
        super().moved(before)

    def _arm(self, work: Work, *words: Part) -> None:
        self._armed = work
        self.say(text(("Press Enter to ", "bold yellow"), *words), stays=True)

    def _start(self, work: Work) -> None:
        async def attempt() -> None:
            try:
                async with self._in_order:
                    await work()
            except DaemonError as error:
                self.complain(str(error))

        self.run_worker(attempt())

    async def _post(self, row: Json, path: str, **body: object) -> None:
        reply = await self.client.post(f"/pull-requests/{row['id']}/{path}", **body)
        if not self._armed and "outcome" in reply:
            self.say(line((row["name"], QUIET), (reply["outcome"], "green")))

    # Answers

    def do_choose(self, digit: str) -> None:
        row = self.seen
        if not row and self.row:
            return self.complain("It is not on the screen yet.")
        question = row.get("question")
        if not question or int(digit) > len(question["options"]):
            return self.complain(f"There is no option {digit}." if question else "There is no question here.")
        option = question["options"][int(digit) - 1]
        self.show_detail("now")
        verdict, typed = option["verdict"], self.answer_box.text
        if verdict and question["overtaken"]:
            return self.complain("The author has pushed since this was read, so its verdict cannot be published.")
        given = {
            "option": option["id"],
            "question": question["id"],
            "version": question["version"],
            "seen": question["seen"],
        }
        send = partial(self._answer, row, text="" if verdict else typed, **given)
        if verdict:
            effect = f"publish a review that {PUBLISHES[verdict]}", f"bold {VERDICT_STYLES[verdict]}"
            return self._arm(send, effect, f": {option['label']}")
        return self._arm(send, ("answer, with your text" if typed else "answer", "bold"), f": {option['label']}")

    def do_answer(self) -> None:
        if not (question := self.row.get("question")) and not self.answer_box.text:
            return self.complain("There is no question here.")
        if question and not self.answer_box.text:
            self._answering = question["id"]
        self.show_detail(self.page)
        self.answer_box.display = True
        self.screen.set_focus(self.answer_box)
        return self.redraw()

    def on_box_left(self) -> None:
        self.screen.set_focus(None)

    def on_box_sent(self) -> None:
        row, typed, asked = self.row, self.answer_box.text, self._answering
        self.screen.set_focus(None)
        # If the question has changed, this answer is refused. Sending it again then answers the new question.
        self._answering = row["question"]["id"] if row["question"] else asked
        self._start(partial(self._answer, row, text=typed, question=asked))

    async def _answer(self, row: Json, **answer: object) -> None:
        await self._post(row, "answer", **answer)
        if row["id"] != self.selected_id:
            if answer["text"]:
                self._unsent.pop(row["id"], None)
            return
        if answer["text"] == self.answer_box.text:
            self.answer_box.text = ""
        self.navigate(self.inbox.select_next_question)
        self.turn_to("now")

    # The draft

    def _marked(self) -> Json | None:
        """Returns the marked finding.

        If it is off screen, scrolls to it and returns None, so nothing changes unseen.
        """
        if not (self.seen and self.shows_detail and self.pager.marked):
            self.complain("No finding is marked.")
        elif not self.pager.reveal_marked():
            return _finding(self.seen, self.pager.marked)
        return None

    def _drafted(self, finding: Json | None = None) -> bool:
        draft = self.seen.get("draft") if self.seen.get("question") else None
        if is_drafted := bool(draft and (finding is None or finding in draft["findings"])):
            self.show_detail(self.page)
        else:
            self.complain("Only a draft that waits for your answer can be changed.")
        return is_drafted

    def _change(self, name: str, changes: Callable[[Json], Json]) -> None:
        """Queues an edit that is computed from the finding's latest state, so a key can be pressed twice in a row."""
        row = self.seen

        async def edit() -> None:
            now = await self.client.get(f"/pull-requests/{row['id']}")
            await self._post(row, "edit", finding=name, **changes(_finding(now, name)))

        self._start(edit)

    def do_drop(self) -> None:
        if (finding := self._marked()) is None:
            return
        if finding["status"] == "open":
            dismiss = partial(self._post, self.seen, "edit", finding=finding["id"], dropped=True)
            self._arm(dismiss, (f"dismiss {finding['id']} for good", "bold"), f": {finding['title']}")
        elif self._drafted(finding):
            self._change(finding["id"], lambda now: {"dropped": now["status"] != "dismissed"})

    def do_regrade(self) -> None:
        if (finding := self._marked()) and self._drafted(finding):
            self._change(finding["id"], lambda now: {"severity": _REGRADED[now["severity"]]})

    async def do_edit(self) -> None:
        if (finding := self._marked()) and self._drafted(finding):
            fields = [Field("title", "Title", finding["title"]), Field("body", "Body", finding["body"])]
            if finding["line"]:
                fields.append(Field("suggestion", "Suggestion", finding["suggestion"] or ""))
            await self._edit(f"Edit {finding['id']}", fields, finding=finding["id"])

    async def do_edit_body(self) -> None:
        if self._drafted():
            await self._edit("Edit the draft", [Field("body", "Body", self.seen["draft"]["body"])])

    async def _edit(self, title: str, fields: list[Field], **subject: object) -> None:
        row, version = self.seen, self.seen["draft"]["version"]

        async def save(changed: dict[str, str]) -> None:
            nonlocal version
            # If this save is refused because the draft changed, the next one applies to the new version.
            expected, version = version, (self.seen.get("draft") or row["draft"])["version"]
            if changed:
                await self._post(row, "edit", version=expected, **subject, **changed)

        await self.push_screen(Form(title, fields, save))

    # Actions

    async def do_act(self, action: str) -> None:
        row, label = self.row, BY_COMMAND[f"act {action}"].help
        act = partial(self._post, row, "actions", action=action)
        if action not in row.get("actions", ()):
            self.complain(f"{label} does not apply here.")
        elif action in ("review", "guide"):
            fields = [Field("text", "Guidance" if action == "guide" else "Guidance, if any")]
            await self.push_screen(Form(f"{label} {row['name']}", fields, lambda changed: act(**changed)))
        else:
            self._arm(act, (label.lower(), "bold"), f": {row['name']}")

    def do_pause_all(self) -> None:
        paused = not self.status.get("paused")
        words = "pause" if paused else "resume"
        self._arm(partial(self.client.post, "/pause", paused=paused), (f"{words} all automatic rounds", "bold"))

    async def do_new(self) -> None:
        async def review(typed: dict[str, str]) -> None:
            if not (target := typed.get("target", "").strip()):
                raise DaemonError("Name what to review.")
            request = {"kind": "review", "target": target, "guidance": typed.get("guidance", "")}
            intake = await self.client.post("/intakes", cwd=current_folder(), **request)
            progress: Json = {"cursor": 0, "row": None}
            while progress["row"] is None:
                progress = await self.client.get(f"/intakes/{intake['id']}", after=progress["cursor"], wait=True)
                if progress["problem"] and progress["row"] is None:
                    raise DaemonError(**progress["problem"])
                form.say(" ".join(progress["steps"][-1:]))
            await self.load_rows()
            self.reveal(progress["row"]["id"])

        fields = [Field("target", "URL, owner/repo#7 or branch"), Field("guidance", "Guidance, if any")]
        await self.push_screen(form := Form("New review", fields, review))

    def do_open(self, where: str) -> None:
        """Opens the forge or the cockpit. A local branch has no forge, so it always opens in the cockpit."""

        async def open_page() -> None:
            url = row.get("url", "")
            if where == "cockpit" or not url.startswith(("https://", "http://")):
                url = (await self.client.post("/links", id=row.get("id"), once=has_browser()))["url"]
            if has_browser():
                browse(url)
                self.say(text(("Opened in your browser.", "green")))
            else:
                self.copy_to_clipboard(url)
                self.say(text(("No browser was found, so this is on the clipboard: ", QUIET), url), stays=True)

        row = self.row
        self._start(open_page)

    def do_quit(self) -> None:
        async def leave() -> None:
            self.exit()

        if self.answer_box.text or any(typed for typed, _ in self._unsent.values()):
            self._arm(leave, ("quit", "bold"), ": an answer that you typed is not sent")
        else:
            self.exit()


def _finding(detail: Json, name: str) -> Json:
    findings: list[Json] = detail["findings"]
    return next(finding for finding in findings if finding["id"] == name)


def run(client: Client) -> None:
    app = Tui(client)
    app.run()
    raise SystemExit(app.return_code)
