"""The boxes that take text, and the help."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.console import Group, RenderableType
from rich.table import Table
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Static, TextArea

from wloop.cli.client import DaemonError
from wloop.cli.text import printable
from wloop.cli.tui.keys import KEYS
from wloop.cli.tui.styles import QUIET, hints, line, text

NEW_LINE = ("ctrl+j", "new line")

Send = Callable[[dict[str, str]], Awaitable[object]]


class Box(TextArea):
    """A text box. Enter sends it and Esc leaves it, both as messages, so that earlier keystrokes land first."""

    class Sent(Message):
        pass

    class Left(Message):
        pass

    def __init__(self, label: str, value: str = "", *, id: str | None = None) -> None:
        super().__init__(printable(value), highlight_cursor_line=False, id=id)
        self.border_title, self.cursor_blink = label, False
        self.move_cursor(self.document.end)

    def on_key(self, event: events.Key) -> None:
        if event.key == "ctrl+j":
            self.insert("\n")
        elif event.key in ("enter", "escape"):
            self.post_message(self.Sent() if event.key == "enter" else self.Left())
        else:
            return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(event.text.replace("\r\n", "\n").replace("\r", "\n"))


class Field(NamedTuple):
    name: str
    label: str
    value: str = ""
    choices: tuple[str, ...] = ()


class Sheet(NamedTuple):
    """All that is needed to open a form again."""

    title: str
    fields: Sequence[Field]
    send: Send
    kept: dict[str, str]  # what was typed and not sent


class Choice(Box):
    """A box that holds one of a few words. Space or an arrow goes to the next, and a letter to the one it begins."""

    def __init__(self, label: str, value: str, choices: tuple[str, ...]) -> None:
        super().__init__(f"{label}: {', '.join(choices)}. Space changes it", value)
        self._choices, self.read_only = choices, True

    def on_key(self, event: events.Key) -> None:
        if by := {"space": 1, "right": 1, "left": -1}.get(event.key):
            self.text = self._choices[(self._choices.index(self.text) + by) % len(self._choices)]
        else:
            self.text = next((word for word in self._choices if word[0] == event.key), self.text)


def _box(field: Field, value: str) -> Box:
    return Choice(field.label, value, field.choices) if field.choices else Box(field.label, value)


class Form(ModalScreen[None]):
    """A dialog that stays open until the daemon accepts its text.

    `send` gets the fields that were changed. If the person leaves instead, those stay in `kept` for the next time.
    """

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._title, self._send, self._kept, self._is_sending = sheet.title, sheet.send, sheet.kept, False
        self._has_left = False
        self._boxes = {field: _box(field, sheet.kept.get(field.name, field.value)) for field in sheet.fields}

    def compose(self) -> ComposeResult:
        more = [("tab", "next field")] if len(self._boxes) > 1 else []
        with VerticalScroll(classes="dialog", can_focus=False):
            yield Static(line((self._title, "bold")))
            yield from self._boxes.values()
            yield Static(id="outcome")
            yield Static(hints([("enter", "done"), *more, NEW_LINE, ("esc", "keep it for later")]))

    def on_mount(self) -> None:
        self.set_focus(next(iter(self._boxes.values())))

    def say(self, words: str, style: str = QUIET) -> None:
        self.query_one("#outcome", Static).update(text((words, style)))

    def on_unmount(self) -> None:
        if not self._has_left:  # the client is ending
            self._kept.update(self._changed())

    def on_box_left(self, event: Box.Left) -> None:
        event.stop()
        self._leave(self._changed())

    def on_box_sent(self, event: Box.Sent) -> None:
        event.stop()
        if not self._is_sending:
            self._is_sending = True
            self._submit(self._changed())

    def _changed(self) -> dict[str, str]:
        return {field.name: box.text for field, box in self._boxes.items() if box.text != printable(field.value)}

    def _leave(self, unsent: dict[str, str]) -> None:
        self._has_left = True
        self._kept.clear()
        self._kept.update(unsent)
        if self.is_current:  # the person may have left while it was being sent
            self.dismiss()

    @work
    async def _submit(self, changed: dict[str, str]) -> None:
        try:
            await self._send(changed)
        except DaemonError as error:
            self._is_sending = False
            self.say(str(error), "red")
        else:
            self._leave({})


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,question_mark,enter", "dismiss")]

    def compose(self) -> ComposeResult:
        table = Table.grid(padding=(0, 3))
        table.add_row(_keys("Move", "Changes", "Anywhere"), _keys("Answer", "Act"))
        with VerticalScroll(classes="dialog"):
            yield Static(table)


def _keys(*groups: str) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    for group in groups:
        table.add_row(text((group, "bold")), "")
        for key in KEYS[group]:
            table.add_row(text((key.shown, "blue")), text(key.help))
    return Group(table)
