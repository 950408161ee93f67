import pytest

from tests.programs import clean_environment
from tests.system.git.checkout import Checkout, numbered


@pytest.fixture
def environ(tmp_path):
    return clean_environment(tmp_path / "home")


@pytest.fixture
def project(tmp_path, environ):
    return Checkout.create(tmp_path / "project", environ, {"app.py": numbered(40), "other.py": numbered(40)})


@pytest.fixture
def marker(tmp_path):
    """Exists only if a script ran that never should."""
    return tmp_path / "marker"
