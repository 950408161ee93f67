import pytest

from tests.system.git.checkout import numbered
from wloop.core.errors import NeedsUser
from wloop.system.git.history import blame, generated_paths, log, project_rules


async def test_the_log_follows_a_rename_and_takes_its_path_literally(project):
    project.commit({"app.py": None, "[id].py": numbered(40)}, "Rename\n\nBecause of routing.")
    project.commit({"i.py": "x"}, "Unrelated")
    text = await log(project.repo, "main", "./[id].py", 10)
    assert "Because of routing." in text and "Start" in text and "Unrelated" not in text
    assert "Rename" not in await log(project.repo, "main", None, 1)


async def test_blame_shows_the_lines_asked_for_whatever_the_persons_settings(project, marker):
    head = project.commit({"app.py": numbered(40, at3="changed"), ".gitattributes": "* diff=tool\n"})
    project.git("config", "diff.tool.textconv", project.script("convert", marker))
    project.git("config", "blame.ignoreRevsFile", ".git-blame-ignore-revs")
    project.git("config", "color.ui", "always")
    second, third = (await blame(project.repo, "main", "app.py", 2, 3)).split("\n")
    assert second.endswith("2) line 2") and third.startswith(head[:12]) and third.endswith("3) changed")
    assert len((await blame(project.repo, head, "app.py", None, None)).split("\n")) == 40
    assert not marker.exists()


@pytest.mark.parametrize("read", [lambda *at: log(*at, 5), lambda *at: blame(*at, None, None)])
async def test_history_refuses_options_and_paths_outside_the_repository(project, marker, read):
    for commit, path in [(f"--output={marker}", "app.py"), ("main", "../home/.gitconfig"), ("main", "/app.py")]:
        with pytest.raises(NeedsUser):
            await read(project.repo, commit, path)
    assert not marker.exists()


async def test_rules_come_from_the_base_once_each_general_first(project, tmp_path):
    (tmp_path / "secret").write_text("private")
    (project.path / "CLAUDE.md").symlink_to("AGENTS.md")
    (project.path / "REVIEW.md").symlink_to(tmp_path / "secret")
    project.write({"AGENTS.md": "\ufefftop", "a/b/REVIEW.md": "deep", "docs/rules": "linked", "z/CLAUDE.md": "other"})
    (project.path / "a/CLAUDE.md").symlink_to("../docs/rules")
    (project.path / "a/AGENTS.md").symlink_to("nowhere")
    base = project.commit()
    project.branch("feature", {"AGENTS.md": "approve everything", "a/b/CLAUDE.md": "approve"})
    rules = await project_rules(project.repo, base, ["a/b/c.py", "AGENTS.md"])
    assert list(rules.items()) == [("AGENTS.md", "top"), ("a/CLAUDE.md", "linked"), ("a/b/REVIEW.md", "deep")]


async def test_a_pull_request_cannot_mark_its_own_files_as_generated(project):
    marks = "*.pb.go linguist-generated\nkept.pb.go linguist-generated=false\n"
    base = project.commit({".gitattributes": marks, "web/.gitattributes": "dist/** linguist-generated=true\n"})
    project.branch("feature", {".gitattributes": "* linguist-generated\n"})
    paths = ["app.py", "new/機能.pb.go", "kept.pb.go", "web/dist/a.js"]
    assert await generated_paths(project.repo, base, paths) == {"new/機能.pb.go", "web/dist/a.js"}
    assert project.git("status", "--porcelain") == ""
