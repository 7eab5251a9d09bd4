"""A school shares one address, and so might someone who guesses passwords."""

from collections import Counter

import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.test import Client

from accounts import guessing, views
from accounts.forms import SignInForm
from players import guests
from players.models import Player
from tests.accounts.test_signing_in import sign_in
from tests.members import PASSWORD, member, sign_up_fields

pytestmark = pytest.mark.django_db
PUPILS = [f"Pupil {number}" for number in range(300)]


@pytest.mark.slow
def test_school_plays_signs_up_and_signs_in_though_everyone_slips_three_times(rf):
    def request(**fields):
        made = rf.post("/", fields)
        made.user, made.session = AnonymousUser(), SessionStore()
        return made

    def refusals(name, password):
        sent = request(username=name, password=password)
        return [error.code for error in SignInForm(sent, sent.POST).non_field_errors().as_data()]

    for name in PUPILS:
        sent = request(**sign_up_fields(name))
        guests.acting_player(sent)
        assert views.sign_up(sent).status_code == 302
    assert [refusals(name, "slip") for name in PUPILS * 3] == [["invalid_login"]] * 900
    assert [refusals(name, PASSWORD) for name in PUPILS] == [[]] * 300


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_one_password_tried_on_many_names_is_stopped(monkeypatch, path):
    monkeypatch.setattr(guessing, "GUESSES_AN_ADDRESS", 6)
    Player.objects.create_superuser("Root", PASSWORD)
    for name in PUPILS[:6]:
        assert "Too many" not in sign_in(Client(), name, path=path).text
        # The guesser's own account buys no more tries.
        sign_in(Client(), "Root", path=path)
    for _ in range(guessing.GUESSES + 1):
        assert "on your network" in sign_in(Client(), "Root", path=path).text
    assert sign_in(Client(REMOTE_ADDR="127.0.0.2"), "Root", path=path).status_code == 302


def test_slips_stop_counting_against_the_address_once_their_owner_is_in(monkeypatch):
    monkeypatch.setattr(guessing, "GUESSES_AN_ADDRESS", 4)
    for pupil in (member(), member(), member()):
        answers = [sign_in(Client(), pupil.name, typed) for typed in ("a", "b", "c", PASSWORD)]
        assert [answer.status_code for answer in answers] == [200, 200, 200, 302]


def test_pupil_who_keeps_guessing_one_name_locks_out_nobody_else(monkeypatch):
    monkeypatch.setattr(guessing, "GUESSES_AN_ADDRESS", 12)
    victim = member()
    answers = Counter(sign_in(Client(), victim.name, "guess").status_code for _ in range(30))
    assert answers == {200: 10, 429: 20}
    assert sign_in(Client(), member().name).status_code == 302


def test_one_name_guessed_from_many_addresses_is_stopped(monkeypatch):
    monkeypatch.setattr(guessing, "GUESSES_FROM_ANYWHERE", 3)
    victim = member()
    for _ in range(4):
        assert sign_in(Client(), victim.name).status_code == 302
    for host in range(3):
        sign_in(Client(REMOTE_ADDR=f"192.0.2.{host}"), victim.name, "guess")
    assert "tried for this name" in sign_in(Client(), victim.name).text


def test_ipv6_network_is_one_address():
    victim = member()
    for host in range(10):
        sign_in(Client(REMOTE_ADDR=f"2001:db8::{host}"), victim.name, "guess")
    assert sign_in(Client(REMOTE_ADDR="2001:db8::ff"), victim.name).status_code == 429
    assert sign_in(Client(REMOTE_ADDR="2001:db8:1::"), victim.name).status_code == 302


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_every_spelling_of_a_name_draws_on_the_same_guesses(path):
    Player.objects.create_superuser("Gül Şahin", PASSWORD)
    for spelling in ("gul sahin", "gül sahin", "gul şahin", "GÜL ŞAHİN", "Gül Șahin") * 2:
        assert "Too many" not in sign_in(Client(), spelling, "guess", path).text
    assert "Too many wrong passwords" in sign_in(Client(), "gulsahin", path=path).text


def test_floods_are_refused_in_the_networks_name(monkeypatch):
    monkeypatch.setattr(guests, "GUESTS_AN_ADDRESS", 2)
    monkeypatch.setattr(guessing, "SIGN_INS_AN_ADDRESS", 2)
    monkeypatch.setattr(views, "SIGN_UPS_AN_ADDRESS", 2)
    member("Ali")
    for send in (
        lambda browser, n: browser.post("/play/opponent/"),
        lambda browser, n: browser.post("/sign-up/", sign_up_fields(f"N{n}")),
        lambda browser, n: sign_in(browser, "Ali"),
    ):
        answers = [send(Client(), n) for n in range(3)]
        assert [answer.status_code for answer in answers] == [302, 302, 429]
        assert "your network" in answers[2].text
        assert send(Client(REMOTE_ADDR="127.0.0.2"), 3).status_code == 302
