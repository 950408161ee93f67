import json
import sys
from dataclasses import replace

import pytest

from tests.system.git.checkout import numbered
from wloop.core.errors import NeedsUser
from wloop.core.model.diff import Hunk
from wloop.system.git import diffs
from wloop.system.git.diffs import change_since, diff, patch_since
from wloop.system.git.repository import Repository


def changed_lines(changes):
    return {file.path: [line for hunk in file.hunks for line in hunk.lines if line[0] != " "] for file in changes.files}


async def test_every_kind_of_change_is_told_apart(project):
    before = {"gone": "bye\n", "run.sh": "x\n", "becomes-link": "text\n", "logo.png": b"\0old", "same": "kept\n" * 9}
    base = project.commit(before)
    (project.path / "run.sh").chmod(0o755)
    project.write({"becomes-link": None, "gone": None, "other.py": None, "same": None, "same2": before["same"]})
    (project.path / "becomes-link").symlink_to("app.py")
    after = {"app.py": numbered(40, at2="a", at30="b"), "moved.py": numbered(40, at9="c"), "logo.png": b"\0new"}
    files = (await diff(project.repo, base, project.commit(after | {"empty": ""}))).by_path
    assert {path: (f.status, f.old_path, f.added, f.removed, f.is_binary, f.note) for path, f in files.items()} == {
        "app.py": ("modified", "app.py", 2, 2, False, ""),
        "becomes-link": ("modified", "becomes-link", 1, 1, False, "file -> symbolic link"),
        "empty": ("added", "empty", 0, 0, False, ""),
        "gone": ("deleted", "gone", 0, 1, False, ""),
        "logo.png": ("modified", "logo.png", 0, 0, True, ""),
        "moved.py": ("renamed", "other.py", 1, 1, False, ""),
        "run.sh": ("modified", "run.sh", 0, 0, False, "mode 100644 -> 100755"),
        "same2": ("renamed", "same", 0, 0, False, ""),
    }
    assert files["app.py"].hunks[0] == Hunk(1, 5, 1, 5, (" line 1", "-line 2", "+a", " line 3", " line 4", " line 5"))
    assert files["app.py"].hunks[1].heading == "line 26"


async def test_lines_are_counted_as_git_counts_them(project):
    base = project.commit({"crlf": "a\r\nb\r\n", "to-lf": "a\r\n", "cut": "a\n", "ended": "a", "sql": "-- a/x\n"})
    patch = "diff --git a/x b/x\n@@ -1 +1 @@\nBinary files a and b differ\n\\ x\n"
    after = {"crlf": "a\r\nc\r\n", "to-lf": "a\n", "cut": "a", "ended": "a\n", "sql": "++ b/x\n", "patch": patch}
    changes = await diff(project.repo, base, project.commit(after | {"feed": "a\fb\rc\u2028d\n", "latin": b"\xe9\n"}))
    assert changed_lines(changes) == {
        "crlf": ["-b", "+c"],
        "cut": ["-a", "+a"],
        "ended": ["-a", "+a"],
        "feed": ["+a\fb\rc\u2028d"],
        "latin": ["+\ufffd"],
        "patch": [f"+{line}" for line in patch.splitlines()],
        "sql": ["--- a/x", "+++ b/x"],
        "to-lf": ["-a", "+a"],
    }
    assert {file.path: file.note for file in changes.files if file.note or file.is_binary} == {
        "cut": "no final newline",
        "ended": "final newline added",
        "to-lf": "line endings CRLF -> LF",
    }


async def test_oddly_named_files_keep_their_names_and_can_be_read_back(project):
    names = ["a b/c d", 'q"uote', "tab\tnew\ndiff --git line", "機能.py", "-rf", ":(top)x", "back\\slash", "caf\\xe9"]
    if sys.platform == "linux":
        names += [b"caf\xe9", b"caf\xe8"]
    head = project.commit({name: f"{number}\n" for number, name in enumerate(names)})
    changes = await diff(project.repo, "HEAD~", head)
    assert set(names[:7]) < changes.paths and len(changes.paths) == len(names)
    json.dumps(list(changes.paths), ensure_ascii=False).encode()
    texts = await project.repo.read_files(head, changes.paths)
    assert changed_lines(changes) == {path: [f"+{text.strip()}"] for path, text in texts.items()}


async def test_a_checked_out_pull_request_cannot_hide_or_convert_its_diff(project, marker):
    project.git("config", "diff.tool.textconv", project.script(".git/convert", marker))
    project.git("config", "diff.tool.command", project.script(".git/convert", marker))
    hiding = {
        ".gitattributes": "app.py -diff\nother.py diff=tool\n",
        ".gitmodules": '[submodule "m"]\npath = m\nurl = ./m\nignore = all\n',
    }
    project.branch("feature", hiding | {"app.py": numbered(40, at1="hidden"), "other.py": numbered(40, at1="too")})
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},m")
    project.git("commit", "--quiet", "--message", "Add a submodule")
    changes = await diff(project.repo, "main", "feature")
    assert changed_lines(changes)["app.py"] == ["-line 1", "+hidden"]
    assert changed_lines(changes)["other.py"] == ["-line 1", "+too"]
    assert changes.by_path["m"].note == "submodule"
    assert not marker.exists()


async def test_the_persons_settings_change_nothing(project, environ, tmp_path, marker):
    project.commit({"app.py": numbered(40, at5=""), "機能": "a\n"})
    project.commit({"app.py": numbered(40, at5="", at6="x"), "機能": "b\n", "other.py": None, "moved": numbered(39)})
    plain = await diff(project.repo, "HEAD~", "HEAD")
    (tmp_path / "attributes").write_text("* -diff\n")
    (tmp_path / "order").write_text("moved\n")
    with (project.path / ".git/config").open("a") as config:
        config.write(
            f"[diff]\nnoprefix\ncontext=9\ninterHunkContext=50\nrenames=false\nsuppressBlankEmpty\n"
            f"orderFile={tmp_path}/order\nexternal={project.script('.git/tool', marker)}\n[color]\ndiff=always\n"
            f"[core]\nquotePath\nbigFileThreshold=1\nattributesFile={tmp_path}/attributes\n"
        )
    assert await diff(Repository(project.path, environ | {"GIT_DIFF_OPTS": "-u0"}), "HEAD~", "HEAD") == plain
    assert not marker.exists()


async def test_a_diff_past_the_limits_is_refused(project, monkeypatch):
    project.commit({"huge": "x\n" * diffs.MAX_LINES})
    with pytest.raises(NeedsUser, match="limit of 1,000,000 lines"):
        await diff(project.repo, "HEAD~", "HEAD")
    monkeypatch.setattr(diffs, "MAX_BYTES", 1_000_000)
    with pytest.raises(NeedsUser, match="limit of 1 MB"):
        await diff(project.repo, "HEAD~", "HEAD")


@pytest.fixture
def reviewed(project):
    """`feature` was reviewed, and then main changed a line in its context."""
    project.branch("feature", {"app.py": numbered(40, at10="mine", at30="mine too"), "new.py": "if a:\n    b\n"})
    revision = project.revision()
    project.on("main").commit({"app.py": "top\n" + numbered(40, at8="theirs"), "other.py": "rewritten\n"})
    project.on("feature")
    return revision


async def since(project, reviewed):
    return changed_lines(await change_since(project.repo, reviewed, project.revision()))


@pytest.mark.parametrize("update", [("rebase", "main"), ("merge", "--no-edit", "main")])
async def test_taking_in_the_base_is_no_change_but_an_edit_folded_into_it_is(project, reviewed, update):
    project.git(*update)
    assert await since(project, reviewed) == {}
    project.write({"new.py": "if a:\nb\n"})
    project.git("commit", "--quiet", "--all", "--amend", "--no-edit")
    assert await since(project, reviewed) == {"new.py": ["-    b", "+b"]}


async def test_an_amend_that_keeps_the_dates_shows(project, reviewed):
    project.environ["GIT_COMMITTER_DATE"] = project.git("log", "-1", "--format=%cI")
    project.write({"new.py": "if a:\n    c\n"})
    project.git("commit", "--quiet", "--all", "--amend", "--no-edit")
    assert await since(project, reviewed) == {"new.py": ["-    b", "+    c"]}


async def test_a_rebase_onto_a_rewritten_base_is_no_change(project):
    project.commit({"other.py": "dropped from main later\n"})
    project.branch("feature", {"new.py": "x\n"})
    old = project.revision()
    project.on("main").git("reset", "--quiet", "--hard", "HEAD~")
    project.commit({"app.py": "instead\n"})
    project.git("rebase", "--onto", "main", old.merge_base, "feature")
    assert await since(project, old) == {}


async def test_a_conflicted_file_gets_its_whole_diff_and_no_merge_driver_runs(project, reviewed, marker):
    project.on("main").commit({"app.py": numbered(40, at10="clash")})
    project.on("feature").git("merge", "main", check=False)
    project.commit({"app.py": numbered(40, at10="both", at30="mine too"), ".gitattributes": "* merge=tool\n"})
    project.git("config", "merge.tool.driver", project.script(".git/merge", marker))
    assert await since(project, reviewed) == {
        ".gitattributes": ["+* merge=tool"],
        "app.py": ["-clash", "+both", "-line 30", "+mine too"],
    }
    assert not marker.exists()


async def test_dropping_reviewed_code_in_a_conflict_is_a_change(project, reviewed):
    project.on("main").commit({"app.py": numbered(40, at10="clash")})
    project.on("feature").git("merge", "main", check=False)
    project.commit({"app.py": numbered(40, at10="clash")})
    assert await since(project, reviewed) == {"app.py": ["-mine", "+clash", "-mine too", "+line 30"]}
    assert b"-mine too" in (await patch_since(project.repo, reviewed, project.revision()))[0]


async def test_a_retargeted_or_vanished_revision_gives_the_whole_diff(project, reviewed):
    whole = changed_lines(await diff(project.repo, reviewed.merge_base, reviewed.head))
    assert set(whole) == {"app.py", "new.py"}
    assert await since(project, replace(reviewed, base_branch="release")) == whole
    assert await since(project, replace(reviewed, head="1" * 40)) == whole
