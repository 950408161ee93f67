"""The daemon is killed, or its disk fills, before and after each commit, agent launch, git command and forge write."""

import pytest

from tests.reliability.rig import SOAK, long
from tests.reliability.stories import STORIES, on_the_forge, play, sample

# Where a crash is likeliest to double or lose something. `make soak` tries every point.
SAMPLE = {
    "review": ["after launch #1", "after forge POST reviews #1"],
    "answer": ["after commit .*Question", "after commit .*Round"],
    "approval": ["after forge POST events #1"],
    "follow_up": ["after forge POST replies #1"],
    "proof": ["before commit Finding"],
    "fix": ["after git update-ref #2", "after git merge #1"],
    "loopfix": ["after launch #2", "after git commit-tree"],
    "address": ["after git push"],
}
FULL_DISK_SAMPLE = {"review": ["before commit Intake.*Round", "before commit Finding"]}


def fill_the_disk(open_rig, story, point):
    with open_rig() as rig:
        telling = STORIES[story](rig)
        pr = next(telling)
        rig.ask("arm", point, "full disk")
        next(telling, None)
        assert (rig.crashes, rig.full_disks) == (0, 1), point
        return on_the_forge(pr)


@long
@pytest.mark.parametrize("story", STORIES if SOAK else SAMPLE)
def test_after_a_crash_the_result_is_a_clean_runs(open_rig, story, subtests):
    points, clean = play(open_rig, story)
    print(f"{story}: {len(points)} points")
    for point in points if SOAK else sample(points, SAMPLE[story]):
        with subtests.test(point):
            assert play(open_rig, story, point)[1] == clean


@long
@pytest.mark.parametrize("story", STORIES if SOAK else FULL_DISK_SAMPLE)
def test_once_a_full_disk_has_room_the_forge_gets_a_clean_runs_result(open_rig, story, subtests):
    points, clean = play(open_rig, story)
    every = [point for point in points if point.startswith("before")]
    for point in every if SOAK else sample(points, FULL_DISK_SAMPLE[story]):
        with subtests.test(point):
            left = fill_the_disk(open_rig, story, point)
            assert left == {key: clean[key] for key in left}
