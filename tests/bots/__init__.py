from importlib import import_module

from filelock import FileLock

from tests.commands import ROOT

# In a new checkout one worker compiles these, and the others then read its cache.
with FileLock(ROOT / "bots" / "__pycache__" / "compiling.lock"):
    for name in (
        "choice",
        "solver.tables",
        "solver.book_making",
        "review.analysis",
        "engines.four_in_a_row",
    ):
        import_module(f"bots.{name}")
