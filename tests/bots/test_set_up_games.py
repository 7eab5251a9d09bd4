"""Games that begin from a position."""

import pytest
from django.test import Client
from django.utils import timezone

from bots.engines import Turn
from bots.review.findings import Study
from games import actions
from games.models import Game
from games.rules.mangala import Position
from games.state import game_state
from history.export import _line
from history.models import Record, Result
from moderation.admin.replay import replay_of
from players.actions import block
from series.actions import ask_rematch
from tests.members import ban, browser_of, member
from tests.scripted import ScriptedGame

# North is to move, and wins 26-22 by 6, 5, 3, 6.
TEXT = "0-0-1-0-0-0-22-0-0-0-0-1-1-23-n"
BOARD = [0, 0, 1, 0, 0, 0, 22, 0, 0, 0, 0, 1, 1, 23]
TURNED = BOARD[7:] + BOARD[:7]


@pytest.fixture(autouse=True)
def scripts_begin_now(monkeypatch):
    """The form starts a game at the real time."""
    monkeypatch.setattr("tests.scripted.T0", timezone.now())


def begin(player, side, opponent, position=TEXT):
    fields = {"position": position, "side": side, "opponent": opponent}
    answer = browser_of(player).post("/analysis/play/", fields)
    return ScriptedGame(Game.objects.get(pk=answer["Location"].split("/")[2]))


def joined(invitation, friend):
    now = timezone.now()
    return ScriptedGame(
        actions.accept_invitation(game_id=invitation.id, player_id=friend.pk, now=now)
    )


@pytest.mark.django_db
@pytest.mark.parametrize("opponent", ["perfect", "friend"])
@pytest.mark.parametrize(("side", "board", "turn"), [(0, BOARD, 1), (1, TURNED, 0)])
def test_the_player_takes_the_side_that_they_chose(opponent, side, board, turn):
    me = member()
    begun = begin(me, side, opponent)
    game = (joined(begun, member()) if opponent == "friend" else begun).game
    state = game_state(game)
    assert game.seat_of(me.pk) == 0
    assert (state["set_up"], state["position"]["board"], state["turn"]) == (board, board, turn)
    assert (game.terms.rated, game.terms.listed) == (False, False)


@pytest.mark.django_db
def test_a_win_is_in_the_history_and_in_no_record():
    me = member()
    won = begin(me, 1, "perfect").play("6536").game
    assert (won.ending, won.winner) == ("played_out", 0)
    assert Result.objects.get().verdict == "won"
    assert not Record.objects.filter(won__gt=0).exists()
    assert "not counted" in browser_of(me).get("/history/").text


@pytest.mark.django_db
def test_whatever_replays_it_starts_from_its_position():
    me = member()
    game = begin(me, 0, "easy").play("65").game
    board = game.position["board"]
    assert board == [0, 0, 1, 0, 0, 0, 22, 0, 0, 0, 0, 0, 1, 24]
    frames = Client().get(f"/game/{game.id}/frames/").json()["frames"]
    record = {"rules": "mangala.1", "starter": 1, "set_up": BOARD, "moves": game.moves}
    assert frames == replay_of(record)["replay"]["frames"]
    assert [frames[0]["position"]["board"], frames[2]["position"]["board"]] == [BOARD, board]
    position = Position(tuple(board), 0)
    assert Turn("mangala.1", 1, ("6", "5"), 0, game.set_up).position == position
    assert Study("65", set_up=game.terms.set_up).positions(1)[0] == position
    line = _line(game, 1, None, me, {"easy": "Easy"})
    assert (list(line["board"]), line["side"], line["moves"]) == (BOARD, 1, "65")


@pytest.mark.django_db
def test_a_take_back_returns_to_its_position():
    scripted = begin(member(), 1, "easy").play("653")
    scripted.act(actions.ask_take_back, 0, take_backs=0)
    assert (scripted.game.moves, scripted.game.position["board"]) == ([], TURNED)


@pytest.mark.django_db
@pytest.mark.parametrize(("opponent", "board"), [("easy", TURNED), ("friend", BOARD)])
def test_a_rematch_keeps_the_side_against_a_bot_and_swaps_it_with_a_friend(opponent, board):
    scripted = begin(member(), 1, opponent)
    if opponent == "friend":
        scripted = joined(scripted, member())
        for seat in (0, 1):
            scripted.set_online(seat, True, 0)
    scripted.play("6536")
    for seat in (0, 1) if opponent == "friend" else (0,):
        scripted.act(ask_rematch, seat)
    assert Game.objects.active().get().position["board"] == board


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"position": ""}, "bad_position"),
        ({"position": TEXT.replace("22", "21")}, "wrong_stones"),
        ({"position": "0-0-0-0-0-0-23-0-0-0-0-1-1-23-n"}, "empty_row"),
        ({"side": "2"}, "bad_choice"),
        ({"opponent": "teacher"}, "bad_choice"),
    ],
)
def test_a_bad_form_starts_nothing(change, code):
    fields = {"position": TEXT, "side": "0", "opponent": "easy"} | change
    answer = Client().post("/analysis/play/", fields)
    assert (answer.status_code, answer["Mangala-Refusal"]) == (400, code)
    assert not Game.objects.exists()


@pytest.mark.django_db
def test_a_banned_player_starts_nothing():
    me = member()
    ban(me.pk)
    fields = {"position": TEXT, "side": "0", "opponent": "friend"}
    assert browser_of(me).post("/analysis/play/", fields)["Mangala-Refusal"] == "banned"


@pytest.mark.django_db
def test_someone_blocked_cannot_join_a_game_from_a_position():
    me, pest = member(), member()
    block(player_id=me.pk, other_id=pest.pk, now=timezone.now())
    invitation = begin(me, 0, "friend")
    answer = browser_of(pest).post(f"/game/{invitation.id}/join/")
    assert answer["Mangala-Refusal"] == "cannot_meet"
    assert joined(invitation, member()).game.status == Game.Status.ACTIVE
