"""Follows an intake: its steps, its questions and its report."""

import sys
import termios

from wloop.cli.client import Client, DaemonError, DaemonGone, Json, News
from wloop.cli.live_command import LiveCommand
from wloop.cli.printing import complain, output
from wloop.cli.questions import send_answer, show_question, shown_options, target_of


def follow(client: Client, number: int) -> None:
    """Raises unless the intake ends as done."""
    again = f"`wloop intake {number}` follows it again."
    try:
        _Follower(client, number).run()
    except KeyboardInterrupt:
        output(sys.stderr).line(f"\nStopped following; the request goes on. {again}")
        raise
    except DaemonGone as error:
        raise DaemonError("The daemon has stopped, and the request waits for it.", again) from error


class _Follower(LiveCommand):
    patience = 60

    def __init__(self, client: Client, number: int) -> None:
        super().__init__(client)
        self._number, self._cursor = number, 0
        self._row: Json | None = None
        self._shown: Json | None = None  # the open question, as it was printed
        self._can_ask = self.out.is_terminal and sys.stdin is not None and sys.stdin.isatty()

    def matters(self, news: News) -> bool:
        return any(kind != "steps" and (not self._row or number in (0, self._row["id"])) for kind, number in news)

    def look(self) -> bool:
        progress = self.client.get(f"/intakes/{self._number}", after=self._cursor)
        self._row, is_running = progress["row"], progress["state"] == "running"
        question = self._row["question"] if self._row and is_running else None
        if question and question["overtaken"] and not progress["ends_with_report"]:
            question = None  # the round that we are following will replace this question
        if self.on_typed and question == self._shown:
            return False  # new steps wait, so that they do not break into a half-typed answer
        if self.on_typed:
            self.on_typed = None
            self.out.line()  # ends the prompt's line
        # Other programs read a piped report, so the progress lines go to stderr.
        notes = self.out if self.out.is_terminal or not progress["ends_with_report"] else output(sys.stderr)
        for step in progress["steps"]:
            if is_running or step != progress["report"].partition("\n")[0]:
                notes.line(step)
        self._cursor = progress["cursor"]
        waiting_for = self._row["reason"] if self._row else "Finding the pull request"
        self.out.working(waiting_for if is_running and not question else None)
        if self._row and question and question != self._shown:
            show_question(notes, self._row, with_command=not self._can_ask)
        self._shown = question
        if question and self._can_ask:
            self._prompt()
        if not is_running:
            self._finish(progress)
        return not is_running

    def _prompt(self) -> None:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # what was typed before the question is no answer to it
        print("Answer (an option's number or id, or your own words): ", end="", flush=True)
        self.on_typed = self._answer

    def _answer(self, typed: str) -> None:
        """If the question is still open afterwards, the next look prompts again."""
        assert self._row and self._shown
        self.on_typed, text = None, typed.strip()
        numbers = {str(number): option["id"] for number, option in enumerate(shown_options(self._shown), 1)}
        if not typed:  # Ctrl-D
            self._can_ask = False
            self.out.line(f"\nAnswer it in the cockpit, or with `wloop answer {target_of(self._row)} ...`.")
        elif text:
            try:
                send_answer(
                    self.client,
                    self._row,
                    text if text in numbers.values() else numbers.get(text, text),
                    self._shown["seen"],
                )
            except DaemonError as error:
                complain(error.cause, error.fix)

    def _finish(self, progress: Json) -> None:
        if report := progress["report"].strip():
            if self.out.is_terminal:
                self.out.line()
            self.out.markdown(report)
        if progress["state"] != "done":
            problem = progress["problem"] or {"cause": "The request failed.", "fix": ""}
            if report and not problem["fix"] and problem["cause"] in report:
                sys.exit(1)
            raise DaemonError(problem["cause"], problem["fix"])
        if not progress["ends_with_report"] and self._row:
            self.out.line((f"`wloop log -f {target_of(self._row)}` shows its work, `wloop open` the cockpit.", "dim"))
