"""Takes this computer's folders out of text that may be published."""

import os
import re
from collections.abc import Iterable

_PATH = re.compile(r"(?<![\w.~/…])(?:file://)?((?:/[\w.@+~-]+){2,})")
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
        text = re.sub(rf"(?:file://)?{re.escape(folder)}(?![\w-])", top, text)
    text = _SANDBOX.sub(lambda found: "~" if found[2] == "home" else "/tmp", text)
    return text if home == "/" else re.sub(rf"(?<![\w.]){re.escape(home)}(?![\w.-])", "~", text)


def _shortened(found: re.Match[str]) -> str:
    path = found[1]
    _, top, second, *rest = path.split("/")
    is_scratch = top == "tmp" and not rest  # in the sandbox's own /tmp, where a probe must find it again
    if (top in _SAME_EVERYWHERE and second != "shm") or is_scratch or not os.access(f"/{top}/{second}", os.F_OK):
        return found[0]
    library = _LIBRARY.search(path)
    return f"…/{library[1] if library else rest[-1] if rest else ''}"
