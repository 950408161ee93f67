from dataclasses import replace

import pytest

from wloop.core.errors import NeedsUser
from wloop.profile.layering import ProfileFile, Subject
from wloop.profile.loading import load_profile

SUBJECT = Subject("acme/api", ("README.md", "app/db.py"), "ada", ("Needs QA", "1.10"), "first")


def own(folder, **changes):
    files = load_profile(folder).applying(replace(SUBJECT, **changes))
    return [file.name for file in files if not file.name.startswith("default:")]


def reasons(folder):
    return {match.name: (match.applies, match.why) for match in load_profile(folder).explain(SUBJECT)}


def test_without_a_folder_the_default_applies_alone(folder):
    assert set(reasons(folder).values()) == {(True, "it is part of the bundled default")}
    assert not folder.exists()


def test_general_comes_before_specific(folder, write):
    order = ["m.md", "Z.MD", "a.md", "ACME/z.md", "ACME/Api/a.md", "ACME/Api/more/b.md"]
    write(dict.fromkeys([*order, "acme-labs/a.md", "ACME/ap/a.md", "api/a.md"], "Rule."))
    write({"a.md": "---\nround: first\n---\nRule."})
    assert own(folder) == order
    assert own(folder, repo="api") == [*order[:3], "api/a.md"]


def test_a_file_of_the_same_name_takes_the_defaults_place(folder, write):
    write({"a.md": "More.", "what-to-look-for.md": "Only SQL.", "how-to-write.md": "\n", "acme/what-blocks.md": "Too."})
    files = load_profile(folder).applying(SUBJECT)
    assert files[0] == ProfileFile("what-to-look-for.md", "Only SQL.")
    names = ["default:what-blocks.md", "default:when-to-ask.md", "a.md", "acme/what-blocks.md"]
    assert [file.name for file in files[1:]] == names
    assert reasons(folder)["default:how-to-write.md"] == (False, "your how-to-write.md replaces it")


def test_the_default_stays_where_its_replacement_does_not_apply(folder, write):
    write({"when-to-ask.md": "---\nauthors: grace\n---\nNever."})
    assert reasons(folder)["default:when-to-ask.md"][0]
    assert (own(folder), own(folder, author="grace")) == ([], ["when-to-ask.md"])


@pytest.mark.parametrize(
    ("front", "applies", "why"),
    [
        ("", True, "it always applies"),
        ("paths: *.py", True, "app/db.py matches *.py"),
        ("paths: **/*.sql, *.{py,pyi}  # code", True, "app/db.py matches **/*.sql or *.{py,pyi}"),
        ("paths: [*.{py,pyi}, '*.sql']", True, "app/db.py matches *.{py,pyi} or *.sql"),
        ("Paths:\n\t- *.py\n\t- !db.py", False, "no changed path matches *.py or !db.py"),
        ("authors: [@Ada, renovate[bot]]", True, "the author is ada"),
        ("authors: “ada”", True, "the author is ada"),
        ("authors: grace, alan", False, "the author is ada, not grace or alan"),
        ("labels: needs qa", True, "the label Needs QA is set"),
        ("labels: [1.10]", True, "the label 1.10 is set"),
        ("labels: ['type: bug', no]", False, "no label is type: bug or no"),
        ("round: [Followup, fix]", False, "this is a first round, not follow-up or fix"),
        ("round: first\nauthors: ada", True, "the author is ada, and this is a first round"),
        ("round: first\nauthors: grace", False, "the author is ada, not grace"),
    ],
)
def test_front_matter_is_read_as_typed_and_explained(folder, write, front, applies, why):
    write({"rule.md": f"---\n{front}\n---\nRule."})
    assert reasons(folder)["rule.md"] == (applies, why)
    assert own(folder) == ["rule.md"] * applies


def test_a_bot_matches_with_or_without_its_suffix(folder, write):
    write({"bots.md": "---\nauthors: dependabot[bot]\n---\nRead the changelog."})
    assert own(folder, author="dependabot") == own(folder, author="dependabot[bot]") == ["bots.md"]


def test_a_file_saved_on_windows_reads_the_same(folder, write):
    write({"my rules.md": "\ufeff\r\n--- \r\nround: first \r\n---\r\n\r\nOne.\r\n\r\n---\r\nTwo.\r\n"})
    assert load_profile(folder).applying(SUBJECT)[-1] == ProfileFile("my rules.md", "One.\n\n---\nTwo.")
    assert own(folder, round="fix") == []


def test_what_editors_and_git_leave_behind_is_ignored(folder, write):
    write(dict.fromkeys([".a.md.swp", "a.md~", "#a.md#", "._a.md", "~$a.md", ".git/a.md", "notes.txt"], "---\nbroken"))
    (folder / ".#a.md").symlink_to("ada@laptop.123")
    write({"acme/.github/a.md": "Rule."})
    assert own(folder, repo="acme/.github") == ["acme/.github/a.md"]


def test_linked_rules_are_followed_but_not_in_a_circle(folder, write):
    folder.mkdir()
    write({"../team/rules.md": "Rule."})
    (folder / "acme").symlink_to("../team")
    (folder / "acme/api").symlink_to(folder)
    assert own(folder) == ["acme/rules.md"]


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("---\nround: first\npath: a\n---\n", 3, "'path' is not a key of front matter. Did you mean `paths`?"),
        ("\n---\nround: frist\n---\n", 3, "Did you mean `first`?"),
        ("---\nround: first\npaths: [a, b\n---\n", 3, "not valid YAML"),
        ("---\nround: first\nlabels: type: bug\n---\n", 3, "not valid YAML"),
        ("---\nlabels:\n- type: bug\n---\n", 2, "put quotes around"),
        ("---\npaths: a\npaths: b\n---\n", 3, "there twice"),
        ("---\npaths:\n---\n", 2, "Give it a value"),
        ("---\npaths: '!'\n---\n", 2, "Correct the pattern"),
        ("---\n\npaths: \x00\n---\n", 3, "control character"),
        ("---\npaths:a\n---\n", 2, "has no keys"),
        ("---\npaths: a\nRule.", 1, "never ends"),
    ],
)
def test_a_broken_file_is_named_with_its_line(folder, write, text, line, says):
    write({"acme/rule.md": text})
    with pytest.raises(NeedsUser) as raised:
        load_profile(folder)
    assert str(raised.value).startswith(f"{folder}/acme/rule.md, line {line}: ")
    assert says in str(raised.value)


def test_a_file_too_large_for_any_prompt_is_refused(folder, write):
    write({"dump.md": "x" * 1_000_001})
    with pytest.raises(NeedsUser, match=r"dump\.md is larger than 1,000,000 bytes"):
        load_profile(folder)
