"""Waits for the agent's answer to a question of the person's, and prints it."""

import sys

from wloop.cli.client import Client, DaemonError, Json, News
from wloop.cli.live_command import LiveCommand
from wloop.cli.printing import output
from wloop.cli.questions import target_of


class AwaitAnswer(LiveCommand):
    patience = 60

    def __init__(self, client: Client, row: Json, turn: int) -> None:
        super().__init__(client)
        self._row, self._turn = row, turn

    def matters(self, news: News) -> bool:
        return ("state", self._row["id"]) in news

    def look(self) -> bool:
        detail = self.client.get(f"/pull-requests/{self._row['id']}")
        ask = next(ask for ask in detail["asks"] if ask["turn"] == self._turn)
        if ask["is_waiting"]:
            self.out.working("Waiting for an agent" if ask["state"] == "queued" else "The agent is looking")
            return False
        self.out.working(None)
        if not ask["answer"]:
            problem = ask["problem"] or {"cause": "The question was cancelled.", "fix": ""}
            raise DaemonError(problem["cause"], problem["fix"])
        self.out.markdown(ask["answer"])
        if ask["head"] != detail["head"]:
            output(sys.stderr).line((f"This is about {ask['head'][:7]}; the author has pushed since.", "yellow"))
        if self.out.is_terminal:
            self.out.line(
                (f"\n`wloop comment {target_of(self._row)} --answer {self._turn}` makes it a finding.", "dim")
            )
        return True
