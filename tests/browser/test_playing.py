import re

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, SIDEWAYS, play_moves, play_out, seat_friends
from tests.cases import read_cases

pytestmark = pytest.mark.journey


def test_strangers_play_a_clocked_game_while_a_third_watches_and_then_replays_it(site, person):
    english, turkish = person(site.url), person(site.url, PHONE, "tr", touch=True)
    english.audit(scrolls=True)
    english.press("Find an opponent")
    english.sees("Looking for an opponent")
    turkish.press("Rakip bul")
    seats = [english.at_board(), turkish.at_board()]
    seats.sort(key=lambda tab: tab.seat)
    starter, moves = english.to_move, read_cases("games")[0]["moves"]
    assert turkish.name.startswith("Misafir ")
    play_moves(seats, starter, moves[:5])

    watcher = person(f"{site.url}/watch/", SIDEWAYS)
    # It is the newest game between people, so it is featured, and follows each move.
    watcher.sees(english.name, "#featured")
    link = watcher.control("Open this game")
    expect(link).to_be_visible()
    watcher.audit(scrolls=True)
    play_moves(seats, starter, moves[5], after=moves[:5])
    watcher.shows(starter, moves[:6], within="#featured")
    link.click()
    watcher.shows(starter, moves[:6])
    expect(english.page.get_by_role("img", name="1 spectator")).to_be_visible()
    turkish.audit()

    watcher.page.keyboard.press("ArrowLeft")
    play_moves(seats, starter, moves[6:9], after=moves[:6])
    watcher.sees("Move 3 of 5")
    watcher.shows(starter, moves[:5])
    watcher.press("Back to live")
    watcher.press("Flip board")
    assert watcher.seat == 1
    watcher.shows(starter, moves[:9])

    play_moves(seats, starter, moves[9:], after=moves[:9])
    winner = seats[1 - starter]
    for tab in (english, turkish, watcher):
        column = tab.page.locator("#result .column.winner")
        expect(column.locator("dt")).to_contain_text(winner.name[-4:])
        expect(column.locator("dd strong")).to_have_text("27")
    english.hears("the game is over")
    turkish.audit()

    replay = person(english.page.url)
    replay.shows(starter, moves)
    for key, ply in (("Home", 0), ("ArrowRight", 1), ("End", 32), ("ArrowLeft", 31)):
        replay.page.keyboard.press(key)
        replay.shows(starter, moves[:ply])
    replay.press("Previous move")
    replay.shows(starter, moves[:30])
    replay.page.get_by_role("button", name="Move 2:").last.click()
    replay.shows(starter, moves[:4])
    replay.audit()


def test_watch_replays_an_example_until_a_game_begins(new_site, person, visit):
    site = new_site()
    tab = person(f"{site.url}/watch/", (1920, 1080))
    tab.sees("No live game to watch right now")
    tab.sees("Blue won", "#featured")
    tab.press("Play it through")
    tab.sees("An example game", "#featured")
    expect(tab.page.locator("#featured .count").nth(6)).to_have_text(re.compile(r"^[1-9]$"))
    tab.press("Pause")
    assert tab.page.locator("#featured .board").bounding_box()["width"] > 1100
    game = visit(site).start("/play/bot/", clock="none")
    expect(tab.control("Open this game")).to_have_attribute("href", f"/game/{game}/")
    tab.sees("This is the only game just now")


def test_lonely_search_offers_the_bot_and_the_game_is_played_out(site, person):
    tab = person(site.url, PHONE, touch=True)
    tab.press("Find an opponent")
    tab.press("Cancel")
    tab.press("Find an opponent")
    expect(tab.control("Play the bot")).to_be_visible()
    tab.audit()
    tab.press("Play the bot")
    tab.sees("Bot · Easy", "#far-seat")
    play_out(tab)
    assert sum(map(int, tab.page.locator("#result strong").all_inner_texts())) == 48
    tab.press("Looking for an opponent · 5+3")
    tab.press("Cancel")
    expect(tab.control("Find an opponent")).to_be_visible()


def test_draw_offers_resigning_and_leaving(site, person):
    host, friend = seat_friends(person(site.url), person(site.url, language="tr"))
    host.press("Offer a draw")
    friend.hears("beraberlik teklif ediyor")
    friend.audit()
    friend.press("Reddet")
    friend.press("Beraberlik teklif et")
    host.press("Accept")
    host.sees("Both players agreed to a draw.", "#result")

    for tab in (host, friend):
        tab.page.goto(site.url)
    seat_friends(host, friend, "none")
    host.press("Resign")
    host.audit()
    host.press("Keep playing")
    host.press("Resign")
    host.press("Resign", "#confirm")
    friend.sees("pes etti", "#result")

    for tab in (host, friend):
        tab.page.goto(site.url)
    seat_friends(host, friend)
    host.press("Leave")
    host.press("Leave", "#confirm")
    expect(host.control("Find an opponent")).to_be_visible()
    friend.sees("oyundan çıktı", "#result")


def test_invitation_on_a_classroom_network(site, person):
    url = site.url.replace("127.0.0.1", "classroom.test")
    host = person(url, PHONE, "tr")
    host.press("Arkadaşınla oyna")
    host.press("Kopyala")
    host.sees("Kopyalandı")
    host.audit()
    friend = person(host.page.locator("#link").input_value())
    friend.sees("invites you")
    friend.audit()
    host.press("Vazgeç")
    friend.sees("This invitation has ended")
    friend.audit()


def test_every_page_leads_back_to_the_clocked_game(site, person):
    tab = person(site.url, language="tr")
    elsewhere = tab.another()
    tab.choose("bot", "5+3")
    tab.press("Botla oyna")
    game = tab.at_board().page.url
    expect(elsewhere.control("Oyununa dön")).to_be_visible()
    elsewhere.page.goto(f"{site.url}/nowhere/")
    elsewhere.audit()
    elsewhere.press("Ana sayfaya git")
    elsewhere.press("Rakip bul")
    elsewhere.sees("Zaten bir oyundasın")
    elsewhere.audit()
    elsewhere.press("Oyununa dön", "header")
    expect(elsewhere.page).to_have_url(game)
    elsewhere.press("English")
    expect(elsewhere.page).to_have_title(re.compile("Bot · Easy"))


def test_host_who_wandered_off_is_called_to_an_unclocked_game(site, person):
    host = person(site.url)
    host.choose("friend", "No clock")
    host.press("Play a friend")
    friend = person(host.page.locator("#link").input_value())
    host.press("Mangala")
    host.sees("Waiting for your friend…")
    friend.press("Join the game")
    expect(host.page).to_have_title(re.compile("● Your game has started"))
    host.press("Back to your game")
    host.at_board()
