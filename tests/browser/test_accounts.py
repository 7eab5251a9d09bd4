import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, play_moves, seat_friends
from tests.browser.test_series import in_game, resign, score
from tests.members import PASSWORD

pytestmark = pytest.mark.journey


def fill(tab, **fields):
    for name, value in fields.items():
        tab.page.locator(f"[name={name}]").fill(value)
    # In a box of several lines, Enter is a new line.
    if tab.page.locator("textarea:focus").count():
        tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")


def test_guest_signs_up_mid_game_and_their_tabs_and_opponent_follow(site, person):
    seats = seat_friends(person(site.url, PHONE, "tr"), person(site.url))
    guest, opponent = seats
    starter, name = guest.to_move, "IşıkWWWWWWWWWWWWWWWW"
    form = guest.another(f"{site.url}/watch/")
    form.press("Giriş yap")
    form.audit(scrolls=True)
    form.press("Hesabın yok mu? Kayıt ol")
    fill(form, name="Misafir 1", password=PASSWORD, again=PASSWORD)
    form.sees("Bu ad bir misafirin")
    form.audit(scrolls=True)
    fill(form, name=name, password=PASSWORD, again=PASSWORD)
    opponent.sees(name, "#far-seat")
    expect(guest.control(name, "header")).to_be_visible()
    guest.sees(name, "#near-seat")
    play_moves(seats, starter, "11")
    resign(opponent)
    opponent.sees(f"{name} won", "#result")
    opponent.audit()

    opponent.press("Players", "#far-seat")
    opponent.audit()
    opponent.page.goto(site.url + opponent.page.locator("#players a").first.get_attribute("href"))
    opponent.press("Block")
    opponent.sees("You have blocked this player")
    opponent.audit(scrolls=True)
    opponent.page.goto(f"{site.url}/account/")
    opponent.audit(scrolls=True)

    form.page.goto(f"{site.url}/history/")
    form.sees("Galibiyet", ".group")
    form.audit(scrolls=True)
    stones = form.page.locator(".played .small .stone")
    expect(stones).to_have_count(48)
    form.page.get_by_role("radio", name="Mangala").check()
    form.hears("1 oyun gösteriliyor.")
    form.page.keyboard.press("ArrowRight")
    expect(form.page.locator("#found .nothing")).to_be_visible()
    expect(form.page.get_by_role("radio", name="XOX")).to_be_focused()
    expect(form.page).to_have_url(f"{site.url}/history/?rules=ttt.1")
    form.page.keyboard.press("ArrowLeft")
    form.page.locator("[name=verdict]").select_option("won")
    expect(form.page).to_have_url(f"{site.url}/history/?rules=mangala.1&verdict=won")
    expect(stones).to_have_count(48)
    form.press("Hesap")
    form.audit(scrolls=True)
    form.press("Çıkış yap")
    expect(guest.control("Giriş yap")).to_be_visible()


def test_guest_signs_in_mid_series_and_the_open_game_follows(site, person):
    owner = person(f"{site.url}/sign-up/")
    fill(owner, name="İpek", password=PASSWORD, again=PASSWORD)
    expect(owner.control("İpek")).to_be_visible()
    owner.page.close()

    seats = seat_friends(person(site.url), person(site.url))
    guest, opponent = seats
    resign(opponent)
    guest.press("Rematch")
    opponent.sees("wants a rematch", "#result")
    opponent.press("Rematch")
    in_game(2, *seats)
    starter = guest.to_move
    play_moves(seats, starter, "11")
    fill(guest.another(f"{site.url}/sign-in/"), username="IPEK", password=PASSWORD)
    expect(score(opponent)).to_have_text("You 0 – 1 İpek")
    expect(guest.control("İpek", "header")).to_be_visible()
    guest.sees("İpek", "#near-seat")
    expect(guest.page.locator("#notice")).not_to_contain_text("Reconnecting")
    play_moves(seats, starter, "22", after="11")
    for tab in seats:
        tab.shows(starter, "1122")


def test_moderator_aborts_annuls_and_bans_while_both_players_watch(site, person):
    site.shell(
        "from moderation.actions import set_moderator\n"
        f"player = Player.objects.create_superuser('Referee', '{PASSWORD}')\n"
        "Player.objects.filter(pk=player.pk).update(is_superuser=False)\n"
        "set_moderator(player=player, moderator=True)"
    )
    admin = person(f"{site.url}/admin/")
    fill(admin, username="referee", password=PASSWORD)
    seats = seat_friends(person(site.url), person(site.url, PHONE, "tr"))
    english, turkish = seats
    starter = english.to_move
    play_moves(seats, starter, "115")
    turkish.shows(starter, "115")

    admin.page.reload()
    admin.page.locator(".live-games a", has_text=english.name).click()
    admin.sees("Move 2:", "#told")
    admin.press("Previous move")
    admin.sees("sowed 4 stones from pit 1", "#told")
    admin.press("Abort")
    fill(admin, why="<b>Fire drill</b>")
    english.sees("A moderator wrote: <b>Fire drill</b>", "#result")
    turkish.sees("Oyun iptal edildi", "#result")

    def next_game():
        before = english.page.url
        english.press("Rematch")
        turkish.sees("rövanş istiyor", "#result")
        turkish.press("Rövanş")
        for tab in seats:
            expect(tab.page).not_to_have_url(before)
            tab.at_board()
        return english.page.url.split("/")[-2]

    won = next_game()
    resign(english)
    next_game()
    play_moves(seats, english.to_move, "11")
    expect(score(english)).to_contain_text("You 0 – 1")
    admin.page.goto(f"{site.url}/admin/games/game/{won}/do/annul/")
    fill(admin, why="Cheating")
    expect(score(english)).to_contain_text("You 0 – 0")

    english.press("Players")
    with english.page.context.expect_page() as opened:
        english.page.get_by_role("link", name="Report my opponent").click()
    opened.value.get_by_label("Cheating").check()
    opened.value.get_by_role("button", name="Send the report").click()
    expect(opened.value.locator("main")).to_contain_text("Your report has been sent")
    english.press("Close", "#players")

    admin.page.goto(f"{site.url}/admin/moderation/report/")
    admin.page.locator("#result_list th.field-__str__ a").click()
    admin.page.locator(".field-reported a").click()
    admin.press("Ban")
    admin.page.get_by_label("Reason to show").select_option(label="Using a program to choose moves")
    fill(admin, why="Two reports")
    turkish.sees("Hile programı kullanmak", "#ban")
    turkish.sees("Uzaklaştırmanın bitişi", "#ban")
    english.sees("left the game", "#result")
    turkish.sees("Uzaklaştırıldığın için oyun bitti.", "#result")
    turkish.audit()


def test_player_signed_out_mid_game_is_led_back_to_their_seat(site, person):
    tab = person(f"{site.url}/sign-up/")
    fill(tab, name="Forgetful", password=PASSWORD, again=PASSWORD)
    tab.choose("bot", "5+3")
    tab.press("Play the bot")
    game = tab.at_board().page.url
    site.shell(
        "from django.contrib.auth.hashers import make_password\n"
        "from players.actions import set_password\n"
        "player = Player.objects.get(name='Forgetful')\n"
        "set_password(player_id=player.pk, password_hash=make_password('another-one-7'))"
    )
    fill(tab, username="Forgetful", password="another-one-7")
    expect(tab.control("Resign")).to_be_visible()
    assert tab.page.url == game


def test_dates_are_the_readers_own(site, person):
    profile = site.shell(
        "from scripts.bench_history import make_veteran; import random\n"
        "player, late = make_veteran(20, random.Random(1)), '2025-12-31T23:49Z'\n"
        "Game.objects.played_by(player.pk).update(kind='friend', ended_at=late)\n"
        "Player.objects.filter(pk=player.pk).update(created_at=late)\n"
        "print(player.get_absolute_url())"
    ).strip()
    tab = person(site.url + profile, PHONE, "tr", timezone_id="Europe/Istanbul")
    expect(tab.page.locator(".played time").first).to_have_text("1 Oca 2026")
    tab.sees("Ocak 2026")
    assert "mangala1_zone=Europe/Istanbul" in tab.page.evaluate("document.cookie")
    tab.press("Gizlilik", "footer")
    tab.sees("Site neleri saklar?")
    tab.audit(scrolls=True)
