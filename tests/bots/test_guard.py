"""Engine help stays out of live games, however a position is asked about."""

import random

import pytest
from django.test import Client
from django.utils import timezone

from bots.actions import start_bot_game
from bots.analysis.lines import Line
from bots.review.access import refuse_help_with, would_advise
from bots.review.origins import origin_keys
from bots.runner import must_wait
from games import actions
from games.positions import position_key, with_mover
from games.rules.mangala import MANGALA, Position
from games.rules.position_text import write_position
from live.refusals import RefusedError
from players.actions import create_guest, find_bot
from tests.bots.positions import random_game
from tests.bots.test_review_requests import finished, playing, refusal
from tests.members import browser_of, member
from tests.scripted import T0, ScriptedGame

THEIRS = random_game(2)


def after(moves):
    return Line.of(MANGALA.start(0), moves).path[-1]


def code(position, viewer=None):
    try:
        refuse_help_with(positions=[position], viewer_id=viewer and viewer.pk, now=timezone.now())
    except RefusedError as refused:
        return refused.code


def transposition(plies):
    """Two ways to one position that differ from their first move on."""
    lines, seen = {"": MANGALA.start(0)}, {}
    for _ in range(plies):
        lines = {
            line + move: MANGALA.play(position, move).position
            for line, position in lines.items()
            for move in MANGALA.legal_moves(position)
        }
    for line, position in lines.items():
        if (first := seen.setdefault(position, line))[0] != line[0]:
            return first, line
    raise AssertionError("no transposition")


def test_every_position_is_among_the_origins_of_the_next():
    chance, checked = random.Random(1), 0
    heaped = Position((14, 0, 0, 27, 0, 1, 0, 1, 0, 3, 0, 1, 1, 0), 0)
    for start in [MANGALA.start(0), heaped] * 12:
        position = start
        while position.side is not None:
            move = chance.choice(MANGALA.legal_moves(position))
            before, position = position, MANGALA.play(position, move).position
            assert position.side is None or position_key(before) in origin_keys(position)
            checked += 1
    assert checked > 500
    assert position_key(MANGALA.start(0)) not in origin_keys(after("12"))


@pytest.mark.django_db
def test_other_stores_the_other_seat_and_one_move_on_do_not_pass():
    live = after(THEIRS[:12])
    board = list(live.board)
    board[6], board[13] = 0, board[6] + board[13]
    alike = [live, with_mover(live, 1 - live.side), Position(tuple(board), live.side)]
    alike += [MANGALA.play(live, move).position for move in MANGALA.legal_moves(live)]
    assert alike[2] != live
    scripted = playing(member(), create_guest(), THEIRS[:12], minutes_ago=60)
    assert {code(position) for position in alike} == {"position_in_play"}
    assert code(after(THEIRS[:11])) is code(after(THEIRS[:14])) is None
    scripted.act(actions.resign, 0)
    assert {code(position) for position in alike} == {None}


@pytest.mark.django_db
def test_a_transposition_does_not_pass():
    game, (one, another) = finished(), transposition(6)
    assert refusal(Client(), game, another) is None
    playing(member(), create_guest(), one)
    assert refusal(Client(), game, another) == "position_in_play"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("plies", "minutes_ago", "guarded"),
    [(0, 1, False), (1, 1, True), (3, 60, False), (4, 60, True)],
)
def test_an_opening_that_lies_idle_locks_nobody_out(plies, minutes_ago, guarded):
    playing(member(), create_guest(), THEIRS[:plies], minutes_ago=minutes_ago)
    assert code(after(THEIRS[:plies])) == ("position_in_play" if guarded else None)


@pytest.mark.django_db
def test_a_game_against_a_bot_is_guarded_from_its_player_unless_it_was_set_up():
    me, position = member(), after(THEIRS[:5])
    start_bot_game(player=me, level="easy", time_control=None, set_up=position, now=T0)
    assert code(position, me) is None
    playing(me, find_bot(level="easy"), THEIRS[:5])
    assert (code(position, me), code(position, member())) == ("position_in_play", None)


@pytest.mark.django_db
def test_a_set_up_game_between_people_is_guarded_from_its_start():
    position = after(THEIRS[:7])
    game = actions.invite_friend(host=member(), time_control=None, set_up=position, now=T0)
    assert code(position) is None
    actions.accept_invitation(game_id=game.id, player_id=create_guest().pk, now=T0)
    assert code(position) == "position_in_play"


@pytest.mark.django_db
def test_no_bot_starts_from_a_live_position():
    playing(member(), create_guest(), THEIRS[:6])
    fields = {"position": write_position(after(THEIRS[:6])), "side": "1", "opponent": "hard"}
    assert Client().post("/analysis/play/", fields)["Mangala-Refusal"] == "position_in_play"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("level", "set_up", "waits"), [("perfect", 0, True), ("easy", 3, True), ("easy", 0, False)]
)
def test_a_bot_that_is_steered_to_a_live_position_holds_its_answer(level, set_up, waits):
    if set_up:
        start = after(THEIRS[:set_up])
        game = start_bot_game(player=member(), level=level, time_control=None, set_up=start, now=T0)
        steered = ScriptedGame(game).play(THEIRS[set_up:6])
    else:
        steered = playing(member(), find_bot(level=level), THEIRS[:6])
    live = playing(member(), create_guest(), THEIRS[:6])
    assert must_wait(bot=steered.game.bot_seat, now=timezone.now()) == waits
    page = browser_of(steered.game.player0).get(steered.game.get_absolute_url())
    assert ("The bot waits" in page.text) == waits
    live.play(THEIRS[6])
    assert not must_wait(bot=steered.game.bot_seat, now=timezone.now())


def between_friends(position, now):
    game = actions.invite_friend(host=member(), time_control=None, set_up=position, now=now)
    actions.accept_invitation(game_id=game.pk, player_id=create_guest().pk, now=now)
    game.refresh_from_db()
    return ScriptedGame(game)


@pytest.mark.django_db
def test_friends_who_practise_an_opening_close_nobodys_review():
    reviewed = finished(THEIRS)
    between_friends(after(THEIRS[:1]), timezone.now())
    assert (refusal(Client(), reviewed), code(after(THEIRS[:1]))) == (None, "position_in_play")


@pytest.mark.django_db
def test_a_game_set_up_one_move_past_a_live_one_has_no_review():
    aside = between_friends(after(THEIRS[:15]), T0).play(THEIRS[15:])
    assert refusal(Client(), aside.game) is None
    playing(create_guest(), create_guest(), THEIRS[:14])
    assert refusal(Client(), aside.game) == "position_in_play"


@pytest.mark.django_db
@pytest.mark.parametrize(("minutes_ago", "waits"), [(1, True), (11, False)])
def test_an_idle_game_holds_no_bot(minutes_ago, waits):
    game = playing(create_guest(), create_guest(), THEIRS[:14], minutes_ago=minutes_ago).game
    assert would_advise(game, "perfect", timezone.now()) is waits


@pytest.mark.django_db
def test_a_game_that_ends_alike_closes_no_review():
    last = after(THEIRS[:-1])
    assert 48 - sum(MANGALA.score(last)) <= 8
    reviewed = finished(THEIRS)
    playing(create_guest(), create_guest(), THEIRS[:-1])
    assert (refusal(Client(), reviewed), code(last)) == (None, "position_in_play")
