from collections import Counter
from functools import partial

import pytest

from accounts.cleanup import forget_idle_guests
from games import actions
from games.clock import TIME_CONTROLS
from games.models import Game
from games.rules import RULES
from games.state import game_state
from history.models import Result
from moderation.actions import report_opponent
from players import actions as players
from players.actions import create_guest, find_bot
from players.models import Player
from series import actions as series
from series.feeds import page_data
from series.models import SeriesGame
from tests.members import ban, member
from tests.scripted import T0, WON_GAMES, ScriptedGame, at, race, refused

DAY, WEEK = 24 * 60 * 60, 7 * 24 * 60 * 60

pytestmark = pytest.mark.django_db
racing = pytest.mark.django_db(transaction=True)


def pair():
    return create_guest(), create_guest()


@pytest.mark.parametrize("rules", RULES)
def test_a_challenge_is_accepted_played_filed_and_continued_by_another(rules):
    first = ScriptedGame.challenge(rules)
    with refused("not_started"):
        first.act(actions.play_move, 0, ply=0, move=WON_GAMES[rules][0])
    starter = first.accept().play(WON_GAMES[rules]).game.starter
    assert first.result == ("played_out", starter)
    assert sorted(Result.objects.values_list("verdict", flat=True)) == ["lost", "won"]

    second = ScriptedGame(first.act(series.rematch_by_challenge, 1, 30 * DAY))
    assert (second.game.status, second.game.challenger) == ("waiting", 1)
    second.accept(30 * DAY).play(WON_GAMES[rules], 30 * DAY)
    assert (second.player_ids, second.game.starter) == (first.player_ids, 1 - starter)
    assert page_data(second.game, None)["series"]["score"] == [1, 1]
    assert first.act(series.rematch_by_challenge, 0, 31 * DAY).pk == second.id


def test_the_challenger_starts_the_line_games_and_the_others_are_drawn():
    starters = {
        key: {ScriptedGame.challenge(key).accept().game.starter for _ in range(24)} for key in RULES
    }
    assert starters == {
        "mangala.1": {0, 1},
        "ttt.1": {0},
        "four_in_a_row.1": {0},
        "chess.1": {0, 1},
    }


def test_only_the_recipient_answers_and_only_the_sender_withdraws():
    scripted, outsider = ScriptedGame.challenge(), create_guest()
    with refused("own_challenge"):
        scripted.act(actions.answer_challenge, 0, accept=True)
    with refused("not_your_challenge"):
        scripted.act(actions.withdraw_challenge, 1)
    with refused("seat_taken"):
        scripted.act(actions.cancel_invitation, 1)
    with refused("seat_taken"):
        actions.accept_invitation(game_id=scripted.id, player_id=outsider.pk, now=T0)
    with refused("not_a_player"):
        actions.answer_challenge(game_id=scripted.id, player_id=outsider.pk, accept=True, now=T0)
    assert scripted.game.status == "waiting"


def test_a_declined_or_withdrawn_challenge_is_no_game():
    declined, withdrawn = ScriptedGame.challenge(), ScriptedGame.challenge()
    declined.act(actions.answer_challenge, 1, accept=False)
    withdrawn.act(actions.withdraw_challenge, 0)
    assert (declined.result, withdrawn.result) == (("declined", None), ("withdrawn", None))
    assert (Result.objects.count(), SeriesGame.objects.count()) == (0, 0)
    with refused("no_challenge"):
        withdrawn.accept()
    with refused("not_finished"):
        declined.act(series.ask_rematch, 0)


def test_oneself_a_bot_and_an_unknown_game_cannot_be_challenged():
    me = create_guest()
    for other in (me, find_bot(level="easy")):
        with refused("cannot_challenge"):
            ScriptedGame.challenge(players=(me, other))
    with refused("unknown_rules"):
        ScriptedGame.challenge("go.1")


def test_a_challenge_expires_after_a_day_even_before_the_timer_comes():
    scripted = ScriptedGame.challenge()
    assert scripted.result_at(DAY - 1) == ("", None)
    with refused("no_challenge"):
        scripted.accept(DAY)
    assert scripted.result_at(DAY) == ("expired", None)


def test_a_game_expires_a_week_after_its_last_move_and_never_by_going_offline():
    scripted = ScriptedGame.challenge().accept().play("15", when=DAY)
    before = game_state(scripted.game)
    for seat in (0, 1):
        scripted.set_online(seat, False, DAY + 20)
    assert game_state(scripted.game) == before
    assert scripted.result_at(DAY + WEEK - 1) == ("", None)
    assert scripted.result_at(DAY + WEEK + 2) == ("expired", None)


def test_a_clocked_challenge_needs_both_online_and_free():
    sender, recipient = pair()
    scripted = ScriptedGame.challenge(clock="5+3", players=(sender, recipient))
    scripted.set_online(0, False, 0)
    with refused("challenger_offline"):
        scripted.accept()
    scripted.set_online(0, True, 0)
    for player, code in ((sender, "challenger_busy"), (recipient, "already_playing")):
        elsewhere = ScriptedGame.challenge(clock="3+2", players=(player, create_guest())).accept()
        with refused(code):
            scripted.accept()
        elsewhere.act(actions.resign, 0)
    assert scripted.accept().game.status == "active"


def test_a_game_at_leisure_disturbs_neither_a_search_nor_a_rematch_request():
    live = ScriptedGame.start().play(WON_GAMES["mangala.1"])
    live.act(series.ask_rematch, 0, 1)
    searcher = create_guest()
    actions.begin_search(player_id=searcher.pk, time_control="5+3", holder="tab", now=at(1))
    ScriptedGame.challenge(players=(live.game.player0, searcher)).accept(2)
    assert SeriesGame.objects.get(pk=live.id).rematch == "asked"
    assert actions.renew_search(player_id=searcher.pk, holder="tab", now=at(3))


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_ends_challenges_and_refuses_new_ones(blocker):
    two = pair()
    scripted = ScriptedGame.challenge(players=two)
    players.block(player_id=two[blocker].pk, other_id=two[1 - blocker].pk, now=T0)
    assert scripted.result == ("aborted", None)
    with refused("cannot_meet"):
        ScriptedGame.challenge(players=two)


def test_a_ban_ends_challenges_both_ways():
    one, another = pair()
    several = [ScriptedGame.challenge(players=two) for two in ((one, another), (another, one))]
    ban(one.pk)
    assert [scripted.result for scripted in several] == [("aborted", None)] * 2
    with refused("banned"):
        ScriptedGame.challenge(players=(one, another))


def test_signing_in_as_ones_own_challenger_ends_that_challenge():
    guest, owner = create_guest(), member()
    scripted = ScriptedGame.challenge(players=(guest, owner))
    players.merge_guest(guest_id=guest.pk, member_id=owner.pk, now=T0)
    assert scripted.result == ("aborted", None)


def test_the_setting_keeps_out_only_people_never_played():
    me, friend, stranger = create_guest(), *pair()
    ScriptedGame.challenge(players=(friend, me)).accept()
    ScriptedGame.challenge(players=(stranger, me)).act(actions.answer_challenge, 1, accept=False)
    actions.set_challenge_policy(player_id=me.pk, from_strangers=False)
    assert ScriptedGame.challenge(players=(friend, me)).game.status == "waiting"
    with refused("no_strangers"):
        ScriptedGame.challenge(players=(stranger, me))


def test_answered_and_expired_challenges_free_their_places():
    two = pair()
    several = [ScriptedGame.challenge(players=two) for _ in range(16)]
    with refused("too_many_sent"):
        ScriptedGame.challenge(players=two)
    ScriptedGame.challenge(players=two[::-1])
    several[0].accept()
    ScriptedGame.challenge(players=two)
    ScriptedGame.challenge(players=two, when=DAY)
    assert Game.objects.challenges_to(two[1].pk).count() == 17


@racing
def test_the_limit_of_16_holds_under_concurrent_requests():
    two = pair()
    for _ in range(13):
        ScriptedGame.challenge(players=two)
    answers = race(*[partial(ScriptedGame.challenge, players=two)] * 6)
    assert Counter(answers) == {None: 3, "too_many_sent": 3}


@racing
@pytest.mark.slow
def test_the_limit_of_128_holds_under_concurrent_requests():
    recipient = create_guest()
    for _ in range(9):
        sender = create_guest()
        for _ in range(14):
            ScriptedGame.challenge(players=(sender, recipient))
    late = [partial(ScriptedGame.challenge, players=(create_guest(), recipient)) for _ in range(6)]
    assert Counter(race(*late)) == {None: 2, "too_many_waiting": 4}


@racing
def test_accepting_and_withdrawing_at_once_has_one_outcome():
    for _ in range(5):
        scripted = ScriptedGame.challenge()
        answers = race(scripted.accept, partial(scripted.act, actions.withdraw_challenge, 0))
        assert set(answers) == {None, "no_challenge"}
        assert scripted.game.status == ("active" if answers[0] is None else "finished")


@racing
def test_two_rematches_at_once_make_one_game():
    scripted = ScriptedGame.challenge().accept().play(WON_GAMES["ttt.1"])
    asks = [partial(scripted.act, series.ask_rematch, seat) for seat in (0, 1, 0, 1)]
    assert race(*asks) == [None] * 4
    assert [game.status for game in Game.objects.exclude(pk=scripted.id)] == ["active"]


def test_signing_in_keeps_a_guest_s_blocks_and_setting_in_force():
    guest, pest, owner = *pair(), member()
    scripted = ScriptedGame.challenge(players=(pest, owner))
    players.block(player_id=guest.pk, other_id=pest.pk, now=T0)
    actions.set_challenge_policy(player_id=guest.pk, from_strangers=False)
    players.merge_guest(guest_id=guest.pk, member_id=owner.pk, now=T0)
    assert scripted.result == ("aborted", None)
    with refused("no_strangers"):
        ScriptedGame.challenge(players=(create_guest(), owner))


def test_a_clocked_challenge_by_link_waits_for_its_sender():
    host, friend = pair()
    control = TIME_CONTROLS["5+3"]
    scripted = ScriptedGame(
        actions.invite_friend(host=host, kind="challenge", time_control=control, now=T0)
    )
    scripted.set_online(0, False, 0)
    with refused("challenger_offline"):
        actions.accept_invitation(game_id=scripted.id, player_id=friend.pk, now=T0)


def test_guests_whose_challenge_came_to_nothing_are_forgotten():
    withdrawn, played = ScriptedGame.challenge(), ScriptedGame.challenge().accept()
    withdrawn.act(actions.withdraw_challenge, 0)
    # A report would keep the game, and so stop the clean-up.
    with refused("not_a_player"):
        withdrawn.act(report_opponent, 1, category="other", details="")
    Player.objects.update(online=False)
    forget_idle_guests(now=at(99 * DAY))
    assert sorted(Player.objects.values_list("pk", flat=True)) == played.player_ids
