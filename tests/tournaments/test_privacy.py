"""Who can find an event, and who sees the names that were typed for it."""

import json

import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from live import codes
from tests.accounts.test_tokens import program, token_for
from tests.downloads import workbook
from tests.members import browser_of, member, moderator
from tests.moderation.test_admin import do
from tests.scripted import T0
from tests.tournaments.scripted import ScriptedEvent, addresses
from tournaments.actions import entering, organising
from tournaments.names import Named

pytestmark = pytest.mark.django_db


def listed_event():
    event = ScriptedEvent.on_screens(3, seated=[member()], format="swiss")
    for seed in (1, 2, 3):
        named = Named(f"Gizli Kişi{seed}", "Gizli Okul", "Gizli Grup")
        event.to_entrant(entering.edit_entrant, seed, named=named, extra_time=False)
    organising.set_listed(tournament_id=event.id, listed=True, now=T0)
    return event


def leaks(event, client, paths):
    def whole(answer):
        body = str(workbook(answer)) if "spreadsheet" in answer["Content-Type"] else answer.text
        return f"{body} {answer.headers} {answer.cookies} {answer.redirect_chain}"

    said = {path: whole(client.get(path, follow=True)) for path in paths}
    return [path for path, text in said.items() if "Gizli" in text or event.code in text]


def test_public_address_shows_neither_typed_names_nor_the_code():
    event, outsider = listed_event(), browser_of(ayla := member("Ayla"))
    key, api = event.tournament.public_key, program(token_for(ayla))
    outsider.post(f"/join/{key}/", {"name": "Ayla"})
    assert event.names[3] == "Ayla"
    assert not leaks(event, Client(), [f"/join/{key}/", f"/tournaments/{key}/"])
    game = event.start().game(2).id
    others = ["/", "/tournaments/", "/tournaments/download/", f"/game/{game}/", f"/join/{key}/"]
    for _ in range(2):
        assert not leaks(event, outsider, [*addresses(event, key, desk=True), *others])
        assert not leaks(event, api, [f"/api/v1/tournament/{key}/"])
        event.play_out()
    standings = outsider.get(f"/tournaments/{key}/standings/").text
    assert ("Ayla" in standings, "Player 2" in standings) == (True, True)
    assert not outsider.get(f"/tournaments/{key}/standings/?find=gizli").context["page"]


def test_game_names_its_players_only_to_those_who_have_the_code():
    event = listed_event().start()
    game, player = f"/game/{event.game().id}/", event.player(1)
    paths = [game, f"{game}frames/", "/watch/", f"/player/{player.pk}/", "/tournaments/"]
    assert not leaks(event, Client(), paths)
    assert leaks(event, browser_of(event.player(3)), paths[:-1]) == [game]
    event.play().play_out()
    assert not leaks(event, Client(), [*paths, f"{game}review/"])
    (parent := Client()).get(f"/tournaments/{event.code}/")
    assert leaks(event, parent, paths) == [game]


@pytest.mark.django_db(transaction=True)
def test_download_of_games_has_no_typed_names():
    event = listed_event().start()
    download = browser_of(event.player(1)).get("/history/download/")

    async def read():
        return b"".join([part async for part in download.streaming_content]).decode()

    text = async_to_sync(read)()
    assert (event.game().id in text, "Gizli" in text) == (True, False)


def test_feeds_carry_no_names_and_tell_a_player_their_game(arrive):
    event, child = listed_event(), arrive()
    child.post(f"/join/{event.code}/", name="Gizli Ece")
    playing, watching = child.connect(), arrive().connect()
    assert playing.ask("watch_tournament", code=event.code.lower()) is None
    for command in ("watch_tournament", "watch_boards"):
        assert watching.ask(command, code=event.tournament.public_key) is None
        assert watching.ask(command, code="nothing") == "unknown_code"
    assert playing.latest("tournament_seat")["game"] is None
    game = event.start().game(2).id
    playing.latest("tournament_seat", lambda seat: seat["game"] == game)
    watching.latest("tournament", lambda told: told["round"] == 1)
    watching.latest("boards", lambda told: len(told["boards"]) == 2)
    assert watching.ask("watch", game=game) is None
    event.pause()
    playing.latest("tournament_seat", lambda seat: seat["game"] is None)
    heard = json.dumps(watching.messages + playing.messages)
    assert ("Gizli" in heard, event.code in heard) == (False, False)


def test_moderator_lists_unlists_closes_and_reopens():
    event, mod = ScriptedEvent(), browser_of(moderator())
    public, own = (f"/tournaments/{key}/" for key in (event.tournament.public_key, event.code))

    def seen():
        statuses = [Client().get(path).status_code for path in (public, own)]
        return *statuses, "Bahar Kupası" in Client().get("/tournaments/").text

    assert seen() == (404, 200, False)
    for verb, expected in [
        ("list", (200, 200, True)),
        ("unlist", (404, 200, False)),
        ("list", (200, 200, True)),
        ("close", (404, 410, False)),
        ("reopen", (404, 200, False)),
    ]:
        assert event.names[0] in do(mod, event.tournament, verb).text
        assert seen() == expected, verb
        assert browser_of(event.organiser).get(own).status_code == 200


def guess(client, code="ZZZZZZZ", address="127.0.0.1"):
    return client.get(f"/join/{code}/", REMOTE_ADDR=address).get("Mangala-Refusal")


def at_the_door():
    client = Client()
    client.get("/")
    return client


def test_one_guesser_is_stopped_and_the_room_is_not():
    event, guesser = ScriptedEvent(), at_the_door()
    answers = [guess(guesser) for _ in range(codes.GUESSES_A_BROWSER + 1)]
    assert answers == ["unknown_code"] * codes.GUESSES_A_BROWSER + ["too_many_codes"]
    assert guess(guesser, event.code) == "too_many_codes"
    assert guess(at_the_door(), event.code) is None


def test_network_that_has_used_up_its_guesses_keeps_the_code_that_it_uses(monkeypatch):
    monkeypatch.setattr(codes, "GUESSES_AN_ADDRESS", 3)
    ours, another = ScriptedEvent(), ScriptedEvent()
    assert [guess(Client(), ours.code) for _ in range(5)] == [None] * 5
    assert [guess(Client()) for _ in range(4)] == ["unknown_code"] * 3 + ["many_codes_here"]
    assert [guess(Client(), each.code) for each in (ours, another)] == [None, "many_codes_here"]
    assert guess(Client(), another.code, address="127.0.0.2") is None
    assert guess(browser_of(another.organiser), another.code) is None
