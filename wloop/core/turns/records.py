"""The checks that every record passes on its way in, whatever its turn's kind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wloop.core.errors import BadRecord
from wloop.core.model.diff import Diff
from wloop.core.model.experiment import Proof
from wloop.core.model.record import RaisedFinding, Record
from wloop.core.text.secrets import holds_credential, redact
from wloop.core.turns.anchoring import Misplaced, Texts, excerpt, locate
from wloop.core.turns.record_schema import RecordSchema

_STORED = TypeAdapter(Record)
# Each takes the place of a wrong value, so that the rest of the record is checked in the same pass.
_STAND_INS: dict[str | int, object] = {
    "summary": "?",
    "verdict": "comment",
    "severity": "important",
    "title": "?",
    "status": "open",
    "line": None,
    "confidence": 100,
}
_VERBATIM = ("quote", "suggestion", "path", "new_files", "verification")


def reworded(value: Any, change: Callable[[str], str]) -> Any:
    """Changes all the prose among a record's arguments."""
    if isinstance(value, dict):
        return {key: item if key in _VERBATIM else reworded(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [reworded(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def parse(arguments: dict[str, Any]) -> tuple[Record, list[str]]:
    """Returns the record and what is wrong with its shape. A misshapen one is only used to find further problems."""
    given = _without_nulls(arguments)
    try:
        return _validated(given), []
    except ValidationError as error:
        errors = error.errors()
    problems = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in errors]
    stand_ins = _STAND_INS | {"state": "asked" if "question" in given else "done"}
    for wrong in errors:
        *parents, name = wrong["loc"]
        if wrong["type"] == "extra_forbidden":
            del reduce(getitem, parents, given)[name]
        elif name in stand_ins:
            reduce(getitem, parents, given)[name] = stand_ins[name]
    try:
        return _validated(given), problems
    except ValidationError:
        raise BadRecord(*problems) from None


def _validated(given: object) -> Record:
    return _STORED.validate_python(RecordSchema.model_validate(given).model_dump(by_alias=True), extra="forbid")


def as_json(record: Record) -> str:
    """The record as the agent wrote it, without what wloop added."""
    added: Any = {"credential": True, "cut_short": True, "review": {"findings": {"__all__": {"excerpt", "experiment"}}}}
    return _STORED.dump_json(record, exclude=added, exclude_defaults=True, indent=1).decode()


def with_findings(record: Record, findings: Iterable[RaisedFinding]) -> Record:
    return replace(record, review=replace(record.review, findings=tuple(findings))) if record.review else record


def with_plain_paths(record: Record, folder: str, diff: Diff) -> Record:
    return with_findings(record, (with_plain_path(finding, folder, diff) for finding in record.findings))


def with_plain_path(finding: RaisedFinding, folder: str, diff: Diff) -> RaisedFinding:
    """Its path as the diff names it, however it was spelt. A deleted file has only an old side."""
    path = (finding.path or "").removeprefix(f"{folder}/").removeprefix("./")
    file = diff.by_path.get(path) or (diff.by_old_path.get(path) if finding.side == "old" else None)
    side = "old" if file and file.status == "deleted" else finding.side
    return replace(finding, path=file.path if file else path or None, side=side)


def with_proofs(record: Record, proofs: Mapping[str, Proof]) -> tuple[Record, list[str]]:
    """Attaches to each finding what the daemon really ran. Returns the ids that name no experiment, too."""
    problems = [
        f"review.findings[{index}] ({finding.title}): {finding.proof} is not an experiment on this pull request"
        for index, finding in enumerate(record.findings)
        if finding.proof and proof_id(finding) not in proofs
    ]
    problems += [
        f"review.findings[{index}] ({finding.title}): {finding.proof} ran only on the base"
        for index, finding in enumerate(record.findings)
        if (proof := proofs.get(proof_id(finding))) and proof.head is None
    ]
    return with_findings(record, (replace(f, experiment=proofs.get(proof_id(f))) for f in record.findings)), problems


def proof_id(finding: RaisedFinding) -> str:
    return (finding.proof or "").strip().upper()


def check(record: Record, diff: Diff, texts: Texts, secrets: Sequence[str]) -> tuple[Record, list[str]]:
    """Returns the record with its findings on their true lines and credentials cut out, and what is wrong with it."""
    problems, located = _question_problems(record), []
    for index, finding in enumerate(record.findings):
        try:
            located.append(placed(finding, diff, texts))
        except Misplaced as error:
            located.append(finding)
            problems.append(f"review.findings[{index}] ({finding.title}): {error}")
    # A quote is never published, so one that holds a credential is no reason to hold the draft.
    record = _without_credentials(with_findings(record, (replace(f, quote=None) for f in located)), secrets)
    if not problems:
        record = with_findings(record, (replace(f, excerpt=excerpt(f, diff, texts)) for f in record.findings))
    return record, problems


def placed(finding: RaisedFinding, diff: Diff, texts: Texts) -> RaisedFinding:
    _require_path(finding, diff, texts)
    return locate(finding, texts.get((finding.path or "", finding.side)))


def _require_path(finding: RaisedFinding, diff: Diff, texts: Texts) -> None:
    """A path becomes a link in the review, so it must lead somewhere."""
    path = finding.path
    if path is None or path in diff.by_path or (path, finding.side) in texts:
        return
    if not any(changed.startswith(f"{path.rstrip('/')}/") for changed in diff.by_path):
        raise Misplaced(f"{path} does not exist as a file on the {finding.side} side. For a missing file, name no path")


def _without_credentials(record: Record, secrets: Sequence[str]) -> Record:
    found: list[str] = []
    clean = _redacted(_STORED.dump_python(record), secrets, found)
    return replace(_STORED.validate_python(clean), credential=found[0]) if found else record


def _question_problems(record: Record) -> list[str]:
    question = record.question
    if record.state != "asked":
        return [f"a record with a question has the state asked, not {record.state}"] if question else []
    if question is None:
        return ["a record with the state asked needs `question`"]
    ids = [option.id for option in question.options]
    problems = ["question.options: each id must be different"] if len({i.casefold() for i in ids}) < len(ids) else []
    if question.recommend and ids and question.recommend not in ids:
        problems.append(f"question.recommend must be one of the options' ids: {', '.join(ids)}")
    return problems


def _without_nulls(value: Any) -> Any:
    """Models write null for what they mean to leave out."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _redacted(value: Any, secrets: Sequence[str], found: list[str]) -> Any:
    if isinstance(value, dict):
        clean = {key: _redacted(item, secrets, found) for key, item in value.items()}
        # One click would commit a suggestion with a hole in it.
        return clean if clean.get("suggestion") == value.get("suggestion") else clean | {"suggestion": None}
    if isinstance(value, tuple):
        return [_redacted(item, secrets, found) for item in value]
    if isinstance(value, str) and (kind := holds_credential(value, secrets)):
        found.append(kind)
        return redact(value, secrets)
    return value
