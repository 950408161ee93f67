import sys

import pytest

from tests.system.computer import write
from wloop.system.notifications import notifier, notify

RECORDER = '#!/bin/sh\nprintf "%s\\0" "$@" "$GH_TOKEN" > "$HOME/arguments"'
TITLE, BODY = '--urgency=critical" & do shell script "id', '<a href="x">機能</a> \\n\n\x1b[31m\0!'


@pytest.mark.parametrize(
    ("platform", "program", "body"),
    [
        ("linux", "notify-send", r'&lt;a href="x"&gt;機能&lt;/a&gt; \\n [31m !'),
        ("darwin", "osascript", r'<a href="x">機能</a> \n [31m !'),
    ],
)
async def test_a_strangers_title_stays_text(tmp_path, monkeypatch, platform, program, body):
    monkeypatch.setattr(sys, "platform", platform)
    write(tmp_path, {program: RECORDER})
    environ = {"PATH": str(tmp_path), "HOME": str(tmp_path), "GH_TOKEN": "dummy"}

    assert notifier(environ) == str(tmp_path / program)
    assert await notify(TITLE, BODY, environ)
    assert (tmp_path / "arguments").read_text().split("\0")[-5:] == ["--", TITLE, body, "", ""]


async def test_no_program_or_no_desktop_is_not_an_error(tmp_path):
    environ = {"PATH": str(tmp_path)}
    assert notifier(environ) is None
    assert not await notify("Title", "Body", environ)

    write(tmp_path, dict.fromkeys(["notify-send", "osascript"], "#!/bin/sh\nexit 1"))
    assert not await notify("Title", "Body", environ)
