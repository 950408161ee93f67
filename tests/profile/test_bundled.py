import re
from pathlib import Path

from wloop.core.turns.record_schema import RecordSchema
from wloop.profile.loading import default_files, procedure

ROOT = Path(__file__).parents[2]
BRIEF = "\n".join([procedure("review"), procedure("follow-up"), *(file.text for file in default_files())])


def test_the_whole_brief_is_under_2500_words():
    assert len(BRIEF.split()) < 2500


def test_the_brief_cannot_be_mistaken_for_the_first_line_of_a_turn():
    assert "wloop turn" not in BRIEF.lower()


def test_the_brief_names_only_fields_and_values_that_a_record_has():
    in_record = set(re.findall(r'"(\w+)"', str(RecordSchema.model_json_schema()).replace("'", '"')))
    assert set(re.findall(r"`(\w+)`", BRIEF)) - in_record == {"turn_end", "blame"}


def test_every_default_file_is_loaded_and_in_the_manual():
    on_disk = {path.name for path in (ROOT / "wloop/profile/default").iterdir()}
    in_manual = set(re.findall(r"profile/default/([\w.-]+)", (ROOT / "docs/profiles.md").read_text()))
    assert {file.name for file in default_files()} == on_disk == in_manual
