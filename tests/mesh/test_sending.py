"""What a member's doings put in the outbox, and how it keeps them."""

import pytest
from django.core import serializers
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import actions as games
from games.clock import TIME_CONTROLS
from games.models import Game
from games.rules.chess import rules as chess_rules
from games.rules.replays import _kept
from mesh.actions import accounts, outbox, playing, upkeep
from mesh.feeds import DELIVERY
from mesh.models import Account, Outgoing, Session
from players import actions as players
from series.actions import rematch_by_challenge
from tests.members import ban, member
from tests.mesh.letters import Pair, mesh_member
from tests.scripted import T0, ScriptedGame, at, refused

pytestmark = pytest.mark.django_db


def as_white():
    """`accept` and the first move both wait."""
    pair = Pair("chess.1").say("challenge")
    return pair.do(games.answer_challenge, accept=True, starter=1).move("e2e4")


def fail(pair):
    (message,) = pair.due()
    outbox.settle(message=message, status="failed", failure="unreachable")
    return bytes(message.envelope)


def shown(pair):
    last = DELIVERY.load([pair.game.pk])[pair.game.pk]["last"]
    return last["command"], last["status"]


def test_a_games_actions_go_one_at_a_time_and_only_the_newest_move_and_offer_are_kept():
    pair = as_white().do(games.offer_draw)
    assert ([each.command for each in pair.due()], shown(pair)[1]) == (["accept"], "sending")
    assert pair.told() == ["accept", "move", "draw_offer"]
    assert (Outgoing.objects.count(), shown(pair)) == (2, ("draw_offer", "delivered"))


def test_a_failure_holds_up_its_own_game_only_and_goes_again_unchanged():
    pair = as_white()
    envelope = fail(pair)
    assert (pair.due(), shown(pair)) == ([], ("accept", "failed"))
    assert Pair(player=pair.member, peer=pair.contact.address).challenge().told() == ["challenge"]
    assert bytes(pair.do(outbox.send_again).due()[0].envelope) == envelope
    assert pair.told() == ["accept", "move"]
    with refused("nothing_to_send"):
        pair.do(outbox.send_again)


@pytest.mark.parametrize(
    ("resends", "announced", "again"), [(True, True, 1), (False, True, 0), (True, False, 0)]
)
def test_resending_when_they_announce(resends, announced, again):
    pair = as_white()
    envelope = fail(pair)
    accounts.set_delivery(player_id=pair.member.pk, resends=resends)
    accounts.hear(contact=pair.contact, announced=announced, now=T0)
    assert [bytes(each.envelope) for each in pair.due()] == [envelope] * again


def test_an_answer_shows_that_a_failed_message_did_arrive():
    pair = Pair("chess.1").challenge()
    fail(pair)
    assert shown(pair.say("accept", {"w": pair.member.address})) == ("challenge", "delivered")
    assert pair.move("e2e4").told() == ["move"]


def test_an_offer_that_a_move_has_overtaken_is_not_sent():
    pair = Pair("chess.1").begin().do(games.offer_draw)
    assert pair.say("move", {"m": "e2e4", "n": 0, "x": ""}).told() == []


def test_what_the_peer_refused_goes_again_with_a_new_nonce():
    pair = as_white()
    first = pair.deliver()[-1]
    pair.say("error", {"code": "protocol_error", "msg": "Not active", "ref": "move"})
    (second,) = pair.do(outbox.send_again).deliver()
    assert second["n"] != first["n"]
    assert second | {"n": first["n"]} == first
    with refused("nothing_to_send"):
        pair.do(outbox.send_again)


ENDINGS = {
    "abort": lambda pair: games.abort_game(game_id=pair.game.pk, note="", now=T0),
    "ban": lambda pair: ban(pair.member.pk),
    "ban of the peer": lambda pair: ban(pair.peer.pk),
    "deletion": lambda pair: players.delete_account(player_id=pair.member.pk, now=T0),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_that_lrgp_lacks_resigns_or_declines(ending):
    active, pending = as_white(), Pair().say("challenge")
    fail(active)
    for pair in (active, pending):
        ENDINGS[ending](pair)
    assert (active.told(), pending.told()) == (["accept", "move", "resign"], ["decline"])


def test_the_sites_limit_on_a_games_length_is_told_as_a_resignation(monkeypatch):
    monkeypatch.setattr(chess_rules, "LONGEST_PLIES", 2)
    try:
        sent = Pair("chess.1").begin().play_chess("a2a3").move("h7h6").deliver()
    finally:
        _kept.clear()
    assert [(each["c"], each["p"].get("x")) for each in sent] == [("move", ""), ("resign", None)]


def test_a_deleted_members_key_is_erased_once_the_resignation_has_gone():
    pair = Pair().begin()
    ENDINGS["deletion"](pair)
    upkeep.tidy(now=T0)
    assert Account.objects.served().get().private_key
    pair.deliver()
    upkeep.tidy(now=T0)
    assert (Account.objects.get().private_key, Account.objects.served().count()) == ("", 0)


def test_turning_off_ends_challenges_and_lets_games_finish():
    playing = Pair().begin()
    asked, asking = Pair(player=playing.member).say("challenge"), Pair(player=playing.member)
    asking.challenge()
    accounts.turn_off(player_id=playing.member.pk, now=T0)
    assert (asked.told(), asking.told()) == (["decline"], ["challenge", "decline"])
    assert Account.objects.served().exists()
    with refused("mesh_off"):
        asking.challenge()
    assert playing.say("resign").game.winner == 1
    assert not Account.objects.served().exists()
    accounts.turn_on(player_id=playing.member.pk, now=T0)
    assert Account.objects.served().get().address == playing.member.address


def test_no_mangala_no_clock_and_no_challenge_without_an_address():
    pair = Pair()
    for player, rules, clock, code in [
        (pair.member, "mangala.1", None, "not_over_mesh"),
        (pair.member, "chess.1", "5+3", "not_over_mesh"),
        (member(), "chess.1", None, "mesh_off"),
        (players.create_guest(), "chess.1", None, "mesh_off"),
    ]:
        with refused(code):
            games.challenge(
                player_id=player.pk,
                opponent_id=pair.peer.pk,
                rules_key=rules,
                time_control=TIME_CONTROLS.get(clock),
                now=T0,
            )
    assert not Game.objects.exists()


@pytest.mark.parametrize("first_challenger", ["member", "peer"])
def test_a_rematch_is_a_challenge_that_continues_the_series(first_challenger):
    pair = Pair("four_in_a_row.1")
    accept = {"t": pair.member.address}
    pair.begin() if first_challenger == "peer" else pair.challenge().say("accept", accept)
    first = pair.say("resign").game
    second = rematch_by_challenge(game_id=first.pk, player_id=pair.member.pk, now=at(5))
    pair.key = Session.objects.get(game=second).key
    assert pair.told() == ["challenge"]
    assert pair.say("accept", accept, when=6).move("4", when=7).told() == ["move"]
    assert pair.game.in_series.series_id == first.in_series.series_id


def test_chess_colours_are_drawn_by_whoever_accepts():
    player, whites = mesh_member(), set()
    for _ in range(30):
        pair = Pair("chess.1", player).say("challenge").do(games.answer_challenge, accept=True)
        white = pair.deliver()[0]["p"]["w"] == player.address
        assert white == (pair.game.turn == 1)
        whites.add(white)
    assert whites == {True, False}


def test_a_move_between_site_players_asks_nothing_of_the_mesh():
    scripted = ScriptedGame.start()
    with CaptureQueriesContext(connection) as queries:
        scripted.play("21")
    assert not [query for query in queries if '"mesh_' in query["sql"]]


def test_keys_and_the_outbox_survive_a_dump():
    pair = as_white()
    dump = serializers.serialize("json", [*Account.objects.all(), *Outgoing.objects.all()])
    Account.objects.update(private_key="")
    Outgoing.objects.all().delete()
    for row in serializers.deserialize("json", dump):
        row.save()
    assert (Account.objects.get().private_key, pair.told()) == ("5e" * 64, ["accept", "move"])


def test_declining_an_older_offer_loses_no_move_that_waits():
    pair = Pair("chess.1").begin().play_chess("e2e4")
    assert pair.do(games.offer_draw).told() == ["draw_offer"]
    pair.move("e7e5").do(games.offer_draw).say("draw_decline")
    assert (pair.told(), pair.game.draw_offer_open) == (["move"], False)


def test_a_refused_move_can_be_sent_again_although_an_offer_followed_it():
    pair = Pair("chess.1").begin().play_chess("e2e4")
    assert pair.move("e7e5").do(games.offer_draw).told() == ["move", "draw_offer"]
    pair.say("error", {"code": "invalid_move", "msg": "no", "ref": "move"}, when=5)
    assert DELIVERY.load([pair.game.pk])[pair.game.pk]["note"]["can_resend"]
    assert [each["p"]["m"] for each in pair.do(outbox.send_again, 6).deliver()] == ["e7e5"]


def test_an_unwanted_challenge_gets_silence_even_if_it_is_malformed():
    pair = Pair()
    games.set_challenge_policy(player_id=pair.member.pk, from_strangers=False)
    assert pair.say("challenge", {"x": 1}).told() == []


def test_strangers_share_one_daily_limit(monkeypatch):
    monkeypatch.setattr(playing, "FROM_STRANGERS_A_DAY", 3)
    friend = Pair().begin()
    for _ in range(5):
        Pair(player=friend.member).say("challenge").say("decline")
    again = Pair(player=friend.member, peer=friend.contact.address).say("challenge")
    assert (Game.objects.count(), again.game.status) == (4, "waiting")
