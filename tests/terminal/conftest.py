import pytest

from tests.terminal.people import Member
from tests.terminal.terminals import Terminal


@pytest.fixture
def join(site, visit):
    return lambda where=site: Member(visit(where))


@pytest.fixture
def sit(tmp_path):
    """Starts the client and signs in, as a person would."""
    terminals = []

    def sit_down(url, token, *arguments, **options):
        home = tmp_path / f"home-{len(terminals)}"
        home.mkdir()
        terminals.append(Terminal(home, url, *arguments, **options))
        terminals[-1].sees("):").type(token, "enter")
        return terminals[-1].sees("Mangala ").sees("? ")

    yield sit_down
    for terminal in terminals:
        terminal.close()
