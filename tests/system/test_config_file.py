import re
import tomllib
from pathlib import Path

import pytest

from wloop.core.config.schema import Config, ForgeConfig
from wloop.core.errors import NeedsUser
from wloop.system.config_file import load_config

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "config.example.toml").read_text()
MANUAL = (ROOT / "docs/configuration.md").read_text()
TABLES = {
    "": Config,
    "forges": ForgeConfig,
    **{name: Config.model_fields[name].annotation for name in ("agent", "watch", "review", "fix", "orca")},
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))

    def load(text, encoding="utf-8"):
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "config.toml")

    return load


def test_without_a_file_the_defaults_hold(tmp_path):
    assert load_config(tmp_path / "config.toml") == Config()


def test_a_link_to_a_file_that_is_gone_does_not_bring_back_the_defaults(tmp_path):
    (tmp_path / "config.toml").symlink_to(tmp_path / "dotfiles.toml")
    with pytest.raises(NeedsUser, match=r"config\.toml cannot be read"):
        load_config(tmp_path / "config.toml")


def test_a_file_saved_on_windows_reads_the_same(load):
    text = 'port = 0\n[review]\nsignature = """Zoë\n機能"""\n'
    assert load(text.replace("\n", "\r\n"), "utf-8-sig") == Config(port=0, review={"signature": "Zoë\n機能"})


def test_another_encoding_is_refused_with_its_line(load):
    with pytest.raises(NeedsUser, match=r"line 2: this is not UTF-8 text\. Save the file as UTF-8"):
        load('[review]\nsignature = "Zoë"', "cp1252")


def test_paths_start_at_home_or_beside_the_file(load, tmp_path):
    config = load(
        'projects_dir = "~/My Projects/"\n'
        '[repos."acme/api".fix]\nreadable_paths = ["$HOME/.nvm", ".env"]\n'
        'writable_paths = ["cache", "/var/cache"]'
    )
    fix = config.for_repo("acme/api").fix
    assert config.projects_dir == f"{tmp_path}/home/My Projects"
    assert fix.readable_paths == (f"{tmp_path}/home/.nvm", ".env")
    assert fix.writable_paths == (f"{tmp_path}/cache", "/var/cache")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('"claude"', ["claude"]),
        ('""', []),
        ('"~/bin/claude --flag ~/x"', ["{}/home/bin/claude", "--flag", "{}/home/x"]),
        ('"~/Ada\'s Tools/claude"', ["{}/home/Ada's Tools/claude"]),
        ("\"~/Ada's Tools/claude --name 'a b'\"", ["{}/home/Ada's Tools/claude", "--name", "a b"]),
        ("'\"/opt/not there/claude\" -v'", ["/opt/not there/claude", "-v"]),
        ('["~/a b/claude", "c d"]', ["{}/home/a b/claude", "c d"]),
        ('"npx @scope/agent"', ["npx", "@scope/agent"]),
        ('"./claude"', ["{}/claude"]),  # and not the pull request's file of that name
    ],
)
def test_a_command_is_read_as_typed(load, tmp_path, typed, words):
    (tmp_path / "home/Ada's Tools").mkdir(parents=True)
    (tmp_path / "home/Ada's Tools/claude").touch()
    agent = load(f"[agent]\ncommand = {typed}\nroles.shadow = {{ name = 'codex', command = {typed} }}").agent
    assert agent.command == agent.for_role("shadow").command == tuple(word.format(tmp_path) for word in words)


def test_one_forge_may_have_single_brackets(load):
    assert load('[forges]\nurl = "git.example.com"').forges == (ForgeConfig(url="https://git.example.com"),)


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("[watch]\npol_interval = 5", 2, "`watch.pol_interval` is not a setting. Did you mean `poll_interval`?"),
        ("[agent]\nMax-Parallel = 5", 2, "Did you mean `max_parallel`?"),
        ("port = 1\n\n[agents]\nname = 'codex'", 3, "Did you mean `agent`?"),
        ("[agent]\n# poll_interval\npoll_intervall = 5", 3, "`poll_interval` belongs under [watch]."),
        ("approve = 'ask'", 1, "`approve` belongs under [review]."),
        ("[fix]\nverify = [\n'a',\n]\nport = 1", 5, "`port` belongs at the top of the file"),
        ("[repos.'a/b']\nverify = 'x'", 2, '`verify` belongs under [repos."a/b".fix].'),
        ("[repos.'a/b'.watch]\npoll_interval = 1", 1, "`watch` cannot be set for one repository."),
        ("[repos.'a/b'.agent]\npoll_interval = 1", 2, "`poll_interval` belongs under [watch]."),
        ("[repos.'github.com/a/b'.fix]", 1, 'as in [repos."owner/name".review]'),
        ("[repos.'a/b'.fix]\n[repos.'A/B'.fix]", 1, "a/b twice"),
        ("[watch]\nzzz = 1", 2, "Use one of `poll_interval`, `approval_window`"),
        ("[agent.roles]\nfix = 'codex'\nshadw = 'codex'", 3, "Did you mean `shadow`?"),
        ("[agent.roles]\nshadow = 'codx'", 2, "Did you mean `codex`?"),
        ("[agent.roles.shadow]\nmodle = 'x'", 2, "Did you mean `model`?"),
        ("[review]\n\napprove = false", 3, "`review.approve` is not valid. Use one of `trusted`, `ask`, `never`."),
        ("\nworkspace_managers = 'git, orka'", 2, "Did you mean `orca`?"),
        ("\nworkspace_managers = ['orka']", 2, "Did you mean `orca`?"),
        ("[review]\nrisky_paths = [\n'a',\n'!',\n]", 2, "Correct the pattern '!'"),
        ("[orca.columns]\nneeds_me = 'todo'", 2, "Did you mean `needs-me`?"),
        ("port = 70000", 1, "less than or equal to 65535"),
        ("[agent]\nturn_timeout = 'long'", 2, "`agent.turn_timeout` is not valid. Write a duration such as"),
        ("[agent]\ncommand = 'claude \"a'", 2, "Close its quotes"),
        ("[[forges]]\nurl = 'a.example'\n[[forges]]\nurl = 'http://b.example'", 4, "Use https"),
        ("[[forges]]\nurl = 'a.example'\n[[forges]]\nkind = 'gitea'", 3, "`forges.url` is missing."),
        ("[[forges]]\nurl = 'a.example'\n[[forges]]\nurl = 'A.example/'", 1, "https://a.example twice"),
        ("[forges]\n\nulr = 'a.example'", 3, "Did you mean `url`?"),
        ("[watch]\npoll_interval = 5s\n", 2, "`poll_interval` is not valid TOML"),
        ("[review]\npublish = “ask”\n", 2, "Use straight quotes"),
        ("[fix]\nverify = [\n'a',\n\n", 2, "`verify` is not valid TOML"),
        ("port =\u00a01\n", 1, "no-break or invisible space"),
        ("[fix]\n[watch]\n[fix]\n", 3, "each [header] once"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_remedy(load, tmp_path, text, line, says):
    with pytest.raises(NeedsUser) as raised:
        load(text)
    assert str(raised.value).startswith(f"{tmp_path}/config.toml, line {line}: ")
    assert says in str(raised.value)


@pytest.mark.parametrize("line", ["url = 'https://{}@a.example'", "token_env = '{}'", "token = '{}'", "token_env = {}"])
def test_a_token_pasted_into_the_file_is_refused_and_not_repeated(load, line):
    token = "ghp_" + "a1B2" * 9
    with pytest.raises(NeedsUser, match=r"line 2: .*token_env") as raised:
        load(f"[[forges]]\n{line.format(token)}\n" + ("" if "url" in line else "url = 'a.example'"))
    assert token not in str(raised.value)


def test_the_example_has_every_key_with_its_default(load):
    assert load(EXAMPLE) == Config()
    uncommented = re.sub(r"^# (?=\[|[\w-]+ = )", "", EXAMPLE, flags=re.MULTILINE)
    assert load(uncommented).for_repo("acme/api").review.approve == "ask"
    document = tomllib.loads(uncommented)
    written = {**document, "": document, "forges": document["forges"][0]}
    assert {name: set(written[name]) for name in TABLES} == {name: set(t.model_fields) for name, t in TABLES.items()}


@pytest.mark.parametrize("name", TABLES)
def test_the_manual_has_every_key_with_its_default(name):
    heading = rf"`\[+{name}\]+`" if name else "Top level"
    section = re.search(rf"^## {heading}\n(.*?)^## ", MANUAL, re.MULTILINE | re.DOTALL)[1]
    rows = dict(re.findall(r"^\| `(\w+)` \| (.*?) \|", section, re.MULTILINE))
    fields = TABLES[name].model_fields
    assert set(rows) == set(fields) - {*TABLES, "repos"}
    assert {key for key in rows if rows[key] == "none"} == {key for key in rows if fields[key].default is None}
    stated = tomllib.loads("\n".join(f"{key} = {cell.strip('`')}" for key, cell in rows.items() if cell[0] == "`"))
    required = {"url": "a.example"} if name == "forges" else {}
    assert TABLES[name](**stated, **required) == TABLES[name](**required)


def test_the_manuals_examples_load(load):
    examples = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    assert all(load(example) != Config() for example in examples)
