"""Two players at one device."""

import json

import pytest
from playwright.sync_api import expect

from games.rules.mangala import MANGALA
from games.rules.protocol import replay
from tests.browser.leisure import join as sign_up
from tests.browser.tabs import PHONE
from tests.clients import SHORT_GAME
from tests.commands import ROOT

pytestmark = pytest.mark.journey

GAMES = map(json.loads, (ROOT / "tests/cases/games.jsonl").read_text().splitlines())
SHORTEST = min(GAMES, key=lambda game: len(game["moves"]))
UPSIDE_DOWN = "matrix(-1, 0, 0, -1, 0, 0)"


def set_up(tab, *choices, names=("Ayşe", "<b>Can")):
    dialog = tab.page.locator("#set-up")
    for seat, name in enumerate(names):
        dialog.locator(f"[name=name{seat}]").fill(name)
    tab.hit(dialog.locator("[name=starter][value='0']"))
    for choice in choices:
        tab.hit(dialog.get_by_role("radio", name=choice, exact=True))
    tab.hit(dialog.locator("button.primary"))


def sow(tab, moves, after="", starter=0):
    position = replay(MANGALA, MANGALA.start(starter), after).position
    for move in moves:
        tab.hit(tab.page.locator(f"#board .pit.seat-{position.side}").nth(int(move) - 1), pit=True)
        position = MANGALA.play(position, move).position


def test_match_across_a_table_survives_a_reload_and_is_reviewed_and_kept(site, person):
    tab, moves = person(site.url, size=PHONE, touch=True), SHORTEST["moves"]
    tab.hit(tab.page.locator("#one-device"))
    expect(tab.page.locator("#set-up .slab")).to_have_count(3)
    tab.audit()
    set_up(tab, "10+5", "2 sets", "Lies flat between us")
    sow(tab, moves[:7])
    tab.press("Take back")
    tab.shows(0, moves[:6])
    for turned in ("#far-seat", "#board .store[data-side=far] .count"):
        expect(tab.page.locator(turned)).to_have_css("transform", UPSIDE_DOWN)
    tab.audit()

    tab.press("Pause the clocks")
    clocks = tab.page.locator(".play-area .clock").all_inner_texts()
    tab.page.reload()
    tab.sees("The clocks are paused.")
    expect(tab.page.locator(".play-area .clock")).to_have_text(clocks)
    tab.press("Play on")
    tab.shows(0, moves[:6])
    tab.press("Face to face")
    expect(tab.page.locator("#far-seat")).to_have_css("transform", "none")
    sow(tab, moves[6:], after=moves[:6])
    south, north = SHORTEST["final"][6], SHORTEST["final"][13]
    winner, loser = ("Ayşe", "<b>Can") if south > north else ("<b>Can", "Ayşe")
    tab.sees(f"{winner} won set 1", "#result")
    tab.audit()

    tab.press("Review", "#result")
    tab.sees("<b>Can", "#far-player")
    tab.press("Open the game")
    tab.press("Sign in to keep")
    tab.page.goto(f"{site.url}/sign-up/?next=/local/")
    tab.page.locator("[name=name]").fill("Parent")
    for field in tab.page.locator("[type=password]").all():
        field.fill("a long train journey")
    tab.hit(tab.page.locator("form.fields button.primary"))
    tab.press("Keep in history")
    expect(tab.control("In your history")).to_be_visible()
    history = tab.another(f"{site.url}/history/")
    history.sees(f"{winner} won · Played out · 10+5", "#one-device")
    history.audit(scrolls=True)
    history.page.close()

    tab.press("Next set", "#result")
    expect(tab.page.locator("#far-seat.to-move")).to_be_visible()
    tab.press("End game")
    tab.press(f"{loser} resigns")
    tab.sees(f"{winner} won the match", "#result")
    tab.press("Rematch")
    tab.sees("Set 1 of 2")


def test_other_games_ask_the_server_and_mangala_plays_on_without_it(new_site, person):
    site = new_site()
    tab = person(f"{site.url}/local/")
    set_up(tab, "Chess", "Lies flat between us")

    def move(*squares):
        for square in squares:
            tab.hit(tab.page.locator(f"#board [data-square={square}]"))

    move("f2", "f3", "e7", "e5")
    expect(tab.page.locator("#moves .move")).to_have_count(2)
    tab.audit()
    site.server.kill()
    move("g2", "g4")
    tab.sees("Sending your move failed.")
    site.server.start()
    expect(tab.page.locator("#moves .move")).to_have_count(3)
    second = tab.another()
    move("d8", "h4")
    for each in (tab, second):
        each.sees("<b>Can won", "#result")
    second.page.close()
    tab.press("Rematch")
    expect(tab.page.locator("#far-seat").get_by_role("img", name="White")).to_be_visible()

    tab.press("New Game", ".controls")
    set_up(tab, "Tic-Tac-Toe")
    for cell in "14253":
        tab.press(f"Cell {cell}, empty")
    tab.sees("Ayşe won", "#result")
    tab.press("New Game", "#result")
    set_up(tab, "Four in a Row")
    tab.press("Column 4, empty")
    tab.press("Column 4. From the bottom: Ayşe")
    expect(tab.control("Column 4. From the bottom: Ayşe, <b>Can")).to_be_visible()

    tab.press("New Game", ".controls")
    set_up(tab, "Mangala")
    expect(tab.page.locator("#board .pit")).to_have_count(12)
    tab.page.wait_for_load_state()
    site.server.kill()
    sow(tab, "465")
    tab.press("New Game", ".controls")
    set_up(tab, "Chess")
    tab.sees("This needs a connection", "#set-up")
    tab.press("Cancel")
    tab.shows(0, "465")


def test_two_pupils_share_a_tablet_through_a_pause_a_lost_connection_and_two_sets(new_site, person):
    site = new_site()
    teacher = person(site.url)
    sign_up(teacher, site)
    teacher.page.goto(f"{site.url}/classes/list/")
    teacher.page.fill("[name=name]", "Club")
    teacher.page.fill("[name=text]", "1. Ada Kaya\n2. Can Demir")
    teacher.press("Continue")
    teacher.press("Add these pupils")
    teacher.press("Cards")
    expect(teacher.page.locator(".cards .code")).to_have_count(2)
    ada, can = (code.replace(" ", "") for code in teacher.page.locator(".code").all_inner_texts())
    teacher.page.go_back()
    tablet = person(f"{site.url}/join/#{ada}", PHONE, "tr", touch=True)
    tablet.sees("Ada Kaya", "h1")
    teacher.sees("Here: 1 of 2")
    teacher.hit(teacher.page.get_by_role("radio", name="Everyone, two to a device"))
    teacher.hit(teacher.page.get_by_text("Game, clock and pairs"))
    teacher.page.select_option("#pairing [name=sets]", "2")
    teacher.press("Pair everyone")

    tablet.press("Cihazı paylaş", "#notice")
    tablet.page.fill("#their-code", ada)
    tablet.press("Onayla")
    tablet.sees("Bu onun kodu değil.", "#sharing")
    tablet.audit()
    teacher.sees("Ada Kaya – Can Demir", "#to-confirm")
    teacher.audit(scrolls=True)
    tablet.page.fill("#their-code", can)
    tablet.press("Onayla")
    expect(tablet.control("Bitir")).to_be_visible()
    starter, picture = tablet.at_board().to_move, "#boards .picture-card"
    sow(tablet, SHORT_GAME[:3], starter=starter)
    teacher.shows(starter, SHORT_GAME[:3], picture)

    tablet.page.route_web_socket("**/socket/*", lambda line: None)  # which never answers
    tablet.page.reload()
    sow(tablet, SHORT_GAME[3:6], SHORT_GAME[:3], starter)
    tablet.sees("3 hamle bekliyor", "#notice")
    tablet.audit()
    teacher.press("Pause all")
    expect(teacher.control("Go on")).to_be_visible()
    unplugged, tablet = tablet, tablet.another()
    unplugged.page.close()
    tablet.sees("Bu oyun duraklatıldı.", "#notice")
    # Its rating comes over the socket, so the tablet is online again.
    expect(tablet.page.locator("#near-seat .seat-rating")).not_to_be_empty()
    teacher.sees("Here: 2 of 2")
    teacher.press("Go on")
    teacher.shows(starter, SHORT_GAME[:6], picture)

    # Moves that are left behind are sent from any other page.
    board = tablet.page.url
    tablet.page.route_web_socket("**/socket/*", lambda line: None)
    tablet.page.reload()
    sow(tablet, SHORT_GAME[6:9], SHORT_GAME[:6], starter)
    tablet.sees("3 hamle bekliyor", "#notice")
    unplugged, tablet = tablet, tablet.another(f"{site.url}/rules/")
    unplugged.page.close()
    teacher.shows(starter, SHORT_GAME[:9], picture)
    tablet.page.goto(board)
    sow(tablet, SHORT_GAME[9:], SHORT_GAME[:9], starter)

    first = tablet.page.url
    tablet.press("Sonraki set", "#result")
    expect(tablet.page).not_to_have_url(first)
    tablet.press("Bitir")
    tablet.press("Beraberlikte anlaştık")
    tablet.sees(f"{('Ada Kaya', 'Can Demir')[starter]} maçı kazandı", "#result")
