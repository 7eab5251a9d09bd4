"""What an ending or an annulment does to ratings. It stores nothing, so a rebuild shares it."""

from dataclasses import astuple

from games.models import Game
from games.rules.protocol import SEATS, other
from ratings import glicko
from ratings.glicko import Strength
from ratings.models import Entry, Rating


def enter_game(game: Game, accounts: list[Rating], at_ms: int) -> list[Entry]:
    """`accounts` are by seat, and are changed."""
    before, entries = [account.at(at_ms) for account in accounts], []
    for seat, account in zip(SEATS, accounts, strict=True):
        score = 0.5 if game.winner is None else float(game.winner == seat)
        after = glicko.after_game(before[seat], before[other(seat)], score)
        account.games, account.played_ms = account.games + 1, at_ms
        entries.append(_enter(account, game.pk, Entry.Kind.GAME, at_ms, before[seat], after))
    return entries


def reverse(entry: Entry, account: Rating, at_ms: int) -> Entry:
    """Refunds a game, or undoes its refund. `account` is changed."""
    restoring = entry.kind == Entry.Kind.REFUND
    after = glicko.without(account.stored, before=entry.before, after=entry.after)
    account.games += 1 if restoring else -1
    kind = Entry.Kind.RESTORED if restoring else Entry.Kind.REFUND
    return _enter(account, entry.game_id, kind, at_ms, account.stored, after)


def _enter(
    account: Rating, game_id: str, kind: str, at_ms: int, before: Strength, after: Strength
) -> Entry:
    account.rating, account.deviation, account.volatility = astuple(after)
    account.written_ms = at_ms
    return Entry(
        account=account,
        game_id=game_id,
        kind=kind,
        at_ms=at_ms,
        stored_before=[*astuple(before)],
        stored_after=[*astuple(after)],
    )
