import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.leisure import join as sign_up
from tests.browser.tabs import DESKTOP, PHONE, play_moves
from tests.browser.test_tournaments import PROJECTOR, printed
from tests.clients import SHORT_GAME

pytestmark = pytest.mark.journey

TABLET = (800, 1100)
E_OKUL = Path(__file__).parent.parent / "cases" / "class-lists" / "e-okul.xls"
# They outlast the page, which is left a moment later.
NOTE_NOTICES = """new MutationObserver(() => (sessionStorage.notices += notice.textContent))
    .observe(notice, { subtree: true, childList: true, characterData: true })"""


def tap(tablet, name):
    tablet.hit(tablet.page.get_by_role("button", name=name))
    tablet.sees(name, "h1")
    return tablet


def stored(tab):
    return json.loads(tab.page.evaluate("JSON.stringify(localStorage)"))


def test_first_lesson_from_an_empty_site(new_site, person):
    site = new_site()
    teacher = person(site.url, language="tr")
    sign_up(teacher, site)
    teacher.press("Menü")
    teacher.press("Sınıflar", "#more")
    teacher.audit(scrolls=True)
    teacher.press("Yeni sınıf")
    teacher.page.set_input_files("[name=file]", E_OKUL)
    teacher.audit(scrolls=True)
    teacher.hit(teacher.page.locator("main .primary"))
    teacher.sees("Işıl Yılmaz")
    teacher.sees("satır atlandı")
    teacher.audit(scrolls=True)
    teacher.press("Bu öğrencileri ekle")
    teacher.sees("13 öğrenci eklendi.", ".flashes")
    teacher.hit(teacher.page.get_by_role("link", name="4/A"))
    lesson = teacher.page.url
    teacher.press("Girişi aç")
    expect(teacher.page.locator("#door h2")).to_be_focused()
    # The focus is kept too when the press is shown only by a later redraw.
    teacher.page.route(lesson, lambda route: route.abort())
    with teacher.page.expect_response(lambda answer: answer.request.method == "POST"):
        teacher.press("Girişi kapat")
    expect(teacher.page.locator("form[aria-busy]")).to_have_count(0)
    teacher.page.unroute(lesson)
    expect(teacher.page.locator("#door .code")).to_have_count(0)
    expect(teacher.page.locator("#door h2")).to_be_focused()
    teacher.press("Girişi aç")
    code = teacher.page.locator("#door .code").inner_text()
    wall = teacher.another(f"{lesson}projector/")
    wall.resize(PROJECTOR)

    names = ["Ali Doğan", "Ümit İnce", "Ayşe Şahin"]
    tablets = [
        person(f"{site.url}/join/", size, "tr", touch=True) for size in (TABLET, PHONE, PHONE)
    ]
    for tablet in tablets:
        tablet.page.fill("#code", code.lower())
        tablet.press("Katıl")
    tablets[0].audit(scrolls=True)
    tap(tablets[0], "Zeynep Ünal")
    teacher.press("Çıkış yap: Zeynep Ünal")
    tablets[0].page.fill("#code", code)
    tablets[0].press("Katıl")
    for tablet, name in zip(tablets, names, strict=True):
        tap(tablet, name)
    teacher.sees("Burada: 3 / 7")
    wall.sees("Burada: 3 / 7")
    wall.audit()
    tablets[0].audit(scrolls=True)

    teacher.press("Herkesi eşleştir")
    for tablet, name in zip(tablets, names, strict=True):
        assert tablet.at_board().name == name
    urls = [each.page.url for each in tablets]
    pair = sorted(
        (each for each in tablets if urls.count(each.page.url) == 2), key=lambda t: t.seat
    )
    starter = pair[0].to_move
    play_moves(pair, starter, SHORT_GAME[:3])
    wall.shows(starter, SHORT_GAME[:3], f"[data-board='{pair[0].page.url.split('/')[-2]}']")
    wall.audit()
    teacher.audit(scrolls=True)
    stranger = person(pair[0].page.url).at_board()
    assert stranger.name.startswith("Pupil ")
    assert not [name for name in names if name.split()[1] in stranger.page.content()]

    teacher.press("Hepsini duraklat")
    wall.sees("Oyunlar duraklatıldı")
    for tablet in tablets:
        tablet.sees("Bu oyun duraklatıldı.", "#notice")
    site.server.kill()
    wall.sees("Yeniden bağlanılıyor", "#stale")
    site.server.start()
    expect(wall.page.locator("#stale")).to_be_empty()
    wall.press("Devam et")
    play_moves(pair, starter, SHORT_GAME[3:], after=SHORT_GAME[:3])
    winner = pair[starter].name
    pair[starter].press("Sınıfa dön")
    pair[starter].press("Sıradaki öğrenci", "main")
    tap(pair[starter], "Ömer Güneş")
    pair[starter].page.goto(f"{site.url}/history/")
    assert winner not in pair[starter].page.locator("main").inner_text()
    expect(pair[starter].page.locator("main a[href^='/game/']")).to_have_count(0)

    teacher.press("İlerleme")
    teacher.sees("1–0–0", f"tr:has-text('{winner}')")
    teacher.press("Ödev")
    teacher.hit(teacher.page.locator("#set-lessons summary"))
    teacher.resize(PHONE)
    assert teacher.text_faults() == []
    teacher.resize(DESKTOP)
    for page in ("progress/", "pupils/", "settings/", "../guide/"):
        teacher.page.goto(lesson + page)
        teacher.audit(scrolls=True)
    (cards,) = printed(teacher, f"{lesson}cards/")
    assert all(name in cards for name in names)

    teacher.page.goto(lesson)
    teacher.press("Oyunları bitir")
    teacher.press("Oyunları bitir", "#confirm")
    teacher.press("Ekranda")
    teacher.sees("7 oyuncuyla")
    teacher.sees("Şule Erdoğdu")
    stranger.page.goto(teacher.page.url.removesuffix("desk/"))
    stranger.sees("Pupil ")
    assert "Erdoğdu" not in stranger.page.content()


def test_cards_and_lessons_on_a_shared_tablet(new_site, person):
    site = new_site()
    teacher = person(site.url, PHONE, touch=True)
    sign_up(teacher, site)
    teacher.page.goto(f"{site.url}/classes/list/")
    teacher.page.fill("[name=name]", "Club")
    teacher.page.fill("[name=text]", "1. Ada Kaya\n2. Can Demir")
    teacher.press("Continue")
    teacher.press("Add these pupils")
    expect(teacher.control("Cards")).to_be_visible()
    teacher.audit(scrolls=True)
    lesson = teacher.page.url
    teacher.press("Cards")
    expect(teacher.page.locator(".cards .code")).to_have_count(2)
    ada, can = (code.replace(" ", "") for code in teacher.page.locator(".code").all_inner_texts())

    tablet = person(f"{site.url}/learn/", TABLET, touch=True)
    complete = "(module, slug) => module.completeLesson(slug)"
    tablet.run("tutorial/progress.js", complete, "sowing")
    tablet.page.goto(f"{site.url}/join/#{ada}")
    tablet.sees("Hello, Ada Kaya!")
    other_tab = tablet.another(f"{site.url}/learn/")
    other_tab.sees("0 of 6 done")
    tablet.page.context.set_offline(True)
    other_tab.run("tutorial/progress.js", complete, "extra-turn")
    tablet.page.context.set_offline(False)
    expect(tablet.page.locator(".beads .done")).to_have_text(["3"])
    tablet.resize(PHONE)
    assert tablet.layout_faults(scrolls=True) == []
    tablet.resize(TABLET)
    teacher.page.goto(f"{lesson}progress/")
    expect(teacher.page.locator(".beads .done")).to_have_text(["3"])
    assert teacher.layout_faults(scrolls=True) == []

    tablet.press("Next pupil", "main")
    expect(other_tab.page).to_have_url(f"{site.url}/join/")
    assert [key for key in stored(tablet) if "pupil" in key] == []
    tablet.page.go_back()
    assert not re.search(r"\bAda\b", tablet.page.content())
    tablet.page.goto(f"{site.url}/join/")
    tablet.page.fill("#code", can.lower())
    tablet.press("Join")
    tablet.sees("Hello, Can Demir!")
    expect(tablet.page.locator(".beads .done")).to_have_count(0)

    home = person(f"{site.url}/join/#{ada}", PHONE, touch=True)
    home.hit(home.page.get_by_role("link", name="Can Demir"))
    home.press("Challenge")
    home.sees("Waiting for Can Demir to answer")
    tablet.sees("Ada Kaya", "#errands")
    home.page.goto(f"{site.url}/learn/")
    home.sees("1 of 6 done")

    teacher.press("Ada Kaya")
    teacher.press("New card")
    teacher.press("New card", "#confirm")
    expect(home.page).to_have_url(f"{site.url}/join/")
    home.sees("You have been signed out.")
    teacher.audit(scrolls=True)
    home.page.fill("#code", ada)
    home.press("Join")
    home.sees("That code opens nothing.")
    home.audit(scrolls=True)

    tablet.page.goto(site.url)
    tablet.press("Play the bot")
    tablet.at_board()
    tablet.page.evaluate(NOTE_NOTICES)
    teacher.page.goto(f"{lesson}pupils/")
    teacher.press("Edit: Can Demir")
    teacher.press("Delete this pupil")
    teacher.press("Delete this pupil", "#confirm")
    tablet.sees("You have been signed out.")
    assert "left" not in tablet.page.evaluate("sessionStorage.notices ?? ''")
