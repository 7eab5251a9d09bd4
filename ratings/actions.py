"""Every change to ratings. All but the last two run in the transaction that changes the game."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from games.models import Game, Search
from games.rules.mangala import MANGALA
from live import statements
from live.prepared import prepared
from players.models import Player
from ratings import eligibility, ledger
from ratings.models import Entry, HiddenRatings, Rating, SolverMatch, in_ms


def rate_search(*, search: Search) -> None:
    own = Rating.objects.filter(player=search.player_id, rules_key=MANGALA.key, in_school=False)
    if found := own.first():
        search.rating = round(found.rating)


def rate_game(*, game: Game) -> None:
    if not eligibility.counts(game):
        return
    assert game.ended_at is not None
    locked = {each.player_id: each for each in _lock_accounts(game)}
    accounts = [locked.get(pk) or _new_account(game, pk) for pk in game.player_ids]
    # Two games may end at once. A rebuild goes by these times, so they follow the locks.
    at_ms = max(in_ms(game.ended_at), *(each.written_ms + 1 for each in accounts))
    _store(game, ledger.enter_game(game, accounts, at_ms), at_ms)
    if game.rules_key == MANGALA.key and not game.terms.in_school:
        ratings = {each.player_id: round(each.rating) for each in accounts}
        statements.insert(
            [SolverMatch(game_id=game.pk, player_id=pk, rating=r) for pk, r in ratings.items()]
        )


def follow_annulment(*, game: Game) -> None:
    """A deleted account has no entries left to reverse."""
    if not game.rated_at:
        return
    accounts = {each.pk: each for each in _lock_accounts(game)}
    # After everyone's entries: a rebuild refunds a deleted player too, and must do so last.
    newest_ms = Entry.objects.aggregate(newest=Max("at_ms", default=0))["newest"]
    at_ms = max(in_ms(timezone.now()), newest_ms + 1, game.rated_at[-1] + 1)
    latest = Entry.objects.filter(game=game, at_ms=game.rated_at[-1]).order_by("pk")
    entries = [ledger.reverse(each, accounts[each.account_id], at_ms) for each in latest]
    _store(game, entries, at_ms)


def forget_ratings(*, player_id: int, now: datetime) -> None:
    """Their opponents keep what they won and lost."""
    for model in (Rating, HiddenRatings, SolverMatch):
        model.objects.filter(player=player_id).delete()


def _lock_accounts(game: Game) -> list[Rating]:
    """Those that don't exist yet are guarded by the locks of history's records."""
    return _locked_accounts(game.player_ids, game.rules_key, game.terms.in_school)


@prepared
def _locked_accounts(
    player_ids: Collection[int], rules_key: str, in_school: bool
) -> Iterable[Rating]:
    pool = Rating.objects.filter(rules_key=rules_key, in_school=in_school)
    return pool.filter(player__in=player_ids).select_for_update().order_by("player")


def _new_account(game: Game, player_id: int) -> Rating:
    return Rating.first(player_id, game.rules_key, in_school=game.terms.in_school)


def _store(game: Game, entries: list[Entry], at_ms: int) -> None:
    for entry in entries:
        statements.save(entry.account)
        entry.account_id = entry.account.pk  # a new account had none
    statements.insert(entries)
    game.rated_at = [*(game.rated_at or ()), at_ms]
    statements.update(game, "rated_at")


def set_hidden(*, player_id: int, hidden: bool) -> None:
    if hidden:
        HiddenRatings.objects.get_or_create(player_id=player_id)
    else:
        HiddenRatings.objects.filter(player=player_id).delete()


@transaction.atomic
def rebuild(*, store: bool) -> tuple[int, int]:
    """From the games alone. Returns how many ratings there are, and how many were different."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Rating._meta.db_table} IN EXCLUSIVE MODE")
    accounts, entries = _replay()
    deleted = set(Player.objects.filter(kind=Player.Kind.DELETED).values_list("pk", flat=True))
    kept = [each for each in accounts if each.player_id not in deleted]
    differing = set(map(_facts, kept)) ^ set(map(_facts, Rating.objects.all()))
    if store:
        Entry.objects.all().delete()
        Rating.objects.all().delete()
        Rating.objects.bulk_create(kept, batch_size=500)
        ours = (each for each in entries if each.account.player_id not in deleted)
        Entry.objects.bulk_create(ours, batch_size=500)
    return len(kept), len({facts[:3] for facts in differing})


def _facts(each: Rating) -> tuple[object, ...]:
    return each.player_id, each.rules_key, each.in_school, each.stored, each.games, each.played_ms


def _replay() -> tuple[list[Rating], list[Entry]]:
    games = Game.objects.filter(rated_at__isnull=False).defer("moves", "move_times", "position")
    events = [(at_ms, game) for game in games.iterator() for at_ms in game.rated_at or ()]
    accounts: dict[tuple[int, str, bool], Rating] = {}
    latest: dict[str, list[Entry]] = {}
    entries: list[Entry] = []
    for at_ms, game in sorted(events, key=lambda event: event[0]):
        pair = [
            accounts.setdefault((pk, game.rules_key, game.terms.in_school), _new_account(game, pk))
            for pk in game.player_ids
        ]
        if game.pk in latest:
            latest[game.pk] = [ledger.reverse(e, e.account, at_ms) for e in latest[game.pk]]
        else:
            latest[game.pk] = ledger.enter_game(game, pair, at_ms)
        entries += latest[game.pk]
    return list(accounts.values()), entries
