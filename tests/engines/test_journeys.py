"""The main journeys in Firefox and WebKit. Their details are tested in Chromium."""

import json
from urllib.parse import urlsplit

import pytest

from games.rules.mangala import MANGALA
from games.rules.protocol import replay
from puzzles import shipped
from tests.clients import SHORT_GAME
from tests.members import sign_up_fields

pytestmark = [pytest.mark.journey, pytest.mark.browser]


def play_moves(seats, starter, moves, after=""):
    for ply in range(len(after), len(after + moves)):
        played = (after + moves)[:ply]
        mover = seats[replay(MANGALA, MANGALA.start(starter), played).position.side]
        mover.shows(starter, played)
        mover.play((after + moves)[ply])


def resign(player):
    player.press("#resign")
    player.press("#confirm [value=yes]")


def sign_up(teacher):
    teacher.go("/sign-up/?next=/games/")
    for field, value in sign_up_fields("Teacher").items():
        teacher.fill(f"[name={field}]", value)
    teacher.press("main form .primary")
    teacher.text("#my-games")


def test_live_game_through_a_restart_and_a_rematch(site, people):
    host, friend = people
    host.go("/")
    host.press("form[action*=friend] [name=clock][value=none]")
    host.press("#play-friend")
    host.press("#copy")
    link = host.until("return document.querySelector('#link').value")
    friend.go(urlsplit(link).path)
    friend.press("main form button")
    starter = host.seat_of(".seat.to-move")
    play_moves(people, starter, SHORT_GAME[:3])
    for player in people:
        player.shows(starter, SHORT_GAME[:3])
    site.server.kill()
    for player in people:
        player.sees("Reconnecting", "#notice")
    site.server.start()
    for player in people:
        player.until("return !document.querySelector('#notice').innerText.includes('Reconnecting')")
    play_moves(people, starter, SHORT_GAME[3:], after=SHORT_GAME[:3])
    people[starter].sees("You won", "#result")

    # Asking and accepting are one button, and both may press it.
    for player in people:
        player.press("#rematch-choices button", "Rematch")
    for player in people:
        player.shows(1 - starter, "")
    play_moves(people, 1 - starter, "1")
    for player in people:
        player.shows(1 - starter, "1")


def test_lesson(people):
    _, child = people
    child.go("/learn/")
    child.press("#onward")
    child.play(1)
    child.press("#try-again")
    child.play(4)
    child.press("#next-lesson")
    child.sees("2", "#lesson-number")
    child.go("/learn/")
    child.sees("1 of 6 done")


def test_puzzle(people):
    _, child = people
    child.go("/")
    child.press("#daily")
    data = child.until("return document.querySelector('#data').textContent")
    for pit in shipped.by_id()[json.loads(data)["puzzle"]["id"]].answer:
        child.play(pit)
    child.sees("Solved", "#coach")


def test_joining_a_class(people):
    teacher, child = people
    sign_up(teacher)
    teacher.go("/classes/list/")
    teacher.fill("main textarea", "Ece Demir")
    teacher.press("main .primary")
    teacher.press("main .primary", "Add these pupils")
    teacher.press("main button", "Open the class")
    code = "".join(teacher.text("#door .code").split())
    child.go("/join/")
    child.fill("#code", code)
    child.press("main button", "Join")
    child.press("main button", "Ece Demir")
    child.sees("Ece Demir", "h1")
    teacher.sees("Here: 1 of 1")


def test_tournament_round(site, people, visit):
    teacher, child = people
    sign_up(teacher)
    teacher.go("/tournaments/new/")
    teacher.fill("[name=name]", "Club cup")
    teacher.press("[name=format][value=knockout]")
    teacher.sees("The winner goes on to the next round.")
    teacher.press(".setup .primary")
    code = teacher.text(".plate b")
    child.go(f"/join/{code}/")
    child.fill("[name=name]", "Ada")
    child.press("form.fields .primary")
    child.sees("You are in!")
    rival = visit(site)
    rival.post(f"/join/{code}/", name="Can")
    socket = rival.connect()
    teacher.sees("Can", "#field")
    teacher.press("#next-step button", "Pair round 1")
    teacher.press("#next-step button", "Start round 1")

    seat, starter = child.seat_of("#near-seat"), child.seat_of(".seat.to-move")
    game = child.until("return location.pathname").split("/")[-2]
    assert socket.ask("watch", game=game) is None
    if seat != starter:
        assert socket.ask("move", game=game, ply=0, move="1") is None
    child.play(2)
    moves = socket.latest("game", lambda state: state["moves"][-1:] == ["2"])["moves"]
    child.shows(starter, moves)
    resign(child)
    child.sees("Can won", "#result")
    teacher.sees("Can", "#podium")
