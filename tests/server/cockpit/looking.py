"""The parts of the cockpit, found as a person finds them."""

import pytest

from tests.browser import signed_in

shared_loop = pytest.mark.asyncio(loop_scope="session")


def link(world, **query):
    return world.access.link(query, once=False)


def cockpit_of(browser, world, query=None, **options):
    return signed_in(browser, link(world, **query or {}), **options)


def detail(page):
    return page.get_by_role("region", name="Detail")


def headline(page):
    return detail(page).locator(".headline")


def titles(page):
    return page.locator("#rows .title")


def row(page, title):
    return page.locator("#rows .row", has_text=title)


def button(within, name):
    return within.get_by_role("button", name=name)


def toast(page):
    return page.locator("#toast")


async def press(page, *keys):
    for key in keys:
        await page.keyboard.press(key)


async def answers(world, pr):
    return [question.answer for question in (await world.daemon.services.store.state(pr)).questions]
