"""What is left of a path in a published proof."""

import pytest

from wloop.system.local_paths import without_local_paths


@pytest.mark.parametrize(
    ("text", "published"),
    [
        ('File "{here}/venv/lib/python3.11/site-packages/x/y.py"', 'File "…/python3.11/site-packages/x/y.py"'),
        ("PATH={here}/tools/bin:/usr/bin", "PATH=…/bin:/usr/bin"),
        ("at file://{here}/a.mjs:3", "at …/a.mjs:3"),
        ("/src/shop/db.py in /src/shop", "$REPO/db.py in $REPO"),
        ("/home/ada/.cache /home/ada /home/adam", "~/.cache ~ /home/adam"),
        ("HOME=/tmp/wloop-a1_b/home", "HOME=~"),
        ("GET /api/users https://example.com/usr/x /tmp/out", "GET /api/users https://example.com/usr/x /tmp/out"),
    ],
)
def test_this_computers_folders_are_left_out(tmp_path, text, published):
    assert without_local_paths(text.format(here=tmp_path), ["/src/shop"], "/home/ada", "$REPO") == published


@pytest.mark.parametrize(
    "spelt",
    [
        "file:///srv/M%C3%BCller%20AG/api",
        "%2Fsrv%2FM%C3%BCller%20AG%2Fapi",
        r"/srv/Müller\ AG/api",
        r"\/srv\/M\u00fcller AG\/api",
        r"/srv/M\xc3\xbcller AG/api",
        r"/srv/M\303\274ller AG/api",
    ],
)
def test_a_folder_is_left_out_however_a_program_spells_it(spelt):
    assert without_local_paths(f"at {spelt}/a.mjs:1", ["/srv/Müller AG/api"], "/", "$REPO") == "at $REPO/a.mjs:1"
