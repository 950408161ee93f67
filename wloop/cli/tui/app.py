"""`wloop tui`: the viewer, with everything that the person can do from it."""

import sys
from collections.abc import Callable
from functools import partial

from rich.text import Text

from wloop.cli.browser import browse, has_browser
from wloop.cli.client import Client, DaemonError, Json, current_folder
from wloop.cli.printing import output
from wloop.cli.questions import PUBLISHES, shown_options
from wloop.cli.tui.background import is_light
from wloop.cli.tui.commenting import Commenting
from wloop.cli.tui.dialogs import Field
from wloop.cli.tui.keys import BY_COMMAND
from wloop.cli.tui.page_parts import VERDICT_STYLES
from wloop.cli.tui.styles import DARK, LIGHT, QUIET, Palette, text
from wloop.server.keys import ACTIONS


class Tui(Commenting):
    def __init__(self, client: Client, palette: Palette = DARK) -> None:
        super().__init__(client, palette)
        self._unsent: dict[int | None, tuple[str, int | None]] = {}  # by pull request: the text, and its question
        self._answering: int | None = None  # the question that the text in the box was begun for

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

    # Answers

    def do_choose(self, digit: str) -> None:
        row = self.seen
        if not row and self.row:
            return self.complain("It is not on the screen yet.")
        question = row.get("question")
        if not question or int(digit) > len(shown_options(question)):
            return self.complain(f"There is no option {digit}." if question else "There is no question here.")
        option = shown_options(question)[int(digit) - 1]
        self.show_detail("now")
        verdict, typed = option["verdict"], self.answer_box.text if self._answering == question["id"] else ""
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
            unsent = [*self.unsent_text(row["id"]), *(["your typed answer"] if self.answer_box.text else [])]
            return self._arm(send, effect, f": {option['label']}", *((f". Not sent: {each}", "red") for each in unsent))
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

    # Actions

    async def do_act(self, command: str) -> None:
        """Arms the first action of that key that applies. Pressed again, the key arms the next."""
        row = self.row
        meant = [action for action, (_, key) in ACTIONS.items() if command in (key, action)]
        offered = [action for action in meant if action in row.get("actions", ())]
        if not offered:
            return self.complain(f"{BY_COMMAND[f'act {command}'].help} does not apply here.")
        last = self._unarmed.keywords.get("action") if isinstance(self._unarmed, partial) else None
        action = offered[(offered.index(last) + 1) % len(offered) if last in offered else 0]
        label = dict(row["labels"]).get(action, ACTIONS[action][0])
        act = partial(self._post, row, "actions", action=action)
        if action not in ("review", "guide"):
            return self._arm(act, (label.lower(), "bold"), f": {row['name']}")
        fields = [Field("text", "Guidance" if action == "guide" else "Guidance, if any")]
        await self._open(row, f"{label} {row['name']}", fields, lambda changed: act(**changed))
        return None

    def do_undo(self) -> None:
        if not (row := self.row).get("undo"):
            return self.complain("There is nothing to undo here.")
        return self._arm(partial(self._post, row, "undo"), (f"undo the {row['undo']}", "bold"), f": {row['name']}")

    def do_join(self) -> None:
        if not (row := self.row).get("can_join"):
            return self.complain("No pending review of yours holds up a draft here.")
        return self._arm(partial(self._post, row, "join"), ("publish your pending review and the draft as one", "bold"))

    def do_pause_all(self) -> None:
        paused = not self.status.get("paused")
        words = "pause" if paused else "resume"
        self._arm(partial(self.client.post, "/pause", paused=paused), (f"{words} all automatic rounds", "bold"))

    async def do_new(self) -> None:
        async def review(typed: dict[str, str]) -> None:
            if not (target := typed.get("target", "").strip()):
                raise DaemonError("Name what to review.")
            more = {"guidance": typed.get("guidance", ""), "hold": "hold" in typed}
            await self._submit(form.say, kind="review", target=target, cwd=current_folder(), **more)

        fields = [
            Field("target", "URL, owner/repo#7, a branch, or . for your uncommitted work"),
            Field("guidance", "Guidance, if any"),
            Field("hold", "Keep the draft for me", "no", ("no", "yes")),
        ]
        form = await self._open({}, "New review", fields, review)

    def do_fix(self) -> None:
        if (finding := self._marked()) is None:
            return
        if finding.get("status") != "open":
            self.complain("Only an open finding can be fixed.")
            return
        request = {"kind": "fix", "target": self.seen["url"], "only": [finding["id"]]}
        fix = partial(self._submit, lambda step: self.say(text((step, QUIET))), **request)
        then = "The commit goes on your branch" if self.seen["is_local"] else "Nothing is pushed until you say so"
        self._arm(fix, (f"have the agent fix {finding['id']}", "bold"), f". {then}")

    async def _submit(self, say: Callable[[str], None], **request: object) -> None:
        """Waits until the request has its pull request, and selects that."""
        intake = await self.client.post("/intakes", **request)
        progress: Json = {"cursor": 0, "row": None}
        while progress["row"] is None:
            progress = await self.client.get(f"/intakes/{intake['id']}", after=progress["cursor"], wait=True)
            if progress["problem"] and progress["row"] is None:
                raise DaemonError(**progress["problem"])
            say(" ".join(progress["steps"][-1:]))
        await self.load_rows()
        self.reveal(progress["row"]["id"])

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

        if unsent := self.all_unsent():
            self._arm(leave, ("quit", "bold"), f": what you typed in “{unsent[0][0]}” is not sent")
        else:
            self.exit()

    def all_unsent(self) -> list[tuple[str, str]]:
        """Returns each text that was typed and not sent, after the title of its box."""
        answers = [self.answer_box.text, *(typed for typed, _ in self._unsent.values())]
        forms = [each for watch_id in self.sheets for each in self.unsent_text(watch_id).items()]
        return [
            *(("Answer", typed) for typed in answers if typed),
            *((title, "\n".join(kept)) for title, kept in forms),
        ]


def run(client: Client) -> None:
    app = Tui(client, LIGHT if is_light(sys.stdout.fileno()) else DARK)
    app.run()
    for title, typed in app.all_unsent():
        output().heading(f"Not sent: {title}")
        output().line(typed)
    raise SystemExit(app.return_code)
