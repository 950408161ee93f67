"""`python -m bench.probe FILE` is the daemon, with a timer on its event loop that notes in FILE when it is late."""

import asyncio
import gc
import os
import sys
import time
from pathlib import Path

from wloop.server.main import serve
from wloop.system.home import Home

BEAT = 0.002
NOTED_FROM = 0.002


def beat(notes, due):
    if (late := time.monotonic() - due) > NOTED_FROM:
        print(due, late, file=notes, flush=True)
    asyncio.get_running_loop().call_later(BEAT, beat, notes, time.monotonic() + BEAT)


if __name__ == "__main__":
    gc.disable()  # as `wloop serve` does, until all is loaded
    with Path(sys.argv[1]).open("w") as notes:
        serve(Home.find(), os.environ, lambda _: beat(notes, time.monotonic()))
