"""The cockpit in a real browser, with 500 pull requests."""

import asyncio
import time
from statistics import median

from bench.report import timing
from bench.reviewer import Reviewer
from tests import browser

TIMES = 5
# Resolves with the time of the first frame after the row's text has changed.
WATCH_ROW = """(id) => {
  const text = () => document.getElementById(id).querySelector(".reason").textContent;
  const before = text();
  window.drawn = new Promise((resolve) => {
    const look = () => (text() === before ? requestAnimationFrame(look) : setTimeout(() => resolve(Date.now())));
    look();
  });
}"""


def measure(stage):
    changes, verdicts, answers = map(median, asyncio.run(_use(stage.fleet)))
    yield timing("A change in the daemon until it is on screen", changes)
    yield timing("A click on a verdict until the review is on the forge", verdicts)
    yield timing("A typed answer until the model has it", answers)


async def _use(fleet):
    station = fleet.station
    link = station.client.post("/links")["url"]
    async with browser.chromium(station.folder) as chromium, browser.signed_in(chromium, link) as page:
        home = page.url.partition("?")[0]
        await page.goto(f"{home}?view=in-loop")
        changes = [await _change(station, page) for _ in range(2 * TIMES)]
        verdicts, answers = [], []
        for project in fleet.projects[:TIMES]:
            verdicts.append(await _verdict(station, page, await _question(station, project, page, home)))
            answers.append(await _answer(station, page, await _question(station, project, page, home)))
    return changes, verdicts, answers


async def _change(station, page):
    await asyncio.sleep(0.5)
    row = page.locator("#rows .row:not([data-asks])").first
    watch_id, is_paused = await row.get_attribute("data-pr"), "Paused" in await row.inner_text()
    await page.evaluate(WATCH_ROW, f"row-{watch_id}")
    began = time.time()
    station.client.post(f"/pull-requests/{watch_id}/actions", action="resume" if is_paused else "pause")
    return await page.evaluate("window.drawn") / 1000 - began


async def _question(station, project, page, home):
    proposal = project.propose(80)
    station.model.default = Reviewer(station.inputs, station.inputs.findings(proposal.edit, 5), asks=True)
    station.review(proposal)
    await page.goto(f"{home}?pr={station.settle(proposal)['id']}")
    await asyncio.sleep(1)  # a button that has just appeared takes no click
    return proposal


async def _verdict(station, page, proposal):
    await page.locator("#detail").get_by_role("button", name="Block it").hover()
    await page.mouse.down()
    began = time.monotonic()
    await page.mouse.up()
    station.until(lambda: proposal.pull.reviews)
    station.settle(proposal)
    return station.github.writes[-1].end - began


async def _answer(station, page, proposal):
    await page.get_by_label("Answer", exact=True).fill(text := station.inputs.sentence())
    station.model.requests.clear()
    began = time.monotonic()
    await page.keyboard.press("Control+Enter")
    request = station.until(lambda: station.model.requests)[0]
    assert text in request.message
    station.settle(proposal)
    return request.at - began
