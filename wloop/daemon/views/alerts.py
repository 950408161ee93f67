"""Tells the world outside of a changed card: the desktop, and the workspace manager's board."""

import sys

from wloop.core.model.state import PullRequestState
from wloop.core.model.workspace import Workspace
from wloop.core.views.row import Row
from wloop.daemon.services import Services
from wloop.system.notifications import notify


class Alerts:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.notifying_cockpits = 0  # open tabs that notify through the browser, in the desktop's place
        self._cards: dict[int, tuple[Workspace, Row]] = {}
        self._told: dict[int, str] = {}

    def row_changed(self, state: PullRequestState, before: Row | None, row: Row) -> None:
        if row.alert and row.alert != self._told.get(row.id):
            self._told[row.id] = row.alert
            # With no row before, the daemon is starting, and the last one has told of it.
            if (
                before
                and row.is_listed
                and self._services.settings.config.notifications
                and not self.notifying_cockpits
            ):
                told = notify(f"{row.name}: {row.title}", row.reason, self._services.environ)
                self._services.tasks.start(("notify", row.id, row.alert), told)
        workspace = state.watch.workspace
        moved = before is None or (before.card, before.reason, before.workspace) != (
            row.card,
            row.reason,
            row.workspace,
        )
        if workspace and workspace.manager != "git" and moved:
            self._cards[row.id] = workspace, row
            self._services.tasks.start(("card", row.id), self._show(row.id))

    async def _show(self, watch_id: int) -> None:
        """Only the latest, when the card changes faster than the manager answers."""
        while card := self._cards.pop(watch_id, None):
            workspace, row = card
            home = [f"WLOOP_HOME={self._services.home.data_dir}"] if self._services.environ.get("WLOOP_HOME") else []
            follow = [*(["env", *home] if home else []), sys.executable, "-P", "-m", "wloop", "log", "-f", row.url]
            await self._services.workspaces.show(workspace, row.card, row.reason, follow)
