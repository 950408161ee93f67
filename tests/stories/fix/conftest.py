import pytest

from tests.programs import program
from tests.stories.fix.project import BASE, FEATURE, TESTS, Checkout
from tests.world import done


@pytest.fixture(autouse=True)
async def looping(world):
    """One lens keeps a story to a few turns. A reviewer with no script finds nothing."""
    program("bwrap")
    world.model.default = done("approve")
    await world.configure({"fix.verify": [TESTS], "fix.lenses": ["correctness"]})


@pytest.fixture
def checkout(world):
    """The person stands in their checkout, on a branch whose test fails."""
    checkout = Checkout(world.folder / "calc", world.environ)
    checkout.path.mkdir()
    checkout.git("init", "-q")
    checkout.commit(BASE, "Start")
    checkout.git("switch", "-qc", "total")
    checkout.commit(FEATURE, "Add total")
    world.cwd = str(checkout.path)
    return checkout


@pytest.fixture
def pr(world):
    """The person's own pull request, whose test fails."""
    world.repo.commit(BASE)
    return world.pull(FEATURE, branch="total", title="Add total", body="Adds `total`.", author=world.github.viewer)
