"""Two pupils at one tablet."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import actions
from games.actions import sharing
from games.models import Game
from games.state import game_state
from history.models import Result
from mangala_site.views.sharing import GUESSES_A_PLAYER
from players.actions import block, set_online
from series import matches
from tests.classes.scripted import (
    ScriptedClass,
    act,
    begun,
    refusal,
    signed_in,
    start_round,
    tend_boards,
)
from tests.members import ban, browser_of, member
from tests.scripted import WON_GAMES, refused
from tournaments.sheet import sheet_of

pytestmark = pytest.mark.django_db


class Desk:
    """A game, and the tablet on which one of its pupils is signed in."""

    def __init__(self, taught, game, owner, tablet):
        self.taught, self.id, self.owner, self.tablet = taught, game.pk, owner, tablet
        self.companion = game.player_at(1 - game.seat_of(owner.pk))
        set_online(player_id=owner.pk, online=True, now=timezone.now())

    @classmethod
    def paired(cls, **settings):
        taught = ScriptedClass()
        tablet = taught.tablet()
        assert taught.pair(two_to_a_device=True, **settings) is None
        return cls(taught, taught.games[0], taught.players[0], tablet)

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    @property
    def card(self):
        return self.taught.card(self.taught.players.index(self.companion))

    def press(self, verb, browser=None, **fields):
        return refusal((browser or self.tablet).post(f"/game/{self.id}/share/{verb}/", fields))

    def share(self):
        assert self.press("confirm", code=self.card.lower()) is None
        return self

    def for_companion(self, action, now=None, **fields):
        facts = {"game_id": self.id, "player_id": self.owner.pk, "now": now or timezone.now()}
        sharing.for_opponent(action, **facts, **fields)

    def play(self, moves=WON_GAMES["mangala.1"]):
        for move in moves:
            game = self.game
            if game.player_at(game.turn) == self.owner:
                act(actions.play_move, game, self.owner, ply=len(game.moves), move=move)
            else:
                self.for_companion(actions.play_move, ply=len(game.moves), move=move)
        return self


def test_28_children_play_two_rounds_on_14_tablets():
    taught = ScriptedClass(28)
    tablets = [taught.tablet(place) for place in range(14)]
    event = taught.start_tournament()
    for number in (1, 2):
        start_round(event)
        games, desks = taught.games, []
        assert len(games) == 14
        # A pair that has two tablets takes one, which frees the other for a pair that has none.
        at = {signed_in(tablet): tablet for tablet in tablets}
        for game in sorted(games, key=lambda game: not at.keys() & game.player_ids):
            if owner := next((each for each in game.players if each.pk in at), None):
                tablet = at[owner.pk]
            else:
                owner, free = game.player0, next(t for t in tablets if signed_in(t) is None)
                tablet = taught.tablet(taught.players.index(owner), free)
            assert game.get_absolute_url() in tablet.get("/classes/").text
            desks.append(Desk(taught, game, owner, tablet))
            if number == 1:
                desks[-1].share()
            else:
                assert desks[-1].press("ask") is None
                assert taught.press("share", games=game.pk) is None
        assert len({id(desk.tablet) for desk in desks}) == 14
        assert "Here: 28 of 28" in taught.browser.get(taught.url).text

        for desk in desks:
            desk.play(WON_GAMES["mangala.1"][:4])
        taught.press("pause", on="1")
        tend_boards()
        with refused("game_paused"):
            desks[0].play("6")
        taught.press("pause")
        tend_boards()
        for desk in desks:
            desk.play(WON_GAMES["mangala.1"][4:])
        tend_boards()
        event.refresh_from_db()
        assert sum(sheet_of(event).event.points().values()) == 14 * number
    assert Result.objects.count() == 2 * 28
    assert Game.objects.exclude(rated_at=None).count() == 28


def test_pairing_two_to_a_device_gives_each_pair_one_and_leaves_out_who_is_away():
    taught = ScriptedClass(9).arrive(0, 1, 2, 3)
    assert taught.pair(two_to_a_device=True, away=[taught.players[8].pk]) is None
    places = [sorted(map(taught.players.index, game.players)) for game in taught.games]
    assert sorted(first for first, _ in places) == [0, 1, 2, 3]
    assert sorted(second for _, second in places) == [4, 5, 6, 7]


def test_nothing_is_played_for_the_opponent_before_they_confirm_or_after_it_stops():
    desk = Desk.paired()
    for step in ("ask", "stop"):
        assert desk.press(step) is None
        with refused("not_shared"):
            desk.for_companion(actions.resign)
    assert desk.share().press("stop") is None
    with refused("not_shared"):
        desk.for_companion(actions.resign)
    desk.share().for_companion(actions.resign)
    assert desk.game.winner == desk.game.seat_of(desk.owner.pk)


def test_the_sharer_gets_nothing_else_of_the_other():
    desk = Desk.paired().share()
    assert signed_in(desk.tablet) == desk.owner.pk
    assert desk.card not in desk.tablet.get(f"/game/{desk.id}/").text
    other = begun(desk.owner, desk.companion)
    with refused("not_shared"):
        sharing.for_opponent(
            actions.resign, game_id=other.pk, player_id=desk.owner.pk, now=timezone.now()
        )
    assert refusal(desk.tablet.post(f"/game/{other.pk}/share/ask/")) == "cannot_share"
    with refused("not_shared"):
        sharing.for_opponent(
            actions.resign, game_id=desk.id, player_id=desk.companion.pk, now=timezone.now()
        )


def test_only_the_opponents_card_confirms_and_guesses_run_out():
    desk = Desk.paired()
    wrong = [desk.taught.card(0), ScriptedClass().card(), "💥", "0" * 9]
    for guess in range(GUESSES_A_PLAYER):
        assert desk.press("confirm", code=wrong[guess % len(wrong)]) == "wrong_code"
    assert desk.press("confirm", code=desk.card) == "many_wrong_codes"
    assert desk.press("confirm", browser_of(member()), code=desk.card) == "not_a_player"
    assert desk.taught.press("share", games=desk.id) is None
    assert desk.game.shared_at is not None


def test_teacher_confirms_only_what_their_own_pupils_asked_for():
    desk = Desk.paired()
    desk.taught.press("share", games=desk.id)
    desk.press("ask")
    ScriptedClass().press("share", games=desk.id)
    assert game_state(desk.game)["sharing"] == {"seat": 0, "confirmed": False}
    assert "They want to share a device" in desk.taught.browser.get(desk.taught.url).text


@pytest.mark.parametrize("how", ["own tablet", "owner moves", "next pupil", "teacher", "archive"])
def test_sharing_ends_when_either_leaves_the_device(how):
    desk = Desk.paired().share()
    {
        "own tablet": lambda: desk.taught.tablet(1),
        "owner moves": lambda: desk.taught.tablet(0),
        "next pupil": lambda: desk.tablet.post("/classes/next-pupil/"),
        "teacher": lambda: desk.taught.to_pupil("sign-out", 1),
        "archive": lambda: desk.taught.press("archive", on="1"),
    }[how]()
    assert (game_state(desk.game)["sharing"], desk.game.status) == (None, "active")


def test_companion_is_signed_out_elsewhere_and_their_name_cannot_be_tapped():
    desk = Desk.paired()
    own = desk.taught.tablet(1)
    desk.share()
    assert signed_in(own) is None
    page = Client().post(desk.taught.open_door(), {"pupil": desk.companion.pk})
    assert "already signed in" in page.text
    assert desk.game.shared_at is not None


def test_match_keeps_the_device_through_its_sets_and_a_pause_in_the_break():
    desk = Desk.paired(sets=3).share().play()
    desk.for_companion(matches.next_set)
    act(matches.next_set, desk.game, desk.owner)
    desk.id = desk.taught.games[0].pk
    desk.play()
    for on in ("1", ""):
        desk.taught.press("pause", on=on)
    desk.id = desk.taught.games[0].pk
    assert desk.play().game.terms.set_number == 3
    desk.taught.pair(two_to_a_device=True)
    assert desk.taught.games[0].sharing_seat is None


def test_both_seats_are_as_present_as_the_device_and_its_absence_is_free(settings):
    desk = Desk.paired(clock="3+2").share().play("213")
    game = desk.game
    assert [seat["offline"] for seat in game_state(game)["seats"]] == [False, False]
    seat, began = game.turn, game.turn_starts_at
    before_ms = game_state(game)["clock"]["remaining_ms"][seat]
    noticed = began + timedelta(seconds=10 + settings.OFFLINE_SECONDS)
    set_online(player_id=desk.owner.pk, online=False, now=noticed)
    assert [seat["offline"] for seat in game_state(desk.game)["seats"]] == [True, True]

    back = began + timedelta(minutes=30)
    actions.enforce_deadlines(now=back)
    set_online(player_id=desk.owner.pk, online=True, now=back)
    game = desk.game
    assert (game.status, game.shared_at is not None) == ("active", True)
    assert game.running_clock.stop(seat, back)[seat] == before_ms - 10_000
    actions.enforce_deadlines(now=back + timedelta(minutes=4))
    assert desk.game.ending == "on_time"


def test_sharing_lapses_when_the_device_comes_back_hours_later():
    desk = Desk.paired().share().play("21")
    for online, hours in ((False, 0), (True, 3)):
        now = timezone.now() + timedelta(hours=hours)
        set_online(player_id=desk.owner.pk, online=online, now=now)
    assert game_state(desk.game)["sharing"] is None


@pytest.mark.parametrize("how", ["a pupil signs in at home", "the tablet is opened again"])
def test_clocks_stay_stopped_when_sharing_ends_after_the_bell(how):
    desk = Desk.paired(clock="3+2").share().play("213")
    set_online(player_id=desk.owner.pk, online=False, now=timezone.now())
    before, evening = game_state(desk.game)["clock"], timezone.now() + timedelta(hours=3)
    if how == "a pupil signs in at home":
        desk.taught.tablet(1)
    else:
        set_online(player_id=desk.owner.pk, online=True, now=evening)
    actions.enforce_deadlines(now=evening + timedelta(hours=1))
    state = game_state(desk.game)
    assert (state["sharing"], state["status"], state["paused"]) == (None, "active", True)
    assert state["clock"]["remaining_ms"] == before["remaining_ms"]


def test_block_does_not_part_them_and_a_ban_ends_the_game():
    desk = Desk.paired(clock="5+3")
    block(player_id=desk.companion.pk, other_id=desk.owner.pk, now=timezone.now())
    desk.share().play("21")
    ban(desk.companion.pk, now=timezone.now())
    assert desk.owner == desk.game.player_at(desk.game.winner)
    with refused("game_over"):
        desk.for_companion(actions.offer_draw)


@pytest.mark.django_db(transaction=True)
def test_socket_moves_for_the_opponent_only_when_told_to_and_allowed_to(arrive):
    desk, tablet = Desk.paired(rules_key="ttt.1"), arrive()
    tablet.post("/join/", code=desk.taught.card(0))
    socket = tablet.connect(watch=desk.id)
    if desk.game.turn == 0:
        assert socket.ask("move", game=desk.id, ply=0, move="1") is None
    move = {"game": desk.id, "ply": len(desk.game.moves), "move": "5"}
    assert socket.ask("move", **move, for_opponent=True) == "not_shared"
    tablet.post(f"/game/{desk.id}/share/confirm/", code=desk.card)
    assert socket.ask("move", **move) == "not_your_turn"
    assert socket.ask("move", **move, for_opponent=True) is None
    assert socket.ask("leave", game=desk.id, for_opponent=True) is None
    assert desk.game.winner == 1  # that command is only ever the sender's own
