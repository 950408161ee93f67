import asyncio
import os
import time

import pytest

from wloop.core.errors import TryLater
from wloop.system.processes import run


async def test_a_timeout_is_reported_where_a_group_that_has_exited_gives_eperm_as_on_macos(monkeypatch):
    def killpg(group, number, real=os.killpg):
        try:
            real(group, number)
        except ProcessLookupError:
            raise PermissionError from None

    monkeypatch.setattr(os, "killpg", killpg)
    with pytest.raises(TryLater, match="did not finish"):
        await run(["sleep", "60"], env={"PATH": os.defpath}, timeout=0.05)


@pytest.mark.parametrize("turns", range(1, 8))
async def test_a_process_that_is_cancelled_as_it_starts_can_clean_up(tmp_path, turns):
    lock = tmp_path / "lock"
    script = "trap 'rm lock; exit' TERM; touch lock; sleep 3 & wait"
    task = asyncio.create_task(run(["sh", "-c", script], env={"PATH": os.defpath}, timeout=60, cwd=tmp_path))
    for _ in range(turns):
        await asyncio.sleep(0)
    time.sleep(0.1)  # a busy event loop, behind which the process gets to work
    task.cancel()
    await asyncio.wait([task])
    assert (task.cancelled(), lock.exists()) == (True, False)
