"""Every action takes its locks in one order, so that no two can wait for each other."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.utils import timezone

from bots.actions import start_bot_game
from classes.actions import lesson, roll
from games import actions
from games.actions import searching, sharing
from games.clock import TIME_CONTROLS
from games.models import Game
from players import actions as players
from players.actions import create_guest
from series import matches
from tests.classes.scripted import ScriptedClass, act, begun, challenge, start_round
from tests.classes.test_shelter import on_the_mesh
from tests.games.test_lobby import roam
from tests.games.test_starting import search, start
from tests.members import ban, member
from tests.mesh.letters import Pair
from tests.ratings.scripted import rated
from tests.scripted import T0, WON_GAMES, ScriptedGame, at
from tests.series.matches import ScriptedMatch
from tests.series.rematches import ask, rematch
from tests.tournaments.scripted import ScriptedEvent
from tournaments.actions import organising, results

# SQLite has one lock for everything.
pytestmark = [pytest.mark.services, pytest.mark.django_db(transaction=True)]

ORDER = [
    *("players_player", "classes_classroom", "tournaments_tournament", "games_game"),
    *("history_record", "series_entry", "tournaments_pairing"),
]
# Whoever locks one of these holds its game, a player or its tournament.
UNORDERED = ("series_entry", "tournaments_pairing")
KEYS = {"history_record": "player_id", "series_entry": "game_id"}
CLOCK = TIME_CONTROLS["5+3"]


@contextmanager
def watching_locks():
    """Yields a list for each transaction, of (place in ORDER, row) as each was first locked."""
    transactions, current = [], None

    def note(execute, sql, parameters, many, context):
        nonlocal current
        if (updated := plainly_updated(sql)) and "RETURNING" not in sql:
            sql += f" RETURNING {KEYS.get(updated, 'id')}"
        result = execute(sql, parameters, many, context)
        if not connection.in_atomic_block:
            return result
        if connection.atomic_blocks[0] is not current or not connection.run_on_commit:
            current = connection.atomic_blocks[0]
            transactions.append([])
            connection.on_commit(lambda: None)
        for lock in locks_of(sql, parameters, context["cursor"].cursor):
            if lock not in transactions[-1]:
                transactions[-1].append(lock)
        return result

    with connection.execute_wrapper(note):
        yield transactions


def plainly_updated(sql):
    table = re.match(r'UPDATE "(\w+)"', sql)
    return table[1] if table and table[1] in ORDER and "FOR NO KEY UPDATE" not in sql else None


def locks_of(sql, parameters, cursor):
    if re.match('INSERT INTO "?history_record', sql):
        return [(ORDER.index("history_record"), parameters[0])]
    if in_bulk := re.search(r'^UPDATE "games_game" .* IN \((SELECT .* FOR NO KEY UPDATE)\)$', sql):
        rows = cursor.connection.execute(in_bulk[1], parameters[-in_bulk[1].count("%s") :])
        return [(ORDER.index("games_game"), game_id) for (game_id,) in rows]
    selected = re.search(r'^SELECT .* FROM "(\w+)".* FOR (NO KEY )?UPDATE', sql)
    table = selected[1] if selected else plainly_updated(sql)
    if table not in ORDER or not cursor.rowcount:
        return []
    rows = cursor.fetchall()
    cursor.scroll(0, "absolute")
    key = [each.name for each in cursor.description].index(KEYS.get(table, "id"))
    locks = [(ORDER.index(table), 0 if table in UNORDERED else row[key]) for row in rows]
    # An UPDATE promises no order, so it is given the worst.
    return locks if selected else sorted(locks, reverse=True)


def busy_member():
    """With games of every sort against several people, and a rematch request."""
    others, player = [create_guest() for _ in range(3)], member()
    others += [create_guest() for _ in range(3)]
    players.set_online(player_id=player.pk, online=True, now=T0)
    for other in others[::-1]:
        start(player, other, None)
        ScriptedGame.challenge(players=(other, player)).accept()
    ScriptedGame.challenge(players=(player, others[0]))
    asked = ScriptedGame(start(others[1], player))
    asked.act(actions.resign, 0)
    ask(asked, 0)
    return player, others, asked


def merge(player, others, asked):
    ban(player.pk, until=at(3600))
    ScriptedGame.challenge(players=(others[1], others[4])).accept().play(WON_GAMES["ttt.1"])
    guest = create_guest()
    for other in (others[0], others[5]):
        start(guest, other, None)
        ScriptedGame(start(guest, other, None)).act(actions.resign, 1)
    players.merge_guest(guest_id=guest.pk, member_id=player.pk, now=T0)


def leave_for_links(player, others, asked):
    left = start(player, others[2])
    for _ in range(6):
        link = actions.invite_friend(host=create_guest(), time_control=CLOCK, now=T0)
        left = actions.accept_invitation(
            game_id=link.pk, player_id=player.pk, leaving=left.pk, now=T0
        )
    with actions.leaving_for_another(game_id=left.pk, player_id=player.pk, now=T0):
        start_bot_game(player=player, level="easy", time_control=CLOCK, now=T0)


def end_blocked_game_and_annul_it(player, others, asked):
    scripted = ScriptedGame(start(player, others[1]))
    players.block(player_id=player.pk, other_id=others[1].pk, now=T0)
    scripted.play(WON_GAMES["mangala.1"])
    actions.set_annulled(game_id=scripted.id, annulled=True, note="", now=T0)


def outage_and_deadlines(player, others, asked):
    ScriptedGame(start(player, others[2])).play("11").set_online(0, False, 5)
    for when in (6, 100):
        actions.stamp_uptime(now=at(when))
    actions.enforce_deadlines(now=at(10**7))


def play_matches(player, others, asked):
    ScriptedMatch.with_friend(players=(player, others[2])).play(0).act(matches.give_up_match, 0)
    match = ScriptedMatch.with_friend(5, players=(player, others[3])).end_set(0).wait_until(20)
    match.end_set(1)
    for when in (21, 100):
        actions.stamp_uptime(now=at(when))
    link = actions.invite_friend(host=create_guest(), time_control=CLOCK, now=T0)
    actions.accept_invitation(game_id=link.pk, player_id=player.pk, leaving=match.set.id, now=T0)
    ScriptedMatch.at_leisure(players=(player, others[4])).end_set(0).wait_until(0)
    ban(player.pk)


def ban_mesh_player(*_):
    first = Pair("chess.1").begin().say("resign")
    second = Pair("chess.1", first.member, first.contact.address).begin().play_chess("e2e4 e7e5")
    ban(second.peer.pk)


def events_of(player):
    """Two, in each of which a game of theirs is under way."""
    made = [ScriptedEvent.on_screens(4, seated=[player], clock="none", sets=2) for _ in range(2)]
    return [event.start().play("11") for event in made]


def run_event(player, *_):
    event = ScriptedEvent.on_screens(4, format="knockout", sets=2).start().play("11")
    event.do(results.add_time, pairing_id=event.board().pk, seat=0)
    event.hand_over(1, create_guest())
    event.end_set(0).pause()
    event.pause(False)
    event.play_sets(1, 0).mark(2, "withdrawn")
    actions.set_annulled(game_id=event.game().id, annulled=True, note="", now=T0)
    event.tend().enter("1-0").start().undo()
    event.start().end_set(0).do(organising.delete_tournament)


def in_events(story):
    def told(player, *others):
        events = events_of(player)
        players.set_online(player_id=player.pk, online=False, now=T0)
        events[0].pause()
        players.set_online(player_id=player.pk, online=True, now=T0)
        events[1].add_organiser(player)
        STORIES[story](player, *others)
        for event in events:
            event.wait_until(1)

    return told


def merge_entrant(player, *_):
    events_of(guest := create_guest())
    ScriptedEvent.on_screens(3, seated=[player, guest], clock="none").start()
    players.merge_guest(guest_id=guest.pk, member_id=player.pk, now=T0)


def rate(player, *_):
    rivals = [member(), member()]
    for rival in rivals:
        annulled = rated(rival, player)
        rated(player, rival, moves=6, winner=None)
    actions.set_annulled(game_id=annulled.id, annulled=True, note="", now=T0)
    players.delete_account(player_id=player.pk, now=T0)


def leave_bots_for_each_other(player, others, _):
    for each in (others[3], player):
        roam(each)
        searching.leave_search(player_id=each.pk, holder="tab")
        start_bot_game(player=each, level="easy", time_control=CLOCK, now=T0)
    for each in (others[3], player):
        searching.confirm_opponent(player_id=each.pk, now=T0)


def run_class(player, *_):
    older, ours = ScriptedClass(2, player), ScriptedClass(5, player, "4/B")
    ours.allow(strangers="1", mesh="1").arrive().add_teacher(member())
    ours.call(lesson.pair_everyone, sets=3, with_teacher=True)
    for on in (True, False):
        ours.call(lesson.pause_all, on=on)
    ours.call(lesson.end_games)
    start_round(ours.start_tournament(older.arrive()))
    for game in ours.games:
        act(sharing.ask_to_share, game, game.player0)
        sharing.confirm_sharing(game_id=game.pk, now=timezone.now())
        for online in (False, True):
            players.set_online(player_id=game.player0_id, online=online, now=timezone.now())
    for on in (True, False):
        ours.call(lesson.pause_all, on=on)
    for place, pupil in enumerate(ours.players):
        assert Pair(player=on_the_mesh(pupil)).say("challenge").game
        Pair(player=pupil).say("challenge")
        begun(pupil, ours.players[place - 1])
        challenge(create_guest(), pupil)
    ours.call(roll.move_pupils, pupil_ids=[each.pk for each in ours.players[3:]], to=older.id)
    ours.allow().call(roll.sign_pupil_out, pupil_id=ours.players[0].pk, new_card=True)
    ours.call(roll.set_released, pupil_id=ours.players[0].pk, on=True)
    member(guest=ours.players[0])
    older.call(roll.delete_class)
    players.delete_account(player_id=player.pk, now=T0)


STORIES = {
    "ban": lambda player, *_: ban(player.pk),
    "delete": lambda player, *_: players.delete_account(player_id=player.pk, now=T0),
    "rename": lambda player, *_: players.rename(player_id=player.pk, name="Yeni", now=T0),
    "rematch": lambda player, others, asked: rematch(asked),
    "search": lambda player, others, _: [search(each) for each in (player, others[3])],
    "rate": rate,
    "confirm": leave_bots_for_each_other,
    "mesh": ban_mesh_player,
    "matches": play_matches,
    "merge": merge,
    "leave": leave_for_links,
    "annul": end_blocked_game_and_annul_it,
    "deadlines": outage_and_deadlines,
    "event": run_event,
    "class": run_class,
    "merge entrant": merge_entrant,
    **{f"{story} entrant": in_events(story) for story in ("ban", "delete", "rename")},
}


@pytest.mark.parametrize("story", STORIES)
def test_locks_go_players_classes_tournaments_games_records_series_boards_and_each_by_id(story):
    with watching_locks() as preparing:
        cast = busy_member()
    with watching_locks() as telling:
        STORIES[story](*cast)
    transactions = preparing + telling
    places = {0, 3, 4, 5} | ({2, 6} if story in ("event", "class") or "entrant" in story else set())
    places |= {1} if story == "class" else set()
    assert {place for locks in transactions for place, _ in locks} == places
    assert any(len(locks) > 1 for locks in telling)
    assert [locks for locks in transactions if locks != sorted(locks)] == []


def test_watch_sees_a_lock_out_of_order():
    game = ScriptedGame.start().game
    with watching_locks() as transactions, transaction.atomic():
        actions.lock_game(game.pk)
        players.lock_players(game.player0_id)
    assert transactions == [[(3, game.pk), (0, game.player0_id)]]


def test_watch_sees_the_locks_of_a_plain_update():
    first, second = sorted(ScriptedGame.start().id for _ in range(2))
    with watching_locks() as transactions, transaction.atomic():
        Game.objects.update(version=0)
    assert transactions == [[(3, second), (3, first)]]
