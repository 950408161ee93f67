"""The scripted model's part in a review, for either tool."""

import json
import re
import time

from tests.doubles.model import say, wloop
from tests.world import asked, done, earlier


class Reviewer:
    """Reads every page of the diff, and then hands in its findings. It answers at once."""

    def __init__(self, inputs, findings=(), *, asks=False, verdict="comment"):
        self._findings, self._asks, self._verdict = list(findings), asks, verdict
        self._body, self._question = inputs.prose(2), inputs.sentence()
        self.recorded_at = None

    def __call__(self, request):
        refusals = [result.text for result in request.tool_results if result.is_error]
        assert not refusals, refusals
        pages = re.search(r"by `page` \((\d+) pages?\)", request.prompt)
        read = sum(result.tool == "diff" for result in request.tool_results)
        if pages and read < int(pages[1]):
            return wloop("diff", page=read + 1)
        self.recorded_at = time.monotonic()
        return self._record(request) if request.prompt.startswith("wloop turn ") else self._peer_record()

    def _record(self, request):
        still_open = [earlier("open", name) for name in re.findall(r"^- (F\d+) .*\(open, ", request.prompt, re.M)]
        if self._asks and len(request.messages) == 1:
            return asked(self._question, findings=self._findings, earlier=still_open)
        return done(self._verdict, [] if self._asks else self._findings, self._body, earlier=still_open)

    def _peer_record(self):
        findings = [
            {"severity": "suggestion", "category": "Logic", "title": finding["title"], "issue": finding["body"]}
            | {"file": finding["path"], "line": finding["line"]}
            for finding in self._findings
        ]
        record = {"overview": self._body, "summary": self._body, "findings": findings, "approve": False}
        return say(f"```json\n{json.dumps(record)}\n```")
