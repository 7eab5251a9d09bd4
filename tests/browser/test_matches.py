import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.leisure import challenge, join, move, rows, take_turns
from tests.browser.tabs import PHONE, SIDEWAYS, play_moves, seat_friends
from tests.browser.test_series import boxes, choices, in_game, resign, score
from tests.clients import SHORT_GAME
from tests.scripted import WON_GAMES

pytestmark = pytest.mark.journey


def unfold(tab, way):
    tab.hit(tab.page.locator(f".way[action*={way}] summary"))


def test_match_between_friends_with_favours_a_kill_and_a_spectator(new_site, person):
    site = new_site(MANGALA_NEXT_SET_SECONDS="600")
    host = person(site.url, PHONE, touch=True)
    unfold(host, "friend")
    for setting in ("3 sets", "My opponent"):
        host.choose("friend", setting)
    host.sees("3 sets · Your opponent gets twice the time", ".way[action*=friend] summary")
    seats = seat_friends(host, person(site.url), "5+0")
    friend, watcher = seats[1], person(host.page.url)
    starter = host.to_move
    first, second = seats[starter], seats[1 - starter]
    expect(boxes(host)).to_have_class(["box current", "box coming", "box coming"])
    friend.sees("10:00", "#near-seat")
    friend.hit(friend.page.locator("#give-time"))
    host.sees("5:15", "#near-seat")
    first.play(1)
    first.press("Take back")
    second.sees("asks to take back a turn", "#notice")
    second.press("Accept", "#notice")
    watcher.shows(starter, "")
    play_moves(seats, starter, SHORT_GAME)

    first.sees("You won set 1!", "#result")
    first.sees("Turns were taken back.", "#result")
    second.sees("The next set starts in", "#result")
    expect(choices(host)).to_have_text(["Next set", "Give up the match"])
    expect(first.page.get_by_role("img", name="You have match point")).to_be_visible()
    host.audit()
    first.press("Next set", "#result")
    second.sees("is ready.", "#result")
    site.server.kill()
    site.server.start()
    second.page.reload()
    second.sees("is ready.", "#result")
    second.press("Next set", "#result")
    in_game(2, host, friend, watcher)
    assert host.to_move == 1 - starter
    host.audit()

    resign(first)
    for tab in seats:
        tab.press("Next set", "#result")
    watcher.press("Stay here", "#result")
    in_game(3, host, friend)
    host.sees("Deciding set", "#series")
    expect(choices(watcher)).to_have_text(["Next set", "New Game"])
    friend.press("Give up match")
    friend.press("Give up the match", "#confirm")
    host.sees("You won the match!", "#result")
    expect(host.page.locator(".column strong")).to_have_text(["2", "1"])
    host.audit()
    expect(host.page.locator("#announcer p", has_text="You won the match!")).to_have_count(1)
    for tab in seats:
        tab.press("Rematch")
    expect(score(host)).to_have_text(re.compile("You 0 – 0"))
    assert host.at_board().to_move == 1 - starter

    watcher.press("The game before this one")
    expect(boxes(watcher).first).to_have_attribute("aria-current", "true")
    watcher.press("The game after this one")
    expect(boxes(watcher).nth(1)).to_have_attribute("aria-current", "true")
    host.page.goto(site.url)
    host.sees("Match won", "#recent")


def test_match_against_the_bot_goes_on_by_itself_and_a_turn_is_taken_back(new_site, person):
    site = new_site(MANGALA_NEXT_SET_SECONDS="1")
    tab = person(site.url, PHONE, "tr")
    unfold(tab, "bot")
    for setting in ("2 set", "30 sn / hamle"):
        tab.choose("bot", setting)
    tab.audit(scrolls=True)
    tab.hit(tab.page.locator("#play-bot"))
    resign(tab.at_board())
    in_game(2, tab)
    watcher = person(tab.page.url)
    tab.play(1)
    expect(tab.page.locator("#moves .move.seat-0")).to_have_count(1)
    tab.press("Geri al")
    tab.press("Geri al", "#confirm")
    expect(tab.page.locator("#moves .move.seat-0")).to_have_count(0)
    tab.play(2)
    expect(watcher.page.locator("#moves .move.seat-0")).to_have_text(re.compile("2"))
    resign(tab)
    tab.sees("maçı kazandı", "#result")

    watcher.press("Close", "#result")
    watcher.page.keyboard.press("Home")
    watched = watcher.page.url
    tab.press("Tekrar oyna")
    watcher.sees("The next game has started", "#news")
    watcher.sees("Move 0 of", "#notice")
    assert watcher.page.url == watched


def test_match_at_leisure_shows_each_result_and_its_next_set_is_there_at_once(site, person):
    seats = [person(None), person(None, PHONE)]
    join(seats[0], site)
    seats[1].page.goto(challenge(seats[0], site, join(seats[1], site), "ttt.1", sets="2 sets"))
    seats[1].sees("Match of 2 sets")
    seats[1].press("Accept")
    first, second = seats if seats[0].at_board().to_move == 0 else seats[::-1]
    first.at_board()
    move(first, "9")
    first.press("Take back")
    second.press("Accept", "#notice")
    expect(second.page.locator("#moves .move")).to_have_count(0)
    take_turns([first, second], WON_GAMES["ttt.1"])
    for tab in seats:
        tab.sees("The next set has started", "#result")
        tab.sees("set 1", "#result h2")
    for tab in seats:
        tab.press("Next set", "#result")
    in_game(2, *seats)
    take_turns([second, first], WON_GAMES["ttt.1"])
    seats[1].sees("The match is drawn", "#result")
    seats[1].audit()
    expect(rows(seats[0]).first).to_contain_text("Set 2 of 2 Match drawn · 1–1")


def test_a_player_who_wandered_home_is_taken_back_and_an_annulled_set_is_explained(site, person):
    host = person(site.url, PHONE, "tr")
    unfold(host, "friend")
    host.choose("friend", "5 set")
    host, friend = seat_friends(host, person(site.url, PHONE))
    first = host.page.url.split("/")[-2]
    resign(friend)
    host.press("Sonraki set", "#result")
    friend.sees("is ready.", "#result")
    host.page.goto(site.url)
    host.sees("Maç devam ediyor", "#recent")
    friend.press("Next set", "#result")
    in_game(2, host, friend)
    site.shell(
        "from games.actions import set_annulled; from django.utils import timezone\n"
        f"set_annulled(game_id='{first}', annulled=True, note='', now=timezone.now())"
    )
    play_moves([host, friend], host.to_move, "11")
    friend.sees("An annulled set is left out of the score.", "#notice")
    host.page.goto(site.url)
    host.sees("0 – 0", "#recent")
    friend.press("Give up match")
    friend.press("Give up the match", "#confirm")
    host.sees("Oyunun bitti", "#news")
    host.sees("Maç kazanıldı", "#recent")
    host.hit(host.page.locator("#news a"))
    host.sees("Geçersiz sayılan set skora katılmaz.", "#result")
    host.audit()


def test_the_most_buttons_still_leave_a_phone_its_board(site, person):
    host, friend = person(None, PHONE), person(None, PHONE, "tr")
    for rules in ("four_in_a_row.1", "chess.1"):
        host.page.goto(f"{site.url}/games/new/?with=link")
        for name, value in (("rules", rules), ("sets", "5")):
            host.page.check(f"[name={name}][value='{value}']")
        host.press("Get the link")
        friend.page.goto(host.page.locator("#link").input_value())
        friend.hit(friend.page.locator("main form button"))
        for tab, size in product((host, friend), (SIDEWAYS, PHONE)):
            tab.at_board().resize(size)
            assert tab.layout_faults() == [], (rules, size)
