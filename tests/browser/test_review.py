import re

import pytest
from playwright.sync_api import expect

from bots.solver.storage import TableFile
from games.rules.mangala import MANGALA
from games.rules.protocol import replay
from tests.browser.tabs import DESKTOP, PHONE, play_moves, seat_friends
from tests.clients import SHORT_GAME, Visitor
from tests.servers import Site, eventually

pytestmark = pytest.mark.journey

# The review's worker may first have to compile the solver.
SLOWLY = {"timeout": 240_000}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    own = Site(tmp_path_factory.mktemp("site"), MANGALA_SOLVER_STONES="16")
    yield own
    own.close()


def finish_a_game(site, person, **options):
    """Returns the tabs of the starter, who wins, and of the loser."""
    seats = seat_friends(person(site.url, **options), person(site.url, **options), clock="none")
    starter = seats[0].to_move
    play_moves(seats, starter, SHORT_GAME)
    return seats[starter], seats[1 - starter]


def shows(tab, moves, as_starter):
    board = replay(MANGALA, MANGALA.start(0 if as_starter else 1), moves).position.board
    expect(tab.page.locator("#board .count")).to_have_text([str(count) for count in board])


def test_from_the_result_to_the_deciding_move_and_a_better_one(site, person):
    winner, loser = finish_a_game(site, person)
    expect(loser.page.locator(".next-step:visible")).to_have_text(
        "Take a lesson Capturing an even pit"
    )
    expect(winner.page.locator(".next-step:visible")).to_contain_text("Send them a challenge")
    loser.press("Review", "#result")
    loser.control("The deciding move").click(**SLOWLY)
    page, summary = loser.page, loser.page.locator("#summary")
    expect(summary).to_contain_text(re.compile(r"You could still win here with pit \d\."), **SLOWLY)
    number, pit = re.findall(r"\d+", summary.inner_text())
    expect(page.locator("#costs li:has(.turning) .move-number")).to_have_text(f"{number}.")
    turning = "moves => moves.findIndex(move => move.matches('.turning'))"
    before = SHORT_GAME[: page.locator(".cost").evaluate_all(turning)]
    shows(loser, before, as_starter=False)
    loser.sees("Exact: with best play you win by", "#standing")
    loser.hears("You could still win here")
    expect(loser.pit(pit).locator(".tag")).to_have_text("Best")
    expect(loser.pit(SHORT_GAME[len(before)]).locator(".tag")).to_contain_text("Played")
    expect(page.locator("#graph .line.exact")).to_have_count(1)
    loser.audit()
    # A tag keeps to its pit, and so off the pits' numbers, which are between the rows.
    loser.resize(PHONE)
    assert loser.pit(pit).locator(".tag").bounding_box()["y"] > loser.pit(pit).bounding_box()["y"]
    loser.resize(DESKTOP)

    loser.play(pit)
    shows(loser, before + pit, as_starter=False)
    expect(page.locator("#comment")).to_contain_text(f"Pit {pit} ", **SLOWLY)
    loser.audit()
    loser.press("Undo my moves")
    shows(loser, before, as_starter=False)

    # By keyboard, for the other side too.
    page.keyboard.press("Home")
    loser.sees("Pit 2 costs 8 stones. Pit 5 is better.", "#comment")
    page.keyboard.press("5")
    expect(page.locator("#comment")).to_have_text("Pit 5 is a best move.", **SLOWLY)
    loser.sees("Exact: best play ends in a draw.", "#standing")
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    shows(loser, SHORT_GAME[:2], as_starter=False)
    page.locator("#graph input").fill("9")
    shows(loser, SHORT_GAME[:9], as_starter=False)

    # What the list and the sentences call exact is what the server has proved.
    expect(page.locator("#progress")).not_to_contain_text("Working", **SLOWLY)
    verdicts = page.request.get(f"{page.url}values/").json()["review"]["verdicts"]
    assert len(verdicts) == len(SHORT_GAME) + 1
    for verdict, move in zip(verdicts, page.locator(".cost").all(), strict=False):
        move.click()
        loser.sees("Exact:" if verdict["exact"] else "Estimate:", "#standing")
        assert ("≈" in move.inner_text()) != verdict["cost_exact"]

    # Past the book, 47 stones in play are far too many for a tried move's two seconds.
    page.keyboard.press("Home")
    for count in range(1, 7):
        page.locator("#board .pit[aria-disabled=false]").first.click()
        shows(loser, "111122"[:count], as_starter=False)
    expect(page.locator("#standing")).to_contain_text("Estimate:", **SLOWLY)
    expect(page.locator("#comment")).to_contain_text(re.compile("about|looks"))
    expect(page.locator("#board .tag:not(:empty)")).to_have_text("Looks best")

    # A live game against a person closes a review that is already open.
    seat_friends(loser.another(site.url), winner.another(site.url))
    loser.sees("Reviews are closed while you are playing against a person.", "#summary")
    expect(page.locator("#graph .line")).to_have_count(0)
    page.reload()
    loser.sees("No review here")


def test_it_opens_with_mistakes_to_try_again_and_history_charts_the_accuracy(site, person):
    _, tab = finish_a_game(site, person)
    tab.press("Review", "#result")
    page, card = tab.page, tab.page.locator("#mistake")
    expect(page.locator("#progress")).to_have_text(re.compile(r"^\d"), **SLOWLY)
    review = page.request.get(f"{page.url}values/").json()["review"]
    start = MANGALA.start(0)
    mine = [
        each
        for each in review["mistakes"]
        if replay(MANGALA, start, SHORT_GAME[: each["ply"]]).position.side == 1
    ]
    ply, text, line = (mine[0][key] for key in ("ply", "text", "line"))
    expect(page.locator("#mistakes li")).to_have_count(len(mine))
    tab.sees(text, "#mistake")
    tab.hears(text)
    shows(tab, SHORT_GAME[:ply], as_starter=False)
    expect(page.locator("#board .tag:not(:empty)")).to_have_text("Played")
    percent = review["accuracy"][1]["percent"]
    tab.sees(re.compile(f"Accuracy ≈?{percent}%"), "#near-player")

    tab.press("Show me")
    shows(tab, SHORT_GAME[:ply] + "".join(map(str, line)), as_starter=False)
    tab.press("Try again")
    page.keyboard.press(SHORT_GAME[ply])
    expect(card).to_have_attribute("data-tone", "told")
    tab.press("Try again")
    shows(tab, SHORT_GAME[:ply], as_starter=False)
    page.keyboard.press(str(review["verdicts"][ply]["pit"]))
    expect(card).to_contain_text("Well done!", **SLOWLY)
    expect(tab.control("Continue")).to_be_focused()
    expect(page.locator("#mistakes .solved")).to_have_count(1)
    tab.audit()

    tab.press("The deciding move")
    tab.sees("You could still win here", "#summary")
    tab.press("Moves to learn from")
    tab.sees(text, "#mistake")
    page.goto(f"{site.url}/history/")
    tab.sees(f"Latest review: {percent}%", "#accuracy")
    tab.audit(scrolls=True)


def test_a_resignation_is_what_decided_a_drawn_game_and_back_shows_it_as_over(site, person):
    people = (person(site.url) for _ in range(2))
    seats = seat_friends(*people, clock="none")
    starter = seats[0].to_move
    play_moves(seats, starter, "5")
    tab = seats[starter]
    tab.press("Resign")
    tab.press("Resign", "#confirm")
    tab.press("Review", "#result")
    summary = tab.page.locator("#summary")
    expect(summary).to_have_text("You resigned. Best play would have drawn.", **SLOWLY)
    tab.audit()

    # Deeper results may name another move, and the board must go there too.
    verdict = {"exact": True, "proved": True, "pit": 1, "cost": 0, "cost_exact": True}
    point = {"ply": 0, "pit": 1, "could": "draw", "exact": True}
    answers = [(False, -2, point), (True, 2, point)]

    def answer(route):
        done, value, point = answers[0]
        verdicts = [verdict | {"ply": 0, "value": 0}, verdict | {"ply": 1, "value": value}]
        review = {"done": done, "verdicts": verdicts, "turning_point": point}
        route.fulfill(json={"solver": {"state": "ready"}, "review": review})

    tab.page.route("**/values/*", answer)
    tab.page.reload()
    tab.sees("Move 1: You could still draw here", "#summary")
    shows(tab, "", as_starter=True)
    del answers[0]
    tab.sees("You resigned. You could still win.", "#summary")
    shows(tab, "5", as_starter=True)

    tab.page.go_back()
    assert '"status": "finished"' in tab.page.locator("#game-data").text_content()


def test_in_turkish_on_a_phone(site, person):
    _, loser = finish_a_game(site, person, size=PHONE, language="tr", touch=True)
    loser.press("İnceleme", "#result")
    expect(loser.page.locator("#mistake-text")).to_contain_text("kuyu oynanınca", **SLOWLY)
    loser.audit()
    loser.press("Belirleyici hamle")
    expect(loser.page.locator("#summary")).to_contain_text("hâlâ kazanabilirdin", **SLOWLY)
    loser.audit()
    loser.hit(loser.page.locator(".pit:has(.tag:text-is('En iyi'))"))
    expect(loser.page.locator("#standing")).to_contain_text(
        re.compile("hatasız oynarsa|Tahmin"), **SLOWLY
    )
    loser.audit()


def test_the_home_page_says_when_perfect_will_be_ready(new_site, person):
    site = new_site(MANGALA_SOLVER_STONES="8")
    file = TableFile(site.folder / "data" / "solver", 8)
    with file.lock():  # as if another server were building it
        file.path.unlink(missing_ok=True)
        eventually(lambda: "solver-readiness" in Visitor(site.url).get("/"))
        tab = person(site.url)
        tab.sees("Perfect and reviews will be ready in about")
        tab.audit(scrolls=True)
    expect(tab.page.locator("#solver-readiness")).to_contain_text("are ready", **SLOWLY)
