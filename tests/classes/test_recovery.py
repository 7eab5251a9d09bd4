"""A lesson outlives a killed server, and a move to another site by a backup."""

import re

import pytest
from django.utils.timezone import localdate

from tests.members import sign_up_fields
from tests.site.test_backups import succeed

PAIRING = {"by_strength": False, "with_teacher": False, "rules_key": "mangala.1"}


@pytest.mark.slow
def test_cards_sessions_homework_paused_games_and_a_round_come_back(new_site, visit, tmp_path):
    old, new = new_site(), new_site(serving=False)
    teacher, tablets = visit(old), [visit(old), visit(old)]
    teacher.post("/sign-up/", **sign_up_fields("Ayla"))
    page = f"/classes/{teacher.start('/classes/list/', name='4/A')}/"
    old.shell(
        "from django.utils import timezone\n"
        "from classes.actions import roll\n"
        "from classes.models import Classroom\n"
        "room, names = Classroom.objects.get(), map(roll.ListedPupil, ['Işıl Ak', 'Ali Su'])\n"
        "by, now = room.teachers.get().pk, timezone.now()\n"
        "roll.add_pupils(class_id=room.pk, by=by, listed=[*names], now=now)"
    )
    cards = re.findall(r'<p class="code"[^>]*>(.*?)</p>', teacher.get(f"{page}cards/"), re.DOTALL)
    cards = [re.sub("<.*?>", "", each) for each in cards]
    for tablet, card in zip(tablets, cards, strict=True):
        tablet.post("/join/", code=card)
        tablet.connect().latest("me", lambda me: me["player"])
    teacher.post(f"{page}do/pair/", **PAIRING, clock="10+5", sets=1)
    teacher.post(f"{page}do/pause/", on=1)
    game = re.search(r"/game/(\w+)/", teacher.get(page))[1]
    teacher.post(f"{page}homework/", kind="lessons", parts="sowing", due=localdate())
    teacher.post("/classes/tournament/", class_ids=page.split("/")[2])
    event = re.search(r"(/tournaments/\w+/)desk/", teacher.get(page))[1]
    teacher.post(f"{event}do/pair/", number=1)
    round_id = re.search(r'name="round_id" value="(\d+)"', teacher.get(f"{event}desk/"))[1]
    teacher.post(f"{event}do/start/", round_id=round_id)

    old.server.kill()
    old.server.start()
    assert "Ali Su" in tablets[0].get("/classes/")
    assert tablets[0].connect(watch=game).latest("game")["paused"]

    succeed(old, "backup", tmp_path / "site.zip")
    succeed(new, "restore", tmp_path / "site.zip")
    new.add_server()
    (tablet := visit(new)).post("/join/", code=cards[1])
    own = tablet.get("/classes/")
    assert "Işıl Ak" in own
    assert "Homework ·" in own
    assert "Your opponent: Ali Su" in tablet.get(event)
    assert tablet.connect(watch=game).latest("game")["paused"]
