"""The parts of a page, as rich draws them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from wloop.cli.client import Json
from wloop.cli.details import SEVERITY_STYLES, proof_of, state_of
from wloop.cli.output import Part
from wloop.cli.questions import PUBLISHES, concern_groups, shown_options
from wloop.cli.terminal_output import markdown
from wloop.cli.text import printable
from wloop.cli.tui import styles
from wloop.cli.tui.styles import QUIET, line, text
from wloop.core.model.diff import Hunk
from wloop.server.labels import code_place

VERDICT_STYLES = {"approve": "green", "comment": "blue", "request_changes": "red"}

WIDEST_COLOURED = 500  # some lexers take for ever on a minified line

_GROUNDS = {"+": "added", "-": "removed"}


def heading(*parts: Part) -> RenderableType:
    return Rule(line(*parts), align="left", style=styles.RULE)


def file_heading(words: str) -> RenderableType:
    return text((words, "bold cyan"))


def gap(words: str) -> RenderableType:
    return line(("⋯", QUIET), (words, QUIET))


def tally(added: int, removed: int) -> tuple[Part, ...]:
    return (f"+{added:,} ", "green"), (f"-{removed:,}", "red")


def boxed(draw: Callable[..., RenderableType], *arguments: object) -> RenderableType:
    return Panel(draw(*arguments), border_style=styles.RULE)


def unsent(title: str, typed: list[str]) -> RenderableType:
    first = text(("Not sent: ", "bold red"), (title, "bold"), ("  mark it with f or N to go on", QUIET))
    return Group(first, *(Padding.indent(text(each), 2) for each in typed))


def columns(*rows: Sequence[RenderableType]) -> Table:
    """Lays out rows in columns. The last column takes the remaining width, and wraps."""
    table = Table.grid(padding=(0, 1), expand=True)
    for _ in rows[0][:-1]:
        table.add_column(no_wrap=True)
    table.add_column(ratio=1, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def labelled(label: Part, *parts: Part) -> RenderableType:
    return columns([text(label), text(*parts)])


def problem(found: Json) -> RenderableType:
    words = Group(text((found["cause"], "bold")), *([markdown(found["fix"])] if found["fix"] else []))
    return Panel(words, title="It failed", title_align="left", border_style="red")


def question(asked: Json) -> RenderableType:
    parts: list[RenderableType] = [markdown(asked["lead"])]
    for title, concerns in concern_groups(asked):
        parts += ["", text((title, "yellow")), *map(markdown, concerns)]
    if asked["overtaken"]:
        parts += ["", text(("The author has pushed since, so this draft cannot be published.", "red"))]
    options = [
        [text((str(n), "bold blue")), _option(option, asked)] for n, option in enumerate(shown_options(asked), 1)
    ]
    typed = [text(("a", "bold blue")), text(("Type an answer", QUIET))]
    return Panel(
        Group(*parts, "", columns(*options, typed)), title="Question", title_align="left", border_style="yellow"
    )


def _option(option: Json, asked: Json) -> Text:
    """The label is the agent's, so what the option really does is said beside it."""
    verdict = option["verdict"]
    if verdict and asked["overtaken"]:
        return text((option["label"], f"strike {QUIET}"))
    effect = (f"  {PUBLISHES[verdict]}", VERDICT_STYLES[verdict]) if verdict else ""
    star = ("  ★ recommended", "yellow") if option["id"] == asked["recommend"] else ""
    return text((option["label"], "bold"), effect, star)


def finding(found: Json, said: list[Json]) -> RenderableType:
    is_settled = found["status"] not in ("draft", "open")
    title = text(
        (f"{found['id']} ", "bold"),
        (f"{found['severity']} ", QUIET if is_settled else SEVERITY_STYLES[found["severity"]]),
        (found["title"], f"strike {QUIET}" if found["status"] == "dismissed" else "bold"),
    )
    facts = line(
        (code_place(found["path"], found["line"], found["start_line"]) or "the change as a whole", "cyan"),
        state_of(found["status"]) if found["status"] != "draft" else "",
        ("yours" if found["by_person"] else "run" if found["proof"] else "only read", QUIET),
        ("in the fold" if found["is_folded"] else "", QUIET),
        ("edited by you" if found["edited"] else "", QUIET),
        (f"was {found['first_severity']}" if found["first_severity"] else "", QUIET),
        (found["note"], QUIET),
        between=" · ",
    )
    facts.no_wrap, facts.overflow = False, "fold"
    if found["status"] in ("dismissed", "withdrawn"):
        return Group(title, facts)
    parts = [title, facts, *([_excerpt(found)] if found["excerpt"] else []), "", markdown(found["body"])]
    if found["suggestion"]:
        rows = found["suggestion"].removesuffix("\n").split("\n")
        parts += ["", text(("Suggested", QUIET)), *(CodeLine(found["path"] or "", "", f"+{row}") for row in rows)]
    elif found["suggestion"] is not None:
        parts += ["", text(("Suggested: remove these lines", QUIET))]
    return Group(*parts, *(["", markdown(proof_of(found))] if found["proof"] else []), *_comments(said))


def thread(found: Json, drafted: str = "") -> RenderableType:
    state = ("resolved", QUIET) if found["is_resolved"] else ("asks you" if found["awaits_reply"] else "", "yellow")
    title = line(("Thread", "bold"), (code_place(found["path"], found["line"]), "cyan"), state, between=" · ")
    reply = [{"author": "Drafted reply", "body": drafted, "is_sending": False}] if drafted else []
    return Group(title, *_comments([*found["comments"], *reply]))


def ask(asked: Json) -> RenderableType:
    title = line(("You asked", "bold"), (asked["about"], "cyan"), between=" · ")
    if asked["answer"]:
        reply = markdown(asked["answer"])
    elif asked["problem"]:
        reply = text((asked["problem"]["cause"], "red"))
    else:
        reply = text(("The agent is looking into it." if asked["is_waiting"] else "It was cancelled.", QUIET))
    return Group(title, text((asked["question"], "italic")), Padding.indent(reply, 2))


def conversation(said: list[Json]) -> RenderableType:
    return Group(*_comments(said))


def _comments(said: list[Json]) -> Iterator[RenderableType]:
    for comment in said:
        yield line((comment["author"], "bold"), ("sending" if comment["is_sending"] else "", QUIET))
        yield Padding.indent(markdown(comment["body"]), 2)


def _excerpt(found: Json) -> RenderableType:
    marked = range(found["start_line"] or found["line"] or 0, (found["line"] or 0) + 1)
    rows = [
        CodeLine(found["path"], str(new or old), source, (new if found["side"] == "new" else old) in marked)
        for old, new, source in Hunk(**found["excerpt"]).numbered()
    ]
    return Group(*rows)


@dataclass(frozen=True)
class CodeLine:
    """A line of a diff, which folds beside its number."""

    path: str
    number: str
    source: str  # with its sign
    is_marked: bool = False  # a finding is about it

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        name, code = PurePosixPath(self.path), Text(printable(self.source[1:]).expandtabs(4))
        if len(code) <= WIDEST_COLOURED:
            code = _syntax(f"file{name.suffix}" if name.suffix else name.name).highlight(code.plain)
            code.remove_suffix("\n")
            code.style = ""
        margin = text(("▸" if self.is_marked else " ", "bold yellow"), (f"{self.number:>4} {self.source[0]} ", QUIET))
        ground = _GROUNDS.get(self.source[0], "raised") + (".marked" if self.is_marked else "")
        for part in code.wrap(console, max(options.max_width - len(margin), 1), justify="left", no_wrap=False):
            yield Text.assemble(margin, part, style=ground, no_wrap=True)
            margin = Text(" " * len(margin))


@lru_cache(maxsize=256)
def _syntax(file: str) -> Syntax:
    """Cached, since finding a lexer scans every installed package."""
    named = Syntax("", Syntax.guess_lexer(file))
    return Syntax("", named.lexer or "text", theme="ansi_dark")


def update(found: Json) -> RenderableType:
    title = text((f"{found['id']} ", "bold"), state_of(found["status"]), f" {found['title']}")
    return Group(title, Padding.indent(markdown(found["reply"]), 3)) if found["reply"] else title
