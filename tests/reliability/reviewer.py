"""A scripted agent that reviews what is really in its workspace, so a turn gives the same record however often it runs.

A line `# BUG name` in `app.py` is a finding, and `# ASK` makes it ask. The bug `proven` gets an experiment.
As a fixer, it deletes such lines.
As the lead of a goal, it asks before it does.
It keeps a journal of what it read and heard.
"""

import fcntl
import json
import os
import re
import time
import zlib

from wloop.demo import stand_in

FILE = "app.py"
WAITING = "Waiting at the gate."
QUESTION = {
    "text": "Does this block?",
    "options": [
        {"id": "block", "label": "Block it", "verdict": "request_changes"},
        {"id": "pass", "label": "Let it pass", "verdict": "approve"},
    ],
}
CRITERIA = {
    "goal": "No bugs",
    "outcomes": ["The bugs are gone"],
    "verification": [f"! grep BUG {FILE}"],
    "review_condition": "No finding",
    "stop_boundary": f"Only {FILE}",
}
COST = {
    "usage": {"input_tokens": 900, "output_tokens": 100},
    "modelUsage": {"scripted": {"outputTokens": 100}},
    "total_cost_usd": 0.25,
}


def digest(text):
    return str(zlib.crc32(text.encode()))


def main(folder):
    os.environ.setdefault("WLOOP_TURN", os.environ.get("WLOOP_TOKEN", ""))  # as the first release named it
    stand_in.run(lambda session: play(session, folder), "scripted")


def play(session, folder):
    prompt = session.call("instructions")
    if prompt.partition("\n")[0].endswith("second-opinion"):
        session.call("turn_end", state="done", summary="Agreed.", review={"verdict": "approve"})
        return
    turn = int(re.match(r"wloop turn (\d+)", prompt)[1])
    with open(f"{folder}/turn-{turn}", "w") as lock, open(FILE) as file:  # noqa: PTH123 (pathlib is slow to import)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_alone = True
        except BlockingIOError:
            is_alone = False
        code = file.read()
        answers = re.findall(r"answer-\d+", session.message.removeprefix(prompt))
        entry = {"turn": turn, "read": digest(code), "answers": answers, "is_alone": is_alone}
        with open(f"{folder}/journal", "a") as journal:  # noqa: PTH123
            journal.write(json.dumps(entry) + "\n")
        _wait_at_gate(session, f"{folder}/gate")
        kind = prompt.partition("\n")[0].rpartition(": ")[2]
        if kind == "criteria":
            record = {"state": "done", "summary": "Stated them.", "criteria": CRITERIA}
        elif kind == "fix" and CRITERIA["outcomes"][0] in prompt:
            record = _pursue_goal(prompt, code, folder, answers)
        elif kind in ("fix", "address"):
            record = _fix(prompt, code, folder)
        else:
            record = _record(turn, prompt, code, answers)
            for finding in record["review"]["findings"] if "# BUG proven" in code else ():
                finding["proof"] = session.call("run", command=f"! grep BUG {FILE}").split()[0]
        if "decisions" in record:
            session.show("Edit", file_path=FILE)
        session.call("turn_end", **record)
        print(json.dumps({"type": "result", "is_error": False} | COST), flush=True)


def _wait_at_gate(session, gate):
    if os.access(gate, os.F_OK):
        session.say(WAITING)
    deadline = time.monotonic() + 600
    while os.access(gate, os.F_OK) and time.monotonic() < deadline:
        time.sleep(0.02)


def _fix(prompt, code, folder):
    with open(f"{folder}/mended", "w") as file:  # noqa: PTH123
        file.writelines(line for line in code.splitlines(keepends=True) if "# BUG " not in line)
    os.replace(file.name, FILE)  # noqa: PTH105
    names = dict.fromkeys(re.findall(r"^\W*(F\d+) ", prompt, re.M))
    decisions = [{"id": name, "decision": "applied", "reply": "It is gone."} for name in names]
    return {"state": "done", "summary": "Took the bugs out.", "decisions": decisions}


def _pursue_goal(prompt, code, folder, answers):
    if not answers:
        return {"state": "asked", "summary": "Unsure.", "question": {"text": "May the checks go?"}}
    statuses = [{"outcome": outcome, "holds": True} for outcome in CRITERIA["outcomes"]]
    return _fix(prompt, code, folder) | {"criteria_status": statuses}


def _record(turn, prompt, code, answers):
    lines = enumerate(code.splitlines(), 1)
    bugs = {line.partition("# BUG ")[2]: (number, line) for number, line in lines if "# BUG " in line}
    known = {title: (name, status) for name, title, status in re.findall(r"^- (F\d+) (\S+) \((\w+),", prompt, re.M)}
    replies = dict(re.findall(r"thread of (F\d+):\n`+text\n(reply-\d+)", prompt.partition("since the last round\n")[2]))
    earlier = [
        {
            "id": name,
            "status": "open" if title in bugs else "fixed",
            "reply": name in replies and f"On {replies[name]}.",
        }
        for title, (name, status) in known.items()
        if status in ("open", "draft")
    ]
    findings = [
        {"severity": "important", "title": title, "path": FILE, "line": number, "quote": line}
        | {"distinct_from": [name for name, _ in known.values()]}
        for title, (number, line) in bugs.items()
        if title not in known
    ]
    review = {
        "verdict": "request_changes" if bugs else "approve",
        "body": "" if "Nothing has changed." in prompt else " ".join([f"Turn {turn} read it.", *answers[-1:]]),
        "findings": findings,
        "earlier": [entry | {"reply": entry["reply"] or None} for entry in earlier],
    }
    if "# ASK" in code and not answers:
        return {"state": "asked", "summary": "Unsure.", "review": review, "question": QUESTION}
    return {"state": "done", "summary": "Read it.", "review": review}
