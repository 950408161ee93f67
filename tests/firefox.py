"""The system's Firefox, driven over WebDriver BiDi, and able to reach nothing but loopback.

Playwright drives only its own build of Firefox, which comes from no package registry.
"""

import asyncio
import json
import re
import subprocess
from contextlib import asynccontextmanager
from itertools import count

import psutil

from tests import programs
from tests.browser import PATIENCE_MS, WIDE
from wloop.system.process_tree import MARK, end_marked

_SETTINGS = {
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,  # fewer processes
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,  # no DNS over HTTPS either
    "ui.prefersReducedMotion": 1,
}
# The last one that a click at its middle would reach.
_REACHABLE = """(selector, words) => [...document.querySelectorAll(selector)].findLast((element) => {
  if (!(element.labels?.[0] ?? element).textContent.includes(words) || element.disabled) return false;
  element.scrollIntoView({ block: "center" });
  const { x, y, width, height } = element.getBoundingClientRect();
  window.hasLanded = false;
  element.addEventListener("click", () => (window.hasLanded = true), { once: true });
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""


class FirefoxTab:
    def __init__(self, socket):
        self._socket, self._ids, self._context = socket, count(1), None
        self.faults = []

    async def open(self, link):
        await self._send("session.new", capabilities={})
        await self._send("session.subscribe", events=["log.entryAdded"])
        self._context = (await self._send("browsingContext.getTree"))["contexts"][0]["context"]
        await self._send("browsingContext.setViewport", context=self._context, viewport=WIDE)
        await self._send("browsingContext.navigate", context=self._context, url=link, wait="complete")
        await self._until("() => document.body.dataset.connection === 'live'")

    async def has_title(self, words):
        await self._until("(words) => document.title.includes(words)", words)

    async def shows(self, words):
        await self._until("(words) => document.body.innerText.includes(words)", words)

    async def fill(self, label, text):
        await self._click("textarea, input", label)
        await self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    async def press(self, button):
        await self._click("button", button)

    async def _click(self, selector, words):
        """Tries again if the click misses, since a button that moves meanwhile takes none for a moment."""
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while True:
                element = await self._until(_REACHABLE, selector, words)
                origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
                await self._perform("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses])
                if (await self._until("() => String(window.hasLanded)"))["value"] != "false":
                    return

    async def _perform(self, device, actions):
        sources = [{"type": device, "id": device, "actions": actions}]
        await self._send("input.performActions", context=self._context, actions=sources)

    async def _until(self, function, *texts):
        call = {"functionDeclaration": function, "arguments": [{"type": "string", "value": text} for text in texts]}
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while True:
                reply = await self._send(
                    "script.callFunction", target={"context": self._context}, awaitPromise=False, **call
                )
                assert reply["type"] == "success", reply
                if reply["result"].get("value"):
                    return reply["result"]
                await asyncio.sleep(0.05)

    async def _send(self, method, **params):
        await self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv()))["type"] == "event":
            if (message["params"]["type"], message["params"]["level"]) == ("javascript", "error"):
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@asynccontextmanager
async def firefox_tab(folder, link):
    """In a profile of its own. An uncaught error or a breach of the page's CSP fails the test."""
    from websockets.asyncio.client import connect

    profile = folder / "firefox"
    environment = programs.clean_environment(profile, **{MARK: str(profile)})
    (profile / "user.js").write_text("".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in _SETTINGS.items()))
    command = programs.program("firefox-esr", "firefox"), "--headless", "--remote-debugging-port=0", "--profile"
    log = folder / "firefox.log"
    with log.open("w") as output:
        process = subprocess.Popen([*command, profile], env=environment, stdout=output, stderr=output)
    try:
        while not (address := re.search(r"BiDi listening on (\S+)\n", log.read_text())):
            assert process.poll() is None, log.read_text()
            await asyncio.sleep(0.05)
        async with connect(f"{address[1]}/session", proxy=None, ping_interval=None, open_timeout=None) as socket:
            tab = FirefoxTab(socket)
            await tab.open(link)
            yield tab
        assert not tab.faults
    finally:
        await end_marked(psutil.Process(process.pid) if process.poll() is None else None, str(profile))
        process.wait()
