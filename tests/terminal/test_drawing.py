"""Boards and words, on states that the site's own code makes."""

import ast
import random

import pytest

from games.clock import TIME_CONTROLS
from games.models import Game as StoredGame
from games.state import game_state
from games.titles import TITLES
from scripts.messages import read_catalogue
from terminal import language, status, words
from terminal.boards import BOARDS
from terminal.game import Game
from terminal.new_game import CLOCKS
from terminal.wire import decode
from tests.commands import ROOT
from tests.scripted import ScriptedGame

# What an 80x24 terminal leaves for a board.
ROOM = (46, 11)


@pytest.fixture(params=language.LANGUAGES)
def either_language(request):
    language.speak(request.param)
    yield
    language.speak("en")


def test_catalogue_has_every_text_that_the_client_asks_for():
    """Before Python 3.12, Babel overlooks a call inside an f-string."""
    catalogue = read_catalogue("django")
    asked = [
        node.args[0].value
        for path in ROOT.glob("terminal/**/*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext")
    ]
    assert len(asked) > 200
    assert [text for text in asked if text not in catalogue] == []


def test_client_offers_the_sites_games_and_clocks():
    assert [*BOARDS] == [*words.titles()] == [*TITLES]
    assert ("none", *TIME_CONTROLS) == CLOCKS


@pytest.mark.django_db
@pytest.mark.parametrize("rules", BOARDS)
def test_every_position_fits_and_differs_without_colour(rules, either_language):
    scripted, lot, pictures = ScriptedGame.challenge(rules).accept(), random.Random(7), []
    for _ in range(60):
        state = game_state(scripted.game)
        for seat in (0, 1):
            board = BOARDS[rules](Game(state, seat), colour=False)
            assert board.draw(200, 60, with_cursor=True).width > ROOM[0] // 2
            canvas = board.draw(*ROOM, with_cursor=True)
            assert canvas.width <= ROOM[0]
            assert canvas.height <= ROOM[1]
            assert set(canvas.spots.values()) == set(range(board.columns * board.rows))
            assert not state["moves"] or board.commentary()
        pictures.append("\n".join(line.plain for line in canvas.lines()))
        if state["outcome"]:
            break
        scripted.play([lot.choice(state["legal"])])
    assert len(pictures) > 5
    assert all(map(str.__ne__, pictures, pictures[1:]))


def test_every_ending_has_words_that_fit_the_list(either_language):
    for ending in StoredGame.Ending.values:
        for winner in (None, 0, 1):
            outcome = {"ending": ending, "winner": winner, "reason": "", "annulled": False}
            assert 0 < len(words.result_text(outcome, 0)) <= 25, outcome


def test_what_a_newer_site_adds_is_shown_plainly():
    assert words.name_of({"id": 1, "kind": "mesh", "name": "Deniz"}) == "Deniz"
    assert words.name_of({"id": 1, "kind": "unheard_of"}) == "Anonymous"
    assert words.name_of({"id": 1, "kind": "bot", "level": "wild"}) == "Bot · wild"
    assert words.title_of("go.1") == "go.1"
    assert words.standing_text({"outcome": None, "rematch": False, "standing": "new"}) == ""
    assert words.refusal_text("new") == "That didn't work. Try again."


def test_every_text_from_a_site_is_made_printable():
    message = decode('{"a": [{"name": "x\\u001b[2J\\ny\\u202e\\ud800\\u009bİ"}], "n": 1}')
    assert message == {"a": [{"name": "x[2J yİ"}], "n": 1}


def test_long_series_shows_its_latest_games_and_how_many_came_before():
    box = {"ending": "played_out", "winner": 1, "annulled": False, "score": [20, 28]}
    boxes = [box | {"number": number} for number in range(11, 41)]
    series = {"has_rematch": True, "score": [3, 37], "boxes": boxes}
    game = Game({"seats": [{"player": {"kind": "member", "name": "Ece"}}, None]}, seat=1)
    line = status.series_line(series, game, 46).plain
    assert line == "You 37 – 3 Ece +37[✓ 28–20][✓ 28–20][✓ 28–20]"
