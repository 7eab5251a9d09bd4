"""What a peer's messages do, and what they do not."""

import pytest

from games import actions as games
from games.models import Game
from games.state import game_state
from mesh.actions import accounts, inbox, upkeep
from mesh.feeds import DELIVERY
from mesh.models import Incoming, Note
from players import actions as players
from players.models import Player
from tests.members import ban
from tests.mesh.letters import Pair, judge_all, mesh_member
from tests.scripted import T0, ScriptedGame, at, race, refused

pytestmark = pytest.mark.django_db

HOUR, DAY = 3600, 86_400


def drop_in(column, number):
    return {"c": column, "n": number, "x": ""}


@pytest.fixture
def four():
    return Pair("four_in_a_row.1").begin()


def report(pair):
    return DELIVERY.load([pair.game.pk])[pair.game.pk]


@pytest.mark.parametrize(
    ("command", "payload", "code"),
    [
        ("move", drop_in(7, 1), "invalid_move"),
        ("move", drop_in(-1, 1), "invalid_move"),
        ("move", drop_in(3, 0), "invalid_move"),
        ("move", drop_in(3, 1) | {"x": "draw"}, "invalid_move"),
        ("move", drop_in(3, 1) | {"x": "win", "w": "a" * 32}, "invalid_move"),
        ("move", drop_in(3, 1) | {"w": ""}, "protocol_error"),
        ("move", drop_in(True, 1), "protocol_error"),
        ("move", drop_in(3, 1.0), "protocol_error"),
        ("move", {"c": 3, "n": 1}, "protocol_error"),
        ("accept", {"t": "a" * 32}, "protocol_error"),
        ("decline", {"x": ""}, "protocol_error"),
        ("resign", {"w": "a" * 32}, "protocol_error"),
        ("draw_offer", {"r": "3fr"}, "protocol_error"),
        ("draw_accept", {}, "protocol_error"),
        ("draw_decline", {}, "protocol_error"),
    ],
)
def test_a_refused_action_changes_nothing_and_is_answered(four, command, payload, code):
    before = game_state(four.game)
    (error,) = four.say(command, payload).deliver()
    assert game_state(four.game) == before
    assert (error["a"], error["c"], error["s"]) == (four.app, "error", four.key)
    assert (error["p"]["code"], error["p"]["ref"], len(error["p"])) == (code, command, 3)
    assert 0 < len(error["p"]["msg"]) <= 80
    assert error["text"] == "[LRGP] Protocol error"
    assert report(four)["note"]["kind"] == "we_refused"


def test_a_move_out_of_turn_or_after_the_end_is_refused(four):
    assert four.say("move", drop_in(3, 1)).say("move", drop_in(3, 2)).told() == ["invalid_move"]
    assert four.say("resign").say("move", drop_in(3, 2)).told() == ["protocol_error"]
    assert four.game.moves == ["4"]


@pytest.mark.parametrize("lie", [{"b": "_X_______"}, {"t": ""}, {"t": "c" * 32}])
def test_tic_tac_toes_board_and_turn_are_recomputed(lie):
    pair = Pair().begin()
    move = {"i": 0, "b": "X________", "n": 1, "t": pair.member.address, "x": ""}
    assert pair.say("move", move | lie).told() == ["invalid_move"]
    assert (pair.say("move", move).told(), pair.game.moves) == ([], ["1"])


def test_only_the_responder_accepts_and_only_as_the_game_starts():
    theirs = Pair("four_in_a_row.1").say("challenge")
    assert theirs.say("accept", {"t": theirs.contact.address}).told() == ["protocol_error"]
    ours = Pair("four_in_a_row.1").challenge()
    ours.deliver()
    assert ours.say("accept", {"t": ours.contact.address}).told() == ["protocol_error"]
    assert (theirs.game.status, ours.game.status) == ("waiting", "waiting")


def test_a_copy_is_dropped_in_silence_even_of_a_refused_action(four):
    offer, early = four.envelope("draw_offer"), four.envelope("move", drop_in(0, 3))
    four.send(offer).do(games.answer_draw, accept=False).send(early)
    four.say("move", drop_in(3, 1)).move("4").deliver()
    assert four.send(offer).send(early).told() == []
    assert (four.game.draw_offer_open, four.game.moves) == (False, ["4", "4"])


def test_a_session_belongs_to_its_peer_and_its_game(four):
    move = four.envelope("move", drop_in(3, 1))
    intruder = Pair(four.app, four.member)
    intruder.key = four.key
    assert intruder.send(move).say("resign").say("challenge").told() == []
    assert four.say("challenge", a="chess.1").say("resign", a="chess.1").told() == []
    assert four.say("resign", s="0" * 16).say("challenge").told() == []
    assert (Game.objects.get().status, Player.objects.filter(kind="mesh").count()) == ("active", 1)
    # Their nonce was not used up by the intruder's copy.
    assert four.send(move).game.moves == ["4"]


def test_two_members_may_have_sessions_of_one_name(four):
    other = Pair(four.app, peer=four.contact.address)
    other.key = four.key
    other.begin().say("resign")
    assert (four.game.status, other.game.status) == ("active", "finished")


def test_a_challenge_with_a_payload_is_answered_and_opens_nothing():
    pair = Pair().say("challenge", {"clock": 5})
    assert (pair.told(), pair.game) == (["protocol_error"], None)


def test_an_error_is_shown_until_play_goes_on_and_is_never_answered(four):
    error = {"code": "odd_code", "msg": "<b>No\u202e</b>", "ref": "accept"}
    assert four.say("error", error).say("error", {"code": ""}).told() == []
    note = report(four)["note"]
    assert (note["kind"], note["code"], note["said"]) == ("they_refused", "odd_code", "<b>No</b>")
    assert report(four.say("move", drop_in(3, 1), when=1))["note"] is None


def test_draw_offers_follow_lrgp(four):
    four.say("draw_offer").do(games.answer_draw, accept=False)
    assert four.say("draw_offer").told() == ["draw_decline"]
    assert four.game.draw_offer_open
    assert four.say("draw_offer").say("draw_accept").told() == ["protocol_error"] * 2
    assert four.say("move", drop_in(3, 1)).do(games.offer_draw).told() == ["draw_offer"]
    assert four.say("draw_decline").told() == []
    assert (four.game.status, four.game.draw_offer_open) == ("active", False)


def test_offering_over_a_peers_offer_accepts_it(four):
    assert four.say("draw_offer").do(games.offer_draw).told() == ["draw_accept"]


# The position after 1... e5 stands for the third time, and no pawn could take en passant in it.
THRICE_BY_FIDE = "e2e4 e7e5 " + "g1f3 g8f6 f3g1 f6g8 " * 2


def test_a_members_repetition_is_counted_as_rust_does_only_over_the_mesh():
    on_site = ScriptedGame.start(None, rules="chess.1").play(THRICE_BY_FIDE.split())
    assert game_state(on_site.game)["claim"] == "repetition"
    pair = Pair("chess.1").begin().play_chess(THRICE_BY_FIDE)
    assert game_state(pair.game)["claim"] is None
    with refused("no_claim"):
        pair.do(games.claim_draw)
    pair.play_chess("g1f3").do(games.offer_draw).deliver()
    # A claim that holds ends the game, even over an open offer, and gets no reply.
    assert pair.say("draw_offer", {"r": "3fr"}).told() == []
    assert (pair.game.ending, pair.game.reason) == ("draw_claimed", "repetition")


def test_a_single_pawn_step_repeats_as_usual():
    pair = Pair("chess.1").begin().play_chess(THRICE_BY_FIDE.replace("e7e5", "e7e6"))
    assert pair.say("draw_offer", {"r": "agr"}).told() == ["protocol_error"]
    assert pair.do(games.claim_draw).deliver()[0]["p"] == {"r": "3fr"}


def test_a_rooks_move_is_not_taken_for_castling():
    opening = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1e2 e8e7 h1e1 h8e8 "
    pair = Pair("chess.1").begin().play_chess(opening + "e1h1")
    assert pair.game.moves[-1] == "e1h1"
    assert pair.move("e8g8").deliver()[0]["p"]["m"] == "e8g8"


def test_castling_long_onto_the_rook():
    pair = Pair("chess.1").begin().play_chess("d2d4 d7d5 b1c3 b8c6 c1f4 c8f5 d1d2 d8d7 e1a1")
    assert pair.game.moves[-1] == "e1c1"
    assert pair.move("e8c8").deliver()[0]["p"]["m"] == "e8a8"


@pytest.mark.parametrize(
    ("app", "begun", "lasts_s"),
    [
        ("chess.1", False, DAY + HOUR),
        ("ttt.1", True, DAY + HOUR),
        ("four_in_a_row.1", True, 7 * DAY + HOUR),
        ("chess.1", True, 7 * DAY + HOUR),
    ],
)
def test_expiry_has_an_hour_of_grace_and_sends_nothing(app, begun, lasts_s):
    pair = Pair(app).begin() if begun else Pair(app).challenge()
    games.enforce_deadlines(now=at(lasts_s - 1))
    assert pair.game.ending == ""
    upkeep.expire_games(now=at(lasts_s))
    assert (pair.game.ending, pair.game.winner, pair.told()) == ("expired", None, [])


def test_offers_and_declines_put_off_expiry_and_nothing_else_does():
    pair = Pair().begin().say("draw_offer", when=DAY)
    assert pair.game.deadline_at == at(2 * DAY + HOUR)
    pair.do(games.answer_draw, 2 * DAY, accept=False).deliver()
    pair.say("challenge", when=3 * DAY).say("draw_accept", when=3 * DAY)
    pair.say("error", {"code": "a", "msg": "b", "ref": "c"}, when=3 * DAY).deliver()
    assert pair.say("resign", when=3 * DAY + HOUR).told() == ["session_expired"]
    assert pair.game.ending == "expired"


def test_16_pending_with_one_peer_counting_our_own():
    first = Pair().challenge()
    again = [Pair(player=first.member, peer=first.contact.address) for _ in range(17)]
    assert [bool(each.say("challenge").game) for each in again[:16]] == [True] * 15 + [False]
    assert (first.told(), Note.objects.get().kind) == (["challenge"], "too_many")
    with refused("too_many_with_peer"):
        again[16].challenge()
    assert first.say("decline").game.ending == "declined"
    assert again[16].say("challenge").game


def test_a_peer_cannot_challenge_and_withdraw_without_end():
    first = Pair()
    for _ in range(32):
        Pair(player=first.member, peer=first.contact.address).say("challenge").say("decline")
    assert Game.objects.filter(ending="withdrawn").count() == Game.objects.count() == 30


@pytest.mark.slow
def test_128_pending_in_all_counting_our_own():
    player = Pair().challenge().member
    assert [bool(Pair(player=player).say("challenge").game) for _ in range(128)].count(False) == 1
    assert Player.objects.filter(kind="mesh").count() == 128
    with refused("too_many_over_mesh"):
        Pair(player=player).challenge()
    assert Pair(player=player).say("challenge", when=DAY + HOUR).game


def test_a_blocked_peers_messages_are_dropped(four):
    players.block(player_id=four.member.pk, other_id=four.peer.pk, now=T0)
    four.say("move", drop_in(3, 1)).say("move", drop_in(9, 9)).say("challenge", s="1" * 16)
    assert (four.told(), Game.objects.get().moves, report(four)["blocked"]) == ([], [], True)


def test_the_unknown_senders_setting_lets_only_past_opponents_challenge(four):
    games.set_challenge_policy(player_id=four.member.pk, from_strangers=False)
    stranger = Pair(player=four.member).say("challenge")
    assert (stranger.game, stranger.told(), Player.objects.count()) == (None, [], 2)
    stranger.arrive(stranger.envelope("challenge"))
    inbox.hold(message=Incoming.objects.get())
    assert not Incoming.objects.exists()
    assert Pair(player=four.member, peer=four.contact.address).say("challenge").game


def test_nobody_challenges_a_member_who_is_off_or_banned():
    off, banned = mesh_member(), mesh_member()
    accounts.turn_off(player_id=off.pk, now=T0)
    ban(banned.pk)
    assert [Pair(player=each).say("challenge").game for each in (off, banned)] == [None, None]


def test_messages_from_a_node_are_played_in_the_order_of_writing():
    pair = Pair("chess.1").challenge()
    pair.arrive(pair.envelope("move", {"m": "e2e4", "n": 0, "x": ""}), written_s=9, from_node=True)
    assert inbox.next_to_judge(collecting_for=pair.member.address) == []
    pair.arrive(pair.envelope("accept", {"w": pair.contact.address}), written_s=8, from_node=True)
    judge_all(pair.contact)
    assert (pair.game.moves, pair.told()) == (["e2e4"], [])


def test_unverified_messages_are_few_and_wait_a_day():
    pair = Pair()
    for number in range(40):
        pair.arrive(pair.envelope("challenge", s=f"{number:016x}"))
        inbox.hold(message=inbox.next_to_judge()[0])
    upkeep.tidy(now=at(DAY))
    assert (Incoming.objects.count(), inbox.next_to_judge(), Game.objects.count()) == (32, [], 0)
    upkeep.tidy(now=at(DAY + 2 * HOUR))
    assert not Incoming.objects.exists()


def test_a_full_inbox_asks_for_the_message_again(monkeypatch):
    monkeypatch.setattr(inbox, "MOST_WAITING", 2)
    pair = Pair()
    assert [pair.arrive(pair.envelope("challenge")) for _ in range(3)] == [True, True, False]
    assert pair.arrive(pair.envelope("challenge"), from_node=True)
    assert len(inbox.next_to_judge()) == 3


@pytest.mark.django_db(transaction=True)
def test_two_resignations_at_once_end_the_game_once(four):
    four.arrive(four.envelope("resign"))
    race(lambda: judge_all(four.contact), lambda: four.do(games.resign))
    told = {1: [], 0: ["resign", "protocol_error"]}
    assert four.told() == told[four.game.winner]


def test_a_peers_second_offer_does_not_accept_their_first(four):
    four.say("draw_offer")
    with refused("already_offered"):
        games.offer_draw(game_id=four.game.pk, player_id=four.peer.pk, now=at(0))
