"""Every socket command, whichever app it is from, with fields that are nearly right or absurd."""

import json
import random
import re
from collections import defaultdict

import pytest

from mangala_site.consumers import SiteConsumer
from tests import fuzzing
from tests.clients import SHORT_GAME, friend_game, play
from tests.servers import eventually
from tests.tournaments.test_background import organise
from tutorial.lessons import LESSONS

ROUNDS = 10
# Within what a new socket may send at once.
BURST = 50
MOVES_FIRST = 8


def remember(known, value, name=""):
    """What the server sends is what a client could plausibly send back."""
    if isinstance(value, dict):
        for key, each in value.items():
            remember(known, each, key)
    elif isinstance(value, list):
        for each in value:
            remember(known, each, name)
    elif value not in known[name]:
        known[name].append(value)


def field_value(chance, known, name, kind):
    if chance.random() < 0.07:
        return chance.choice(fuzzing.JSON)
    if kind is bool:
        return chance.random() < 0.5
    alike = [v for v in known[name] if type(v) is kind]
    anything = [v for values in known.values() for v in values if type(v) is kind]
    value = chance.choice(alike or anything or fuzzing.JSON)
    if chance.random() < 0.75:
        return value
    return fuzzing.mutated(chance, value) if type(value) is str else chance.choice(fuzzing.NUMBERS)


def message_from(chance, known, name=None):
    commands = SiteConsumer.commands
    name = name or chance.choice(sorted(commands))
    command = commands[name]
    kinds = command.fields | (command.optional if chance.random() < 0.5 else {})
    fields = {key: field_value(chance, known, key, kind) for key, kind in kinds.items()}
    text = json.dumps({"type": name, "ref": 10**6, **fields})
    if chance.random() < 0.1:
        # The number that asks for an answer stays whole.
        return re.sub(r"(?<=1000000).*", lambda rest: fuzzing.mutated(chance, rest[0]), text)
    return text.encode() if chance.random() < 0.01 else text


@pytest.mark.slow
def test_no_message_is_left_unanswered_or_fails_on_the_server(new_site, visit):
    site, chance, codes = new_site(), random.Random(fuzzing.SEED), []
    teacher = visit(site)
    event_code, _ = organise(teacher, names="Ali Kaya\nEce Ak")
    class_id = int(teacher.start("/classes/list/", name="4/A"))
    for _ in range(ROUNDS):
        host, friend, outsider = visit(site), visit(site), visit(site)
        finished, seats = friend_game(host, friend, "none", sets=chance.choice("13"))
        play(seats, SHORT_GAME)
        live, _ = friend_game(
            host, friend, chance.choice(["none", "30s"]), sets=chance.choice("15")
        )
        games = [finished, live, live, outsider.start("/play/bot/", clock="none", sets="2")]
        games.append(host.start("/play/friend/", clock="none"))
        known = defaultdict(list, game=games, move=[*"123456"], ply=[0, 1], time_control=["3+2"])
        known["take_backs"], known["code"] = [0, 1], [event_code, "open-1"]
        known["id"], known["lessons"] = [class_id], [each.topic.slug for each in LESSONS]
        remember(known, [m for m in seats[0].messages if m["type"] in ("me", "rematches")])
        remember(known, {k: v for k, v in seats[0].latest("game").items() if k != "id"})

        for socket in [
            each.connect() for each in (host, friend, host, outsider, teacher, visit(site))
        ]:
            # Moves come first, while the games are on: one of the others soon ends them.
            names = ["move"] * MOVES_FIRST + [None] * (BURST - MOVES_FIRST)
            sent = [message_from(chance, known, name) for name in names]
            for text in sent:
                socket.raw.send(text)

            def answers(socket=socket):
                found = [m for m in socket.messages if m["type"] in ("done", "refused")]
                return len(found) == BURST and found

            for text, answer in zip(sent, eventually(answers), strict=True):
                assert answer.get("code") != "unavailable", text
                codes.append(answer.get("code"))
            socket.close()
    # It got past the parser, and into the rules of play.
    assert codes.count(None) > len(codes) / 10
    assert {
        "malformed",
        "unknown_game",
        "not_a_player",
        "game_over",
        "stale_move",
        "no_match",
        "unknown_code",
        "not_found",
    } <= set(codes)
