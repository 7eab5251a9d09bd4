"""Ratings as each viewer may see them. A teacher's pages read their own pupils' in `classes`."""

from collections.abc import Collection
from datetime import datetime

from games.models import Game
from games.titles import TITLES
from hosting.current import host
from live.wire import Message
from players.models import Player
from ratings import glicko
from ratings.models import DAY_MS, Entry, HiddenRatings, Rating, in_ms, shown

LISTED = 100
ACTIVE_DAYS = 30


def are_hidden_from(viewer_id: int | None) -> bool:
    return viewer_id is not None and HiddenRatings.objects.filter(player=viewer_id).exists()


def ratings_of(player: Player, viewer_id: int | None) -> list[Rating]:
    """In the order of the games."""
    public = player.is_member and host().public_lists
    if not (public or viewer_id == player.pk) or are_hidden_from(viewer_id):
        return []
    found = Rating.objects.filter(player=player, in_school=player.is_pupil, games__gt=0)
    return sorted(found, key=lambda each: list(TITLES).index(each.rules_key))


def for_programs(player: Player, viewer_id: int | None, now: datetime) -> Message:
    return {
        each.rules_key: shown(each.at(in_ms(now))) | {"games": each.games}
        for each in ratings_of(player, viewer_id)
    }


def current(ids: Collection[int], rules_key: str, *, in_school: bool) -> dict[int, Rating]:
    """By player. Whoever has none yet gets the one that they would start with."""
    stored = Rating.objects.filter(player__in=ids, rules_key=rules_key, in_school=in_school)
    first = {pk: Rating.first(pk, rules_key, in_school=in_school) for pk in ids}
    return first | {each.player_id: each for each in stored}


def of_game(game: Game, viewer_id: int | None, now: datetime) -> Message:
    """By seat: the rating before it, and once it has been rated, the change."""
    seats: dict[int, Message] = {}
    if game.terms.rated and not are_hidden_from(viewer_id):
        if game.rated_at:
            entries = Entry.objects.filter(game=game, kind=Entry.Kind.GAME)
            for each in entries.select_related("account"):
                change = None if game.annulled else each.change
                after = {"change": change, "still_provisional": each.after.provisional}
                seats[each.account.player_id] = shown(each.before) | after
        elif game.status != Game.Status.FINISHED:
            found = current(game.player_ids, game.rules_key, in_school=game.terms.in_school)
            seats = {
                pk: shown(each.at(in_ms(now))) | {"change": None} for pk, each in found.items()
            }
    if game.terms.in_school:
        seats = {pk: each for pk, each in seats.items() if pk == viewer_id}
    by_seat = [seats.get(pk or 0) for pk in (game.player0_id, game.player1_id)]
    return {"type": "ratings", "game": game.pk, "seats": by_seat}


def leaderboard(rules_key: str, now: datetime) -> list[Rating]:
    now_ms = in_ms(now)
    listed = Rating.objects.filter(
        rules_key=rules_key,
        in_school=False,
        deviation__lte=glicko.SETTLED_UP_TO,
        played_ms__gt=now_ms - ACTIVE_DAYS * DAY_MS,
        player__kind=Player.Kind.MEMBER,
    ).exclude(player__banned_until__gt=now)
    # More than are shown, since time has unsettled some.
    best = listed.select_related("player").order_by("-rating", "pk")[: 5 * LISTED]
    return [each for each in best if each.at(now_ms).deviation <= glicko.SETTLED_UP_TO][:LISTED]
