"""Every route and socket command, as each kind of outsider. A new one must be added here."""

import re
from copy import deepcopy

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from classes.views.verbs import VERBS as TEACHERS_VERBS
from games import actions, uptime
from games.state import game_state
from mangala_site.consumers import SiteConsumer
from moderation.models import Report
from players.actions import create_guest
from puzzles.shipped import by_rating
from tests.classes.scripted import ScriptedClass, stored_text
from tests.clients import friend_game
from tests.members import ban, browser_of, member, moderator
from tests.scripted import T0, ScriptedGame
from tests.tournaments.scripted import ScriptedEvent
from tournaments.views.verbs import VERBS

OPEN = (200, 200, 200)
SIGN_IN = "/sign-in/"
# A visitor or a guest is asked to sign in, and a pupil is refused.
MEMBERS = "members"
ORGANISERS = (MEMBERS, "not_an_organiser", "not_an_organiser")
TEACHERS = (MEMBERS, 404, 404)

# What a visitor, a member and a banned member get: a status, a refusal's code, or the start of the
# address that they are sent on to. Teaching another class or moderating gains a member nothing.
ROUTES = {
    "GET /": OPEN,
    "GET /watch/": OPEN,
    "GET /bots/": OPEN,
    "GET /leaderboard/": OPEN,
    "GET /rules/": OPEN,
    "GET /learn/": OPEN,
    "GET /about/": OPEN,
    "GET /privacy/": OPEN,
    "GET /logo/any.png": (404,) * 3,
    "GET /old-browser/": OPEN,
    "GET /offline/": OPEN,
    "GET /offline/files/": OPEN,
    "GET /offline/bots/": OPEN,
    "GET /offline/puzzles/": OPEN,
    "GET /offline/standing/": OPEN,
    "POST /offline/standing/": (200, 200, "banned"),
    "POST /offline/progress/": ("bad_choice",) * 3,
    "GET /worker.js": OPEN,
    "GET /manifest.webmanifest": OPEN,
    "GET /catalogue/any/tr.js": OPEN,
    "GET /healthz": OPEN,
    "GET /metrics": (404,) * 3,
    "GET /favicon.ico": ("/static/",) * 3,
    "POST /language/": ("/",) * 3,
    "GET /game/{game}/": OPEN,
    "GET /game/{game}/frames/": OPEN,
    "GET /game/{game}/notation/": (404, 404, 404),
    "POST /game/{game}/rematch/": (SIGN_IN, "not_a_player", "banned"),
    "GET /games/": OPEN,
    "GET /games/{game}/": ("/game/",) * 3,
    "GET /games/next/": ("/games/",) * 3,
    "GET /games/new/": OPEN,
    "POST /games/new/?with={player}": ("bad_choice",) * 3,
    "POST /games/settings/": ("/games/settings/", "/games/settings/", "banned"),
    "GET /games/mesh/": (404, 404, 404),
    "POST /games/mesh/settings/": (404, 404, 404),
    "GET /player/{player}/games/": ("/games/new/",) * 3,
    "POST /player/{player}/mute/": ("/player/", "/player/", "banned"),
    "GET /player/{player}/icon.svg": OPEN,
    "GET /pieces.svg": OPEN,
    "GET /game/{game}/review/": ("not_finished",) * 3,
    "POST /game/{game}/review/values/": ("not_finished",) * 3,
    "GET /game/{game}/analysis/": ("not_finished",) * 3,
    "GET /analysis/": OPEN,
    "POST /analysis/values/?position=4-4-4-4-4-4-0-4-4-4-4-4-4-0-s": (200, 200, "banned"),
    "POST /analysis/play/": ("bad_position",) * 3,
    "POST /analysis/keep/": ("bad_game_name", "bad_game_name", "banned"),
    "POST /analysis/kept/1/remove/": (SIGN_IN, "/analysis/", "/analysis/"),
    "GET /analysis/review/4-4-4-4-4-4-0-4-4-4-4-4-4-0-s/52/": OPEN,
    "GET /analysis/review/4-4-4-4-4-4-0-4-4-4-4-4-4-0-s/52/values/": OPEN,
    "GET /local/": OPEN,
    "POST /local/step/": ("bad_choice",) * 3,
    "POST /local/keep/": ("sign_in_first", "bad_players_name", "bad_players_name"),
    "GET /local/kept/1/": (404,) * 3,
    "POST /local/kept/1/remove/": (SIGN_IN, "/history/", "/history/"),
    "GET /solver/": OPEN,
    "GET /puzzles/": OPEN,
    "GET /puzzles/next/": ("/puzzles/",) * 3,
    "GET /puzzles/daily/": OPEN,
    "GET /puzzles/sheet/": ("/puzzles/sheet/?",) * 3,
    "GET /puzzles/sprint/": OPEN,
    "POST /puzzles/sprint/start/": (200, 200, "banned"),
    "POST /puzzles/sprint/{puzzle}/": ("out_of_date", "out_of_date", "banned"),
    "GET /puzzles/{puzzle}/": OPEN,
    "POST /puzzles/{puzzle}/try/": (200, 200, "banned"),
    "GET /game/{game}/puzzles/": ("not_finished",) * 3,
    "POST /game/{game}/puzzles/ask/": ("not_finished", "not_finished", "banned"),
    "GET /history/": OPEN,
    "GET /player/{player}/": OPEN,
    "GET /search/?clock=5%2B3": ("/", 200, 200),
    "POST /play/opponent/": ("/search/", "/search/", "banned"),
    "POST /play/friend/": ("/game/", "/game/", "banned"),
    "POST /play/bot/": ("/game/", "/game/", "banned"),
    "POST /play/practice/": ("/game/", "/game/", "banned"),
    "POST /game/{invitation}/join/": ("/game/", "/game/", "banned"),
    "POST /game/{game}/report/": ("not_your_opponent",) * 3,
    "POST /player/{player}/block/": ("/player/", "/player/", "banned"),
    "POST /player/{player}/unblock/": ("/player/",) * 3,
    "GET /join/": OPEN,
    "POST /join/": OPEN,
    "GET /join/{code}/": OPEN,
    "POST /join/{code}/": OPEN,
    "GET /tournaments/": OPEN,
    "GET /tournaments/new/": (MEMBERS, 200, "banned"),
    "POST /tournaments/length/": (MEMBERS, 200, 200),
    "GET /tournaments/{code}/": OPEN,
    "GET /tournaments/open-{event}/": ("not_found",) * 3,
    "GET /tournaments/{code}/rounds/": OPEN,
    "GET /tournaments/{code}/standings/": OPEN,
    "GET /tournaments/{code}/table/": OPEN,
    "GET /tournaments/{code}/boards/": OPEN,
    "GET /tournaments/{code}/log/": OPEN,
    "GET /tournaments/{code}/players/{entrant}/": OPEN,
    "GET /tournaments/{code}/projector/": OPEN,
    "GET /tournaments/{code}/print/boards/": OPEN,
    "GET /tournaments/{code}/standings.xlsx": OPEN,
    "GET /tournaments/{code}/event.trf": OPEN,
    "POST /tournaments/{code}/withdraw/": (SIGN_IN, "not_entered", "not_entered"),
    "POST /tournaments/{code}/share/": (SIGN_IN, "not_entered", "banned"),
    "POST /tournaments/{code}/device/": ("unknown_code",) * 3,
    "GET /tournaments/{code}/print/codes/": ("not_an_organiser",) * 3,
    "POST /game/{game}/share/ask/": (SIGN_IN, "not_a_player", "not_a_player"),
    "POST /game/{game}/share/stop/": (SIGN_IN, "not_a_player", "not_a_player"),
    "GET /tournaments/{code}/desk/": ORGANISERS,
    "POST /tournaments/{code}/boards/{board}/": ORGANISERS,
    "POST /tournaments/{code}/players/": ORGANISERS,
    "POST /tournaments/{code}/players/{entrant}/edit/": ORGANISERS,
    "GET /tournaments/{code}/tools/": ORGANISERS,
    "POST /tournaments/{code}/settings/": ORGANISERS,
    **{f"POST /tournaments/{{code}}/do/{verb}/": ORGANISERS for verb in VERBS},
    "POST /tournaments/invitations/1/": (MEMBERS, 404, 404),
    "POST /classes/{class}/invitation/": (MEMBERS, 404, 404),
    "GET /classes/": OPEN,
    "GET /classes/guide/": OPEN,
    "GET /classes/privacy/": OPEN,
    "GET /classes/list/": (MEMBERS, 200, "banned"),
    "POST /classes/list/?class={class}": (MEMBERS, 404, "banned"),
    "POST /classes/list/add/": (MEMBERS, "nothing_chosen", "nothing_chosen"),
    "POST /classes/tournament/": (MEMBERS, "nothing_chosen", "nothing_chosen"),
    "POST /classes/next-pupil/": ("/join/",) * 3,
    "GET /classes/{class}/": TEACHERS,
    "GET /classes/{class}/projector/": TEACHERS,
    "GET /classes/{class}/pupils/": TEACHERS,
    "POST /classes/{class}/pupils/{pupil}/": TEACHERS,
    "GET /classes/{class}/pupils/{pupil}/data/": TEACHERS,
    "GET /classes/{class}/cards/": TEACHERS,
    "POST /classes/{class}/homework/": TEACHERS,
    "GET /classes/{class}/progress/": TEACHERS,
    "GET /classes/{class}/progress.xlsx": TEACHERS,
    "POST /classes/{class}/settings/": TEACHERS,
    **{f"POST /classes/{{class}}/do/{verb}/": TEACHERS for verb in TEACHERS_VERBS},
    "GET /history/download/": (SIGN_IN, 200, 200),
    "GET /sign-in/": (200, "/", "/"),
    "GET /sign-up/": (200, "/", "/"),
    "POST /sign-out/": ("/",) * 3,
    "GET /account/": (SIGN_IN, 200, 200),
    "POST /account/password/": (MEMBERS, 200, 200),
    "POST /account/delete/": (MEMBERS, 200, 200),
    "POST /account/ratings/": (SIGN_IN, "/account/", "/account/"),
    "GET /account/data/": (SIGN_IN, 200, 200),
    "POST /account/tokens/": (MEMBERS, 200, 200),
    "POST /account/tokens/1/revoke/": (MEMBERS, "/account/tokens/", "/account/tokens/"),
    "GET /api/v1/me/": ("bad_token",) * 3,
    "GET /api/v1/players/": ("bad_token",) * 3,
    "GET /api/v1/player/{player}/": ("bad_token",) * 3,
    "GET /api/v1/bots/": ("bad_token",) * 3,
    "POST /api/v1/games/bot/": ("bad_token",) * 3,
    "POST /api/v1/mesh/player/": ("bad_token",) * 3,
    "POST /api/v1/games/new/?with={player}": ("bad_token",) * 3,
    "POST /api/v1/game/{game}/rematch/": ("bad_token",) * 3,
    "GET /api/v1/tournament/{code}/": ("bad_token",) * 3,
    "POST /api/v1/tournament/{code}/join/": ("bad_token",) * 3,
    "POST /api/v1/tournament/{code}/withdraw/": ("bad_token",) * 3,
}
# Besides the routes for members, these are all that treat a guest or a pupil differently.
GUESTS = {"POST /local/keep/": "sign_in_first", "GET /sign-in/": 200, "GET /sign-up/": 200}
PUPILS = GUESTS | {
    "POST /local/keep/": "bad_players_name",
    "POST /play/opponent/": "class_only",
    "POST /game/{invitation}/join/": "class_only",
    "GET /sign-up/": "not_released",
    "search": "class_only",
    "watch_class": None,
}
# The pupil is in the class that the routes name, and the teacher has another.
ROLES = ["visitor", "guest", "pupil", "member", "teacher", "moderator", "banned"]


def due_to(role, name, row):
    visitor, member, banned = row
    if visitor == MEMBERS and role in ("visitor", "guest", "pupil"):
        return "not_for_pupils" if role == "pupil" else SIGN_IN
    usual = {"visitor": visitor, "banned": banned}.get(role, member)
    return {"guest": GUESTS, "pupil": PUPILS}.get(role, {}).get(name, usual)


def player_in(role, taught):
    if role == "pupil":
        return taught.players[1]
    if role == "teacher":
        return ScriptedClass().teacher
    player = {"guest": create_guest, "moderator": moderator}.get(role, member)()
    if role == "banned":
        ban(player.pk)
    return player


def client_for(role, taught):
    return Client() if role == "visitor" else browser_of(player_in(role, taught))


@pytest.mark.django_db
@pytest.mark.parametrize("role", ROLES)
def test_each_route(role):
    # Without a clock, which a pause on a busy machine would rightly move.
    scripted, reached = ScriptedGame.start(clock=None), set()
    before, event = game_state(scripted.game), ScriptedEvent().start()
    version = event.tournament.version
    its = {"code": event.code, "event": event.id}
    its |= {"entrant": event.entrant(1).pk, "board": event.board().pk}
    taught = ScriptedClass()
    its |= {"class": taught.id, "pupil": taught.players[0].pk, "puzzle": by_rating()[0].id}
    client = client_for(role, taught)
    cookies, held = deepcopy(client.cookies), stored_text(["classes"])
    for route, expected in ROUTES.items():
        uptime.now()  # or a run of routes that only read would pass for an outage
        invitation = actions.invite_friend(host=create_guest(), time_control=None, now=T0)
        names = {"game": scripted.id, "player": scripted.player_ids[0], "invitation": invitation.id}
        method, path = route.format(**names, **its).split()
        # Undone, so that signing out or starting a game does not change the later answers.
        with transaction.atomic():
            client.cookies = deepcopy(cookies)
            response = client.generic(method, path)
            assert (game_state(scripted.game), Report.objects.count()) == (before, 0), route
            assert event.tournament.version == version, route
            assert method == "GET" or stored_text(["classes"]) == held, route
            transaction.set_rollback(method == "POST")
        reached.add(response.resolver_match.route)
        found = response.get("Mangala-Refusal") or response.get("Location") or response.status_code
        wanted = due_to(role, route, expected)
        assert found == wanted or (wanted != "/" and str(found).startswith(str(wanted))), route
    assert reached == {str(p.pattern) for p in get_resolver().url_patterns} - {"admin/"}
    assert stored_text(["classes"]) == held


def addresses(patterns, prefix):
    for pattern in patterns:
        path = prefix + re.sub(
            r"<[^>]+>", "1", re.sub(r"\(\?P<.*?\)", "games", str(pattern.pattern))
        )
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, path)
        else:
            yield path.replace("^", "").replace("$", "")


@pytest.mark.django_db
@pytest.mark.one_database
@pytest.mark.parametrize("role", ROLES)
def test_each_admin_route_leads_to_its_sign_in(role):
    """Of moderators, a banned one. tests/moderation has what the others may do."""
    if role == "moderator":
        client = browser_of(banned := moderator())
        ban(banned.pk)
    else:
        client = client_for(role, ScriptedClass())
    (admin,) = [p for p in get_resolver().url_patterns if str(p.pattern) == "admin/"]
    paths = set(addresses(admin.url_patterns, "/admin/")) - {"/admin/login/"}
    assert len(paths) > 50
    for path in paths:
        for method in ("GET", "POST"):
            response = client.generic(method, path)
            assert response.status_code == 302, path
            assert response.url.startswith("/admin/login/") or "logout" in path, path


SEATED = ("not_a_player", "not_a_player", "banned")
COMMANDS = {
    "pong": (None, None, None),
    "watch": (None, None, None),
    "watch_series": (None, None, None),
    "list_games": (None, None, None),
    "search": ("not_a_player", None, "banned"),
    "confirm_opponent": ("not_a_player", "no_offer", "banned"),
    "read_ratings": (None, None, None),
    "cancel_search": (None, None, None),
    "cancel_invitation": SEATED,
    "move": SEATED,
    "resign": SEATED,
    "leave": SEATED,
    "offer_draw": SEATED,
    "answer_draw": SEATED,
    "claim_draw": SEATED,
    "answer_challenge": SEATED,
    "withdraw_challenge": SEATED,
    "forget_game": SEATED,
    "watch_delivery": ("not_a_player",) * 3,
    "send_again": SEATED,
    "list_my_games": ("not_a_player", None, None),
    "ask_rematch": SEATED,
    "answer_rematch": SEATED,
    "withdraw_rematch": SEATED,
    "ask_take_back": SEATED,
    "answer_take_back": SEATED,
    "give_time": SEATED,
    "next_set": SEATED,
    "give_up_match": SEATED,
    "watch_tournament": (None, None, None),
    "watch_boards": (None, None, None),
    "watch_class": ("not_a_player", "not_found", "banned"),
    "keep_lessons": ("not_a_player", None, None),
}


def test_each_socket_command(arrive):
    assert COMMANDS.keys() == SiteConsumer.commands.keys()
    game, seats = friend_game(arrive(), arrive(), "none")
    before = seats[0].latest("game")
    taught, sockets = ScriptedClass(), {"visitor": arrive().connect()}
    for role in ROLES[1:]:
        sockets[role] = arrive(player_in(role, taught)).connect()
    sockets["banned"].latest("me", lambda me: me["ban"])
    fields = {"game": game, "ply": 0, "move": "1", "accept": True, "time_control": "3+2"}
    fields |= {"show": "all", "page": 0, "take_backs": 0, "code": ScriptedEvent().code}
    fields |= {"id": taught.id, "boards": True, "lessons": "sowing"}
    for role, socket in sockets.items():
        found = {name: socket.ask(name, **fields) for name in COMMANDS}
        assert found == {name: due_to(role, name, row) for name, row in COMMANDS.items()}, role
    assert seats[0].latest("game") == before
