"""Makes docs/cockpit.png from the demo. From the checkout's top: `.venv/bin/python -m docs.screenshot`."""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

from tests import programs
from tests.browser import chromium, signed_in

PICTURE = Path(__file__).with_name("cockpit.png")
SCREEN = {"viewport": {"width": 1440, "height": 1100}, "device_scale_factor": 1.5}


async def link_at_the_end(demo: asyncio.subprocess.Process) -> str:
    """The demo prints its link as it begins, and again once its story is over."""
    links = []
    async for line in demo.stdout:
        links += re.findall(r"http://\S+", line.decode())
        if len(links) == 2:
            return links[-1]
    raise SystemExit("The demo ended before its story did.")


async def main(folder: Path) -> None:
    command = [sys.executable, "-m", "wloop", "demo", "--fast"]
    environment = programs.clean_environment(folder / "home")
    demo = await asyncio.create_subprocess_exec(*command, env=environment, stdout=asyncio.subprocess.PIPE)
    try:
        async with asyncio.timeout(300):
            link = await link_at_the_end(demo)
        async with chromium(folder) as browser, signed_in(browser, link, **SCREEN) as page:
            await page.locator(".row", has_text="retry-payments").locator(".title").click()
            await page.locator(".headline", has_text="Retry a payment").wait_for()
            await page.get_by_role("link", name="Changes").click()
            await page.locator("#diff-lines .finding").first.wait_for()
            await page.screenshot(path=PICTURE)
    finally:
        if demo.returncode is None:
            demo.terminate()
        await demo.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
