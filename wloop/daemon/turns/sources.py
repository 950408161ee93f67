"""Reads the files that findings name."""

from collections.abc import Sequence

from wloop.core.model.diff import Diff
from wloop.core.model.pull_request import Revision, Side
from wloop.core.model.record import RaisedFinding
from wloop.core.turns.anchoring import SourceFile, Texts
from wloop.system.git.repository import Repository


async def texts_of(repo: Repository, revision: Revision, findings: Sequence[RaisedFinding], diff: Diff) -> Texts:
    """From the commits and not the folder, where a link could lead anywhere."""
    sides: dict[Side, str] = {"new": revision.head, "old": revision.merge_base}
    texts: dict[tuple[str, Side], SourceFile] = {}
    for side, commit in sides.items():
        paths = {finding.path for finding in findings if finding.path and finding.side == side}
        renamed = {path: file.old_path for path in paths if (file := diff.by_path.get(path))}
        names = {path: renamed.get(path, path) if side == "old" else path for path in paths}
        files = await repo.read_files(commit, names.values())
        texts |= {(path, side): SourceFile(files[name]) for path, name in names.items() if name in files}
    return texts
