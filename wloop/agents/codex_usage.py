"""Counts Codex's tokens. Its output has them only when a turn completes, but its session file after each reply."""

import json
from contextlib import suppress
from pathlib import Path

from wloop.agents.supervision import Json
from wloop.core.model.usage import Usage


class SessionFile:
    def __init__(self, codex_home: Path, session: str) -> None:
        self._home, self._pattern = codex_home, f"sessions/*/*/*/*{session}.jsonl"
        self._path: Path | None = None
        self._offset = 0

    def new_total(self) -> Json | None:
        """The session's total, if it was written since the last call. Codex does not promise this file's format."""
        total = None
        self._path = self._path or next(self._home.glob(self._pattern), None)
        if self._path is None:
            return None
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(self._offset)
            for line in file:
                if not line.endswith(b"\n"):  # it is still being written
                    break
                self._offset += len(line)
                if b'"total_token_usage"' in line:
                    with suppress(ValueError, LookupError, TypeError):
                        total = json.loads(line)["payload"]["info"]["total_token_usage"]
        return total


def own_share(total: Json, earlier: Usage) -> Usage:
    """Codex counts the whole session, and names no price."""
    read, cached, written = (total.get(f"{kind}_tokens") or 0 for kind in ("input", "cached_input", "output"))
    own_read = max(0, read - earlier.input_tokens)
    return Usage.estimated(own_read, cached * own_read // max(read, 1), max(0, written - earlier.output_tokens))
