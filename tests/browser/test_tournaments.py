import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.leisure import join as sign_up
from tests.browser.tabs import PHONE, play_moves
from tests.clients import SHORT_GAME

pytestmark = pytest.mark.journey

PROJECTOR = (1920, 1080)
CLASS_LIST = """4/A SINIFI TURNUVA LİSTESİ

No\tAdı Soyadı\tSınıf\tKategori
1\tIŞIL YILMAZ\t4/A\tKızlar
2\tİSMAİL ÇELİK\t4/A\tErkekler
3\tAyşe Kaya\t4/A\tKızlar
4\tAyşe Kaya\t4/B\tKızlar
5\tMuhammed Emin Karaosmanoğlu\t4/B\tErkekler
6\tÖmer Şahin\t4/B\tErkekler
7\tZeynep Güneş\t4/C\tKızlar
8\tÇağan Öztürk\t4/C\tErkekler
9\tElif Su Demir\t4/C\tKızlar
10\tYiğit Aydın\t4/A\tErkekler
11\tDefne Koç\t4/B\tKızlar
12\tUmut Arslan\t4/C\tErkekler
"""


def create(teacher, site, name, *choices, names, length):
    """Returns the event's code."""
    sign_up(teacher, site)
    teacher.page.goto(f"{site.url}/tournaments/new/")
    teacher.page.fill("[name=name]", name)
    teacher.page.fill("[name=names]", names)
    for choice in choices:
        teacher.page.get_by_role("radio", name=choice, exact=True).check()
    teacher.sees(length, "#length")
    teacher.audit(scrolls=True)
    teacher.hit(teacher.page.locator(".setup .primary"))
    return teacher.page.locator(".plate b").inner_text()


def enter(child, site, code, name):
    child.page.goto(f"{site.url}/join/")
    child.page.fill("#code", f" {code[:3].lower()} {code[3:].replace('0', 'o')}")
    child.page.keyboard.press("Enter")
    child.page.fill("[name=name]", name)
    child.hit(child.page.locator("form.fields .primary"))
    child.sees(name, "#my-seat")
    return child


def next_step(teacher, name):
    teacher.press(name, "#next-step")


def press_winners(teacher):
    open_boards = teacher.page.locator(".scoring")
    for left in range(open_boards.count(), 0, -1):
        teacher.hit(open_boards.first.locator("button").first)
        expect(open_boards).to_have_count(left - 1)


def printed(tab, address):
    """The text of each page, which must be A4."""
    tab.page.goto(address)
    pages = PdfReader(BytesIO(tab.page.pdf(prefer_css_page_size=True))).pages
    for page in pages:
        millimetres = sorted(round(float(side) / 72 * 25.4) for side in page.mediabox[2:])
        assert millimetres == [210, 297]
    return [" ".join(page.extract_text().split()) for page in pages]


def test_thirteen_children_on_wood_with_a_latecomer_a_wrong_result_and_a_restart(new_site, person):
    site = new_site()
    teacher = person(site.url, PHONE, "tr", touch=True)
    code = create(
        teacher,
        site,
        "Bahar Turnuvası",
        "Ahşap tahtada",
        names=CLASS_LIST,
        length="12 oyuncuyla: 5 tur",
    )
    event = f"{site.url}/tournaments/{code}"
    teacher.sees("12 oyuncuyla: 5 tur")
    wall = person(f"{event}/projector/", PROJECTOR, "tr")
    wall.sees("Ayşe Kaya (2)")
    wall.sees("Işıl Yılmaz")
    wall.audit()
    teacher.audit(scrolls=True)

    next_step(teacher, "1. turu eşleştir")
    names = teacher.page.locator("[data-swap]")
    expect(names).to_have_count(12)
    first, last = names.first.inner_text(), names.last.inner_text()
    teacher.hit(names.first)
    teacher.hit(names.last)
    expect(names.first).to_have_text(last, use_inner_text=True)
    expect(names.last).to_have_text(first, use_inner_text=True)
    teacher.audit(scrolls=True)
    assert teacher.broken_words() == []
    next_step(teacher, "1. turu başlat")
    wall.sees("Kim kiminle oynuyor?")
    teacher.sees("Girilen sonuç")
    assert teacher.broken_words() == []
    teacher.audit(scrolls=True)

    late = enter(person(site.url, PHONE, "tr", touch=True), site, code, "Deniz Geç")
    late.sees("Sonraki turdan itibaren oynayacaksın.")
    teacher.sees("Bu turda oynamayanlar: Deniz Geç")
    press_winners(teacher)
    wall.sees("Sıralama")
    next_step(teacher, "2. turu eşleştir")
    teacher.sees("2. tur eşleştirildi")
    site.server.kill()
    site.server.start()
    next_step(teacher, "2. turu başlat")
    late.sees("Tur 2 / 5")
    late.audit(scrolls=True)
    wall.audit()

    boards = teacher.page.locator(".at-desk .who").all_inner_texts()
    teacher.press("Tur 1")
    teacher.press("1. masayı düzenle")
    teacher.page.get_by_role("radio", name="Berabere").check()
    teacher.page.get_by_label("Taşlar").fill("24:24")
    teacher.audit(scrolls=True)
    teacher.press("Sonucu kaydet")
    teacher.sees("½–½", "#round")
    teacher.press("Yönetim")
    expect(teacher.page.locator(".at-desk .who")).to_have_text(boards, use_inner_text=True)

    laptop = teacher.another(f"{event}/desk/")
    laptop.resize((1280, 800))
    laptop.page.locator(".scoring .who").first.press("Enter")
    expect(laptop.page.locator(".current .opener")).to_be_focused()
    for key in "20":
        laptop.page.keyboard.press(key)
    expect(teacher.page.locator("b.score")).to_have_text(["1–0", "0–1", "½–½"])
    press_winners(teacher)
    for number in (3, 4, 5):
        next_step(teacher, f"{number}. turu eşleştir")
        next_step(teacher, f"{number}. turu başlat")
        teacher.sees("Girilen sonuç: 0 / 6")
        press_winners(teacher)

    teacher.sees("Kürsü")
    winner = teacher.page.locator(".podium b").first.inner_text()
    wall.sees(winner, ".podium")
    wall.audit()
    late.sees("Turnuva bitti.")
    for page in ("standings/", "standings/?by=school", "table/", "players/", "tools/", "log/"):
        laptop.page.goto(f"{event}/{page}")
        laptop.audit(scrolls=True)
    laptop.sees("1. masa düzeltildi")
    for page in ("rounds/", "standings/", "table/", "players/"):
        teacher.page.goto(f"{event}/{page}")
        assert teacher.broken_words() == [], page
    late.hit(late.page.locator("#my-seat .plain"))
    late.sees("Gelmedi", "#by-round")
    late.audit(scrolls=True)

    for sheet, pages in {"boards": 1, "names": 1, "slips": 2, "standings": 1}.items():
        found = printed(laptop, f"{event}/print/{sheet}/")
        assert len(found) == pages, sheet
        assert "Bahar Turnuvası" in found[0]
        assert winner in " ".join(found) or sheet == "slips"
    certificates = printed(laptop, f"{event}/print/certificates/")
    assert len(certificates) == 13
    assert re.search("Başarı Belgesi.*Birincilik", certificates[0])
    assert "Katılım Belgesi" in certificates[-1]


def test_knockout_on_screens_with_a_pause_a_dead_tablet_and_a_forfeit(new_site, person):
    site = new_site(MANGALA_NEXT_SET_SECONDS="2")
    teacher = person(site.url)
    code = create(
        teacher,
        site,
        "Club cup",
        "Knockout",
        names="Ada\nCan\nEce\nMert",
        length="4 players: 2 rounds",
    )
    event = f"{site.url}/tournaments/{code}"
    next_step(teacher, "Pair round 1")
    expect(teacher.page.locator("[data-swap]")).to_have_count(4)
    names = teacher.page.locator("[data-swap]").all_inner_texts()
    seats = [person(f"{site.url}/join/{code}/", PHONE, touch=True) for _ in range(3)]
    seats[0].audit(scrolls=True)
    for tab, name in zip(seats, names, strict=False):
        tab.press(name)
        tab.sees("You are in!")
    reading = seats[0].another(f"{event}/standings/")
    rows = [tab.bounding_box()["y"] for tab in reading.page.locator(".event-tabs a").all()]
    assert rows == [rows[0]] * 5
    next_step(teacher, "Start round 1")
    for tab, name in zip(seats[:2], names, strict=False):
        assert tab.at_board().name == name
    assert reading.page.url == f"{event}/standings/"
    seats[2].sees("Your game starts as soon as you can both play.")
    teacher.sees(f"{names[3]} has no device yet.")
    teacher.audit(scrolls=True)

    play_moves(seats, 0, SHORT_GAME[:4])
    wall = person(f"{event}/boards/")
    wall.shows(0, SHORT_GAME[:4], "[data-board]:has(.board)")
    wall.audit(scrolls=True)
    next_step(teacher, "Pause all clocks")
    seats[0].sees("This game is paused.", "#notice")
    seats[0].audit()
    site.server.kill()
    site.server.start()

    teacher.page.goto(f"{event}/players/")
    teacher.press(f"Edit: {names[1]}")
    teacher.press("Move to another device")
    seat_code = teacher.page.locator("#seat-code .code").inner_text()
    teacher.audit(scrolls=True)
    seats[1].page.close()
    seats[1] = person(f"{site.url}/join/?code={seat_code}", PHONE, touch=True)
    seats[1].press("That's me. Play on this device")
    seats[1].sees("The organiser has paused the tournament.")
    teacher.press("Desk")
    next_step(teacher, "Start the clocks again")
    seats[1].at_board().shows(0, SHORT_GAME[:4])
    play_moves(seats, 0, SHORT_GAME[4:], after=SHORT_GAME[:4])
    seats[1].sees(f"{names[0]} won", "#result")
    seats[1].press("Back to the tournament")
    seats[0].sees("Going back in", "#result")
    # An audit can take longer than the page waits before it leaves.
    seats[0].page.evaluate("() => { const now = performance.now(); performance.now = () => now }")
    seats[0].audit()
    seats[0].page.evaluate("delete performance.now")
    seats[1].sees("Well played!")
    seats[0].sees("You won this round!")

    teacher.press(f"{names[2]} wins by forfeit")
    teacher.press(f"{names[2]} wins by forfeit", "#confirm")
    next_step(teacher, "Pair round 2")
    next_step(teacher, "Start round 2")
    finalists = [seats[0].at_board(), seats[2].at_board()]
    finalists[0].press("Offer a draw")
    finalists[1].press("Accept", "#notice")
    expect(finalists[1].page.locator("#near-seat.to-move")).to_be_visible()
    expect(finalists[1].page.locator("#result")).to_be_hidden()
    finalists[0].press("Resign")
    finalists[0].press("Resign", "#confirm")
    teacher.sees(names[2], ".podium .step-1")
    teacher.press("Bracket")
    teacher.sees("½–1½", "#bracket")
    teacher.audit(scrolls=True)
