import pytest

from bots.solver.exact import Solver
from bots.solver.storage import TableFile
from bots.solver.tables import ensure, mapped

# Built in a second or two, and enough to solve 32 stones in a few more.
TEST_STONES = 16


@pytest.fixture(scope="session")
def table_file(tmp_path_factory):
    """Its folder's parent can serve as a data folder."""
    file = TableFile(tmp_path_factory.mktemp("data") / "solver", TEST_STONES)
    ensure(file)
    return file


@pytest.fixture(scope="session")
def solver(table_file):
    return Solver(mapped(table_file))
