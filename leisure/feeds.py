"""A player's list of games, and what waits on them."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db.models import Count
from django.utils import timezone

from games.state import outcome_state, small_board
from leisure.models import ListedGame, ListStage, Situation
from live.feeds import Feed, always
from live.hub import hub
from live.prepared import prepared
from live.wire import Message, epoch_ms
from series.match_states import matches_of, summary_of

FILTERS = ("all", *ListStage.values)
GAMES_A_PAGE = 50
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
    listed_games = ListedGame.objects.shown().filter(player=player_id).newest_first()
    if shown != "all":
        listed_games = listed_games.filter(stage=shown)
    first = page * GAMES_A_PAGE
    # Ids first: with the joins, a planner may sort all of a player's games.
    ids = list(listed_games.values_list("pk", flat=True)[first : first + GAMES_A_PAGE + 1])
    found = ListedGame.objects.filter(pk__in=ids[:GAMES_A_PAGE]).select_related("game", "opponent")
    rows = found.defer("game__moves", "game__move_times").newest_first()
    matches = matches_of(listed.game for listed in rows)
    return {
        "type": "my_games",
        "show": shown,
        "page": page,
        "more": len(ids) > GAMES_A_PAGE,
        "games": [_row(listed, matches) for listed in rows],
    }


def _row(listed: ListedGame, matches: dict[str, Message]) -> Message:
    game = listed.game
    return {
        "id": game.id,
        **small_board(game, game.seat_of(listed.player_id)),
        "opponent": listed.opponent and listed.opponent.view(),
        "time_control": game.time_control and str(game.time_control),
        "sets": game.terms.sets,
        "set": game.terms.set_number,
        "match": summary_of(matches.get(game.id)),
        "stage": listed.stage,
        "standing": listed.situation,
        # A program that knows nothing of matches would wait on a finished game for good.
        "waiting": listed.waiting and not game.ending,
        "take_back_asked": listed.news == "take_back_asked",
        "rematch": game.rematch_of_id is not None,
        "outcome": outcome_state(game),
        "at": epoch_ms(listed.changed_at),
    }


def _lists(keys: Collection[str]) -> dict[str, Message]:
    parts = {key: key.split(":") for key in keys}
    return {key: my_games(int(pk), shown, int(page)) for key, (pk, shown, page) in parts.items()}


@prepared
def _waiting_counts(player_ids: Collection[int]) -> Iterable[tuple[int, int]]:
    waiting = ListedGame.objects.waiting().filter(player__in=player_ids)
    return waiting.values_list("player").annotate(Count("pk"))


def waiting_count(player_id: int) -> int:
    return dict(_waiting_counts([player_id])).get(player_id, 0)


@prepared
def _offered_rematches(player_ids: Collection[int]) -> Iterable[tuple[int, str]]:
    waiting = ListedGame.objects.waiting().filter(player__in=player_ids)
    rematches = waiting.filter(situation=Situation.CHALLENGED).exclude(game__rematch_of=None)
    return rematches.order_by("pk").values_list("player", "game__rematch_of")


@prepared
def _news(player_ids: Collection[int], since: datetime) -> Iterable[ListedGame]:
    recent = ListedGame.objects.shown().not_muted().filter(player__in=player_ids, news_at__gt=since)
    joined = recent.select_related("game", "opponent").defer("game__moves", "game__move_times")
    return joined.order_by("-news_at")


def _waiting(player_ids: Collection[str]) -> dict[str, Message]:
    found: dict[str, Message] = {
        pk: {"type": "waiting", "count": 0, "rematch_of": [], "news": []} for pk in player_ids
    }
    ids = [*map(int, player_ids)]
    for player_id, count in (counts := _waiting_counts(ids)):
        found[str(player_id)]["count"] = count
    for player_id, game_id in _offered_rematches([player_id for player_id, _ in counts]):
        found[str(player_id)]["rematch_of"].append(game_id)
    newest_first = _news(ids, timezone.now() - NEWS_FOR)
    matches = matches_of(listed.game for listed in newest_first)
    for listed in newest_first:
        news = found[str(listed.player_id)]["news"]
        if len(news) < NEWS_SENT:
            row = _row(listed, matches)
            news.append({"what": listed.news, "at": epoch_ms(listed.news_at), "game": row})
    return found


# A list is costly to load, so it is polled seldom, and reloaded whenever `WAITING` changes.
MY_GAMES = Feed("my_games", _lists, poll_s=15, about="player", is_calm=always)
WAITING = Feed("waiting", _waiting, poll_s=2, about="player", is_calm=always)
