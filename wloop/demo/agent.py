"""The demo's agent. It is a script, not a model: it knows the sample's bugs, and looks whether each is still there."""

import contextlib
import re
import sys
import time
from pathlib import Path
from typing import NamedTuple

from wloop.demo import branches, stand_in
from wloop.demo.branches import Table
from wloop.demo.stand_in import Session

MODEL = "demo script, no model"

_INTRODUCTION = "I am the demo's script, not a model."
_LISTED = re.compile(r"^- (F\d+) (.*) \(([a-z ]+), (critical|important|suggestion), (.*)\)$", re.MULTILINE)
_VERDICTS = {"approve": "Approve", "comment": "Comment", "request_changes": "Request changes"}


class Known(NamedTuple):
    """A finding as wloop lists it."""

    id: str
    title: str
    state: str
    severity: str
    place: str

    @property
    def is_the_persons(self) -> bool:
        """A script cannot tell whether such a one is fixed."""
        return "the person wrote it" in self.place

    def is_about(self, bug: Table) -> bool:
        """Matches by place as well as by title, since the person may have changed the title."""
        return self.title == bug["title"] or self.place == f"{bug['path']}:{bug['line']}"


class Actor:
    def __init__(self, session: Session, pause: float) -> None:
        self._session, self._pause = session, pause
        self._instructions = session.call("instructions") if session.is_resumed else session.message
        self._answer = _section(session.message, "The person's answer")
        listed = _LISTED.findall(f"{self._instructions}\n{session.message}")
        self._known = list({entry[0]: Known(*entry) for entry in listed}.values())
        branch = re.search(r"^Branch: (\S+) at ", self._instructions, re.MULTILINE)
        self._script: Table = branches.load().get(branch[1] if branch else "", {}).get("script", {})

    def play(self) -> None:
        kind = self._instructions.partition("\n")[0].rpartition(" ")[2]
        if kind == "second-opinion":
            self._say(_INTRODUCTION)
            self._end("done", "A script has no opinion of its own, so it agrees.", review={"verdict": "approve"})
        elif kind == "ask":
            self._reply()
        elif not self._script or kind in ("criteria", "address"):
            self._end("failed", "I can only review and fix the demo's own branches. This needs a real agent.")
        elif kind == "fix":
            self._fix()
        elif kind != "review":
            self._read_for_fix_loop()
        elif self._answer:
            self._take_answer()
        else:
            self._study()
            self._hand_over(self._prove(self._review()))

    def _reply(self) -> None:
        prepared = self._script.get("ask", {})
        if prepared and prepared["question"] in self._session.message:
            self._use("Read", file_path=prepared["reads"])
            self._end("done", "Answered.", answer=prepared["answer"])
        else:
            self._end("done", "Answered.", answer="I am a script, and cannot take questions. A real agent would look.")

    def _prove(self, review: Table) -> Table:
        """Really runs the branch's probe, for the first of its bugs. Without a sandbox, that one is only read."""
        proved = next((f for f in review["findings"] if f["title"] == self._script["findings"][0]["title"]), None)
        if proved and "probe" in self._script and _section(self._instructions, "Experiments"):
            command, files = f"{Path(sys.executable).name} probe.py", {"probe.py": self._script["probe"]}
            with contextlib.suppress(stand_in.Refused):
                proved["proof"] = self._session.call("run", command=command, files=files).split()[0]
        return review

    def _read_for_fix_loop(self) -> None:
        self._say(_INTRODUCTION)
        self._use("Read", file_path=self._script["reads"][0])
        findings = _present(self._script.get("findings", []))
        review: Table = {"verdict": "comment" if findings else "approve", "findings": findings}
        if not findings and "claim" in self._script:
            review["checklist"] = [
                {"claim": self._script["claim"], "result": "pass", "evidence": self._script["mended"]}
            ]
        self._end("done", f"Findings: {len(findings) or 'none'}.", review=review)

    def _fix(self) -> None:
        self._say(_INTRODUCTION)
        bugs, decisions = {bug["title"]: bug for bug in self._script.get("findings", [])}, []
        for id_, title, *_ in _LISTED.findall(_section(self._instructions, "Findings to decide")):
            if (bug := bugs.get(title)) is None:
                decisions.append({"id": id_, "decision": "deferred", "reason": "cannot_establish", "evidence": MODEL})
                continue
            path = Path(bug["path"])
            self._use("Read", file_path=bug["path"])
            path.write_text(branches.edited(path.read_text("utf-8"), bug["lines"], bug["suggestion"]), "utf-8")
            self._use("Edit", file_path=bug["path"])
            decisions.append({"id": id_, "decision": "applied"})
        self._end("done", self._script.get("mend", "Take the suggestion"), decisions=decisions)

    def _study(self) -> None:
        self._say(_INTRODUCTION)
        if guidance := _section(self._instructions, "Guidance from the person, in their own words"):
            self._say(f"A real agent would follow your guidance, which I can only repeat: {guidance}")
        self._session.call("diff")
        for path in self._script["reads"]:
            self._use("Read", file_path=path)
        self._use("Grep", pattern=self._script["searches"])
        earlier = [known.id for known in self._known if known.state == "open"]
        self._say(f"Checking {' and '.join(earlier)} against the new code." if earlier else self._script["thought"])

    def _hand_over(self, review: Table) -> None:
        if "question" in self._script and review["findings"] and review["verdict"] != "approve":
            self._end("asked", "One finding needs your decision.", review=review, question=self._script["question"])
        else:
            fixed = sum(entry["status"] == "fixed" for entry in review["earlier"])
            counts = {"new": len(review["findings"]), "fixed": fixed, "still open": len(review["earlier"]) - fixed}
            found = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
            self._end("done", f"Findings: {found or 'none'}.", review=review)

    def _take_answer(self) -> None:
        review, asked = self._review(), self._script.get("question", {})
        options = asked.get(
            "options", [{"id": id_, "label": label, "verdict": id_} for id_, label in _VERDICTS.items()]
        )
        if any(self._answer.startswith(option["label"]) for option in options if "verdict" not in option):
            self._use("Read", file_path=self._script["dig"]["reads"])
            self._use("Grep", pattern="idempotency_key")
            text = self._script["dig"]["text"]
        else:
            self._say(f"Your answer reached the same session: {self._answer}")
            text = "I got your answer, and a real agent would act on it. A script cannot, so please choose a verdict."
        options = [option for option in options if "verdict" in option]
        recommend = next((option["id"] for option in options if option["verdict"] == review["verdict"]), None)
        question = {"text": text, "options": options, "recommend": recommend}
        self._end("asked", "The verdict is yours to choose.", review=review, question=question)

    def _review(self) -> Table:
        bugs = _present(self._script.get("findings", []))
        pending = [known for known in self._known if known.state in ("open", "draft")]
        standing = [known for known in pending if known.is_the_persons or any(map(known.is_about, bugs))]
        findings = [finding for bug in bugs if (finding := self._raised(bug))]
        severities = {finding["severity"] for finding in findings} | {known.severity for known in standing}
        blocked = bool(severities - {"suggestion"})
        is_mended = len(standing) < len(pending) and not blocked
        return {
            "verdict": "request_changes" if blocked else "approve",
            "body": self._script.get("mended", "") if is_mended else self._script["body"],
            "brief": "" if is_mended else self._script.get("brief", ""),
            "findings": findings,
            "earlier": [{"id": known.id, "status": "open" if known in standing else "fixed"} for known in pending],
        }

    def _raised(self, bug: Table) -> Table | None:
        """Returns the bug as a finding, or None if wloop has it already or the person dropped it."""
        same = next((known for known in self._known if known.is_about(bug)), None)
        if same and same.state not in ("fixed", "edited by the person"):
            return None
        if same:
            return bug | {"same_as": same.id, "severity": same.severity}
        return bug | {"distinct_from": [known.id for known in self._known]}

    def _say(self, text: str) -> None:
        self._session.say(text)
        time.sleep(self._pause)

    def _use(self, tool: str, **arguments: object) -> None:
        self._session.show(tool, **arguments)
        time.sleep(self._pause)

    def _end(self, state: str, summary: str, **record: object) -> None:
        self._session.call("turn_end", state=state, summary=f"(script) {summary}", **record)


def _section(text: str, title: str) -> str:
    found = re.search(rf"^# {title}\n\n(.*?)(?=\n\n# |\n\nCarry on, and end with|\Z)", text, re.MULTILINE | re.DOTALL)
    return found[1].strip() if found else ""


def _present(bugs: list[Table]) -> list[Table]:
    """Returns a finding for each bug whose lines are still in the workspace."""
    found = []
    for bug in bugs:
        path, lines = Path(bug["path"]), bug["lines"].splitlines()
        before, there, _ = (path.read_text("utf-8") if path.is_file() else "").partition(bug["lines"])
        if there:
            first = before.count("\n") + 1
            place = {"line": first + len(lines) - 1, "start_line": first if lines[1:] else None, "quote": lines[-1]}
            words = {key: bug[key].rstrip("\n") for key in ("severity", "title", "body", "path", "suggestion")}
            found.append(words | place)
    return found


def main(pause: str) -> None:
    stand_in.run(lambda session: Actor(session, float(pause)).play(), MODEL)
