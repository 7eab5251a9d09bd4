"""From a list to pupils, and who teaches them."""

import pytest
from django.apps import apps
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile

from classes.actions import roll, teaching
from classes.lists.readings import MOST_BYTES
from classes.models import Classroom, Pupil
from classes.views import lists
from players.actions import block, create_guest
from players.models import Player
from tests.classes.scripted import ScriptedClass, real_name, refusal, stored_text
from tests.commands import ROOT
from tests.members import ban, browser_of, member
from tests.scripted import T0

pytestmark = pytest.mark.django_db
IDENTITY = "10000000146"
WITH_IDENTITIES = f"""T.C. Kimlik No;Okul No;Adı;Soyadı;Cinsiyeti
{IDENTITY};12;IŞIL;ÇAĞLAR;Kız
10000000214;15;İSMAİL;KAYA;Erkek
"""


def preview(browser, into=None, **fields):
    return browser.post(f"/classes/list/?class={into.id}" if into else "/classes/list/", fields)


def chosen(page):
    ((_reading, blocks),) = page.context["readings"]
    return {"block": [each.signed for each in blocks if each.chosen]}


def add(browser, into=None, **fields):
    return browser.post("/classes/list/add/", chosen(preview(browser, into, **fields)))


def labels():
    return [each.label for each in Pupil.objects.order_by("pk")]


def test_preview_stores_nothing():
    browser = browser_of(member())
    before = {model: model._base_manager.count() for model in apps.get_models()}
    assert "Işıl Çağlar" in preview(browser, name="4/A", text=WITH_IDENTITIES).text
    assert {model: model._base_manager.count() for model in before} == before
    assert "Çağlar" not in stored_text() + str(dict(browser.session))


def test_only_a_name_and_a_school_number_are_kept(settings):
    browser, files = browser_of(teacher := member()), set(settings.DATA_DIR.rglob("*.csv"))
    page = preview(browser, file=SimpleUploadedFile("gizli.csv", WITH_IDENTITIES.encode("cp1254")))
    carried = signing.loads(chosen(page)["block"][0], salt=lists._salt(teacher))
    browser.post("/classes/list/add/", chosen(page))
    kept = list(Pupil.objects.order_by("pk").values_list("name", "number"))
    assert kept == [("Işıl Çağlar", "12"), ("İsmail Kaya", "15")]
    everything = stored_text() + page.text + str(carried)
    assert [each for each in (IDENTITY, "Erkek", "gizli.csv") if each in everything] == []
    assert set(settings.DATA_DIR.rglob("*.csv")) == files


def test_identity_number_is_refused_as_a_school_number():
    ours = ScriptedClass()
    page = f"{ours.url}pupils/{ours.players[0].pk}/"
    assert ours.browser.post(page, {"name": "Ece Ak", "number": IDENTITY}).context["form"].errors
    assert IDENTITY not in stored_text()


def test_uploading_again_adds_only_who_is_new_and_namesakes_are_told_apart():
    browser = browser_of(member())
    add(browser, name="4/A", text="Ali Kaya\nIşıl Ak")
    cards = set(Pupil.objects.values_list("card_code"))
    add(browser, name="4-a", text="IŞIL AK\nEce Su\nAli Kaya")
    assert labels() == ["Ali Kaya", "Işıl Ak", "Ece Su"]
    assert cards < set(Pupil.objects.values_list("card_code"))
    add(browser, name="4A", text="Okul No;Adı Soyadı\n11;Ali Kaya\n25;Ali Kaya")
    assert (labels()[3:], Classroom.objects.count()) == (["Ali Kaya (2)"], 1)


def test_pupil_who_was_renamed_or_moved_is_known_by_their_number():
    ours = ScriptedClass(names=["Ali Kaya", "Ece Su"])
    text = "Okul No;Adı Soyadı\n" + "\n".join(f"{p.number};{p.name}" for p in ours.pupils)
    other = ScriptedClass(0, ours.teacher, "4/B")
    ours.pupils.filter(name="Ali Kaya").update(name="Alican Kaya")
    ours.press("move", pupil_ids=ours.players[1].pk, to=other.id)
    add(ours.browser, ours, text=text)
    assert labels() == ["Alican Kaya", "Ece Su"]


def test_school_list_makes_each_class_once_however_often_it_is_confirmed():
    browser, counts = browser_of(member()), []
    content = (ROOT / "tests/cases/class-lists/e-okul.xls").read_bytes()
    fields = chosen(preview(browser, file=SimpleUploadedFile("list.xls", content)))
    for _ in range(2):
        browser.post("/classes/list/add/", fields)
        counts.append((Classroom.objects.count(), Pupil.objects.count()))
    assert counts[0] == counts[1]
    assert counts[0][0] == len(fields["block"]) > 1


def test_preview_is_good_only_unchanged_and_for_its_teacher():
    ours = ScriptedClass(0)
    (signed,) = chosen(preview(ours.browser, ours, text="Ali Kaya"))["block"]
    for browser, block_ in ((browser_of(member()), signed), (ours.browser, f"x{signed}")):
        assert refusal(browser.post("/classes/list/add/", {"block": block_})) == "out_of_date"
    assert refusal(ours.browser.post("/classes/list/add/")) == "nothing_chosen"
    ours.classroom.teachers.set([member()])
    assert refusal(ours.browser.post("/classes/list/add/", {"block": signed})) == "not_found"
    assert labels() == []


@pytest.mark.parametrize(
    ("module", "limit", "code", "name"),
    [
        (roll, "MOST_IN_A_CLASS", "class_full", "4/A"),
        (roll, "MOST_TAUGHT", "too_many_pupils", "5/A"),
        (teaching, "MOST_CLASSES", "too_many_classes", "5/A"),
    ],
)
def test_list_that_passes_a_limit_adds_nothing(module, limit, code, name, monkeypatch):
    ours = ScriptedClass(1)
    monkeypatch.setattr(module, limit, 1)
    assert refusal(add(ours.browser, name=name, text="Ali Kaya\nEce Su")) == code
    assert (Classroom.objects.count(), Player.objects.filter(kind="pupil").count()) == (1, 1)


def test_large_file_and_a_flood_of_lists_are_refused(monkeypatch):
    monkeypatch.setattr(lists, "LISTS_A_MINUTE", 1)
    browser, large = browser_of(member()), SimpleUploadedFile("a.csv", b"a" * (MOST_BYTES + 1))
    assert "over 5 MB" in preview(browser, file=large).text
    assert refusal(preview(browser, text="Ali Kaya")) == "too_fast"


def test_only_a_member_opens_a_class():
    ours = ScriptedClass()
    assert preview(browser_of(create_guest()), name="5/A").url.startswith("/sign-in/")
    assert refusal(preview(ours.tablet(), name="5/A")) == "not_for_pupils"
    assert Classroom.objects.count() == 1
    assert (
        preview(ours.browser, name="5/A").url == Classroom.objects.latest("pk").get_absolute_url()
    )


def test_co_teacher_has_the_class_until_removed_and_the_last_one_stays():
    ours, browser = ScriptedClass(), browser_of(colleague := member("Şükrü"))
    assert ours.press("remove-teacher", player_id=ours.teacher.pk) == "last_teacher"
    assert ours.press("add-teacher", name="şükrü") is None
    assert "4/A" in browser.get("/classes/").text
    browser.post(f"{ours.url}invitation/", {"accept": ""})
    assert real_name(0) in browser.get(ours.url).text
    assert ours.press("remove-teacher", player_id=colleague.pk) is None
    assert browser.get(ours.url).status_code == 404


@pytest.mark.parametrize("ended_by", ["declining", "withdrawing"])
def test_invitation_gives_no_class_until_it_is_accepted(ended_by):
    strangers, browser = ScriptedClass(0), browser_of(teacher := member())
    strangers.press("add-teacher", name=teacher.name)
    assert (browser.get(strangers.url).status_code, teacher.teaching.count()) == (404, 0)
    if ended_by == "declining":
        browser.post(f"{strangers.url}invitation/")
    else:
        strangers.press("remove-teacher", player_id=teacher.pk)
    assert browser.post(f"{strangers.url}invitation/", {"accept": ""}).status_code == 404
    assert teacher.teaching.count() == 0


def test_teacher_who_leaves_a_class_is_not_sent_to_its_page():
    ours = ScriptedClass()
    ours.add_teacher(member())
    leaving = {"player_id": ours.teacher.pk}
    assert ours.browser.post(f"{ours.url}do/remove-teacher/", leaving).url == "/classes/"


def test_co_teacher_is_a_member_who_has_not_blocked_the_teacher_and_has_room(monkeypatch):
    ours, unwilling, busy = ScriptedClass(), member(), ScriptedClass(0).teacher
    block(player_id=unwilling.pk, other_id=ours.teacher.pk, now=T0)
    monkeypatch.setattr(teaching, "MOST_CLASSES", 1)
    assert ours.press("add-teacher", name=unwilling.name) == "cannot_organise"
    assert ours.press("add-teacher", name=busy.name) == "too_many_classes"
    assert ours.press("add-teacher", name=ours.teacher.name) is None
    assert ours.press("add-teacher", name=ours.players[0].public_name)
    assert list(ours.classroom.teachers.all()) == [ours.teacher]


def test_banned_teacher_sees_no_names():
    ours = ScriptedClass()
    ban(ours.teacher.pk)
    assert refusal(ours.browser.get(ours.url)) == ours.press("door", on="1") == "banned"
