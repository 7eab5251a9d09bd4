import pytest

from games.rules.chess.rules import CHESS, position_of
from terminal import status
from terminal.boards import BOARDS
from terminal.boards.board import NotAllowedError
from terminal.boards.chess_notation import read_move
from terminal.game import Game
from tests.typed_moves import PROMOTING, TYPED_CASES


def read(text, fen):
    position = position_of(fen, 0)
    try:
        return read_move(text, CHESS.view(position), CHESS.legal_moves(position))
    except NotAllowedError:
        return None


def game_of(moves):
    return Game({"moves": moves.split(), "status": "active", "starter": 0}, 0)


@pytest.mark.parametrize(("fen", "typed"), TYPED_CASES)
def test_typed_moves_are_read_as_in_the_browser(fen, typed):
    wanted = {text: meant for meant, texts in typed.items() for text in texts}
    if fen == PROMOTING:  # the client then asks what the pawn becomes
        wanted |= {"e8": "e7e8", "e7e8": "e7e8"}
    assert {text: read(text, fen) for text in wanted} == wanted


def test_the_move_list_is_in_standard_notation_and_follows_the_game_both_ways():
    board = BOARDS["chess.1"](game_of("e2e4 d7d5 e4d5 g8f6 f1b5"), colour=False)
    assert board.move_list() == ["1. e4 d5", "2. exd5 Nf6", "3. Bb5+"]
    assert status.latest_moves(board, 24).plain == "… 2. exd5 Nf6  3. Bb5+"
    board.update(game_of("e2e4 e7e5"))
    assert board.move_list() == ["1. e4 e5"]


@pytest.mark.parametrize(
    ("rules", "listed"), [("ttt.1", ["1. 4 1", "2. 2"]), ("mangala.1", ["1. 4", "2. 1", "3. 2"])]
)
def test_the_other_games_list_their_moves(rules, listed):
    assert BOARDS[rules](game_of("4 1 2"), colour=False).move_list() == listed
