"""Takes this computer's folders out of text that may be published."""

import json
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

_PATH = re.compile(r"(?<![\w.~/…])(?:file://)?((?:/[\w.@+~%-]+){2,})")
_LIBRARY = re.compile(r"/((?:site-packages|node_modules|python[\d.]+)/.*)")
_SANDBOX = re.compile(r"(/private)?/tmp/wloop-\w+/(home|tmp)")
_LINK_INTO_PROJECT = re.compile(r"\[([^\[\]]*)\]\(<?\0[^()]*\)")
_SAME_EVERYWHERE = ("bin", "sbin", "lib", "usr", "dev", "proc", "etc")


def without_local_paths(text: str, projects: Iterable[str], home: str, top: str) -> str:
    """A path in the project starts with `top`. Any other that is real here keeps only its end."""
    return _PATH.sub(_shortened, _without_own_folders(text, projects, home, top))


def prose_without_local_paths(text: str, projects: Iterable[str], home: str) -> str:
    """Any other path may be what the words are about, and stays. A link to a file here would lead nowhere."""
    return _LINK_INTO_PROJECT.sub(r"\1", _without_own_folders(text, projects, home, "\0")).replace("\0", ".")


def _without_own_folders(text: str, projects: Iterable[str], home: str, top: str) -> str:
    for folder in sorted(set(projects) - {"", "/"}, key=len, reverse=True):
        text = re.sub(rf"(?:file://)?{_spellings(folder)}(?![\w-])", top, text)
    text = _SANDBOX.sub(lambda found: "~" if found[2] == "home" else "/tmp", text)
    return text if home == "/" else re.sub(rf"(?<![\w.]){_spellings(home)}(?![\w.-])", "~", text)


@lru_cache
def _spellings(folder: str) -> str:
    """A pattern for it as programs print it: plain, in a URL, or escaped for a shell, a string or bytes."""

    def of(character: str) -> str:
        encoded = os.fsencode(character)
        forms = [character, f"\\{character}", json.dumps(character)[1:-1], ascii(character)[1:-1]]
        forms += ["".join(map(form.format, encoded)) for form in ("%{:02X}", "%{:02x}", "\\x{:02x}", "\\{:03o}")]
        return f"(?:{'|'.join(map(re.escape, dict.fromkeys(forms)))})"

    return "".join(each if each.isascii() and each.isalnum() else of(each) for each in folder)


def _shortened(found: re.Match[str]) -> str:
    path = found[1]
    _, top, second, *rest = path.split("/")
    is_scratch = top == "tmp" and not rest  # in the sandbox's own /tmp, where a probe must find it again
    is_real = os.path.exists(unquote(f"/{top}/{second}"))  # noqa: PTH110 (it takes any text)
    if (top in _SAME_EVERYWHERE and second != "shm") or is_scratch or not is_real:
        return found[0]
    library = _LIBRARY.search(path)
    return f"…/{library[1] if library else rest[-1] if rest else ''}"
