"""Fills and reads a site's database. `Site.records` runs this."""

import json
import random
import secrets
import sys
from collections import Counter
from datetime import timedelta
from typing import Any

import django

if __name__ == "__main__":
    django.setup()

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bots.actions import start_bot_game
from games import actions
from games.actions.storing import store
from games.clock import TimeControl
from games.models import Game, Uptime
from games.state import game_state
from games.terms import usual_terms
from mangala_site import startup
from players.models import Player
from ratings.actions import rebuild
from ratings.models import Entry, Rating
from series.match_states import match_states
from series.models import Match, SeriesGame
from tournaments import sheet
from tournaments.actions import entering, organising, rounds
from tournaments.models import Pairing, Tournament
from tournaments.systems.pairing import next_round


def _members(count: int, *, online: bool = False) -> list[tuple[Player, str]]:
    """Each with a session. Signing thousands up would be minutes of hashing passwords."""
    names = (f"p{random.getrandbits(48):x}" for _ in range(count))
    facts = {"kind": Player.Kind.MEMBER, "password": make_password(None), "online": online}
    players = Player.objects.bulk_create(Player(username=n, name=n, **facts) for n in names)
    sessions = Session.objects.bulk_create(map(_session_of, players))
    return [(player, row.pk) for player, row in zip(players, sessions, strict=True)]


def _session_of(player: Player) -> Session:
    data = {
        SESSION_KEY: str(player.pk),
        BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        HASH_SESSION_KEY: player.get_session_auth_hash(),
    }
    store = SessionStore()
    return Session(secrets.token_hex(16), store.encode(data), store.get_expiry_date())


def _join_midway(game: Game, chance: random.Random) -> None:
    """Puts a game at a random point of a random game, so that endings come at their usual rate."""
    position, turns = game.last_played().position, []
    while legal := game.rules.legal_moves(position):
        turns.append((position, chance.choice(legal)))
        position = game.rules.play(position, turns[-1][1]).position
    ply = chance.randrange(len(turns))
    position = turns[ply][0]
    game.moves = [move for _, move in turns[:ply]]
    game.move_times = [[1000 * each, game.initial_ms] for each in range(ply)]
    game.turn, game.score = game.rules.turn(position), game.rules.score(position)
    game.both_moved = len({game.rules.turn(earlier) for earlier, _ in turns[:ply]}) == 2


def members(count: int) -> list[str]:
    return [session for _, session in _members(count)]


def pairs(
    count: int,
    *,
    clock_s: int = 600,
    midway: bool = False,
    hurried: bool = False,
    online: bool = False,
    bot: str = "",
    sets: int = 1,
    rated: bool = False,
    seed: int = 0,
) -> list[dict[str, Any]]:
    """Starts games. `hurried` leaves half a second to whoever does not move first."""
    chance, control, made = random.Random(seed), TimeControl(clock_s * 1000, 0), []
    now = timezone.now()
    with transaction.atomic():
        # The time until a server starts then counts as an outage.
        early = now - timedelta(seconds=1)
        Uptime.objects.get_or_create(pk=1, defaults={"stamped_at": early, "up_since": early})
        seats = 1 if bot else 2
        everyone = _members(seats * count, online=online)
        for first in range(0, len(everyone), seats):
            people = everyone[first : first + seats]
            if bot:
                game = start_bot_game(player=people[0][0], level=bot, time_control=None, now=now)
            else:
                players = (people[0][0], people[1][0])
                kind = Game.Kind.FRIEND if sets > 1 else Game.Kind.LOBBY
                terms = usual_terms(kind, control, sets=sets, rated=rated)
                game = actions.start_game(
                    players=players, kind=kind, terms=terms, starter=0, now=now
                )
            if midway:
                _join_midway(game, chance)
            if hurried:
                game.both_moved, game.remaining1_ms = True, 500
            store(game, now)
            made.append({"game": game.id, "sessions": [session for _, session in people]})
    return made


def event(entrants: int, **settings: Any) -> dict[str, Any]:
    """A tournament of members on screens, with its first round paired."""
    (organiser, session), *people = _members(1 + entrants)
    now = timezone.now()
    made = organising.create_tournament(by=organiser.pk, now=now, name="Rig", **settings)
    facts: dict[str, Any] = {"tournament_id": made.pk, "by": organiser.pk, "now": now}
    entering.enter_players(seats=[(player, "") for player, _ in people], **facts)
    round_id = rounds.request_round(number=1, **facts).pk
    if wanted := rounds.draw_for(round_id=round_id, now=now):
        rounds.store_pairs(round_id=round_id, pairs=next_round(wanted[0]), ids=wanted[1], now=now)
    return {"code": made.code, "organiser": session, "sessions": [each for _, each in people]}


def stored() -> dict[str, Any]:
    return {
        "games": {game.id: game_state(game) for game in Game.objects.with_players()},
        "previous": dict(SeriesGame.objects.values_list("pk", "previous")),
        "matches": list(match_states(Match.objects.values_list("pk", flat=True)).values()),
    }


def event_results(code: str) -> dict[str, Any]:
    """Of the rounds that were started. Players and their points are in the order of seeding."""
    found = sheet.sheet_of(Tournament.objects.get(code=code))
    lines = found.tournament.log.filter(kind__in=("result", "corrected", "cleared"))
    logged = Counter((line.facts["round"], line.facts["board"]) for line in lines)
    started = Pairing.objects.filter(round__tournament__code=code, round__status="started")
    return {
        "players": [entrant.player_id for entrant in found.entrants],
        "points": list(found.event.points().values()),
        "boards": [
            {
                "round": each.round_id,
                "number": each.number,
                "players": [entrant.player_id for entrant in each.entrants],
                "game": each.game_id,
                "result": each.result,
                "logged": logged[each.round.number, each.number],
            }
            for each in started.select_related("round", "a", "b")
        ],
    }


def ratings() -> dict[str, Any]:
    return {
        "entries": [
            {
                "game": each.game_id,
                "player": each.account.player_id,
                "before": each.before.rating,
                "after": each.after.rating,
            }
            for each in Entry.objects.select_related("account").order_by("at_ms")
        ],
        "accounts": list(Rating.objects.values_list("player", "rating", "games")),
        "different_when_rebuilt": rebuild(store=False)[1],
    }


def boards(code: str) -> list[dict[str, Any]]:
    """Each board of an event, with how its game ended if it had one."""
    rows = Pairing.objects.filter(round__tournament__code=code, b__isnull=False)
    return [
        {"id": each.pk, "result": each.result, "game": each.game and game_state(each.game)}
        for each in rows.select_related("game__player0", "game__player1")
    ]


def page_queries(pages: dict[str, tuple[str, str]]) -> dict[str, int]:
    """By name, from a session and a path. Each page has to read its event afresh."""
    counts = {}
    for name, (session, path) in pages.items():
        client = Client(headers={"host": "127.0.0.1"})
        client.cookies["sessionid"] = session
        client.get(path)
        sheet._latest_sheet.cache_clear()
        with CaptureQueriesContext(connection) as queries:
            if (status := client.get(path).status_code) != 200:
                raise RuntimeError(f"{path} got the status {status}")
        counts[name] = len(queries)
    return counts


if __name__ == "__main__":
    calls = [(globals()[name], arguments) for name, arguments in json.loads(sys.argv[1])]
    if fills := any(function in (members, pairs, event) for function, _ in calls):
        startup.migrate()
    json.dump([function(**arguments) for function, arguments in calls], sys.stdout)
    if fills and connection.vendor == "postgresql":
        # Otherwise it does so by itself a minute later, in the middle of a measure.
        connection.cursor().execute("VACUUM ANALYZE")
