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
from wloop.cli.tui.dialogs import Field, Form, Send
from wloop.cli.tui.keys import BY_PRESS
from wloop.cli.tui.styles import QUIET, line, text
from wloop.cli.tui.viewer import Viewer

Work = Callable[[], Awaitable[object]]

RENEWAL_SECONDS = 30


class Sender(Viewer):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._armed: Work | None = None  # what Enter would do, if it were the very next key
        self._unarmed: Work | None = None  # what the key before this one had armed
        self._in_forms: dict[tuple[int | None, str], dict[str, str]] = {}  # unsent, by pull request and form
        self._in_order = asyncio.Lock()

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, in order, so that what is typed right after a key that opens a box lands in it."""
        if isinstance(event, events.Key) and self.focused is None and len(self.screen_stack) == 1:
            await self._take(event.character if event.is_printable and event.key != "space" else event.key)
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

    async def _post(self, row: Json, path: str, /, **body: object) -> None:
        reply = await self.client.post(f"/pull-requests/{row['id']}/{path}", **body)
        if not self._armed and "outcome" in reply:
            self.say(line((row["name"], QUIET), (reply["outcome"], "green")))

    async def _open(self, row: Json, title: str, fields: Sequence[Field], send: Send) -> Form:
        """Opens a form with what was left in it last time. While it is open, no round starts by itself on that row."""
        form = Form(title, fields, send, self._in_forms.setdefault((row.get("id"), title), {}))
        if row:
            tell = partial(self._tell_writing, row["id"])
            renewal = self.set_interval(RENEWAL_SECONDS, partial(tell, True))

            def closed(_: None) -> None:
                renewal.stop()
                tell(False)

            tell(True)
        await self.push_screen(form, closed if row else None)
        return form

    def _tell_writing(self, watch_id: int, is_open: bool) -> None:
        async def tell() -> None:
            with contextlib.suppress(DaemonError):  # a lost connection has its own red line
                await self.client.post(f"/pull-requests/{watch_id}/writing", is_open=is_open)

        self._start(tell)
