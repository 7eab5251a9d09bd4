import re

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, play_moves, play_out, seat_friends
from tests.clients import SHORT_GAME

pytestmark = pytest.mark.journey


def choices(tab):
    return tab.page.locator("#rematch-choices > :visible")


def boxes(tab):
    return tab.page.locator("#series .box")


def score(tab, within="#series"):
    return tab.page.locator(f"{within} .series-score")


def resign(tab):
    tab.hit(tab.page.locator("#resign"))
    tab.hit(tab.page.locator("#confirm [value=yes]"))


def in_game(number, *tabs):
    for tab in tabs:
        expect(boxes(tab).nth(number - 1)).to_have_class("box current")
        expect(boxes(tab).nth(number - 1)).to_have_attribute("aria-current", "true")
        tab.at_board()


def test_three_game_series_between_two_people_with_a_spectator(site, person):
    seats = seat_friends(person(site.url), person(site.url, PHONE, "tr", touch=True))
    host, friend = seats
    watcher = person(host.page.url)
    host_name, friend_name = host.name, friend.name.replace("Misafir", "Guest")
    starter = host.to_move
    play_moves(seats, starter, SHORT_GAME)
    expect(choices(host)).to_have_text(["Rematch", "New Game"])
    expect(choices(watcher)).to_have_text(["New Game"])
    expect(watcher.page.locator("#result .next-step:visible")).to_have_attribute("href", "/watch/")
    expect(score(host)).to_be_hidden()
    expect(score(host, "#result")).to_be_hidden()

    replay = host.another(f"{host.page.url}#replay")
    friend.press("Kapat", "#result")
    place = host.control("Rematch").bounding_box()
    host.control("Rematch").dblclick()
    expect(host.page.locator("#rematch-status")).to_have_text(re.compile(r"Waiting for .+ \d+ s"))
    assert host.control("Rematch").bounding_box() == place
    friend.sees("rövanş istiyor", "#result")
    friend.hears("rövanş istiyor")
    expect(choices(friend)).to_have_text(["Rövanş", "Hayır"])
    friend.press("Rövanş")
    watcher.sees("Going there in", "#result")
    in_game(2, host, friend, watcher)
    replay.sees("The next game has started", "#notice")
    replay.page.close()
    assert (host.to_move, host.seat, friend.seat) == (1 - starter, 0, 1)
    points = ["1 – 0", "0 – 1"][starter]
    expect(score(host)).to_have_text(f"You {points} {friend_name}")
    expect(score(watcher)).to_have_text(f"{host_name} {points} {friend_name}")
    expect(boxes(host).first).to_have_class(f"box seat-{starter}")
    expect(boxes(host).first.locator(".first")).to_have_text("30")
    expect(boxes(watcher).first).to_have_accessible_name(
        re.compile(r"Game 1: Guest \d+ won \((30–18|18–30)\)\. Guest \d+ moved first\.")
    )

    with host.page.context.expect_page() as opened:
        boxes(host).first.click()
    expect(opened.value.locator("#series .box").first).to_have_attribute("aria-current", "true")
    expect(opened.value.locator("#result")).to_be_hidden()
    opened.value.close()

    play_moves(seats, 1 - starter, SHORT_GAME)
    expect(score(host, "#result")).to_have_text(f"You 1 – 1 {friend_name}")
    host.press("New Game", "#result")
    friend.press("Rövanş")
    host.sees(f"{friend_name} wants a rematch", "#request")
    watcher.press("Close", "#result")
    host.press("Rematch", "#request")
    watcher.press("Stay here", "#notice")
    watcher.press("Next game", "#notice")
    in_game(3, host, friend, watcher)
    assert host.to_move == starter

    resign(friend)
    expect(score(watcher)).to_have_text(f"{host_name} 2 – 1 {friend_name}")
    expect(boxes(watcher).last).to_have_accessible_name(re.compile("resigned"))
    host.press("Rematch")
    friend.press("Hayır")
    host.sees(f"{friend_name} declined", "#result")
    expect(choices(host)).to_have_text(["New Game"])
    expect(choices(friend)).to_have_text(["Başka oyun seç"])
    friend.audit()


def test_series_against_the_bot(site, person):
    tab = person(site.url, PHONE, touch=True)
    tab.choose("bot", "5+3")
    tab.press("Play the bot")
    play_out(tab)
    expect(choices(tab)).to_have_text(["Play again", "New Game"])
    for number in (2, 3):
        tab.press("Play again")
        in_game(number, tab)
        resign(tab)
    expect(score(tab, "#result")).to_have_text(re.compile(r"You [01] – [23] Bot · Easy"))
    labels = boxes(tab).evaluate_all("boxes => boxes.map(box => box.ariaLabel)")
    assert ["You moved first" in label for label in labels] in (
        [True, False, True],
        [False, True, False],
    )

    # Had the bot lost, the card would lead on to the next one.
    site.shell(f"Game.objects.filter(pk='{tab.page.url.split('/')[-2]}').update(winner=0)")
    tab.page.reload()
    tab.audit()
    tab.press("Try a stronger bot Bot · Medium", "#result")
    tab.sees("Bot · Medium", "#far-seat")


def test_series_across_a_restart_that_drops_the_waiting_request(new_site, person):
    site = new_site()
    host, friend = seat_friends(person(site.url), person(site.url))
    resign(friend)
    host.press("Rematch")
    host.press("Withdraw", "#result")
    friend.sees("withdrew the request", "#result")
    host.press("Rematch")
    friend.sees("wants a rematch", "#result")
    site.server.kill()
    site.server.start()
    for tab in (host, friend):
        tab.sees("The server restarted", "#result")
    host.press("Rematch")
    friend.sees("wants a rematch", "#result")
    friend.press("Rematch")
    in_game(2, host, friend)

    site.server.kill()
    site.server.start()
    host.page.reload()
    in_game(2, host, friend)
    expect(score(host)).to_have_text(f"You 1 – 0 {friend.name}")


def test_asker_is_told_how_each_request_ended(new_site, person):
    site = new_site(MANGALA_REMATCH_SECONDS="4")
    host, friend = seat_friends(person(site.url), person(site.url))
    name = friend.name
    resign(friend)
    host.press("Rematch")
    host.sees(f"{name} didn't answer", "#result")
    host.page.reload()
    host.sees(f"{name} didn't answer", "#result")
    host.press("Rematch")
    host.sees("Waiting for", "#result")
    site.server.kill()
    host.sees(f"{name} didn't answer", "#result")
    site.server.start()
    friend.press("New Game", "#result")
    friend.press("Play the bot")
    host.sees(f"{name} moved on to another game", "#result")
    expect(choices(host)).to_have_text(["New Game"])


def test_card_offers_only_a_new_game_when_the_time_has_passed(new_site, person):
    site = new_site(MANGALA_REMATCH_WINDOW_SECONDS="2")
    host, friend = seat_friends(person(site.url), person(site.url))
    resign(friend)
    host.sees("The time for a rematch has passed.", "#result")
    expect(choices(host)).to_have_text(["New Game"])
    host.press("New Game", "#result")
    seat_friends(host, friend)


def test_card_offers_only_a_new_game_after_leaving(site, person):
    host, friend = seat_friends(person(site.url), person(site.url))
    resign(friend)
    host.press("New Game", "#result")
    seat_friends(host, friend)
    friend.press("Leave")
    friend.press("Leave", "#confirm")
    host.sees("This series is over.", "#result")
    expect(choices(host)).to_have_text(["New Game"])


def test_strip_of_two_hundred_games_and_the_request_fit_a_phone(site, person):
    host, friend = seat_friends(person(site.url, PHONE, "tr"), person(site.url), "none")
    first = host.page.url.split("/")[-2]
    for tab in (host, friend):
        tab.page.goto(site.url)
    latest = site.shell(
        "from django.utils import timezone\n"
        "from games.actions import resign\n"
        "from series.actions import ask_rematch\n"
        f"game = Game.objects.get(pk='{first}')\n"
        "for _ in range(199):\n"
        "    resign(game_id=game.pk, player_id=game.player1_id, now=timezone.now())\n"
        "    for pk in game.player_ids:\n"
        "        ask_rematch(game_id=game.pk, player_id=pk, now=timezone.now())\n"
        "    game = Game.objects.get(in_series__previous=game.pk)\n"
        "print(game.get_absolute_url())"
    )
    for tab in (host, friend):
        tab.page.goto(site.url + latest.strip())
    expect(score(host)).to_have_text(re.compile("Sen 199 – 0 Misafir"))
    expect(boxes(host)).to_have_count(6)
    expect(boxes(host).first).to_have_accessible_name("Önceki 195 oyun")
    host.audit()

    resign(host)
    host.page.goto(f"{site.url}/nowhere/")
    friend.press("Rematch")
    host.sees("rövanş istiyor", "#request")
    host.audit()


def test_card_fits_a_phone_with_the_longest_names_which_also_reach_the_title(site, person):
    seats = seat_friends(person(site.url, PHONE, "tr"), person(site.url, PHONE))
    resign(seats[0])
    seats[0].press("Rövanş")
    seats[1].sees("wants a rematch", "#result")
    seats[1].press("Rematch")
    in_game(2, *seats)
    watcher = person(seats[0].page.url, PHONE)
    names = ["Şükrü_Öğretmen_Efe1", "Wolfgang_Maximilian"]
    site.shell(
        "from players.actions import sign_up; from django.utils import timezone\n"
        f"game = Game.objects.get(pk='{watcher.page.url.split('/')[-2]}')\n"
        f"for player, name in zip(game.players, {names}):\n"
        "    sign_up(guest_id=player.pk, name=name,\n"
        "        password_hash=player.password, now=timezone.now())"
    )
    expect(watcher.page).to_have_title(f"{names[0]} – {names[1]} · Mangala")
    for tab, name in zip(seats, names, strict=True):
        expect(tab.page.locator("body")).to_have_attribute("data-member", name)
    play_moves(seats, seats[0].at_board().to_move, SHORT_GAME)
    for tab in (*seats, watcher):
        expect(tab.page.locator("#result")).to_be_visible()
        assert tab.layout_faults() == []
        tops = [each.bounding_box()["y"] for each in tab.page.locator(".column dd").all()]
        assert tops[0] == tops[1]
