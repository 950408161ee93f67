"""Where wloop's files are. Every command imports this, so it stays light."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class Home(NamedTuple):
    config_dir: Path
    data_dir: Path

    @classmethod
    def find(cls, environ: Mapping[str, str] = os.environ) -> "Home":
        if folder := environ.get("WLOOP_HOME"):
            path = Path(folder).expanduser().resolve()
            return cls(path, path)
        import platformdirs

        return cls(platformdirs.user_config_path("wloop"), platformdirs.user_data_path("wloop"))

    def create(self) -> None:
        self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.state_dir.mkdir(mode=0o700, exist_ok=True)

    def write_private(self, path: Path, text: str) -> None:
        """Writes the file atomically, readable only by its owner."""
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(text)
        draft.replace(path)

    @property
    def config_file(self) -> Path:
        return self.config_dir / "config.toml"

    @property
    def profile_dir(self) -> Path:
        return self.config_dir / "profile"

    @property
    def clones_dir(self) -> Path:
        return self.data_dir / "clones"

    @property
    def workspaces_dir(self) -> Path:
        return self.data_dir / "workspaces"

    @property
    def state_dir(self) -> Path:
        """Everything that only the daemon and its commands may read."""
        return self.data_dir / "state"

    @property
    def database(self) -> Path:
        return self.state_dir / "wloop.db"

    @property
    def daemon_file(self) -> Path:
        """How to reach the running daemon."""
        return self.state_dir / "daemon.json"

    @property
    def cockpit_file(self) -> Path:
        return self.state_dir / "cockpit.json"

    @property
    def rows_file(self) -> Path:
        return self.state_dir / "rows.json"

    @property
    def lock_file(self) -> Path:
        return self.state_dir / "daemon.lock"

    @property
    def log_file(self) -> Path:
        return self.state_dir / "daemon.log"
