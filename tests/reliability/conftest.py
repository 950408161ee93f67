import pytest

from tests.reliability.rig import rigs


@pytest.fixture(scope="session")
def open_rig():
    with rigs() as opener:
        yield opener


@pytest.fixture
def rig(open_rig):
    with open_rig() as opened:
        yield opened
