"""The half of the terminal client that only looks: the layout, staying live, and moving about."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager, suppress

from rich.text import Text
from rich.theme import Theme
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from wloop.cli.client import Client, DaemonError, DaemonGone, Json
from wloop.cli.tui import bars, styles
from wloop.cli.tui.async_client import AsyncClient, Reloader
from wloop.cli.tui.changes_page import Bookmark, whereabouts
from wloop.cli.tui.dialogs import NEW_LINE, Box, Help, Sheet
from wloop.cli.tui.inbox import Inbox
from wloop.cli.tui.keys import action_hint, hint
from wloop.cli.tui.marks import marked_hints
from wloop.cli.tui.pager import Pager
from wloop.cli.tui.pages import PAGES, is_growing
from wloop.cli.tui.row_list import RowList
from wloop.server.keys import ACTIONS
from wloop.server.labels import VIEW_TITLES

SIDE_BY_SIDE = 100  # columns
NOTICE_SECONDS = 6
MOST_STEPS = 1_000
KEYS_WAIT = 3  # seconds for which a key may hold up the next


class Viewer(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def __init__(self, client: Client, palette: styles.Palette) -> None:
        super().__init__()
        self._palette = palette
        self.console.push_theme(Theme(palette.styles))
        self.client, self.inbox = AsyncClient(client), Inbox()
        self.status: Json = {}
        self.detail: Json = {}  # the one that is on the screen
        self.page, self.is_open = "now", False  # while it is open, the keys move in the detail, not the list
        self.notice, self._notices = Text(), 0
        self._steps: list[Json] = []
        self._lost = ""
        self._loading = asyncio.Lock()
        self.readings: defaultdict[int | None, Bookmark] = defaultdict(Bookmark)  # by pull request
        self.sheets: defaultdict[int | None, dict[str, Sheet]] = defaultdict(dict)  # by pull request and title
        self.listing, self.pager = RowList(self.inbox), Pager(palette.styles)
        self.answer_box, self._filter = Box("Answer", id="answer"), Input(placeholder="Title, name, author or branch")
        self._filter.border_title, self._filter.cursor_blink = "Filter", False
        self._bars = {name: Static(id=name) for name in ("top", "warnings", "empty", "head", "notice", "foot")}
        self._drawn: dict[str, Text] = {}
        self.reload_rows, self.reload_detail = Reloader(self.load_rows, 0.1), Reloader(self._load_detail, 0.03)

    def compose(self) -> ComposeResult:
        bar = self._bars
        yield from (bar["top"], bar["warnings"], self._filter)
        with Horizontal(id="body"):
            yield from (self.listing, bar["empty"])
            yield Vertical(bar["head"], self.pager, self.answer_box, id="detail")
        yield from (bar["notice"], bar["foot"])

    def on_mount(self) -> None:
        self.register_theme(theme := self._palette.theme)
        self.ansi_theme_dark = self.ansi_theme_light = self._palette.terminal
        self.theme = theme.name
        for bar in self._bars.values():
            bar.auto_links = False  # a tab that can be clicked keeps its own colours
        for work in (self._listen(), self.reload_rows.run(), self.reload_detail.run()):
            self.run_worker(work)
        self.set_interval(1, self._tick)
        self.redraw()

    # Staying live

    async def _listen(self) -> None:
        async with aclosing(self.client.news()) as stream:
            async for news in stream:
                self._lost = str(news) if isinstance(news, DaemonError) else ""
                if isinstance(news, DaemonError):
                    self.draw_bars()
                    continue
                if not news or any(kind != "steps" for kind, _ in news):
                    self.reload_rows()
                if not news or any(number == self.selected_id for _, number in news):
                    self.reload_detail()

    async def load_rows(self) -> None:
        with self._reading():
            status, before = await self.client.get("/status"), self.selected_id
            if not self.status and not status["counts"]["needs-me"]:
                self.inbox.view = "in-loop"
            last, self.status = self.status, status
            if status["pull_requests"] == last.get("pull_requests"):  # as after most polls of a forge
                self.draw_bars()
            else:
                self.inbox.update(status["pull_requests"])
                if any(self.seen.get(key) != value for key, value in (self.inbox.selected or {}).items()):
                    self.reload_detail()  # pausing everything sends no news per row
                self.moved(before)

    async def load_now(self) -> None:
        """For a key whose result the next key needs. A daemon that hangs must not stop the person from quitting."""
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(self.run_worker(self._load_detail()).wait()), KEYS_WAIT)

    async def _load_detail(self) -> None:
        async with self._loading:
            await self._load_page(self.page)

    async def _load_page(self, page: str) -> None:
        if (wanted := self.selected_id) is None:
            return
        is_same = self.detail.get("id") == wanted
        detail, steps = (self.detail, self._steps) if is_same else ({}, [])
        with self._reading():
            detail = await self.client.get(f"/pull-requests/{wanted}")
            later = await self.client.get(f"/pull-requests/{wanted}/steps", after=steps[-1]["id"] if steps else 0)
            steps = [*steps, *later["steps"]][-MOST_STEPS:]
            if page == "changes":
                query = self.reading.query(self.pager.selected_from)
                detail |= await self.client.post(f"/pull-requests/{wanted}/changes", **query)
        if (wanted, page) == (self.selected_id, self.page):
            unsent = {"unsent_text": self.unsent_text(wanted)}
            blocks = list(PAGES[page](detail | unsent, steps)) if detail else []
            grows = bool(detail) and is_growing(page, detail)
            scope = [(detail.get("changes") or {}).get(key) for key in ("since", "head")]
            resume = self.reading.cursor if page == "changes" else None
            await self.pager.show((wanted, page, grows, scope), blocks, grows=grows, resume=resume)
            self.detail, self._steps = detail, steps
            self.redraw()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except DaemonGone:
            pass  # `_listen` reports this, and reloads everything when the daemon is back
        except DaemonError as error:
            self.complain(str(error))

    # Drawing

    @property
    def selected_id(self) -> int | None:
        return self.inbox.selected["id"] if self.inbox.selected else None

    @property
    def seen(self) -> Json:
        """Returns the selected pull request as it is on the screen, or an empty dict until it is drawn."""
        return self.detail if self.detail.get("id") == self.selected_id else {}

    @property
    def row(self) -> Json:
        return self.seen or self.inbox.selected or {}

    @property
    def reading(self) -> Bookmark:
        return self.readings[self.selected_id]

    def unsent_text(self, watch_id: int | None) -> dict[str, list[str]]:
        """Returns what was left in that pull request's forms, by their titles."""
        return {title: [*sheet.kept.values()] for title, sheet in self.sheets[watch_id].items() if sheet.kept}

    @property
    def shows_detail(self) -> bool:
        return self.inbox.selected is not None and (self.is_open or self.size.width >= SIDE_BY_SIDE)

    def moved(self, before: int | None) -> None:
        if self.selected_id != before:
            if self.selected_id is None:
                self.is_open = False
            self.reload_detail()
        self.redraw()

    def redraw(self) -> None:
        body, is_wide = self.screen_stack[0].query_one("#body"), self.size.width >= SIDE_BY_SIDE
        body.set_class(is_wide, "wide")
        self.listing.set_class(self.is_open, "behind")
        self.listing.display = bool(self.inbox.shown) and (is_wide or not self.is_open)
        self._bars["empty"].display = not self.inbox.shown
        body.query_one("#detail").display = self.shows_detail
        self._filter.display = self.focused is self._filter or (bool(self.inbox.filter) and self.listing.display)
        self.pager.set_class(self.page == "changes", "endless")
        self.pager.veil(not self.seen)
        self.answer_box.display = bool(self.answer_box.text) or self.focused is self.answer_box
        self.listing.redraw()
        self.draw_bars()

    def _tick(self) -> None:
        self.listing.keep_time()
        self.draw_bars()

    def draw_bars(self) -> None:
        width, head = self.size.width - 2, self._bars["head"]
        self._bars["warnings"].set_class(bool(self._lost), "lost")
        diff = self.seen.get("changes") if self.page == "changes" else None
        place = whereabouts(diff, self.pager.pointed or next(iter(self.pager.in_sight), None)) if diff else ""
        drawn = {
            "top": bars.top(self.status, self.inbox.view, width),
            "warnings": bars.warnings(self.status, self._lost),
            "empty": bars.empty(self.inbox, self.status, is_known=bool(self.status) and not self._lost),
            "head": bars.head(self.row, self.page, place, head.size.width or width) if self.row else Text(),
            "notice": self.notice,
            "foot": bars.foot(tuple(self.offered()), width),
        }
        for name, content in drawn.items():
            if content != self._drawn.get(name):
                self._bars[name].update(content, layout=name in ("warnings", "notice"))
        for name in ("warnings", "notice"):
            self._bars[name].display = bool(drawn[name])
        self._drawn = drawn

    def offered(self) -> list[tuple[str, str]]:
        """The keys that matter now, the most useful first."""
        if self.focused is self.answer_box:
            return [("enter", "send"), NEW_LINE, ("esc", "keep it for later")]
        if self.focused is self._filter:
            return [("enter", "keep the filter"), ("esc", "clear it")]
        row, offered = self.row, []
        if row and not self.shows_detail:
            offered += [hint("enter", "open")]
        else:
            answers = [hint("choose", "choose"), hint("answer", "answer")] if row and row["question"] else []
            offered += [*self.page_hints(), *answers] if self.page == "changes" else [*answers, *self.page_hints()]
        if self.is_open:
            offered.append(hint("escape", "back"))
        extras = (("undo", "undo"), ("nudge", "nudge"), ("can_join", "join"))
        offered += [hint(command) for field, command in extras if row.get(field)]
        offered += [action_hint(action, dict(row["labels"])) for action in ACTIONS if action in row.get("actions", ())]
        if self.shows_detail:
            offered += [hint("ask", "ask"), hint("comment", "comment"), hint("turn_page 1", "page")]
        first_uses = dict(reversed(offered))
        offered = [(key, first_uses[key]) for key in dict(offered)]
        return [*offered, hint("turn_view 1", "view"), hint("new"), hint("filter"), hint("quit")]

    def page_hints(self) -> list[tuple[str, str]]:
        return marked_hints(self.seen, self.pager.marked, has_others=len(self.pager.stops) > 1) if self.seen else []

    def say(self, notice: Text, *, stays: bool = False) -> None:
        """Shows a notice for a few seconds or, with `stays`, until the next key."""
        self.notice, self._notices = notice, self._notices + 1
        number = self._notices
        if not stays:
            self.set_timer(NOTICE_SECONDS, lambda: self.say(Text(), stays=True) if number == self._notices else None)
        self.draw_bars()

    def complain(self, why: str) -> None:
        self.say(styles.text((why, "red")), stays=True)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_pager_resized(self) -> None:
        self.reload_detail()

    def on_descendant_blur(self) -> None:
        self.redraw()

    # Moving about

    def navigate(self, move: Callable[[], None]) -> None:
        before = self.selected_id
        move()
        self.moved(before)

    def reveal(self, watch_id: int) -> None:
        self._filter.value = ""
        self.navigate(lambda: self.inbox.reveal(watch_id))

    def show_detail(self, page: str) -> None:
        if self.inbox.selected is not None and not self.shows_detail:
            self.is_open = True
        self.turn_to(page)

    def turn_to(self, page: str) -> None:
        if page != self.page:
            self.page = page
            self.reload_detail()
        self.redraw()

    def move(self, by: int) -> None:
        if self.is_open:
            self.pager.scroll_relative(y=by, animate=False, immediate=True)
        else:
            self.navigate(lambda: self.inbox.select(self.inbox.index + by))

    def do_scroll(self, by: str) -> None:
        if self.shows_detail:
            self.pager.scroll_relative(y=int(by) * (self.pager.size.height - 2), animate=False, immediate=True)
        else:
            self.move(int(by) * self.listing.rows_in_sight)

    def do_turn_view(self, by: str) -> None:
        self.action_view(_turned(list(VIEW_TITLES), self.inbox.view, int(by)))

    def do_turn_page(self, by: str) -> None:
        self.show_detail(_turned(list(PAGES), self.page, int(by)))

    def do_enter(self) -> None:
        self.is_open = self.inbox.selected is not None
        self.redraw()

    def do_escape(self) -> None:
        if not self.is_open:
            self._filter.value = ""
        self.is_open = False
        self.redraw()

    def do_filter(self) -> None:
        self.is_open, self._filter.display = False, True
        self.screen.set_focus(self._filter)
        self.redraw()

    def do_help(self) -> None:
        self.push_screen(Help())

    def action_view(self, view: str) -> None:
        self.is_open = False
        self.navigate(lambda: self.inbox.show(view, self.inbox.filter))

    def action_page(self, page: str) -> None:
        self.show_detail(page)

    def on_row_list_clicked(self, event: RowList.Clicked) -> None:
        self.is_open = self.size.width < SIDE_BY_SIDE
        self.navigate(lambda: self.inbox.select(event.index))

    def on_input_changed(self, event: Input.Changed) -> None:
        self.navigate(lambda: self.inbox.show(self.inbox.view, event.value, self.selected_id))

    def on_input_submitted(self) -> None:
        self.screen.set_focus(None)

    def on_key(self, event: events.Key) -> None:
        if self.focused is self._filter and event.key == "escape":
            self._filter.value = ""
            self.screen.set_focus(None)


def _turned(names: list[str], current: str, by: int) -> str:
    return names[(names.index(current) + by) % len(names)]
