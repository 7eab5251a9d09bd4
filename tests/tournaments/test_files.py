"""Downloads, read back by other programs."""

import json

import pytest
from django.test import Client
from gacrux.trf2json import trf2json

from tests.downloads import workbook
from tests.members import browser_of
from tests.tournaments.scripted import ScriptedEvent
from tournaments.names import Named

pytestmark = pytest.mark.django_db


def download(event, name):
    return Client().get(f"/tournaments/{event.code}/{name}", headers={"accept-language": "tr"})


def test_spreadsheet_keeps_names_as_text_and_points_as_numbers():
    event = ScriptedEvent(0, format="round_robin", tie_breaks=["wins"])
    event.add(Named("=SUM(A1)", "1/2", "007"), Named("Işıl Çağ", "@Gazi", "007"))
    first, category, schools = workbook(
        download(event.start().enter("1/2"), "standings.xlsx")
    ).values()
    assert first[1:] == [
        [1, "=SUM(A1)", "1/2", "007", 0.5, 0, 0.5],
        [1, "Işıl Çağ", "@Gazi", "007", 0.5, 0, 0.5],
    ]
    assert (category, schools[1:]) == (first, [[1, "1/2", 0.5, 1], [1, "@Gazi", 0.5, 1]])


def test_every_category_gets_a_tab_whatever_its_name():
    event = ScriptedEvent(0)
    categories = ["4/A", "'x'", "[*]b", "Okullar", "History", "a" * 40, "a" * 41, "İ" * 60]
    event.add(*(Named("Ali", "Gazi", each) for each in categories))
    assert len(workbook(download(event, "standings.xlsx"))) == len(categories) + 2


def test_report_file_has_the_closed_rounds_in_fixed_columns():
    event = ScriptedEvent(0, format="round_robin", name="Şubat Kupası")
    event.add("Işıl Çağ", "İpek Öz", "Ç" * 60)
    event.start().enter("1/2").start().enter("+-").start()
    answer = download(event, "event.trf")
    assert 'filename="subat-kupasi.trf"' in answer["Content-Disposition"]
    lines = [line for line in answer.content.decode("ascii").split("\r\n") if line[:3] == "001"]
    assert [(line[14:47].strip(), line[80:84], line[91:]) for line in lines] == [
        ("Isil Cag", " 1.0", "0000 - Z     2 w +"),
        ("Ipek Oz", " 0.5", "   3 w =     1 b -"),
        ("C" * 33, " 0.5", "   2 b =  0000 - Z"),
    ]
    reader = trf2json()
    reader.parse_file(answer.text, 0)
    assert reader.get_status() == 0
    assert [each["gamePoints"] for each in reader.get_tournament(1)["competitors"]] == [1, 0.5, 0.5]


def test_player_downloads_their_own_entry_and_nobody_else_s():
    event = ScriptedEvent.on_screens()
    browser = browser_of(event.player(2))
    event.start()

    def entry_in(text):
        (tournament,) = json.loads(text)["tournaments"]
        return tournament["entry"]

    text = browser.get("/account/data/").text
    assert entry_in(text)["rounds"] == [{"points": None, "game": event.game().id}]
    event.play()
    text = browser.get("/account/data/").text
    entry = entry_in(text)
    assert (entry["name"], entry["rank"], event.names[0] in text) == (event.names[1], 2, False)
