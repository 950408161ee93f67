"""The system's Chromium, driven by Playwright, and able to reach nothing but loopback.

async with signed_in(browser, link) as page:  # `browser` is a fixture; `link` is what `wloop open --print` gives
    await page.get_by_label("Answer").fill("Look at the callers")
"""

from contextlib import asynccontextmanager

from tests import programs

PATIENCE_MS = 30_000
WIDE = {"width": 1120, "height": 700}
PHONE = {"width": 390, "height": 800}

# Those that call out, and the browser's own web pages, which it would otherwise render for every window.
_FEATURES_OFF = (
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup"
)
_QUIET = [
    f"--disable-features={_FEATURES_OFF}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-pings",
    "--no-proxy-server",
]


@asynccontextmanager
async def chromium(folder):
    from playwright.async_api import async_playwright, expect  # slow to import, and most tests have no browser

    path = programs.program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        environment = programs.clean_environment(folder / "browser-home")
        browser = await playwright.chromium.launch(executable_path=path, args=_QUIET, env=environment)
        try:
            yield browser
        finally:
            await browser.close()


async def open_tab(context, link):
    """Returns once the tab hears the daemon's news."""
    page = await context.new_page()
    await page.goto(link)
    await page.locator("body[data-connection=live]").wait_for()
    return page


@asynccontextmanager
async def signed_in(browser, link, **options):
    """A tab in a profile of its own. An uncaught error or a breach of the page's CSP fails the test."""
    context, faults = await browser.new_context(**{"viewport": WIDE, "reduced_motion": "reduce"} | options), []
    context.set_default_timeout(PATIENCE_MS)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda line: faults.append(line.text) if "Content Security Policy" in line.text else None)
    try:
        yield await open_tab(context, link)
    finally:
        await context.close()
    assert not faults
