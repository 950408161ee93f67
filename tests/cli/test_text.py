import json
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from wloop.cli.text import as_json, printable

REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def test_no_character_that_steers_a_terminal_gets_through():
    left = printable("".join(map(chr, range(0x10000))))
    assert {letter for letter in left if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")} == {"\t", "\n"}
    assert not {unicodedata.bidirectional(letter) for letter in left} & REORDERING


def test_ordinary_text_in_any_script_is_kept():
    text = "Größe, 数据库, שלום, می\u200cخواهم, 👩\u200d💻\n\tnext"
    assert printable(text) == text
    assert printable("one\r\ntwo\rthree") == "one\ntwo�three"


@settings(max_examples=30, derandomize=True, database=None, deadline=None)
@given(st.text())
def test_json_is_safe_and_loses_nothing(text):
    text += "\x1b\x7f\x9b\u202e"
    assert as_json(text).isascii() and as_json(text).isprintable()
    assert json.loads(as_json(text)) == text
