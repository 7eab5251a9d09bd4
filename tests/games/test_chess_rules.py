import io
import random
import re

import chess.pgn
import pytest

from games import actions
from games.models import Game
from games.rules import replays
from games.rules.chess.pieces import sprite
from games.rules.chess.rules import CHESS, position_of
from games.rules.frames import frames_of
from games.rules.protocol import IllegalMoveError, Outcome, replay
from players.models import Player
from tests.scripted import T0, WON_GAMES, ScriptedGame, refused

SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]


def played(moves, fen=None):
    return replay(CHESS, position_of(fen, 0) if fen else CHESS.start(0), moves.split())


def test_castling_moves_the_rook_and_has_one_spelling():
    fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
    castled = played("e1g1 e8c8", fen)
    assert castled.position.fen.startswith("2kr3r/8/8/8/8/8/8/R4RK1 w -")
    assert (castled.effects[0].rook, castled.effects[0].san) == (("a8", "d8"), "O-O-O")
    with pytest.raises(IllegalMoveError):
        played("e1h1", fen)


def test_en_passant_is_a_capture_and_only_at_once():
    taken = played("e2e4 a7a6 e4e5 d7d5 e5d6")
    assert (taken.effects[0].captured, CHESS.view(taken.position)["board"][27]) == ("p", "_")
    with pytest.raises(IllegalMoveError):
        played("e2e4 a7a6 e4e5 d7d5 h2h3 h7h6 e5d6")


def test_promotion_needs_its_piece():
    fen = "8/4P3/8/8/8/k6p/8/K7 w - - 0 1"
    assert played("e7e8n", fen).position.fen.startswith("4N3/")
    for move in ("e7e8", "e7e8k", "e7e8p"):
        with pytest.raises(IllegalMoveError):
            played(move, fen)


def test_the_view_tells_check_and_the_moves_that_only_the_king_forbids():
    position = played("e2e4 f7f6 d1h5").position
    view = CHESS.view(position)
    assert (view["check"], CHESS.legal_moves(position)) == (True, ["g7g6"])
    assert "a7a6" in view["unsafe"]
    assert "a7a4" not in view["unsafe"]


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "g1g6", "stalemate"),
        ("7k/8/8/8/8/8/p7/K7 w - - 0 1", "a1a2", "insufficient_material"),
        ("7k/8/8/8/8/8/p7/KN6 w - - 0 1", "a1a2", "insufficient_material"),
        ("7k/8/8/8/8/8/p7/KB6 w - - 0 1", "a1a2", "insufficient_material"),
        ("2b4k/8/8/8/8/8/p7/KB6 w - - 0 1", "a1a2", "insufficient_material"),
        ("1b5k/8/8/8/8/8/p7/KB6 w - - 0 1", "a1a2", None),
        ("7k/8/8/8/8/8/p7/KB1B4 w - - 0 1", "a1a2", None),
        ("6nk/8/8/8/8/8/p7/KN6 w - - 0 1", "a1a2", None),
        ("7k/8/8/8/8/8/8/KR6 w - - 149 90", "b1b2", None),
        ("7k/8/8/8/8/8/8/KR6 b - - 0 1000", "h8g8", "move_limit"),
    ],
)
def test_draws_that_need_no_claim(fen, move, reason):
    assert CHESS.outcome(played(move, fen).position) == (reason and Outcome(None, reason))


def test_repetition_can_be_claimed_from_the_third_time_and_never_ends_the_game_itself():
    claims = [CHESS.claim(played(" ".join((SHUFFLE * 5)[:n])).position) for n in (7, 8, 20)]
    assert claims == [None, "repetition", "repetition"]


def test_lost_castling_rights_make_a_position_new():
    there_and_back = " h1g1 h8g8 g1h1 g8h8"
    assert CHESS.claim(played("g1f3 g8f6" + there_and_back * 2).position) is None
    assert CHESS.claim(played("g1f3 g8f6" + there_and_back * 3).position) == "repetition"


def test_fifty_moves_can_be_claimed_at_a_hundred_plies():
    fen = "7k/8/8/8/8/8/8/KR6 w - - 98 90"
    assert CHESS.claim(played("b1b2", fen).position) is None
    assert CHESS.claim(played("b1b2 h8g8", fen).position) == "fifty_moves"


@pytest.mark.parametrize("white", [0, 1])
def test_a_flag_against_a_bare_king_is_a_draw(white):
    position = position_of("7k/8/8/8/8/8/8/KR6 w - - 0 1", white)
    assert CHESS.time_out(position, white) == Outcome(None, "bare_king")
    assert CHESS.time_out(position, 1 - white) == Outcome(white)


@pytest.mark.parametrize(
    ("pieces", "draw"),
    [
        ("6bk/8/8/8/8/8/8/KR6", True),
        ("6nk/8/8/8/8/8/8/KQ6", True),
        ("4b1bk/8/8/8/8/8/8/KR6", True),
        # Here White's own piece can hem the king in.
        ("6nk/8/8/8/8/8/8/KR6", False),
        ("6bk/8/8/8/8/8/P7/K7", False),
        ("5bbk/8/8/8/8/8/8/KR6", False),
    ],
)
def test_whites_flag_is_a_draw_if_black_could_never_mate(pieces, draw):
    outcome = CHESS.time_out(position_of(f"{pieces} w - - 0 1", 0), 0)
    assert outcome == (Outcome(None, "cannot_mate") if draw else Outcome(1))


def test_a_long_game_is_replayed_once_and_remembered_in_little_space(monkeypatch):
    moves, calls, play = ["b1c3", "b8c6", "c3b1", "c6b8"] * 40, [], CHESS.play
    monkeypatch.setattr(replays, "_kept", type(replays._kept)())
    for plies in range(len(moves)):
        replays.played_after(CHESS, 1, moves[: plies + 1])
    assert len(replays._kept) == replays.OPENING_PLIES + 1

    earlier = frames_of(CHESS, 1, moves[:-2])
    monkeypatch.setattr(CHESS, "play", lambda *given: calls.append(given) or play(*given))
    frames = frames_of(CHESS, 1, moves)
    assert (frames[:-2], frames_of(CHESS, 1, moves), len(calls)) == (earlier, frames, 2)
    assert frames[-1]["position"]["fen"].endswith(" w KQkq - 160 81")
    assert frames_of(CHESS, 0, moves)[0]["position"]["side"] == 0


def test_a_game_that_is_new_to_a_process_has_only_its_last_move_judged(monkeypatch):
    moves, calls, play = ["e2e4", "e7e5"] + SHUFFLE * 150, [], CHESS.play
    wanted = replay(CHESS, CHESS.start(0), moves)
    monkeypatch.setattr(CHESS, "play", lambda *given: calls.append(given) or play(*given))
    assert (replays.played_after(CHESS, 0, moves), len(calls)) == (wanted, 1)


@pytest.mark.parametrize("seed", range(4))
def test_repetitions_and_unsafe_moves_are_python_chesss(seed):
    lot, board, position = random.Random(seed), chess.Board(), CHESS.start(0)
    while board.ply() < 90 and not position.outcome:
        legal, before = list(board.legal_moves), board.move_stack[-2:-1]
        back = [chess.Move(each.to_square, each.from_square) for each in before]
        move = back[0] if back and back[0] in legal and lot.random() < 0.7 else lot.choice(legal)
        board.push(move)
        position = CHESS.play(position, move.uci()).position
        unsafe = [each.uci() for each in board.pseudo_legal_moves if board.is_into_check(each)]
        assert CHESS.view(position)["unsafe"] == unsafe
        assert (CHESS.claim(position) == "repetition") == board.is_repetition()
    assert CHESS.fast_forward(CHESS.start(0), [each.uci() for each in board.move_stack]) == position


def test_the_sprite_has_every_piece_and_no_style_attribute():
    assert sorted(re.findall(r'<symbol id="(.)"', sprite())) == sorted("KQRBNPkqrbnp")
    assert "style" not in sprite()


@pytest.mark.django_db
class TestAtTheTable:
    def test_the_null_move_is_refused(self):
        scripted = ScriptedGame.start(rules="chess.1")
        for move in ("0000", "--", "Z0", "null", "e2e2"):
            with refused("illegal_move"):
                scripted.play([move])
        assert (scripted.game.moves, scripted.game.turn) == ([], 0)

    @pytest.mark.parametrize("seat", [0, 1])
    def test_either_player_claims_once_there_is_a_claim(self, seat):
        scripted = ScriptedGame.start(rules="chess.1").play(SHUFFLE)
        with refused("no_claim"):
            scripted.act(actions.claim_draw, seat)
        scripted.play(SHUFFLE).act(actions.claim_draw, seat)
        assert (*scripted.result, scripted.game.reason) == ("draw_claimed", None, "repetition")

    def test_a_flag_asks_the_rules(self, monkeypatch):
        fen = "7k/8/8/8/8/8/8/KR6 w - - 0 1"
        monkeypatch.setattr(CHESS, "start", lambda starter: position_of(fen, starter))
        scripted = ScriptedGame.start(rules="chess.1").play(["b1b2", "h8g8"])
        assert (*scripted.result_at(400), scripted.game.reason) == ("on_time", None, "bare_king")

    @pytest.mark.parametrize(
        ("zone", "day"),
        [("Europe/Istanbul", "02"), ("Asia/Calcutta", "02"), ("Europe", "01"), ("../x", "01")],
    )
    def test_pgn_has_the_readers_day(self, client, zone, day):
        scripted = ScriptedGame.start(rules="chess.1")
        Game.objects.update(started_at="2030-01-01T23:49Z")
        client.cookies["mangala1_zone"] = zone
        assert f'[Date "2030.01.{day}"]' in client.get(f"/game/{scripted.id}/notation/").text

    def test_pgn_reads_back_with_names_as_text(self, client):
        scripted = ScriptedGame.start(rules="chess.1", starter=1).play(WON_GAMES["chess.1"])
        name = 'Şen "x"] \\ 1-0'
        Player.objects.filter(pk=scripted.player_ids[1]).update(kind="member", name=name)
        response = client.get(f"/game/{scripted.id}/notation/")
        read = chess.pgn.read_game(io.StringIO(response.text))
        assert response["Content-Disposition"] == f'attachment; filename="{scripted.id}.pgn"'
        assert [move.uci() for move in read.mainline_moves()] == WON_GAMES["chess.1"]
        wanted = {
            "White": name,
            "Result": "1-0",
            "TimeControl": "300+3",
            "Date": f"{T0.year}.01.01",
        }
        assert {tag: read.headers[tag] for tag in wanted} == wanted
