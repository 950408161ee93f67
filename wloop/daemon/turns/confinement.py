"""What an agent's own tools may touch. Its commands go through `Sandboxed`."""

from pathlib import Path

from wloop.core.model.confinement import Confinement
from wloop.core.model.state import PullRequestState
from wloop.daemon.services import Services


def confinement(
    services: Services, state: PullRequestState, folder: Path, *, may_edit: bool, is_blind: bool = False
) -> Confinement:
    return Confinement(folder, may_edit, hidden=(services.home.state_dir, services.home.config_file))
