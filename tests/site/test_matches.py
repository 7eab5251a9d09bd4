"""Matches, the clocks and take-backs, wherever the site offers or shows them."""

import json

import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from accounts.tokens import create_token
from games import actions
from games.models import Game
from history.export import export_lines
from leisure.feeds import WAITING, my_games
from players.actions import create_guest
from tests.clients import friend_game
from tests.members import browser_of, member, moderator
from tests.scripted import T0, ScriptedGame
from tests.series.matches import ScriptedMatch
from tests.series.rematches import finished, rematch


def game_at(response):
    return Game.objects.get(pk=response.url.split("/")[-2])


def rows(match, seat, *fields):
    found = my_games(match.player_ids[seat], "all", 0)["games"]
    return [tuple(row[field] for field in fields) for row in sorted(found, key=lambda r: r["set"])]


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/play/friend/", "/play/bot/", "/games/new/?with=link"])
@pytest.mark.parametrize(
    ("clock", "full_ms", "increment_ms"),
    [("5+0", 300_000, 0), ("1+2", 60_000, 2000), ("30s", 30_000, 0)],
)
def test_each_way_in_offers_the_clocks_and_a_match(client, path, clock, full_ms, increment_ms):
    page = client.get(path if "?" in path else "/").text
    assert f'name="clock" value="{clock}"' in page
    assert 'name="sets" value="5"' in page
    game = game_at(client.post(path, {"clock": clock, "sets": "5", "rules": "mangala.1"}))
    assert (game.remaining1_ms, game.increment_ms, game.terms.sets) == (full_ms, increment_ms, 5)
    assert str(game.time_control) == clock
    for bad in ({"sets": "4"}, {"sets": "three"}, {"clock": "31s"}):
        assert client.post(path, {"clock": clock, "rules": "mangala.1", **bad}).status_code == 400


@pytest.mark.django_db
def test_sets_are_remembered_until_others_are_chosen(client):
    client.post("/play/bot/", {"clock": "none", "sets": "3"})
    client.post("/play/bot/", {"clock": "none", "level": "hard"})
    remembered = client.get("/").context["choices"]
    assert (remembered["bot_sets"], remembered["friend_sets"]) == ("3", "1")


@pytest.mark.django_db
def test_the_lobby_keeps_its_three_clocks(client):
    assert client.post("/play/opponent/", {"clock": "30s"}).status_code == 400
    form = client.get("/").text.split('aria-labelledby="find-opponent"')[1].split("</form>")[0]
    assert (form.count('name="clock"'), 'name="sets"' in form) == (3, False)


@pytest.mark.django_db
@pytest.mark.parametrize(("who", "seconds"), [("me", [600, 300]), ("them", [300, 600])])
def test_both_are_told_of_extra_time_before_they_start(client, who, seconds):
    game = game_at(client.post("/play/friend/", {"extra_time": who, "sets": "3"}))
    assert [game.remaining0_ms, game.remaining1_ms] == [1000 * each for each in seconds]
    told = ["You get twice the time", "Your opponent gets twice the time"]
    for browser, text in zip((client, Client()), told[:: 1 if who == "me" else -1], strict=True):
        page = browser.get(game.get_absolute_url()).text
        assert [each for each in told if each in page] == [text]
        assert "Match of 3 sets" in page


@pytest.mark.django_db
def test_starting_a_clocked_game_in_a_break_asks_first_and_keeps_the_settings():
    match = ScriptedMatch.with_friend().end_set(0)
    client, form = browser_of(match.first.game.player0), {"clock": "30s", "sets": "2"}
    asked = client.post("/play/bot/", form).context["fields"]
    assert (asked, match.state["ending"]) == (form | {"leave": match.first.id}, None)
    assert game_at(client.post("/play/bot/", asked)).terms.sets == 2
    assert match.result == ("left", 1, [1, 0])


@pytest.mark.django_db
def test_history_profiles_and_the_home_page_group_by_match_and_by_series():
    me, rival = member(guest=create_guest()), member(guest=create_guest())
    match = ScriptedMatch.with_friend(players=(me, rival)).play(0, None, 0)
    ScriptedMatch(rematch(match.set)).play(1)
    client = browser_of(me)
    for page in (client.get("/history/"), Client().get(me.get_absolute_url())):
        text = " ".join(page.text.split())
        assert "Match under way 0 – 1 · 3 sets" in text
        assert "Match won 2½ – ½ · 3 sets" in text
        assert [len(group.rows) for group in page.context["groups"]] == [1, 3]
    assert "Match lost ½ – 2½" in " ".join(browser_of(rival).get("/history/").text.split())
    assert [each.score for each in client.get("/").context["recent"]] == ["0 – 1", "2½ – ½"]

    first = finished(loser=1)
    rematch(first).act(actions.resign, 1)
    home = browser_of(first.game.player1).get("/").text
    assert ("Series of 2 games" in home, ">0 – 2<" in home) == (True, True)


@pytest.mark.django_db
def test_the_games_tab_shows_each_set_and_a_break_that_waits_on_the_player():
    match = ScriptedMatch.with_friend(clock=None).end_set(1).press(1)
    facts = ("set", "sets", "stage", "standing", "waiting")
    assert rows(match, 0, *facts) == [(1, 3, "active", "next_set", False)]
    assert WAITING.load([str(match.player_ids[0])])[str(match.player_ids[0])]["count"] == 1
    assert rows(match, 1, *facts) == [(1, 3, "active", "ready", False)]
    (waiting,) = WAITING.load([str(match.player_ids[1])]).values()
    assert [news["what"] for news in waiting["news"]] == ["ended"]
    assert (
        browser_of(match.first.game.player0).get("/").context["waiting"].game_id == match.first.id
    )
    match.press(0).end_set(1)
    summary = {"score": [0, 2], "ending": "played_out", "winner": 1, "sets_begun": 2}
    assert (
        rows(match, 0, "standing", "match") == [("over", {"id": match.state["id"], **summary})] * 2
    )


@pytest.mark.django_db
def test_the_admin_shows_a_sets_match_and_a_series_matches():
    match, client = ScriptedMatch.with_friend().play(0, None, 0), browser_of(moderator())
    line = "Match of 3 sets · 2½ – ½ · Played out"
    assert f"Set 2 · {line}" in client.get(f"/admin/games/game/{match.sets[1].id}/change/").text
    series = match.first.game.in_series.series_id
    assert line in client.get(f"/admin/series/series/{series}/change/").text


@pytest.mark.django_db(transaction=True)
def test_the_download_has_the_match_and_the_take_backs():
    match = ScriptedMatch.with_friend(2, "30s").play(0)
    mover = match.set.game.turn
    match.set.play("1").act(actions.ask_take_back, mover, take_backs=0)
    match.act(actions.answer_take_back, 1 - mover, accept=True)

    async def download(player):
        return "".join([part async for part in export_lines(player, {}, "en")])

    lines = map(json.loads, async_to_sync(download)(match.first.game.player0).splitlines())
    assert [
        (
            each["set"],
            each["sets"],
            each["match"]["score"],
            each["time_control"],
            each["take_backs"],
        )
        for each in lines
    ] == [(1, 2, [1, 0], "30s", [0, 0]), (2, 2, [1, 0], "30s", [1 - mover, mover])]


@pytest.mark.django_db
def test_the_api_takes_sets_and_one_game_is_still_the_default():
    token = create_token(member=member(), name="program", now=T0)
    program, path = (
        Client(headers={"Authorization": f"Bearer {token}"}),
        "/api/v1/games/new/?with=link",
    )
    form = {"rules": "chess.1", "clock": "30s"}
    assert program.post(path, form).json()["sets"] == 1
    game = program.post(path, form | {"sets": "3"}).json()
    assert (game["sets"], game["set"], game["clock"]["per_move"]) == (3, 1, True)
    assert program.post(path, form | {"sets": "4"}).json()["code"] == "bad_choice"


@pytest.mark.django_db
def test_pgn_names_a_clock_of_so_much_a_move(client):
    game = ScriptedGame.start("30s", rules="chess.1")
    assert '[TimeControl "1/30"]' in client.get(f"/game/{game.id}/notation/").text


@pytest.mark.slow
def test_a_break_survives_a_kill_and_its_time_is_given_back(new_site, visit):
    site = new_site(MANGALA_NEXT_SET_SECONDS="8")
    people = [visit(site), visit(site)]
    game, seats = friend_game(*people, sets="3")
    assert [seats[0].ask(each, game=game) for each in ("resign", "next_set")] == [None, None]
    site.server.kill()
    site.shell(
        "from datetime import timedelta; from django.db.models import F\n"
        "down = timedelta(minutes=5)\n"
        "Uptime.objects.update(stamped_at=F('stamped_at') - down)\n"
        "Game.objects.update(break_ends_at=F('break_ends_at') - down)"
    )
    site.server.start()
    back = people[1].connect()
    assert back.ask("watch_series", game=game) is None
    assert back.all("series")[0]["matches"][0]["next_set"]["ready"] == 0
    (match,) = back.latest("series", lambda series: series["latest"]["live"])["matches"]
    assert (match["score"], len(match["boxes"])) == ([0, 1], 2)


@pytest.mark.services
def test_players_on_two_processes_get_one_next_set(new_site, visit):
    site = new_site(MANGALA_NEXT_SET_SECONDS="0.3")
    game, seats = friend_game(visit(site), visit(site.add_server()), sets="5")
    for _ in range(2):
        assert seats[0].ask("resign", game=game) is None
        presses = [(seat, seat.send("next_set", game=game)) for seat in seats * 2]
        assert [seat.answer_to(ref) for seat, ref in presses] == [None] * 4
        moved_on = lambda news, old=game: news["game"] not in (None, old)  # noqa: E731
        (game,) = {seat.latest("playing", moved_on)["game"] for seat in seats}
    assert site.shell("print(Game.objects.count())") == "3\n"
