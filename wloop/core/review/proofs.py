"""Experiments in words: for the agent that ran one, for the author, and for the next round."""

from collections.abc import Sequence
from dataclasses import replace

from wloop.core.model.experiment import Proof, RunResult
from wloop.core.model.finding import Finding
from wloop.core.model.round import Round
from wloop.core.model.state import PullRequestState
from wloop.core.text.wording import alike_at_start, code, code_block, listed, one_line, short
from wloop.core.turns.prompts import quoted

LONGEST_OUTPUT = 12_000  # what the agent is shown, and the store keeps
PUBLISHED_OUTPUT = 1_500
PUBLISHED_FILE = 3_000
LINES_BEFORE = 2  # a difference


def both_ends(text: str, longest: int) -> str:
    """A command says what it does at the start, and what went wrong at the end."""
    if len(text) <= longest:
        return text
    start, end = text[: longest // 3], text[-2 * longest // 3 :]
    start, end = start.rpartition("\n")[0] or start, end.partition("\n")[2] or end
    return f"{start}\n[{len(text) - len(start) - len(end):,} characters left out]\n{end}"


def caveat(manifests: Sequence[str]) -> str:
    names = listed([code(path) for path in manifests])
    return f"The change edits {names}, but this ran with the dependencies that were installed before." if names else ""


def for_agent(proof: Proof) -> str:
    sides = [("head", proof.head), ("base", proof.base)]
    if proof.head == proof.base:
        sides = [("head and base alike", proof.head)]
    warning = f"{proof.caveat} A failure that comes from that is no finding." if proof.caveat else ""
    return "\n".join(filter(None, [proof.id, warning, *(_result(side, result) for side, result in sides if result)]))


def as_published(proof: Proof) -> Proof:
    """Cut to what the author needs. The person is shown the same."""

    def cut(result: RunResult | None, other: RunResult | None) -> RunResult | None:
        if result is None:
            return None
        output = result.output.strip("\n")
        if other and len(output) > PUBLISHED_OUTPUT:
            output = _from_first_difference(output, other.output.strip("\n"))
        return replace(result, output=both_ends(output, PUBLISHED_OUTPUT))

    files = {path: both_ends(text, PUBLISHED_FILE) for path, text in list(proof.files.items())[:3]}
    command = both_ends(proof.command, PUBLISHED_FILE)
    return replace(
        proof, command=command, files=files, head=cut(proof.head, proof.base), base=cut(proof.base, proof.head)
    )


def _from_first_difference(output: str, other: str) -> str:
    lines = output.split("\n")
    alike = alike_at_start(lines, other.split("\n")) - LINES_BEFORE
    if alike <= 1 or output == other:
        return output
    return "\n".join([f"[{alike:,} lines that are the same on both sides]", *lines[alike:]])


def as_markdown(proof: Proof) -> str:
    proof = as_published(proof)
    parts = [f"{code(path)}:\n\n{code_block(text, _language(path))}" for path, text in proof.files.items()]
    parts.append(code_block(proof.command, "sh"))
    for name, result in (("Before the change", proof.base), (f"At {short(proof.commit)}", proof.head)):
        if result:
            output = code_block(result.output, "text") if result.output else ""
            parts += [f"{name}, it {_ending(result)}{':' if output else '.'}", output]
    return "\n\n".join(filter(None, [*parts, proof.caveat]))


def _on_head(finding: Finding, round_: Round) -> RunResult | None:
    """How its proof comes out on the round's head. It is not run again on the commit that it first ran on."""
    rerun, proof, head = finding.rerun, finding.proof, round_.revision and round_.revision.head
    if proof and proof.commit == head:
        return proof.head
    return rerun.result if rerun and rerun.commit == head else None


def is_still_shown(finding: Finding, round_: Round) -> bool:
    """Whether its proof comes out on the round's head as it did when it showed the fault."""
    result, proof = _on_head(finding, round_), finding.proof
    return bool(result and proof and proof.head and result.repeats(proof.head))


def was_last_shown(finding: Finding) -> bool:
    """Whether its proof showed the fault when it last ran, on whichever head."""
    proof, rerun = finding.proof, finding.rerun
    if not (proof and proof.head):
        return False
    return not (rerun and rerun.result) or rerun.commit == proof.commit or rerun.result.repeats(proof.head)


def how_it_ends(finding: Finding, round_: Round) -> str:
    """The last line often tells a fault that is still there from a probe that no longer fits the code."""
    if not (round_.revision and (result := _on_head(finding, round_))):
        return ""
    last = one_line(result.output.strip().rpartition("\n")[2])[:200]
    ending = "now " + _ending(result)
    if is_still_shown(finding, round_):
        ending = "still " + ("prints the same" if result.exit == 0 else _ending(result))
    return f"At {short(round_.revision.head)} the proof {ending}{f': {code(last)}' if last else ''}."


def unsettled(state: PullRequestState) -> list[Finding]:
    """The open findings, and those of a draft that never went out."""
    return [finding for finding in state.findings if finding.is_known and finding.status in ("open", "draft")]


def to_run_again(state: PullRequestState, round_: Round) -> list[Finding]:
    head = round_.revision.head if round_.revision else ""
    proven = (f for f in unsettled(state) if round_.may_run and f.proof and f.proof.head and f.proof.commit != head)
    return [finding for finding in proven if not (finding.rerun and finding.rerun.commit == head)]


def rerun_entry(finding: Finding, round_: Round) -> str:
    result, proof = _on_head(finding, round_), finding.proof
    if not (result and proof):
        return ""
    verdict = "still fails" if result.exit != 0 else "passes, with the output that showed the fault"
    verdict = verdict if is_still_shown(finding, round_) else "comes out differently now"
    probe = "\n".join([*(f"# {path}\n{text}" for path, text in as_published(proof).files.items()), proof.command])
    now = _result("head", replace(result, output=both_ends(result.output, PUBLISHED_OUTPUT)))
    return f"{finding.name}'s proof, {proof.id}, {verdict}.\n{quoted(probe, PUBLISHED_FILE)}\n{quoted(now)}"


def _result(side: str, result: RunResult) -> str:
    ending = "stopped at the time limit" if result.exit is None else f"exit {result.exit}"
    return f"=== {side}: {ending}\n{result.output}".rstrip()


def _ending(result: RunResult) -> str:
    return "did not finish" if result.exit is None else f"exits with {result.exit}"


def _language(path: str) -> str:
    suffix = path.rpartition(".")[2]
    return suffix if suffix.isalnum() and len(suffix) <= 4 else ""
