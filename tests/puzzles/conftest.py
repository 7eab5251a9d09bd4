from tests.bots.conftest import solver, table_file

__all__ = ["solver", "table_file"]
