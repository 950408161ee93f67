import pytest

from tests.doubles.model import turn_end
from tests.world import asked, finding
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


async def test_a_drop_that_comes_after_the_draft_went_out_tells_the_author_nothing(world):
    pr = await world.reviewed(asked())
    question = (await world.row(pr)).question.id
    await world.answer(pr, "block")
    with pytest.raises(Outdated, match="answered already"):
        await world.edit(pr, "F1", dropped=True, question=question)
    assert await world.findings(pr) == {"F1": "open"}
