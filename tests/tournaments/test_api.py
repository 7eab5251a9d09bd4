"""A program in an event."""

import pytest

from tests.accounts.test_tokens import program, refusal, token_for
from tests.members import ban, member
from tests.scripted import T0
from tests.tournaments.scripted import ScriptedEvent
from tournaments.actions import organising

pytestmark = pytest.mark.django_db


def test_program_reads_joins_plays_and_withdraws():
    event, bot = ScriptedEvent.on_screens(format="swiss", sets=2), member("Robot")
    api, path = program(token_for(bot)), f"/api/v1/tournament/{event.code}/"
    assert api.get(path).json()["me"] is None
    assert refusal(api.post(f"{path}withdraw/")) == (409, "not_entered")
    assert refusal(api.post(f"{path}join/", {"name": "?"})) == (400, "bad_name")
    assert [api.post(f"{path}join/").json()["me"] for _ in range(2)] == [3, 3]
    event.start().play_sets(0, None)
    read = api.get(path).json()
    board, bye = read["rounds"][0]
    assert (board["result"], board["sets"], bye) == ("1-0", [1.5, 0.5], {"a": 3, "bye": 1})
    assert (read["entrants"][2]["name"], read["total_rounds"]) == ("Robot", 2)
    assert [each["points"] for each in read["standings"]] == [1, 1, 0]
    assert bot.pk in event.start().game().player_ids
    assert api.post(f"{path}withdraw/").json() == {}
    assert api.get(path).json()["state"] == "finished"
    assert refusal(api.post(f"{path}join/")) == (409, "tournament_over")


def test_program_is_told_why_it_cannot_join():
    event, bot = ScriptedEvent(), member()
    api, path = program(token_for(bot)), f"/api/v1/tournament/{event.code}/join/"
    assert refusal(api.get("/api/v1/tournament/nothing/")) == (404, "unknown_code")
    assert refusal(api.get(f"/api/v1/tournament/open-{event.id}/")) == (404, "not_found")
    event.do(organising.lock_entry, on=True)
    assert refusal(api.post(path)) == (409, "entry_closed")
    ban(bot.pk)
    assert refusal(api.post(path)) == (403, "banned")
    organising.set_closed(tournament_id=event.id, closed=True, now=T0)
    assert refusal(api.post(path)) == (410, "tournament_closed")
