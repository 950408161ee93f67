"""Other people's words where a forge would obey them. Quoted here, they close, skip, command and notify nothing."""

import re
from collections.abc import Callable

from wloop.core.text.wording import one_line

# Where a bot merges on `/lgtm`, a mere comment in the person's name is an approval.
BOT_COMMAND = re.compile(
    r"^[ \t]*(/[a-z][\w-]*(\s|$)|(@[\w\[\]-]+|bors:?) +(r[+=]|(merge|approve|squash|queue)\b))",
    re.IGNORECASE | re.MULTILINE,
)
MENTION = re.compile(r"(?<![A-Za-z0-9`/])@[A-Za-z0-9][\w-]*(?:/[\w-]+)?")
_CODE_SPAN = re.compile(r"\\.|(?<!`)(`++)(?:(?!\n[ \t]*\n).){1,4000}?(?<!`)\1(?!`)", re.DOTALL)
_REFERENCE = re.compile(r"(?:[\w.-]+/[\w.-]+)?[#!]\d+\b|\bGH-\d+\b")
_MARKUP = re.compile(r"[\\`*\[\]<>&~|$]|(?<![^\W_])_|_(?![^\W_])|:(?=[\w+-]+:)")
_CLOSING = re.compile(
    r"\b((?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|reopen(?:s|ed)?):?\s+)(?=\S*(?:[#!]|GH-|/issues/|/pulls?/)\d)", re.I
)
_SKIP = re.compile(r"\[([\w -]{0,20}(?:skip|no ci)[\w -]{0,20})\]", re.IGNORECASE)
_TRAILER = re.compile(r"^([ \t]*(?:[\w-]+-by|skip-checks|request-checks)):", re.IGNORECASE | re.MULTILINE)


def inert(text: str) -> str:
    """For plain text such as a commit message, where nothing can be escaped. The changes are small and visible."""
    text = _TRAILER.sub(r"\1 -", _without_orders(text))
    text = BOT_COMMAND.sub(lambda command: f"> {command[0].lstrip()}", text)
    return re.sub(r"(?<![\w`/])@(?=\w)", "@ ", text)


def as_text(text: str) -> str:
    """For foreign text in Markdown, also in a description that a merge may turn into a commit message."""
    text = escaped(_without_orders(one_line(text)))
    return f"“{text}”" if BOT_COMMAND.match(text) or re.match(r"[#=+-]|\d+[.)]", text) else text


def escaped(line: str) -> str:
    """Markdown that shows the line as it is. Only its code spans count as markup, and mentions become code."""

    def prose(part: str) -> str:
        pieces = re.split(f"({MENTION.pattern}|{_REFERENCE.pattern}|https?://[^\\s<>`*\\[\\]]+)", part)
        return "".join(
            _MARKUP.sub(r"\\\g<0>", piece) if index % 2 == 0 else piece if "://" in piece else f"`{piece}`"
            for index, piece in enumerate(pieces)
        )

    return outside_code(line, prose)


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """Applies `change` to the parts of a paragraph that are not code spans."""
    parts, done = [], 0
    for span in _CODE_SPAN.finditer(text):
        if span[1]:
            parts += [change(text[done : span.start()]), span[0]]
            done = span.end()
    return "".join([*parts, change(text[done:])])


def _without_orders(text: str) -> str:
    text = _SKIP.sub(r"(\1)", text).replace("***NO_CI***", "NO_CI")
    return _CLOSING.sub(r"\1issue ", text)


def unescaped(line: str) -> str:
    return outside_code(line, lambda part: re.sub(r"\\([^\w\s]|_)", r"\1", part))
