from datetime import timedelta
from functools import partial

import pytest
from django.db import IntegrityError, transaction

from bots.actions import start_bot_game
from games import actions as games
from games.clock import TIME_CONTROLS
from games.feeds import PLAYING
from games.models import Game, Search
from games.rules import RULES
from games.terms import DAY_S
from live.wire import epoch_ms
from players import actions as players
from players.actions import create_guest
from series import actions, matches
from series.models import SeriesGame
from tests.hosting.choices import choose
from tests.members import ban, member
from tests.mesh.letters import Pair
from tests.scripted import T0, WON_GAMES, ScriptedGame, at, race, refused
from tests.series.matches import ScriptedMatch
from tests.series.rematches import ask, rematch, strip, successor, told

pytestmark = pytest.mark.django_db
CLOCK, WEEK_S = TIME_CONTROLS["5+3"], 7 * DAY_S


def starters(match):
    return [each.game.starter for each in match.sets]


def against_bot(clock=None, level="easy"):
    game = start_bot_game(player=create_guest(), level=level, time_control=clock, sets=3, now=T0)
    return ScriptedMatch(ScriptedGame(game))


def annul(scripted, annulled=True):
    games.set_annulled(game_id=scripted.id, annulled=annulled, note="", now=T0)


@pytest.mark.parametrize(
    ("sets", "winners", "result"),
    [
        (2, [0, 1], (None, [1, 1])),
        (3, [1, 1], (1, [0, 2])),
        (3, [0, None, 1], (None, [1.5, 1.5])),
        (5, [0, None, 0, None], (0, [3, 1])),
    ],
)
def test_starts_alternate_and_it_stops_once_it_is_decided(sets, winners, result):
    match = ScriptedMatch.with_friend(sets).play(*winners).wait_until(10**6)
    first = match.first.game.starter
    assert starters(match) == [(first + each) % 2 for each in range(len(winners))]
    assert (match.result, match.state["next_set"]) == (("played_out", *result), None)
    assert strip(match.first)["matches"] == [match.state]


@pytest.mark.parametrize("rules", RULES)
def test_each_game_is_played_out_in_sets_and_its_first_starter_is_drawn(rules):
    assert {ScriptedMatch.at_leisure(rules=rules).first.game.starter for _ in range(24)} == {0, 1}
    match = ScriptedMatch.at_leisure(2, rules)
    for _ in range(2):
        match.set.play(WON_GAMES[rules])
        match.wait_until(0)
    assert match.result == ("played_out", None, [1, 1])


def test_with_a_clock_the_next_set_starts_after_20_s_or_when_both_press():
    match = ScriptedMatch.with_friend(5).end_set(0).press(1).press(1).wait_until(19.9)
    assert match.state["next_set"] == {"at": epoch_ms(at(20)), "ready": 1}
    assert len(match.wait_until(20).sets) == 2
    assert len(match.end_set(1).press(0, 21).press(1, 22).sets) == 3
    assert (match.set.game.started_at, match.state["next_set"]) == (at(22), None)
    match.first.act(matches.next_set, 0)
    assert len(match.sets) == 3


@pytest.mark.parametrize(("ready", "result"), [(1, ("no_show", 1)), (None, ("stopped", None))])
def test_without_a_clock_it_waits_a_week_for_both(ready, result):
    match = ScriptedMatch.with_friend(clock=None).end_set(0)
    if ready is not None:
        match.press(ready)
    assert match.wait_until(WEEK_S - 1).state["next_set"] == {"at": None, "ready": ready}
    assert match.wait_until(WEEK_S).result == (*result, [1, 0])
    with refused("no_match"):
        match.press(0)


def test_the_bot_is_always_ready_and_a_match_with_it_is_lost_by_staying_away():
    match = against_bot().end_set(0).press(0).end_set(1)
    assert match.wait_until(WEEK_S).result == ("no_show", 1, [1, 1])
    assert len(against_bot(CLOCK).end_set(0).wait_until(20).sets) == 2


def test_perfect_puts_off_a_set_while_its_opponent_plays_a_person():
    match = against_bot(CLOCK, "perfect").end_set(1)
    other = ScriptedGame.challenge("mangala.1", players=(match.first.game.player0, member()))
    other.accept()
    with refused("playing_live"):
        match.press(0)
    assert match.wait_until(20).state["next_set"]["at"] == epoch_ms(at(80))
    other.act(games.resign, 0)
    assert len(match.wait_until(80).sets) == 2


@pytest.mark.parametrize("in_break", [False, True])
def test_giving_up_loses_the_match_whatever_the_score_and_keeps_the_rematch(in_break):
    match = ScriptedMatch.with_friend(5).play(0)
    if in_break:
        match.end_set(0)
    match.first.act(matches.give_up_match, 0)
    assert match.wait_until(25).result == ("given_up", 1, [2, 0] if in_break else [1, 1])
    with refused("no_match"):
        match.act(matches.give_up_match, 1)
    assert rematch(match.set, 25).game.terms.set_number == 1


def test_only_a_matchs_players_can_go_on_or_give_up():
    match, single = ScriptedMatch.with_friend(), ScriptedGame.start()
    with refused("not_finished"):
        match.press(0)
    for action in (matches.next_set, matches.give_up_match):
        with refused("not_a_player"):
            action(game_id=match.first.id, player_id=single.player_ids[0], now=T0)
        for scripted in (single, ScriptedGame.challenge(sets=3)):
            with refused("no_match"):
                scripted.act(action, 0)


@pytest.mark.parametrize("in_break", [False, True])
def test_leaving_loses_the_match_and_ends_the_series(in_break):
    match = ScriptedMatch.with_friend(5).play(0)
    (match.end_set(0) if in_break else match).act(games.leave, 0)
    assert match.wait_until(25).result[:2] == ("left", 1)
    with refused("series_over"):
        ask(match.set, 1)


@pytest.mark.parametrize("moves", ["", "1"])
@pytest.mark.parametrize("begin", [ScriptedMatch.with_friend, ScriptedMatch.at_leisure])
def test_whoever_makes_no_move_in_a_later_set_loses_the_match(begin, moves):
    match = begin().play(0)
    absent = match.set.play(moves).game.turn
    assert match.wait_until(WEEK_S + 2).result[:2] == ("no_show", 1 - absent)
    assert (match.set.game.ending, match.set.game.reason) == ("left", "no_show")


def test_a_set_without_a_result_stops_the_match():
    never_begun = ScriptedMatch.with_friend().wait_until(121)
    assert never_begun.result == ("stopped", None, [0, 0])
    assert rematch(never_begun.set, 121).game.starter == never_begun.first.game.starter
    aborted = ScriptedMatch.with_friend().play(0)
    games.abort_game(game_id=aborted.set.id, note="", now=T0)
    assert aborted.result == ("stopped", None, [1, 0])
    deserted = ScriptedMatch.with_friend().play(0)
    for seat in (0, 1):
        deserted.set.set_online(seat, False, 1)
    assert deserted.wait_until(31).result == ("stopped", None, [1, 0])


def test_letting_a_set_expire_is_leaving_the_match():
    match = ScriptedMatch.at_leisure().play(1)
    idle = match.set.play("12").game.turn
    assert match.wait_until(WEEK_S + 2).result == ("left", 1 - idle, [0, 1])
    assert match.set.result == ("expired", None)


def test_an_abandoned_match_against_the_bot_frees_its_player_and_the_bot_is_never_late():
    match = against_bot(CLOCK).end_set(0).wait_until(20)
    if match.set.game.turn == 1:
        assert match.wait_until(1000).state["ending"] is None
        match.set.play("1", 1000)
    assert match.wait_until(match.now + 34).result[:2] == ("no_show", 1)
    assert match.set.game.terms.for_rematch().first_move_patience is None


def test_an_unclocked_next_set_leaves_the_other_players_search_alone():
    match = ScriptedMatch.with_friend(clock=None).end_set(0).press(0)
    games.begin_search(player_id=match.player_ids[0], time_control="5+3", holder="tab", now=T0)
    assert (len(match.press(1).sets), Search.objects.count()) == (2, 1)


@pytest.mark.parametrize("winners", [[0, 0], [0, 1, 0]])
@pytest.mark.parametrize("leisure", [False, True])
def test_a_rematch_is_a_new_match_with_the_other_starter(winners, leisure):
    match = (ScriptedMatch.at_leisure if leisure else ScriptedMatch.with_friend)().play(*winners)
    for seat in (0, 1):
        ask(match.set, seat)
    again = ScriptedMatch(successor(match.set))
    assert starters(again) == [1 - match.first.game.starter]
    assert (again.state["sets"], again.result) == (3, (None, None, [0, 0]))
    assert strip(match.first)["matches"] == [match.state, again.state]


def test_a_program_that_knows_only_rematches_gets_the_next_set():
    live = ScriptedMatch.with_friend().end_set(0)
    assert told(live.act(actions.ask_rematch, 0).first) == ("asked", 0)
    with refused("no_request"):
        live.act(actions.answer_rematch, 1, accept=False)
    assert len(live.act(actions.answer_rematch, 1, accept=True).sets) == 2
    assert told(live.first) == ("started", None)
    slow = ScriptedMatch.at_leisure().end_set(0)
    for seat in (0, 1):
        assert slow.first.act(actions.rematch_by_challenge, seat).pk == slow.sets[1].id
    assert not Game.objects.waiting().exists()


def test_an_annulled_set_is_left_out_of_the_score_until_it_is_restored():
    match = ScriptedMatch.with_friend().play(0, 1, 0)
    annul(match.first)
    assert match.result == ("played_out", None, [1, 1])
    for each in match.sets[1:]:
        annul(each)
    assert match.result == ("stopped", None, [0, 0])
    for each in match.sets:
        annul(each, False)
    assert match.result == ("played_out", 0, [2, 1])


def test_an_annulment_can_decide_a_match_in_its_break_or_undo_a_leaving():
    match = ScriptedMatch.with_friend(5).play(1, 0, 0).end_set(None)
    annul(match.first)
    assert (match.wait_until(20).result, len(match.sets)) == (("played_out", 0, [2.5, 0.5]), 4)
    left = ScriptedMatch.with_friend().play(0).act(games.leave, 0)
    annul(left.set)
    assert left.result == ("stopped", None, [1, 0])
    given_up = ScriptedMatch.with_friend().end_set(0)
    annul(given_up.first)
    assert given_up.act(matches.give_up_match, 0).result == ("given_up", 1, [0, 0])


def test_a_timed_break_counts_as_the_players_one_clocked_game():
    me = create_guest()
    link = games.invite_friend(host=me, time_control=CLOCK, now=T0)
    match = ScriptedMatch.with_friend(players=(me, create_guest())).end_set(0)
    (playing,) = PLAYING.load([str(me.pk)]).values()
    assert (playing["game"], playing["between_sets"]) == (None, match.first.id)
    with refused("host_busy"):
        games.accept_invitation(game_id=link.pk, player_id=create_guest().pk, now=T0)
    with refused("already_playing"):
        games.begin_search(player_id=me.pk, time_control="5+3", holder="tab", now=T0)
    leaving = partial(games.leaving_for_another, game_id=match.first.id, player_id=me.pk, now=T0)
    with refused("unknown_time_control"), leaving():
        games.begin_search(player_id=me.pk, time_control="1+2", holder="tab", now=T0)
    assert match.state["ending"] is None
    with leaving():
        start_bot_game(player=me, level="easy", time_control=CLOCK, now=T0)
    assert match.result == ("left", 1, [1, 0])


def test_an_outage_is_added_to_the_break():
    match = ScriptedMatch.with_friend().end_set(0)
    version = strip(match.first)["version"]
    for when in (5, 65):
        games.stamp_uptime(now=at(when))
    assert match.wait_until(79).state["next_set"]["at"] == epoch_ms(at(80))
    assert strip(match.first)["version"] > version
    assert len(match.wait_until(80).sets) == 2


HARMS = {
    "ban": (lambda me, them: ban(me), ("left", 1)),
    "bans": (lambda me, them: [ban(me), ban(them)], ("stopped", None)),
    "block": (
        lambda me, them: players.block(player_id=me, other_id=them, now=T0),
        ("stopped", None),
    ),
    "block by the loser": (
        lambda me, them: players.block(player_id=them, other_id=me, now=T0),
        ("left", 0),
    ),
    "deletion": (lambda me, them: players.delete_account(player_id=me, now=T0), ("left", 1)),
}


@pytest.mark.parametrize("harm", HARMS)
def test_no_set_follows_a_ban_a_block_or_a_deleted_account(harm):
    do, result = HARMS[harm]
    match = ScriptedMatch.with_friend(players=(member(), member())).end_set(0)
    do(*match.player_ids)
    assert (match.wait_until(20).result, len(match.sets)) == ((*result, [1, 0]), 1)
    assert told(match.set, 20)[0] == "closed"
    patient = (
        ScriptedMatch.with_friend(clock=None, players=(member(), member())).end_set(0).press(1)
    )
    unharmed = ScriptedMatch.with_friend(clock=None).end_set(0)
    do(*patient.player_ids)
    matches.end_breaks_of_the_parted(now=at(2))
    assert (patient.result, unharmed.state["ending"]) == ((*result, [1, 0]), None)


@pytest.mark.parametrize(
    ("winners", "blockers", "result"),
    [((0, 1), (1,), ("stopped", None, [1, 1])), ((1,), (0, 1), ("left", 1, [0, 1]))],
)
def test_a_block_loses_the_match_only_for_a_player_who_is_behind(winners, blockers, result):
    match = ScriptedMatch.with_friend(clock=None, players=(member(), member()))
    for winner in winners[:-1]:
        match.end_set(winner).press(0).press(1)
    match.end_set(winners[-1])
    for seat in blockers:
        players.block(player_id=match.player_ids[seat], other_id=match.player_ids[1 - seat], now=T0)
    matches.end_breaks_of_the_parted(now=at(2))
    assert match.result == result


def test_a_ban_during_a_set_loses_the_match_unless_it_is_short_and_at_leisure():
    live, slow = ScriptedMatch.with_friend(), ScriptedMatch.at_leisure()
    for match in (live, slow):
        ban(match.player_ids[0], until=T0 + timedelta(hours=1))
    assert live.result == ("left", 1, [0, 1])
    with refused("banned"):
        slow.act(matches.give_up_match, 0)
    assert (len(slow.end_set(0).wait_until(3000).sets), slow.state["ending"]) == (1, None)
    with refused("next_set_waits"):
        slow.press(1)
    assert len(slow.wait_until(3601).sets) == 2


def test_a_guest_who_signs_in_during_a_break_plays_on_as_the_member():
    match, me = ScriptedMatch.with_friend().end_set(0), member()
    players.merge_guest(guest_id=match.player_ids[0], member_id=me.pk, now=T0)
    assert match.wait_until(20).sets[1].player_ids == [me.pk, match.player_ids[1]]


def test_a_guest_cannot_become_their_own_opponent_in_a_break():
    guest, me = create_guest(), member()
    ScriptedMatch.with_friend(clock=None, players=(guest, me)).end_set(0)
    with refused("own_opponent"):
        players.merge_guest(guest_id=guest.pk, member_id=me.pk, now=T0)


def test_a_switch_stops_the_rematch_but_not_the_match():
    match = ScriptedMatch.with_friend(2, rules="ttt.1")
    choose(ttt=False, strangers=False)
    assert match.play(0, 0).result == ("played_out", 0, [2, 0])
    with refused("game_off"):
        ask(match.set, 0)


def test_a_mesh_game_stays_single_and_takes_nothing_back():
    pair = Pair().begin()
    assert not pair.game.terms.take_backs
    with refused("not_over_mesh"):
        ScriptedGame.challenge(players=pair.game.players[::-1], sets=3)


def test_the_database_allows_one_next_set():
    match = ScriptedMatch.with_friend().play(0)
    place, other = match.first.game.in_series, ScriptedGame.start()
    with pytest.raises(IntegrityError), transaction.atomic():
        SeriesGame.objects.filter(pk=other.id).update(previous=place)


@pytest.mark.django_db(transaction=True)
def test_presses_from_two_tabs_each_and_two_timers_make_one_next_set():
    for _ in range(8):
        match = ScriptedMatch.with_friend().end_set(0)
        presses = [partial(match.first.act, matches.next_set, seat, 20) for seat in (0, 0, 1, 1)]
        timers = [partial(matches.end_due_breaks, now=at(20))] * 2
        assert race(*presses, *timers) == [None] * 6
        assert Game.objects.played_by(*match.player_ids).count() == len(match.sets) == 2


@pytest.mark.django_db(transaction=True)
def test_giving_up_as_the_next_set_starts_leaves_no_set_running():
    for _ in range(8):
        match = ScriptedMatch.with_friend(5).end_set(0)
        give_up = partial(match.first.act, matches.give_up_match, 0, 20)
        assert race(give_up, partial(matches.end_due_breaks, now=at(20))) == [None, None]
        assert match.result[:2] == ("given_up", 1)
        assert not games.starting.is_busy(*match.player_ids)
