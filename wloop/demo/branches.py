"""The sample project's branches, and what the script says about each. The data is in `sample/`."""

import tomllib
from pathlib import Path
from typing import Any

Table = dict[str, Any]

_FOLDER = Path(__file__).with_name("sample")


def load() -> dict[str, Table]:
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(_FOLDER.glob("*.toml"))}


def edited(text: str, old: str, new: str) -> str:
    """With nothing to replace, `new` goes at the end."""
    return text.replace(old, new, 1) if old else text + new
