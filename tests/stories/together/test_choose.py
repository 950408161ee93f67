import pytest

from tests.doubles.model import turn_end
from tests.world import finding
from wloop.core.errors import Outdated


async def test_an_approval_that_was_not_offered_overrides_only_what_was_shown(world):
    question = {"text": "Is this used?", "options": [{"id": "approve", "label": "Look further"}]}
    review = {"verdict": "comment", "findings": [finding()]}
    pr = await world.reviewed(turn_end(state="asked", summary="Unsure.", review=review, question=question))
    shown = (await world.row(pr)).question
    assert [option.id for option in shown.verdicts] == ["publish-approve", "comment", "request_changes"]
    assert shown.cautions == ("Still open: F1 (important).",)

    pr.check("tests", "failed")
    pr.comment("The tests fail.", author="bob")
    await world.poll()
    with pytest.raises(Outdated, match="Failing"):
        await world.answer(pr, "publish-approve", seen=shown.seen)
    await world.answer(pr, "publish-approve", seen=(await world.row(pr)).question.seen)
    assert [review.state for review in pr.reviews] == ["APPROVED"]
