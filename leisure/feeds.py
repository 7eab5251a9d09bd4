"""A player's list of games, and what waits on them."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from games.state import outcome_state
from leisure.models import Item, Mute, Stage, Standing
from live.feeds import Feed
from live.hub import hub
from live.wire import Message, epoch_ms

FILTERS = ("all", *Stage.values)
ITEMS_A_PAGE = 50
LAST_PAGE = 10_000
# Long enough to reach a tab that was reconnecting.
NEWS_FOR = timedelta(minutes=2)
NEWS_SENT = 10


def list_key(player_id: int, shown: str, page: int) -> str:
    return f"{player_id}:{shown}:{page}"


def announce(player_id: int, *, badge: bool = True) -> None:
    """Later pages catch up when `WAITING` changes, or at their next poll."""
    if badge:
        hub.touch(WAITING, [player_id])
    hub.touch(MY_GAMES, [list_key(player_id, shown, 0) for shown in FILTERS])


def my_games(player_id: int | None, shown: str, page: int) -> Message:
    items = Item.objects.shown().filter(player=player_id).newest_first()
    if shown != "all":
        items = items.filter(stage=shown)
    first = page * ITEMS_A_PAGE
    # Ids first: with the joins, a planner may sort all of a player's games.
    ids = list(items.values_list("pk", flat=True)[first : first + ITEMS_A_PAGE + 1])
    found = Item.objects.filter(pk__in=ids[:ITEMS_A_PAGE]).select_related("game", "opponent")
    rows = found.defer("game__moves", "game__move_times").newest_first()
    return {
        "type": "my_games",
        "show": shown,
        "page": page,
        "more": len(ids) > ITEMS_A_PAGE,
        "games": [_row(item) for item in rows],
    }


def _row(item: Item) -> Message:
    game = item.game
    return {
        "id": game.id,
        "rules": game.rules_key,
        "seat": game.seat_of(item.player_id),
        "opponent": item.opponent and item.opponent.view(),
        "time_control": game.time_control and str(game.time_control),
        "stage": item.stage,
        "standing": item.standing,
        "waiting": item.waiting,
        "rematch": game.rematch_of_id is not None,
        "outcome": outcome_state(game),
        "at": epoch_ms(item.changed_at),
    }


def _lists(keys: Collection[str]) -> dict[str, Message]:
    parts = {key: key.split(":") for key in keys}
    return {key: my_games(int(pk), shown, int(page)) for key, (pk, shown, page) in parts.items()}


def _waiting(player_ids: Collection[str]) -> dict[str, Message]:
    found: dict[str, Message] = {
        pk: {"type": "waiting", "count": 0, "rematch_of": [], "news": []} for pk in player_ids
    }
    items = Item.objects.shown().filter(player__in=[int(pk) for pk in player_ids])
    for player_id, count in items.waiting().values_list("player").annotate(Count("pk")):
        found[str(player_id)]["count"] = count
    rematches = items.waiting().filter(standing=Standing.CHALLENGED).exclude(game__rematch_of=None)
    for player_id, game_id in rematches.order_by("pk").values_list("player", "game__rematch_of"):
        found[str(player_id)]["rematch_of"].append(game_id)
    muted = Mute.objects.filter(player=OuterRef("player"), muted=OuterRef("opponent"))
    recent = items.filter(~Exists(muted), news_at__gt=timezone.now() - NEWS_FOR)
    joined = recent.select_related("game", "opponent").defer("game__moves", "game__move_times")
    for item in joined.order_by("-news_at"):
        news = found[str(item.player_id)]["news"]
        if len(news) < NEWS_SENT:
            news.append({"what": item.news, "at": epoch_ms(item.news_at), "game": _row(item)})
    return found


# A list is costly to load, so it is polled seldom, and reloaded whenever `WAITING` changes.
MY_GAMES = Feed("my_games", _lists, poll_s=15)
WAITING = Feed("waiting", _waiting, poll_s=2)
FEEDS = (MY_GAMES, WAITING)
