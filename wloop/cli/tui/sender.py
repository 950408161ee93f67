"""How the terminal client sends: after a confirming key or from a form, and in the order in which it was asked."""

import asyncio
import contextlib
import inspect
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from rich.text import Text
from textual import events

from wloop.cli.client import Client, DaemonError, Json
from wloop.cli.output import Part
from wloop.cli.tui.dialogs import Field, Form, Send, Sheet
from wloop.cli.tui.keys import BY_PRESS
from wloop.cli.tui.reader import Reader
from wloop.cli.tui.styles import QUIET, Palette, line, text

Work = Callable[[], Awaitable[object]]

RENEWAL_SECONDS = 30


class Sender(Reader):
    def __init__(self, client: Client, palette: Palette) -> None:
        super().__init__(client, palette)
        self._armed: Work | None = None  # what Enter would do, if it were the very next key
        self._unarmed: Work | None = None  # what the key before this one had armed
        self._written_on: tuple[Form, Json] | None = None  # the open form, and its pull request when it opened
        self._in_order = asyncio.Lock()

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, in order, so that what is typed right after a key that opens a box lands in it."""
        if isinstance(event, events.Key) and self.focused is None and len(self.screen_stack) == 1:
            await self._take(event.character if event.is_printable and event.key != "space" else event.key)
        elif isinstance(event, events.Key) and event.key in ("tab", "shift+tab") and isinstance(self.screen, Form):
            (self.screen.focus_next if event.key == "tab" else self.screen.focus_previous)()
        else:
            await super().on_event(event)

    async def _take(self, press: str | None) -> None:
        self._unarmed, self._armed = self._armed, None
        if self.notice:
            self.say(Text(), stays=True)
        if self._unarmed and press in ("enter", "escape"):
            if press == "enter":
                self._start(self._unarmed)
        elif key := BY_PRESS.get(press or ""):
            name, *arguments = [key.command, press] if key.command == "choose" else key.command.split()
            if inspect.isawaitable(result := getattr(self, f"do_{name}")(*arguments)):
                await result

    def offered(self) -> list[tuple[str, str]]:
        return [("enter", "confirm"), ("esc", "cancel")] if self._armed else super().offered()

    def redraw(self) -> None:
        super().redraw()
        if self._written_on and self.seen:
            form, before = self._written_on
            self._written_on = form, self.seen
            if before.get("head", self.seen["head"]) != self.seen["head"]:
                form.say("The author has pushed since you began. Your text is kept.", "yellow")
            elif before["question"] and before["question"]["id"] != (self.seen["question"] or {}).get("id"):
                form.say("The draft's question has been answered or replaced. Your text is kept.", "yellow")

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

    async def _post(self, row: Json, path: str, /, **body: object) -> Json:
        reply = await self.client.post(f"/pull-requests/{row['id']}/{path}", **body)
        if not self._armed and "outcome" in reply:
            self.say(line((row["name"], QUIET), (reply["outcome"], "green")))
        return reply

    async def _open(self, row: Json, title: str, fields: Sequence[Field], send: Send) -> Form:
        """Opens a form with what was left in it last time. While it is open, no round starts by itself on that row."""
        sheets = self.sheets[row.get("id")]
        sheets[title] = Sheet(title, fields, send, sheets[title].kept if title in sheets else {})
        form = Form(sheets[title])
        if row:
            tell = partial(self._tell_writing, row["id"])
            renewal = self.set_interval(RENEWAL_SECONDS, partial(tell, True))

            def closed(_: None) -> None:
                renewal.stop()
                tell(False)
                self._written_on = None
                self.reload_detail()

            tell(True)
        await self.push_screen(form, closed if row else None)
        self._written_on = (form, row) if row else None
        return form

    def _tell_writing(self, watch_id: int, is_open: bool) -> None:
        async def tell() -> None:
            with contextlib.suppress(DaemonError):  # a lost connection has its own red line
                await self.client.post(f"/pull-requests/{watch_id}/writing", is_open=is_open)

        self._start(tell)
