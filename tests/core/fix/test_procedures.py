"""What the loops' agents are told."""

import re
from pathlib import Path

from wloop.core.config.schema import FixConfig
from wloop.core.fix.next_steps import GOAL_LENS, OWN_FIXES_LENS
from wloop.core.turns.record_schema import RecordSchema
from wloop.profile import loading

LENSES = [f"lens-{lens}" for lens in (*FixConfig().lenses, GOAL_LENS, OWN_FIXES_LENS)]
NAMES = ["fix-review", "fix", "criteria", "goal", "address", *LENSES]


def test_they_name_only_fields_and_values_that_a_record_has():
    named = set(re.findall(r"`(\w+)`", "\n".join(map(loading.procedure, NAMES))))
    in_record = set(re.findall(r"'(\w+)'", str(RecordSchema.model_json_schema())))
    assert named - in_record == {"turn_end", "diff", "file_at_base", "log", "blame", "run"}


def test_every_bundled_lens_is_one_that_a_loop_uses():
    assert {path.stem for path in Path(loading.__file__).parent.glob("procedures/lens-*")} == set(LENSES)
