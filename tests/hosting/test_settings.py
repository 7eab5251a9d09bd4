import re

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile

from hosting import current
from hosting.models import SiteSettings
from players.models import Player
from tests.commands import ROOT
from tests.hosting.choices import choose, png
from tests.members import browser_of, moderator

pytestmark = pytest.mark.django_db

FORM = "/admin/hosting/sitesettings/1/change/"
TURKISH = {"accept-language": "tr"}
JPEG = (ROOT / "static/img/previews/chess.jpg").read_bytes()


@pytest.fixture
def administrator():
    return browser_of(Player.objects.create_superuser("Müdür"))


def fields_of(client):
    """As a browser would send them back."""
    values = {field.name: field.value() for field in client.get(FORM).context["adminform"].form}
    return {name: str(v).replace("\n", "\r\n") for name, v in values.items() if v}


def save(client, **changes):
    return client.post(FORM, fields_of(client) | changes)


def test_the_name_is_on_pages_the_manifest_and_the_admin_as_text(administrator, client):
    save(administrator, name_en="<b>Town</b>", name_tr="Işıklı Köyü")
    page = client.get("/rules/").text
    assert ("· &lt;b&gt;Town&lt;/b&gt;</title>" in page, "<b>Town" in page) == (True, False)
    assert client.get("/manifest.webmanifest", headers=TURKISH).json()["name"] == "Işıklı Köyü"
    assert "Işıklı Köyü" in client.get("/admin/login/", headers=TURKISH).text


def test_a_change_is_logged_and_read_in_either_language(administrator):
    assert save(administrator, chess="", name_tr="Okul", why="Ders").status_code == 302
    assert LogEntry.objects.get().change_message == "Edit (name_tr, chess=off): Ders (Müdür)"
    for path in ("/admin/", "/admin/admin/logentry/", FORM.replace("change", "history")):
        page = administrator.get(path, headers=TURKISH).text
        assert "Düzenle (ad [Türkçe], Satranç kapalı): Ders (Müdür)" in page, path


def test_a_moderator_can_neither_see_nor_change_them(administrator):
    client = browser_of(moderator())
    assert "sitesettings" not in client.get("/admin/").text
    assert client.get(FORM).status_code == 403
    assert client.post(FORM, fields_of(administrator) | {"chess": ""}).status_code == 403
    assert current.host().chess


def test_a_form_opened_before_another_change_does_not_undo_it(administrator):
    opened = fields_of(administrator)
    save(administrator, strangers="")
    assert "Nothing was saved" in administrator.post(FORM, opened | {"contact": "112"}).text
    assert not current.host().strangers


@pytest.mark.parametrize(
    "bad", [{"time_zone": "../x"}, {"time_zone": "Factory"}, {"name_tr": " "}, {"language": "de"}]
)
def test_a_bad_value_is_named_and_not_saved(administrator, bad):
    assert administrator.post(FORM, fields_of(administrator) | bad).context["errors"]
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize(("picture", "kind"), [(png(), "png"), (JPEG, "jpeg")], ids=["png", "jpeg"])
def test_a_logo_is_served_as_what_it_is_until_it_is_removed(administrator, client, picture, kind):
    save(administrator, new_logo=SimpleUploadedFile("logo.html", picture, "text/html"))
    save(administrator, contact="A later change keeps it")
    (address,) = set(re.findall(r'"(/logo/.*?)"', client.get("/").text))
    served = client.get(address)
    assert (served.content, served["Content-Type"]) == (picture, f"image/{kind}")
    assert served["X-Content-Type-Options"] == "nosniff"
    save(administrator, no_logo="on")
    assert (client.get(address).status_code, "/logo/" in client.get("/").text) == (404, False)


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>', "a PNG or a JPEG"),
        (png()[:8] + b"<script>alert(1)</script>", "damaged"),
        (png()[:-5], "damaged"),
        (png().replace(b"IDAT", b"IDAX"), "damaged"),
        (JPEG[:2000], "damaged"),
        (png(2001, 1), "2000 pixels"),
        (png() + bytes(200 * 1024), "200 KB"),
    ],
    ids=range(7),
)
def test_other_files_are_refused_with_the_reason(administrator, picture, words):
    response = save(administrator, new_logo=SimpleUploadedFile("logo.png", picture, "image/png"))
    assert words in response.context["adminform"].form.errors["new_logo"][0]
    assert current.host().logo_name == ""


def test_standard_texts_stay_standard_until_the_host_writes_their_own(administrator, client):
    own = "Hi <i>\r\n\r\n#Us\r\n- One\r\n• Two\r\nSee https://example.org"
    save(administrator, about_en=own, contact="bilgi@example.org")
    stored = SiteSettings.objects.values_list("about_tr", "privacy_en", "privacy_tr").get()
    assert not any(stored)
    page = client.get("/about/").text
    for part in ("Hi &lt;i&gt;", "<h2>Us</h2>", "<li>One</li><li>Two</li>", '"mailto:bilgi@'):
        assert part in page
    assert "Siteyi kim yönetiyor?" in client.get("/about/", headers=TURKISH).text
    assert "<h2>Children</h2>" in client.get("/privacy/").text
    save(administrator, about_en="")
    assert "Who runs it" in client.get("/about/").text


@pytest.mark.parametrize(
    ("browser_first", "accepted", "cookie", "expected"),
    [
        (True, "", "", "tr"),
        (True, "de, *;q=0.5", "xx", "tr"),
        (True, "de, en-GB;q=0.5", "", "en"),
        (False, "en", "", "tr"),
        (False, "tr", "en", "en"),
    ],
)
def test_the_default_language(client, browser_first, accepted, cookie, expected):
    choose(language="tr", browser_language=browser_first)
    client.cookies["django_language"] = cookie
    assert client.get("/", headers={"accept-language": accepted})["Content-Language"] == expected


def test_the_service_worker_keeps_the_language_that_was_chosen(client):
    choose(language="tr", browser_language=False)
    client.cookies["django_language"] = "en"
    pages = client.get("/offline/files/").json()["pages"]
    assert all('<html lang="en">' in html for _, html in pages)


def test_a_server_reads_them_from_memory(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(current, "_held", None)
    current.hold()
    with django_assert_num_queries(0):
        assert (current.host().name, current.host().games_off) == ("Mangala", set())


def test_a_running_server_hears_of_another_processs_change(new_site, visit):
    site = new_site()
    guest = visit(site)
    guest.post("/play/opponent/")
    socket = guest.connect()
    assert socket.ask("search", time_control="3+2") is None
    site.shell("SiteSettings.objects.update(strangers=False)")
    assert socket.latest("search_ended")["code"] == "strangers_off"
    assert socket.ask("search", time_control="3+2") == "strangers_off"
