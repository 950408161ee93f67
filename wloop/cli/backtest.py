"""Finds a backtest's cases, asks before it spends, starts a few at a time, and prints the score."""

import asyncio
import json
import os
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from wloop.cli.client import Client, DaemonError, DaemonGone, Json, News, current_folder
from wloop.cli.connecting import connect
from wloop.cli.live_command import LiveCommand
from wloop.cli.output import Output, Part
from wloop.cli.printing import output
from wloop.core.model.backtest import PastCase
from wloop.core.text.wording import counted, one_line, short
from wloop.server.labels import money
from wloop.system.git.past_fixes import Search, find_cases
from wloop.system.git.repository import Repository

AGAIN = "The same command carries on, and pays for nothing twice."
SHALLOW = "This clone is shallow, so most of its history may be missing."
UNSHALLOW = "`git fetch --unshallow` gets the rest."
STYLES = {"caught": "green", "missed": "red", "unrelated": "dim"}


def find(wanted: int) -> tuple[str, list[PastCase]]:
    """Returns the checkout and its cases. It needs no daemon."""
    notes = output(sys.stderr)
    try:
        folder, search = asyncio.run(_search(wanted, notes))
    finally:
        notes.working(None)
    looked = f"among {counted(search.commits, 'commit')}, of which {search.fixes:,} looked like a fix"
    if not search.cases:
        cause = f"No case was found {looked}."
        what = "A case is a change of modest size whose lines of source a small fix had to touch within a year."
        raise DaemonError(
            f"{cause} {SHALLOW}" if search.is_shallow else cause, UNSHALLOW if search.is_shallow else what
        )
    if len(search.cases) < wanted:
        notes.line(f"Found only {counted(len(search.cases), 'case')} {looked}.")
    if search.is_shallow:
        notes.line((f"{SHALLOW} {UNSHALLOW}", "yellow"))
    return folder, search.cases


async def _search(wanted: int, notes: Output) -> tuple[str, Search]:
    folder = current_folder()
    if not (folder and (repo := await Repository.containing(Path(folder), os.environ))):
        raise DaemonError("This folder is not in a git repository.", "Run it inside a checkout.")
    notes.working("Reading the history")
    search = await find_cases(repo, wanted, lambda count: notes.working(f"Blaming the lines of fix {count}"))
    return str(repo.path), search


def show_cases(cases: Sequence[PastCase], out: Output) -> None:
    for case in cases:
        out.line(*_name(case), (f" ({case.day}, {counted(case.changed_lines, 'changed line')})", "dim"))
        for fault in case.faults:
            facts = one_line(f"{fault.day}, {', '.join(fault.places)}")
            out.line(f"fixed by {short(fault.commit)} {one_line(fault.title)}", (f" ({facts})", "dim"), indent=2)


def run(folder: str, cases: Sequence[PastCase], depth: str | None, *, is_agreed: bool) -> None:
    client = connect()
    sent = [json.loads(json.dumps(asdict(case), default=str)) for case in cases]
    plans = [client.post("/backtests", cwd=folder, case=case, depth=depth) for case in sent]
    plan, standings = plans[0], [each["standing"] for each in plans]
    setting = f"at depth {plan['depth']} with {plan['agent']}"
    unpaid = [case for case, one in zip(cases, standings, strict=True) if one["state"] in ("new", "failed")]
    if unpaid and not is_agreed:
        _ask(unpaid, len(cases), setting)
    requests = [
        {"kind": "backtest", "target": one["key"], "cwd": folder, "depth": plan["depth"], "backtest": case}
        for case, one in zip(sent, standings, strict=True)
    ]
    try:
        _Progress(client, cases, requests, standings, plan["at_once"]).run()
    except KeyboardInterrupt:
        output(sys.stderr).line(f"\nStopped. The cases that have begun go on, and no other starts. {AGAIN}")
        raise
    except DaemonGone as error:
        raise DaemonError("The daemon has stopped.", AGAIN) from error
    _show_results(client, cases, standings, setting)
    if failed := sum(one["state"] != "done" for one in standings):
        raise DaemonError(f"{failed} of {counted(len(cases), 'case')} did not finish, so the score is partial.", AGAIN)


def _ask(unpaid: Sequence[PastCase], total: int, setting: str) -> None:
    what = f"This reviews and grades {counted(len(unpaid), 'change')} {setting}, at your expense."
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise DaemonError(f"{what} There is no terminal to ask on.", "Add --yes to agree, or --list to see the cases.")
    show_cases(unpaid, out := output(sys.stderr))
    out.line(f"\n{what}", f" Already paid for: {total - len(unpaid)}." if total > len(unpaid) else "")
    print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise DaemonError("Nothing was started.")


class _Progress(LiveCommand):
    """Keeps `standings` current. The command starts each case itself, so none starts once it has been stopped."""

    patience = 60

    def __init__(
        self, client: Client, cases: Sequence[PastCase], requests: Sequence[Json], standings: list[Json], at_once: int
    ) -> None:
        super().__init__(client)
        self.out = output(sys.stderr)
        self._cases, self._requests, self._standings, self._at_once = cases, requests, standings, at_once
        unfinished = [index for index, one in enumerate(standings) if one["state"] != "done"]
        self._waiting = sorted(unfinished, key=lambda index: standings[index]["state"] != "running")
        self._intakes: dict[int, int] = {}  # by the case's index
        if kept := len(cases) - len(unfinished):
            self.out.line(f"Kept the results of {counted(kept, 'case')} from an earlier run with the same settings.")

    def matters(self, news: News) -> bool:
        return any(kind != "steps" for kind, _ in news)

    def look(self) -> bool:
        doing = [reason for index in list(self._intakes) if (reason := self._follow(index))]
        while self._waiting and len(self._intakes) < self._at_once:
            index = self._waiting[0]
            self._intakes[index] = self.client.post("/intakes", **self._requests[index])["id"]
            self._say(self._waiting.pop(0), "Reviewing")
        ended = len(self._cases) - len(self._waiting) - len(self._intakes)
        self.out.working(f"{ended} of {len(self._cases)} ended. {'; '.join(dict.fromkeys(doing))}")
        return not self._intakes

    def _follow(self, index: int) -> str:
        """Returns what it waits for, unless it has ended."""
        progress = self.client.get(f"/intakes/{self._intakes[index]}")
        row, problem = progress["row"], progress["problem"]
        if row is None and problem is None:
            return "Copying the history"
        if row is None:
            outcome = f"{problem['cause']} {problem['fix']}"
            standing = self._standings[index] | {"state": "failed", "outcome": outcome}
        elif (standing := self.client.get(f"/backtests/{self._standings[index]['key']}"))["state"] == "running":
            return str(row["reason"])
        self._standings[index] = standing
        del self._intakes[index]
        self._say(index, "Graded" if standing["state"] == "done" else "Failed")
        return ""

    def _say(self, index: int, what: str) -> None:
        self.out.line((f"[{index + 1}/{len(self._cases)}] ", "dim"), f"{what} ", *_name(self._cases[index]))


def _show_results(client: Client, cases: Sequence[PastCase], standings: Sequence[Json], setting: str) -> None:
    out = output()
    for case, one in zip(cases, standings, strict=True):
        out.heading(*_name(case))
        if one["state"] != "done":
            out.line(("failed", "red"), f": {one_line(one['outcome'])}", indent=2)
            continue
        for fault, grade in zip(case.faults, one["grades"], strict=True):
            outcome = (grade["outcome"], STYLES[grade["outcome"]])
            out.line(outcome, f": {short(fault.commit)} {one_line(fault.title)}", indent=2)
            out.line((one_line(grade["reason"]), "dim"), indent=4)
        out.line(f"{counted(one['findings'], 'finding')}, {_cost([one])}. The draft:", indent=2)
        print(f"  {client.post('/links', id=one['id'])['url']}", flush=True)  # a wrapped link cannot be clicked
    done = [one for one in standings if one["state"] == "done"]
    tally = Counter(grade["outcome"] for one in done for grade in one["grades"])
    out.heading(f"Caught {tally['caught']}, missed {tally['missed']}, cost {_cost(standings)}, {setting}.")
    if tally["unrelated"]:
        out.line(f"Not counted, since the change was not to blame: {tally['unrelated']}.")
    for missing in dict.fromkeys(text for one in done for text in one["missing"]):
        out.line(f"The reviews did without: {missing}")


def _name(case: PastCase) -> list[Part]:
    return [(short(case.head), "bold"), f" {one_line(case.title)}"]


def _cost(standings: Sequence[Json]) -> str:
    return money(sum(one["cost_usd"] for one in standings), any(one["is_estimate"] for one in standings))
