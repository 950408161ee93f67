import os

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
