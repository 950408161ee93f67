"""The YAML between two `---` lines that says when a profile file applies."""

import re
from dataclasses import fields
from pathlib import Path
from typing import get_args

import yaml

from wloop.core.text.globs import check_patterns
from wloop.core.text.spelling import did_you_mean, split_list
from wloop.profile.layering import FrontMatter, Round
from wloop.system.text_file import BrokenFile

_KEYS = [field.name for field in fields(FrontMatter)]
_ROUNDS: dict[str, str] = {name.replace("-", ""): name for name in get_args(Round)}
_EXAMPLE = "Write one `key: value` a line, such as `paths: [src/, *.sql]`."

# People write `*.py`, `!vendor/`, `@ada` and `renovate[bot]` unquoted, which YAML reads as aliases, tags and lists.
# So while it reads, those characters are moved to a private range of Unicode.
_PLAIN_TO_PEOPLE = re.compile(r"[*!@]|\[bot\]|\{[^{}\n:]*\}")
_HIDE = {code: 0xE000 + code for code in map(ord, "*!@[]{},")}
_SHOW = {hidden: code for code, hidden in _HIDE.items()}


def split_front_matter(path: Path, text: str) -> tuple[FrontMatter, str]:
    """The file's conditions, and the text after them."""
    opening = re.match(r"\s*---[^\S\n]*\n", text)
    if opening is None:
        return FrontMatter(), text.strip()
    blank = "\n" * opening[0].count("\n")  # in place of the opening, so that YAML counts lines as the file does
    closing = re.compile(r"^[^\S\n]*(---+|\.\.\.)[^\S\n]*$", re.MULTILINE).search(text, opening.end())
    if closing is None:
        raise BrokenFile(path, len(blank), "the front matter never ends.", "Close it with a line of `---`.")
    return _conditions(path, blank + text[opening.end() : closing.start()]), text[closing.end() :].strip()


def _conditions(path: Path, source: str) -> FrontMatter:
    found: dict[str, tuple[str, ...]] = {}
    for key, node in _entries(path, source):
        name, line = str(key.value).translate(_SHOW).lower(), key.start_mark.line + 1
        if name not in _KEYS:
            raise BrokenFile(path, line, f"{name!r} is not a key of front matter.", did_you_mean(name, _KEYS))
        if name in found:
            raise BrokenFile(path, line, f"`{name}` is there twice.", "Put its values in one list.")
        try:
            found[name] = _checked(name, _values(node))
        except ValueError as error:
            raise BrokenFile(path, line, f"`{name}` is not valid.", str(error)) from None
    return FrontMatter(**found)


def _entries(path: Path, source: str) -> list[tuple[yaml.Node, yaml.Node]]:
    spaced = re.sub(r"[^\S\n]", " ", source)  # YAML takes no tab, nor a no-break space
    hidden = _PLAIN_TO_PEOPLE.sub(lambda match: match[0].translate(_HIDE), spaced)
    try:
        root = yaml.compose(hidden, yaml.BaseLoader)  # nodes keep their lines, and a label `1.10` stays text
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        line = min(mark.line + 1 if mark else 1, source.count("\n"))
        raise BrokenFile(path, line, f"the front matter is not valid YAML ({error.problem}).", _EXAMPLE) from None
    except yaml.reader.ReaderError as error:
        line = source.count("\n", 0, error.position) + 1
        raise BrokenFile(path, line, "the front matter holds a control character.", "Remove it.") from None
    if root is None:
        return []
    if not isinstance(root, yaml.MappingNode):
        raise BrokenFile(path, root.start_mark.line + 1, "the front matter has no keys.", _EXAMPLE)
    return list(root.value)


def _values(node: yaml.Node) -> tuple[str, ...]:
    if isinstance(node, yaml.ScalarNode):
        values = split_list(node.value)
    elif all(isinstance(item, yaml.ScalarNode) for item in node.value):
        values = [item.value for item in node.value]
    else:
        raise ValueError("Give it a word or a list of words, and put quotes around any that holds `: ` or `[`.")
    if kept := tuple(filter(None, (value.translate(_SHOW).strip(" “”‘’") for value in values))):
        return kept
    raise ValueError("Give it a value, or remove the line.")


def _checked(key: str, values: tuple[str, ...]) -> tuple[str, ...]:
    if key == "paths":
        return check_patterns(values)
    return tuple(map(_round, values)) if key == "round" else values


def _round(typed: str) -> str:
    if name := _ROUNDS.get(re.sub("[-_ ]", "", typed.lower())):
        return name
    raise ValueError(did_you_mean(typed, _ROUNDS.values()))
