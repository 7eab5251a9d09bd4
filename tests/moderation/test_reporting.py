import pytest

from moderation import views
from moderation.actions import close_report
from moderation.models import Report
from players.actions import create_guest
from players.models import Block
from tests.games.test_starting import start
from tests.members import browser_of

pytestmark = pytest.mark.django_db


def reporting():
    reporter = create_guest()
    client, path = browser_of(reporter), f"/game/{start(reporter, create_guest()).pk}/report/"
    return lambda **fields: client.post(path, fields)


def test_second_report_from_an_open_tab_adds_its_text_and_blocks():
    send = reporting()
    send(category="name", details="First")
    close_report(report_id=Report.objects.get().pk, status=Report.Status.DISMISSED)
    page = send(category="cheating", details="Second", block="on").text
    assert ("has been sent" in page, "You have blocked" in page) == (True, True)
    report = Report.objects.get()
    assert (report.details, report.status) == ("First\n\n[Cheating] Second", "open")
    assert Block.objects.between(report.reporter_id, report.reported_id).exists()


def test_repeating_a_report_adds_nothing_and_costs_nothing():
    send = reporting()
    send(category="name", details="Once")
    close_report(report_id=Report.objects.get().pk, status=Report.Status.UPHELD)
    assert {send(category="name", details="Once").status_code for _ in range(6)} == {200}
    assert Report.objects.values_list("details", "status").get() == ("Once", "upheld")


def test_second_report_with_a_mistake_is_not_called_sent():
    send = reporting()
    send(category="name")
    page = send(details="No subject").text
    assert ("has been sent" in page, "No subject" in page) == (False, True)


def test_report_past_the_networks_limit_keeps_its_text_and_still_blocks(monkeypatch):
    monkeypatch.setattr(views, "REPORTS_AN_HOUR_BY_ADDRESS", 1)
    reporting()(category="name")
    page = reporting()(category="name", details="My words", block="on")
    assert (page.status_code, Report.objects.count(), Block.objects.count()) == (429, 1, 1)
    assert ("from your network" in page.text, "My words" in page.text) == (True, True)
