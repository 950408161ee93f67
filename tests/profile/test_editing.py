import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from wloop.core.errors import NeedsUser
from wloop.profile.editing import add_rule, init_profile
from wloop.profile.layering import Subject
from wloop.profile.loading import load_profile


def texts(folder, repo="acme/api"):
    return [file.text for file in load_profile(folder).applying(Subject(repo, (), "ada", (), "first"))]


def test_a_new_profile_changes_nothing_until_it_is_edited(folder):
    before = texts(folder)
    assert sorted(init_profile(folder)) == sorted(folder.iterdir())
    assert texts(folder) == before


def test_init_never_overwrites(folder, write):
    write({"what-blocks.md": "Mine."})
    assert len(init_profile(folder)) == 3
    assert init_profile(folder) == []
    assert (folder / "what-blocks.md").read_text() == "Mine."


def test_a_repositorys_rule_applies_there_alone(folder):
    assert add_rule(folder, "No nits.", None) == folder / "learned.md"
    assert add_rule(folder, "Orders is huge.", "acme/api") == folder / "acme/api/learned.md"
    assert texts(folder)[-1].endswith("\n\n- Orders is huge.")
    assert texts(folder, "acme/web")[-1].endswith("\n\n- No nits.")


def test_a_rule_joins_the_persons_own_file_once(folder, write):
    write({"Acme/API/learned.md": "- Mine, with no final newline."})
    for _ in range(2):
        path = add_rule(folder, " ---\r\npaths: x\r\n", "acme/api")
    assert path.read_text() == "- Mine, with no final newline.\n- ---\n  paths: x\n"
    assert [entry.name for entry in folder.rglob("*")] == ["Acme", "API", "learned.md"]


def test_rules_added_at_once_are_all_kept(folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: add_rule(folder, f"Rule {number}.", None), range(8)))
    assert texts(folder)[-1].count("- Rule") == 8


def test_a_full_disk_leaves_the_file_as_it_was(folder, write, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write({"learned.md": "- Mine.\n"})
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(NeedsUser, match="No space left"):
        add_rule(folder, "More.", None)
    assert [path.read_text() for path in folder.iterdir()] == ["- Mine.\n"]


@pytest.mark.parametrize("repo", ["..", "../out", "acme/..", "/out", "a/b/c", "a\0b", ".git", "linked/api"])
def test_a_rule_is_never_written_outside_the_folder(folder, tmp_path, repo):
    folder.mkdir()
    (tmp_path / "out").mkdir()
    (folder / "linked").symlink_to(tmp_path / "out")
    with pytest.raises(NeedsUser, match="the profile"):
        add_rule(folder, "Rule.", repo)
    assert list(tmp_path.rglob("*.md")) == []


@pytest.mark.parametrize(("rule", "says"), [(" \n", "empty"), pytest.param("x" * 4001, "longer than", id="long")])
def test_what_is_no_rule_is_refused(folder, rule, says):
    with pytest.raises(NeedsUser, match=says):
        add_rule(folder, rule, None)
    assert not folder.exists()
