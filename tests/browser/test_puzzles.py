"""Puzzles, alone in the evening and as homework."""

import io
import json
import random
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from puzzles import choosing, shipped
from tests.browser.tabs import PHONE, play_moves, seat_friends
from tests.browser.test_climbing import sign_up

pytestmark = pytest.mark.journey

# The starter throws a win away twice.
GAME = "6541255625422642626565"


def shown(tab):
    expect(tab.page.locator("#coach strong")).to_be_visible()
    return shipped.by_id()[json.loads(tab.page.locator("#data").text_content())["puzzle"]["id"]]


def solve(tab, puzzle):
    for pit in puzzle.answer:
        tab.play(pit)


def test_a_guest_solves_the_daily_puzzle_misses_another_and_plays_it_out(site, person):
    tab = person(site.url, PHONE, "tr", touch=True)
    tab.hit(tab.page.locator("#daily"))
    daily = shown(tab)
    tab.audit()
    solve(tab, daily)
    tab.sees("Üst üste 1 gün")
    tab.sees("Çözdün!")
    tab.audit()
    assert tab.text_faults() == []

    tab.press("Sonraki")
    tab.page.wait_for_url(re.compile(r"/puzzles/\w{8}/$"))
    missed = shown(tab)
    tab.play(missed.steps[0].wrong[0].moves[0])
    tab.sees("Sonrası hatasız oynanırsa")
    expect(tab.page.locator("#rating")).to_be_hidden()
    tab.audit()
    tab.press("Yeniden dene")
    for _ in range(2):
        tab.press("İpucu")
    tab.sees(f"{missed.answer[0]}. kuyuyu oyna.")
    tab.press("Çözüm")
    tab.sees("Çözüm böyle.")
    assert tab.layout_faults() == []
    tab.press("Yeniden dene")
    solve(tab, missed)
    tab.sees("Çözdün!")

    tab.page.goto(f"{site.url}/puzzles/")
    tab.audit(scrolls=True)
    assert tab.text_faults() == []
    tab.hit(tab.page.get_by_role("link", name="Bilemediklerin"))
    solve(tab, missed)
    tab.press("Botla devam")
    # The bot's first move may already end it.
    tab.sees("Zor", "#far-seat")


def test_a_sprint_goes_on_through_a_reload_and_a_killed_server(new_site, person):
    site = new_site()
    tab = person(f"{site.url}/puzzles/sprint/")
    tab.audit(scrolls=True)
    with tab.page.expect_response("**/start/") as started:
        tab.press("Start")
    run = [shipped.by_id()[each["id"]] for each in started.value.json()["puzzles"]]
    with tab.page.expect_response(f"**/{run[0].id}/"):
        solve(tab, run[0])
    tab.page.reload()
    tab.sees("1", "#score")
    site.server.kill()
    solve(tab, run[1])
    expect(tab.page.locator("#trouble")).to_be_visible()
    site.server.start()
    expect(tab.page.locator("#trouble")).to_be_hidden()
    tab.audit()
    # Each wrong move costs ten seconds.
    for each in run[2:]:
        ready = tab.page.locator("#board .pit[aria-disabled=false], #result:visible")
        expect(ready.first).to_be_visible()
        if tab.page.locator("#result").is_visible():
            break
        tab.page.keyboard.press(each.steps[0].wrong[0].moves[0])
    tab.sees("2", "#result")
    tab.sees("Your best yet!")
    expect(tab.control("Play again")).to_be_visible()
    tab.audit(scrolls=True)
    tab.press("Go over the ones you missed")
    assert shown(tab) == run[2]


def test_a_review_leads_to_puzzles_from_ones_own_mistakes(site, person):
    host, friend = person(site.url), person(None)
    seats = seat_friends(host, friend, "none")
    starter = host.to_move
    play_moves(seats, starter, GAME)
    tab = seats[starter]
    expect(tab.page.locator("#result")).to_be_visible()
    tab.page.goto(f"{tab.page.url}review/")
    tab.sees("Try again")
    tab.audit()
    with tab.page.expect_response(lambda r: "/ask/" in r.url and r.json()["puzzles"]) as made:
        tab.press("Learn from your mistakes", "main header")
    for each in made.value.json()["puzzles"]:
        tab.sees(f"In the game you played pit {each['played']}.")
        tab.play(each["played"])
        tab.sees("With best play after it")
        tab.press("Try again")
        tab.play(each["steps"][0]["right"][-1])
        tab.sees("Solved!")
        tab.press("Next")
    tab.sees("That was the last one")
    tab.audit(scrolls=True)


def test_homework_is_set_done_marked_and_printed(site, person):
    teacher = sign_up(person(None), site.url, "Ödevci")
    class_id, card = site.shell(
        "from players.models import Player; from tests.classes.scripted import ScriptedClass\n"
        "teacher = Player.objects.get(name='Ödevci')\n"
        "c = ScriptedClass(teacher=teacher, names=['Işıl Çağ', 'Efe Su'])\n"
        "print(c.id, c.card())"
    ).split()
    teacher.page.goto(f"{site.url}/classes/{class_id}/")
    teacher.press("Homework")
    teacher.page.get_by_label("How many").select_option("4")
    teacher.audit(scrolls=True)
    teacher.press("Set homework", "#set-puzzles")
    teacher.hit(teacher.page.get_by_text("A bot to beat"))
    teacher.press("Set homework", "#set-bot")
    teacher.sees("Beat the bot")

    pupil = person(f"{site.url}/join/", PHONE, touch=True)
    pupil.page.locator("main [name=code]").fill(card)
    pupil.page.keyboard.press("Enter")
    pupil.sees("4 puzzles")
    pupil.audit(scrolls=True)
    pupil.hit(pupil.page.get_by_role("link", name="4 puzzles"))
    for number in range(1, 5):
        pupil.sees(f"Puzzle {number} of 4")
        if number == 2:
            pupil.press("Hint")
        solve(pupil, shown(pupil))
        pupil.press("Next" if number < 4 else "Finish")
    pupil.sees("Done", "#errands")

    teacher.page.reload()
    teacher.hit(teacher.page.get_by_text("Done by 1 of 2"))
    teacher.sees(re.compile(r"Puzzle 2\s+1 pupil\s+Işıl Çağ"))
    teacher.audit(scrolls=True)
    ids = "-".join(each.id for each in choosing.for_set("", "hard", 8, random.Random(1)))
    teacher.page.goto(f"{site.url}/puzzles/sheet/?set={ids}")
    teacher.audit(scrolls=True)
    sheet, answers = PdfReader(io.BytesIO(teacher.page.pdf(prefer_css_page_size=True))).pages
    assert (sheet.extract_text().count("My move"), "Answers" in answers.extract_text()) == (8, True)
