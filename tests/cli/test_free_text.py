import pytest

from wloop.cli.free_text import separate


@pytest.mark.parametrize(
    ("line", "options", "words"),
    [
        ("7 look here", {}, "7 look here"),
        ("--no-wait 7 look", {"--no-wait": None}, "7 look"),
        ("7 look --no-wait", {"--no-wait": None}, "7 look"),
        ("--base dev topic", {"--base": "dev"}, "topic"),
        ("topic look --base=dev", {"--base": "dev"}, "topic look"),
        ("topic --base", {"--base": None}, "topic"),
        ("7 is --force or -rf safe - or --no-wait=1", {}, "7 is --force or -rf safe - or --no-wait=1"),
        ("7 check the --help text", {}, "7 check the --help text"),
        ("7 -- --no-wait --base x --", {}, "7 --no-wait --base x --"),
        ("-- 7 --no-wait", {}, "7 --no-wait"),
        ("7 slow -- very slow", {}, "7 slow -- very slow"),
        ("--nowait 7", {"--nowait": None}, "7"),
        ("7 --help", {"--help": None}, "7"),
        ("7 -- --help", {}, "7 --help"),
    ],
)
def test_only_a_commands_own_options_are_taken_out_of_its_text(line, options, words):
    assert separate(line.split(), ["--no-wait"], ["--base"]) == (options, words.split())


def test_a_quoted_text_may_start_with_a_dash():
    assert separate(["--force must ask first"], [], ["--base"]) == ({}, ["--force must ask first"])
