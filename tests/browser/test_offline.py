import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import launch_options
from tests.browser.test_learning import solve_all_by_pressing
from tests.commands import ROOT
from tests.servers import eventually

pytestmark = [pytest.mark.journey, pytest.mark.service_worker]

KEPT = """async () => {
  const whole = await caches.match("/offline/", { ignoreVary: true });
  return whole && navigator.serviceWorker.controller ? await caches.keys() : [];
}"""


def kept_edition(tab, other_than=None):
    (edition,) = eventually(lambda: [e for e in tab.page.evaluate(KEPT) if e != other_than])
    return edition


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
    site.server.kill()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")

    tab.page.goto(f"{site.url}/rules/")
    expect(tab.page.locator(".example .board")).to_have_count(20)
    tab.press("Oynayarak öğren")
    tab.press("Başla")
    tab.page.reload()
    tab.play(4)
    tab.sees("Aferin!", "#coach")

    tab.page.goto(game)
    tab.sees("Bağlantı yok")
    expect(tab.page.locator("#board")).to_have_count(0)
    tab.audit()
    site.server.start()
    tab.sees("Kolay Bot", "#far-seat")


def test_worker_keeps_only_the_language_in_use(new_site, person):
    site = new_site()
    tab = person(f"{site.url}/learn/")
    english = kept_edition(tab)
    tab.press("Türkçe")
    tab.sees("3 dakikada öğren")
    assert english not in tab.page.evaluate("caches.keys()")
    kept_edition(tab)
    site.server.kill()
    tab.page.goto(f"{site.url}/rules/")
    tab.sees("Nasıl oynanır")

    # A form on a kept page works again when the server is back.
    site.server.start()
    tab.press("English")
    tab.sees("How to play")


def test_worker_drops_an_old_release_on_first_sight_of_a_new_one(new_site, person, tmp_path):
    site = new_site()
    tab = person(f"{site.url}/learn/")
    old = kept_edition(tab)
    site.server.kill()

    for name in ("mangala_site", "static", "templates", "locale"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "manage.py", tmp_path)
    with (tmp_path / "static/js/tutorial/verdict.js").open("a") as script:
        script.write('document.documentElement.dataset.release = "next";\n')
    site.server.command = [sys.executable, str(tmp_path / "manage.py")]
    site.server.start()

    tab.page.reload()
    expect(tab.page.locator("html")).to_have_attribute("data-release", "next")
    assert tab.page.evaluate("caches.keys()") in ([], [kept_edition(tab, other_than=old)])
    site.server.kill()
    tab.page.reload()
    expect(tab.page.locator("html")).to_have_attribute("data-release", "next")


def test_browser_finds_nothing_that_prevents_installing(site, browser, tmp_path):
    # A private window can never install, so this one has a profile.
    options = launch_options(whole=True)
    with browser.browser_type.launch_persistent_context(tmp_path, **options) as profile:
        page = profile.new_page()
        page.goto(site.url)
        devtools = profile.new_cdp_session(page)
        assert '"display": "standalone"' in devtools.send("Page.getAppManifest")["data"]
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
