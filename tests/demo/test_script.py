import pytest

from tests.demo.shop import bookshop
from wloop.agents.registry import make_agent


@pytest.fixture
async def shop(tmp_path, github, model):
    async with bookshop(tmp_path, github, model) as world:
        yield world


async def steps(shop, branch):
    found = await shop.daemon.queries.steps(await shop.id(branch))
    assert [step.text for step in found if step.kind == "error"] == []
    return "\n".join(step.text for step in found)


async def push(shop, branch):
    await shop.project.mend(branch)
    await shop.advance(10)


async def test_the_script_says_what_it_is_wherever_it_shows(shop):
    await shop.review("isbn-hyphens", guidance="mind the check digit")
    turn, _second_opinion = (await shop.show("isbn-hyphens")).turns
    assert "script" in turn.model
    assert "script" in turn.summary
    assert "not a model" in await steps(shop, "isbn-hyphens")
    assert "mind the check digit" in await steps(shop, "isbn-hyphens")
    agent = make_agent(shop.daemon.services.settings.config.agent, shop.environ)
    assert "script" in await agent.login()
    assert await agent.version()


async def test_it_finds_a_bug_fixed_only_when_the_code_has_changed(shop):
    await shop.review("search-titles")
    await shop.review("search-titles")
    assert await shop.findings("search-titles") == {"F1": "open", "F2": "open"}
    await push(shop, "search-titles")
    assert await shop.findings("search-titles") == {"F1": "fixed", "F2": "fixed"}
    assert (await shop.row("search-titles")).reason.startswith("Approved")


async def test_digging_comes_back_with_the_gateways_rule_and_keeps_the_persons_edits(shop):
    await shop.review("retry-payments")
    await shop.edit("retry-payments", "F1", title="Double charge (really)", severity="critical")
    await shop.edit("retry-payments", "F2", dropped=True)
    await shop.answer("retry-payments", "dig")
    shown = await shop.show("retry-payments")
    assert "idempotency key" in shown.row.question.text
    assert [option.id for option in shown.row.question.options] == ["block", "warn"]
    assert "Read docs/gateway.md" in await steps(shop, "retry-payments")

    await shop.answer("retry-payments", "block")
    await shop.review("retry-payments")
    found = (await shop.show("retry-payments")).findings
    assert [(f.title, f.severity, f.status) for f in found if f.status != "dismissed"] == [
        ("Double charge (really)", "critical", "open")
    ]
    await push(shop, "retry-payments")
    assert await shop.findings("retry-payments") == {"F1": "fixed", "F2": "dismissed"}


@pytest.mark.parametrize("branch", ["retry-payments", "index-orders"])
async def test_a_typed_answer_reaches_it_and_it_admits_that_it_cannot_act_on_it(shop, branch):
    await shop.review(branch)
    await shop.answer(branch, text="Pourquoi ? 日本語\n\nsecond line")
    question = (await shop.row(branch)).question
    assert "A script cannot" in question.text
    assert "Pourquoi ? 日本語\n\nsecond line" in await steps(shop, branch)
    await shop.answer(branch, question.recommend)
    assert await shop.turns(branch) == ["done"]


async def test_a_discarded_draft_can_be_reviewed_again(shop):
    await shop.review("retry-payments")
    await shop.act("retry-payments", "discard")
    await shop.act("retry-payments", "review")
    assert len((await shop.show("retry-payments")).draft.findings) == 2


async def test_a_push_while_it_asks_settles_the_question(shop):
    await shop.review("retry-payments")
    await push(shop, "retry-payments")
    assert await shop.turns("retry-payments") == ["replaced", "done"]
    assert (await shop.row("retry-payments")).card == "completed"


async def test_it_refuses_a_branch_that_it_does_not_know(shop):
    await shop.project.repo.git("branch", "mine", "isbn-hyphens")
    await shop.review("mine")
    await shop.act("mine", "retry")
    assert "the demo's own branches" in (await shop.row("mine")).problem.cause
