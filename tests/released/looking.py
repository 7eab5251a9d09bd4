"""A stored site as its users see it. The same code looks at a release and at today's tree."""

import json
import re

from django.test import Client

# They depend on the day, or on who is connected.
PASSING = ("version", "deadline", "starts_at", "offline", "now", "rematches")


def lasting(value):
    if isinstance(value, dict):
        return {key: lasting(each) for key, each in value.items() if key not in PASSING}
    return [lasting(each) for each in value] if isinstance(value, list) else value


def browser(session):
    client = Client()
    client.cookies["sessionid"] = session
    return client


def page_data(client, path):
    """The JSON that a page hands to its scripts."""
    page = client.get(path, follow=True)
    assert page.status_code == 200, path
    found = re.findall(r'<script id="([\w-]+)" type="application/json">(.*?)</script>', page.text)
    return {name: json.loads(text) for name, text in found}


def look(keys):
    member, guest = browser(keys["member_session"]), browser(keys["guest_session"])
    program = Client(headers={"Authorization": f"Bearer {keys['token']}"})
    games = keys["games"]
    seen = {
        name: page_data(member, f"/game/{pk}/") for name, pk in games.items() if "wait" not in name
    }
    return lasting(
        {
            "games": {
                name: {key: data[key] for key in data if key in ("game-data", "series-data")}
                for name, data in seen.items()
            },
            "frames": {
                name: member.get(f"/game/{pk}/frames/").json() for name, pk in games.items()
            },
            "guest's list": page_data(guest, "/games/"),
            "me": program.get("/api/v1/me/").json(),
            "record": program.get(f"/api/v1/player/{keys['guest']}/").json(),
            "ban": browser(keys["banned_session"]).post("/play/bot/")["Mangala-Refusal"],
            "review": Client().get(f"/game/{games['won mangala.1']}/review/values/").json(),
            "password": Client().login(username="ışık", password=keys["password"]),
        }
    )
