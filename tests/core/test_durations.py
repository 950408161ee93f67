import pytest

from wloop.core.text.durations import duration, rough_duration


@pytest.mark.parametrize(
    ("seconds", "said"),
    [(0, "0 s"), (0.05, "0.05 s"), (42.4, "42 s"), (59.6, "1 min"), (90, "1.5 min"), (5_400, "1.5 h"), (86_400, "1 d")],
)
def test_a_duration_is_said_in_the_largest_unit_that_fits(seconds, said):
    assert duration(seconds) == said


@pytest.mark.parametrize(
    ("seconds", "said"), [(-1, "0 s"), (119.9, "119 s"), (120, "2 min"), (7_200, "2 h"), (900_000, "10 d")]
)
def test_a_rough_duration_is_a_whole_number_of_one_unit(seconds, said):
    assert rough_duration(seconds) == said
