import json
import random
import re
import shutil
import sys
from functools import partial

import pytest
from playwright.sync_api import expect

from bots.choice import choose_pit
from bots.levels import LEVELS
from bots.offline import BOT, PERSON, Dice
from games.rules.mangala import MANGALA
from games.rules.protocol import replay
from puzzles import shipped
from tests.browser.tabs import PHONE, launch_options
from tests.browser.test_learning import SOLUTIONS, solve_all_by_pressing
from tests.browser.test_puzzles import solve
from tests.commands import ROOT
from tests.servers import eventually

pytestmark = [pytest.mark.journey, pytest.mark.service_worker]

KEPT = """async () => {
  const names = navigator.serviceWorker.controller ? await caches.keys() : [];
  const markOf = (cacheName) => caches.match("/offline/", { cacheName });
  const marks = await Promise.all(names.map(markOf));
  return names.filter((_, index) => marks[index]);
}"""

LOSE_ANSWERS = """() => {
  const real = fetch;
  window.fetch = async (address, options) => {
    const response = await real(address, options);
    if (address !== "/offline/progress/") return response;
    window.lost = (await response.json()).filed;
    throw new TypeError("The connection broke");
  };
}"""
CLASS_OF_TWO = """
from django.utils.timezone import now
from classes.actions import roll, teaching
from classes.lists.readings import ListedPupil
from classes.models import Pupil
from players.actions import sign_up
by = {"by": sign_up(guest_id=None, name="Teacher", password_hash="!", now=now()).pk, "now": now()}
room = teaching.open_class(name="4/A", **by)
roll.add_pupils(class_id=room.pk, listed=[ListedPupil("Ali"), ListedPupil("Ece")], **by)
print(*Pupil.objects.order_by("name").values_list("card_code", flat=True))
"""
WHO_DID_WHAT = """
from puzzles.models import Attempt
from tutorial.models import CompletedLesson
for model, what in ((Attempt, "puzzle"), (CompletedLesson, "slug")):
    for row in model.objects.values_list("player__pupil__name", what):
        print(*row)
"""


def kept_edition(tab, other_than=None):
    (edition,) = eventually(lambda: [e for e in tab.page.evaluate(KEPT) if e != other_than])
    return edition


def cut_off(site, tab):
    """Nothing answers, and only the worker has anything left."""
    site.server.kill()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")


def restart(site, tab):
    """A first page is slow to make, and the worker takes a slow answer for none."""
    site.server.start()
    assert tab.page.request.get(f"{site.url}/learn/").ok


def stored(tab, start):
    every = json.loads(tab.page.evaluate("JSON.stringify(localStorage)"))
    return [json.loads(text) for key, text in every.items() if key.startswith(f"mangala.1.{start}")]


def open_puzzle(tab):
    tab.page.wait_for_url(re.compile(r"/offline/puzzles/#\w{8}$"))
    return shipped.by_id()[tab.page.url[-8:]]


def solve_a_puzzle(tab, url):
    tab.page.goto(f"{url}/puzzles/")
    solve(tab, puzzle := open_puzzle(tab))
    tab.sees("Solved!")
    return puzzle


def test_loaded_lessons_work_with_the_server_stopped_and_no_worker(new_site, person):
    site = new_site()
    tab = person(f"{site.url.replace('127.0.0.1', 'classroom.test')}/learn/")
    assert tab.page.evaluate("navigator.serviceWorker") is None
    site.server.kill()
    tab.press("Start")
    solve_all_by_pressing(tab)
    coach = tab.page.locator("#coach p").inner_text()
    tab.press("Play a practice game")
    tab.sees("This needs a connection", "#needs-connection")
    assert tab.page.locator("#coach p").inner_text() == coach
    site.server.start()
    expect(tab.page.locator("#needs-connection")).to_be_hidden()


def test_lessons_and_rules_survive_a_reload_and_a_game_page_does_not_go_stale(new_site, person):
    site = new_site()
    tab = person(site.url, language="tr")
    kept_edition(tab)
    tab.press("Botla oyna")
    game = tab.at_board().page.url
    cut_off(site, tab)

    tab.page.goto(f"{site.url}/rules/")
    expect(tab.page.locator(".example .board")).to_have_count(20)
    tab.press("Oynayarak öğren")
    tab.press("Başla")
    tab.page.reload()
    tab.play(4)
    tab.sees("Aferin!", "#coach")

    tab.page.goto(game)
    tab.sees("İstediğin sayfa kendiliğinden geri gelecek.")
    expect(tab.page.locator("#board")).to_have_count(0)
    site.server.start()
    tab.sees("Kolay Bot", "#far-seat")


def test_worker_keeps_only_the_language_in_use(new_site, person):
    site = new_site()
    tab = person(f"{site.url}/learn/")
    english = kept_edition(tab)
    tab.press("Türkçe")
    tab.sees("3 dakikada öğren")
    turkish = kept_edition(tab, other_than=english)
    eventually(lambda: tab.page.evaluate("caches.keys()") == [turkish])
    site.server.kill()
    tab.page.goto(f"{site.url}/rules/")
    tab.sees("Nasıl oynanır")

    # A form on a kept page works again when the server is back.
    restart(site, tab)
    tab.press("English")
    tab.sees("How to play")


def test_an_update_counts_only_once_it_is_whole_and_spares_an_open_page(new_site, person, tmp_path):
    site = new_site()
    tab = person(f"{site.url}/learn/")
    old = kept_edition(tab)
    still_open = tab.another(f"{site.url}/offline/bots/?level=5")
    still_open.play(6)
    site.server.kill()

    for name in ("mangala_site", "static", "templates", "locale"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "manage.py", tmp_path)
    with (tmp_path / "static/js/tutorial/verdict.js").open("a") as script:
        script.write('document.documentElement.dataset.release = "next";\n')
    site.server.command = [sys.executable, str(tmp_path / "manage.py")]
    restart(site, tab)

    # The device runs out of room, with all but the last page stored.
    (worker,) = tab.page.context.service_workers
    worker.evaluate(
        """() => {
          const put = Cache.prototype.put;
          Cache.prototype.put = function (address, response) {
            if (address !== "/offline/") return put.call(this, address, response);
            Cache.prototype.put = put;
            self.ranOut = true;
            return Promise.reject(new Error("full"));
          };
        }"""
    )
    tab.page.reload()
    expect(tab.page.locator("html")).to_have_attribute("data-release", "next")
    eventually(lambda: worker.evaluate("self.ranOut"))
    # Not a kept file, so the server has it from the earlier release's folder.
    assert still_open.run("pages/rated_game.js", "(m) => 'mountRatings' in m")
    cut_off(site, tab)
    tab.page.reload()
    tab.sees("Learn Mangala")
    assert tab.page.locator("html").get_attribute("data-release") is None

    restart(site, tab)
    tab.page.reload()
    kept_edition(tab, other_than=old)
    cut_off(site, tab)
    tab.page.reload()
    expect(tab.page.locator("html")).to_have_attribute("data-release", "next")
    assert still_open.run("pages/searching.js", "(m) => 'mountSearch' in m")
    playable = still_open.page.locator("#board .pit[aria-disabled=false]").last
    still_open.hit(playable)
    expect(playable).to_be_visible()
    counts = still_open.page.locator("#board .count").all_inner_texts()
    still_open.page.reload()
    expect(still_open.page.locator("#board .count")).to_have_text(counts)


def test_puzzles_after_one_visit_arrive_once_through_two_tabs_and_a_lost_answer(new_site, person):
    site = new_site()
    tab = person(site.url, PHONE, "tr", touch=True)
    kept_edition(tab)
    cut_off(site, tab)
    tab.page.goto(site.url)
    tab.sees("Bağlantı yok")
    tab.audit(scrolls=True)
    assert tab.text_faults() == []

    tab.hit(tab.page.locator("#to-puzzles"))
    missed = open_puzzle(tab)
    tab.play(missed.steps[0].wrong[0].moves[0])
    tab.sees("Sonrası hatasız oynanırsa")
    tab.page.reload()
    for _ in range(2):
        tab.press("İpucu")
    tab.sees(f"{missed.answer[0]}. kuyuyu oyna.")
    tab.press("Çözüm")
    tab.sees("Çözüm böyle.")
    tab.press("Sonraki")
    expect(tab.page).not_to_have_url(re.compile(f"#{missed.id}$"))
    solve(tab, solved := open_puzzle(tab))
    tab.sees("Çözdün!")
    tab.sees("1/300", "#solved")
    assert tab.layout_faults() == []
    tab.press("Botla devam")
    tab.sees("Kurulu konumdan", "#terms")

    tabs = [tab, tab.another(f"{site.url}/offline/puzzles/")]
    for each in tabs:
        each.page.evaluate(LOSE_ANSWERS)
    restart(site, tab)
    for each in tabs:
        assert eventually(partial(each.page.evaluate, "window.lost"), 90) == [True] * 3
    assert len(stored(tab, "outbox.")) == 3
    tab.page.goto(f"{site.url}/puzzles/")
    eventually(lambda: not stored(tab, "outbox."))
    rows = "print(sorted(Attempt.objects.values_list('right', 'puzzle')))"
    found = site.shell(f"from puzzles.models import Attempt; {rows}")
    assert found == f"{[(False, missed.id), (True, solved.id)]}\n"
    tab.page.goto(f"{site.url}/puzzles/")
    tab.sees("Çözdüğün bulmaca: 1")


def beat_the_bot(tab):
    """The page's bot is the server's twin, so a line that wins can be worked out beforehand."""
    (sitting,) = eventually(lambda: stored(tab, "bot.1"))
    seed = tab.run("offline/opponent.js", "(m, id) => m.seedOf(id)", f"{sitting['id']}-0")
    strength, game = LEVELS["1"][seed * len(LEVELS["1"]) >> 32], sitting["game"]

    reached = replay(MANGALA, MANGALA.start(game["starter"]), game["moves"]).position

    def try_out(rng):
        position, ply, own = reached, len(game["moves"]), ""
        while (outcome := MANGALA.outcome(position)) is None:
            if position.side == BOT:
                move = str(choose_pit(position.board, BOT, strength, Dice(seed, ply)))
            else:
                own += (move := rng.choice(MANGALA.legal_moves(position)[-2:]))
            position, ply = MANGALA.play(position, move).position, ply + 1
        return own if outcome.winner == PERSON else None

    for pit in min(filter(None, map(try_out, map(random.Random, range(600)))), key=len):
        tab.play(pit)


def test_a_bot_is_beaten_and_two_play_with_no_network(new_site, person):
    site = new_site()
    tab = person(site.url, PHONE)
    kept_edition(tab)
    cut_off(site, tab)
    tab.page.goto(site.url)
    tab.hit(tab.page.locator("#for-two"))
    tab.press("Start")
    tab.hit(tab.page.locator("#board .pit[aria-disabled=false]").last)
    tab.page.goto(site.url)
    tab.sees("Unfinished game", "#for-two")

    with tab.page.expect_worker() as started:
        tab.hit(tab.page.locator(".rung.next"))
    assert started.value.url.endswith("/worker/bot.js")
    tab.sees("Sleepy", "#far-seat")
    expect(tab.pit(6)).to_be_enabled()
    started.value.evaluate("addEventListener('message', () => (self.wasAsked = true))")
    tab.play(6)
    expect(tab.page.locator("#board .pit[aria-disabled=false]").first).to_be_visible()
    assert started.value.evaluate("self.wasAsked")
    tab.audit()
    tab.page.reload()
    beat_the_bot(tab)
    tab.sees("You won!", "#result")
    assert tab.layout_faults() == []
    tab.hit(tab.page.locator("#stronger"))
    tab.sees("Easy", "#far-seat")
    tab.page.goto(f"{site.url}/bots/")
    tab.sees("Beaten", "[data-level='1']")

    site.server.start()
    eventually(lambda: "beaten 1 of the 8" in tab.page.request.get(tab.page.url).text(), 120)


def test_a_shared_tablet_gives_each_childs_progress_to_that_child(new_site, person):
    site = new_site()
    ali, ece = site.shell(CLASS_OF_TWO).split()
    tab = person(f"{site.url}/join/", PHONE)
    tab.page.fill("#code", ali)
    tab.press("Join")
    tab.sees("Ali", "h1")
    kept_edition(tab)
    eventually(lambda: stored(tab, "ticket."))
    cut_off(site, tab)
    alis = solve_a_puzzle(tab, site.url)
    tab.page.goto(f"{site.url}/learn/")
    tab.press("Start")
    for pit in SOLUTIONS[0]:
        tab.play(pit)
        tab.hit(tab.page.locator("#coach[data-tone=right] .button:visible"))

    tab.page.goto(site.url)
    tab.sees("Progress is kept for: Ali")
    assert tab.layout_faults(scrolls=True) == []
    tab.press("That's not me")
    tab.sees("You are borrowing this device.")
    tab.sees("0 of 15 done", "#to-lessons")
    solve_a_puzzle(tab, site.url)
    tab.page.goto(site.url)
    tab.press("Back to: Ali")
    tab.sees("1 of 15 done", "#to-lessons")
    tab.sees("1 of 300 done", "#to-puzzles")

    # By the next morning his sign-in has run out, and Ece has the tablet.
    tab.page.goto("about:blank")
    tab.page.context.clear_cookies()
    tab.page.goto(site.url)
    tab.sees("Nobody is signed in, so your progress goes to nobody's account.")
    waiting = stored(tab, "outbox.")
    solve_a_puzzle(tab, site.url)
    assert stored(tab, "outbox.") == waiting
    assert "Ali" not in str(stored(tab, "pupil."))
    tab.page.goto("about:blank")
    site.server.start()
    tab.page.request.get(f"{site.url}/join/")
    (token,) = [c["value"] for c in tab.page.context.cookies() if c["name"] == "csrftoken"]
    tab.page.request.post(f"{site.url}/join/", form={"code": ece, "csrfmiddlewaretoken": token})
    tab.page.goto(f"{site.url}/classes/")
    tab.sees("Ece", "h1")
    eventually(lambda: len(stored(tab, "ticket.")) == 1 and not stored(tab, "outbox."))
    assert site.shell(WHO_DID_WHAT).split() == ["Ali", alis.id, "Ali", "board"]
    assert "Ali" not in str(stored(tab, "pupil."))


def test_browser_finds_nothing_that_prevents_installing(site, browser, tmp_path):
    # A private window can never install, so this one has a profile.
    options = launch_options(whole=True)
    with browser.browser_type.launch_persistent_context(tmp_path, **options) as profile:
        page = profile.new_page()
        page.goto(site.url)
        devtools = profile.new_cdp_session(page)
        assert '"display": "standalone"' in devtools.send("Page.getAppManifest")["data"]
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
