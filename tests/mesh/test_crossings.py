"""Messages that pass each other: both sides come to one end, or the site says that they differ."""

import pytest

from games import actions as games
from mesh import notes
from mesh.actions import outbox, upkeep
from tests.mesh.clients import MEMBER, PEER, Client
from tests.mesh.letters import Pair
from tests.scripted import T0, at

pytestmark = pytest.mark.django_db

DRAWN, PLAYING = ("draw", "draw", None), ("playing", "playing", None)
CLAIM = ("draw_offer", {"r": "3fr"})
THRICE = "g1f3 g8f6 f3g1 f6g8 " * 2
WEEK = 7 * 86_400


def test_our_offer_crosses_their_move_and_they_accept_it():
    client = Client.after("")
    client.pair.do(games.offer_draw)
    client.move("e2e4")
    assert client.exchange().send("draw_accept")
    assert (client.exchange().ends, client.pair.game.ending) == (DRAWN, "draw_agreed")


def test_they_accept_our_offer_as_our_move_takes_it_back():
    client = Client.after("e2e4")
    client.pair.do(games.offer_draw)
    assert client.exchange().send("draw_accept")
    client.pair.move("e7e5")
    assert (client.exchange().ends, client.report["note"]) == (DRAWN, None)


def test_they_decline_one_offer_of_ours_and_accept_the_next():
    client = Client.after("")
    client.pair.do(games.offer_draw)
    client.move("e2e4")
    client.exchange().send("draw_decline")
    client.pair.do(games.offer_draw)
    assert client.exchange().send("draw_accept")
    assert client.exchange().ends == DRAWN


@pytest.mark.parametrize("answer", ["draw_decline", "move"])
def test_an_offer_that_they_have_turned_down_cannot_be_accepted(answer):
    client = Client.after("e2e4")
    client.pair.do(games.offer_draw).move("e7e5").deliver()
    client.pair.say(answer, {"m": "g1f3", "n": 2, "x": ""} if answer == "move" else {})
    assert client.pair.say("draw_accept").told() == ["protocol_error"]
    assert (client.pair.game.status, client.report["differs"]) == ("active", "draw")


def test_a_difference_is_forgotten_when_they_play_on():
    client = Client.after("")
    client.pair.say("draw_accept")
    client.move("e2e4")
    assert client.exchange().ends == PLAYING


def test_offers_that_cross_are_an_agreement():
    client = Client.after("")
    client.pair.do(games.offer_draw)
    client.send("draw_offer")
    assert (client.exchange().ends, client.report["note"]) == (DRAWN, None)


@pytest.mark.parametrize("accept", [True, False])
def test_we_answer_an_offer_that_our_move_had_cleared(accept):
    client = Client.after("e2e4")
    client.send("draw_offer")
    client.pair.move("e7e5")
    client.exchange().pair.do(games.answer_draw, accept=accept)
    assert client.exchange().ends == (("draw", "playing", "playing") if accept else PLAYING)
    assert client.report["note"] is None
    # They are offered the draw in return.
    assert client.send("draw_accept") == accept
    assert client.exchange().ends == (DRAWN if accept else PLAYING)


def test_our_acceptance_answers_the_offer_that_followed_their_move():
    client = Client.after("")
    client.send("draw_offer")
    client.exchange().pair.do(games.answer_draw, accept=True)
    client.move("e2e4")
    client.send("draw_offer")
    assert client.exchange().ends == DRAWN


def test_our_withdrawal_crosses_their_accept():
    client = Client(MEMBER)
    client.pair.do(games.withdraw_challenge)
    client.send("accept", {"w": client.pair.contact.address})
    client.move("e2e4")
    assert client.exchange().ends == ("no_result", "their_win", "their_win")
    assert client.report["note"] is None


def test_our_accept_crosses_their_withdrawal():
    client = Client(PEER)
    client.pair.do(games.answer_challenge, accept=True, starter=1).move("e2e4")
    client.send("decline")
    assert client.exchange().ends == ("no_result", "no_result", None)
    assert (client.pair.game.reason, client.report["note"]) == ("challenge_withdrawn", None)


def test_a_challenger_who_has_moved_cannot_withdraw():
    pair = Client.after("e2e4").pair
    assert (pair.say("decline").told(), pair.game.status) == (["protocol_error"], "active")


def test_a_decline_crosses_a_withdrawal():
    client = Client(MEMBER)
    client.pair.do(games.withdraw_challenge)
    client.send("decline")
    assert client.exchange().ends == ("no_result", "no_result", None)
    assert client.report["note"] is None


def test_they_claim_a_repetition_that_only_their_count_allows():
    client = Client.after("e2e4 e7e5 " + THRICE)
    client.send(*CLAIM)
    assert (client.exchange().ends, client.pair.game.reason) == (DRAWN, "repetition")
    assert client.report["note"] is None


def test_a_client_that_meant_such_a_claim_as_an_offer_has_it_accepted():
    pair = Client.after("e2e4 e7e5 " + THRICE).pair
    assert pair.say(*CLAIM).told() == ["draw_accept"]


def test_their_claim_crosses_our_move():
    client = Client.after(THRICE + "g1f3")
    client.send(*CLAIM)
    client.pair.move("e7e5")
    assert client.exchange().ends == DRAWN


def test_a_claim_is_only_an_offer_once_they_have_moved_on_themselves():
    client = Client.after(THRICE + "e2e4")
    client.send(*CLAIM)
    assert (client.exchange().ends, client.pair.game.draw_offer_open) == (PLAYING, True)


@pytest.mark.parametrize(("move", "differs"), [("g1f3", None), ("e2e4", "playing")])
def test_our_claim_crosses_their_move(move, differs):
    client = Client.after(THRICE)
    client.pair.do(games.claim_draw)
    client.move(move)
    assert client.exchange().ends == ("draw", differs or "draw", differs)


@pytest.mark.parametrize(
    ("theirs", "end", "differs"),
    [
        (lambda client: client.move("a2a3"), "their_win", None),
        (lambda client: client.move("h5f7"), "their_win", None),
        (lambda client: client.send("draw_offer"), "their_win", None),
        (lambda client: client.send("resign"), "your_win", "your_win"),
    ],
    ids=["move", "mate", "offer", "resignation"],
)
def test_our_resignation_crosses_their(theirs, end, differs):
    client = Client.after("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6")
    client.pair.do(games.resign)
    theirs(client)
    assert (client.exchange().ends, client.report["note"]) == (("their_win", end, differs), None)


def test_our_mate_crosses_their_acceptance_of_a_draw():
    client = Client.after("f2f3 e7e5 g2g4")
    client.pair.do(games.offer_draw)
    client.exchange().send("draw_accept")
    client.pair.move("d8h4")
    assert client.exchange().ends == ("your_win", "draw", "draw")
    ((line, _),) = notes.lines_for(client.pair.member.pk)
    assert line.text == "Their client has this game as a draw."


def test_a_last_move_that_they_refuse_differs_until_it_is_sent_again():
    client = Client.after("f2f3 e7e5 g2g4")
    client.pair.move("d8h4").deliver()
    client.pair.say("error", {"code": "invalid_move", "msg": "No", "ref": "move"})
    assert client.report["differs"] == "playing"
    client.pair.do(outbox.send_again)
    assert client.exchange().ends == ("your_win", "your_win", None)


def test_an_ending_that_they_are_told_as_a_resignation_differs():
    client = Client.after("e2e4")
    games.abort_game(game_id=client.pair.game.pk, note="", now=T0)
    assert client.exchange().ends == ("no_result", "their_win", "their_win")


def test_expiry_on_one_side_only_differs():
    late, early = Client.after("e2e4"), Client.after("e2e4")
    late.pair.say("resign", when=2 * WEEK)
    early.pair.move("e7e5").say("error", {"code": "session_expired", "msg": "No", "ref": "move"})
    assert (late.report["differs"], early.report["differs"]) == ("your_win", "no_result")
    upkeep.expire_games(now=at(2 * WEEK))
    assert early.report["differs"] is None


def test_a_move_that_ends_the_game_only_by_their_rules_differs():
    pair = Pair("four_in_a_row.1").begin().say("move", {"c": 0, "n": 1, "x": "draw"})
    assert [line.kind for line, _ in notes.lines_for(pair.member.pk)].count("draw") == 1
