"""A game's locked read and a move's write, in SQL that is built once.

Building these two queries costs the ORM more than all the rest of a move (docs/performance.md).
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, OuterRef, Subquery
from django.db.models.base import ModelState

from games.models import Game
from games.rules.protocol import SEATS
from live import statements
from players.models import Player

# All that a move changes, unless it ends the game.
MOVED = (
    *("version", "moves", "move_times", "turn", "score", "draw_offered_by", "draw_offer_open"),
    *("remaining0_ms", "remaining1_ms", "both_moved", "moved_at", "turn_starts_at"),
    *("absent_since", "deadline_at", "position", "take_back_asked_by", "take_back_open"),
    "position_key",
)
# Of its players. Times are the slowest columns to convert.
_UNREAD = ("password", "last_login", "created_at")


def read_locked(game_id: str) -> Game | None:
    """The game with its players, locked for the rest of the transaction."""
    game, is_fresh = _read(game_id)
    # After waiting for a lock, PostgreSQL rereads only the locked row, and not its players.
    return game if is_fresh else _read(game_id)[0]


def write_move(game: Game) -> None:
    statements.update(game, *MOVED)


def _read(game_id: str) -> tuple[Game | None, bool]:
    database, (sql, converters) = connections[DEFAULT_DB_ALIAS], _query()
    if not (rows := statements.execute(sql, [game_id]).fetchall()):
        return None, False
    row = list(rows[0])
    for place, (conversions, column) in converters.items():
        if row[place] is not None:
            for convert in conversions:
                row[place] = convert(row[place], column, database)
    values = iter(row)
    game, version_before_waiting = _take(Game, values), next(values)
    game._state.fields_cache = {"player0": _take(Player, values), "player1": _take(Player, values)}
    return game, game.version == version_before_waiting


def _take(model: type[Model], values: Iterator[Any]) -> Any:
    """An instance of the next columns, made as unpickling makes one."""
    instance, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    instance.__dict__.update(zip(_names(model), values, strict=False), _state=state)
    return None if instance.pk is None else instance


@cache
def _names(model: type[Model]) -> list[str]:
    unread = _UNREAD if model is Player else ()
    return [field.attname for field in model._meta.concrete_fields if field.name not in unread]


@cache
def _query() -> tuple[str, dict[int, Any]]:
    unlocked = Subquery(Game.objects.filter(pk=OuterRef("pk")).values("version"))
    games = Game.objects.with_players().annotate(version_before_waiting=unlocked).filter(pk="")
    games = games.defer(*(f"player{seat}__{name}" for seat in SEATS for name in _UNREAD))
    locked = games.select_for_update(no_key=True, of=["self"])
    compiler: Any = locked.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, _ = compiler.as_sql()
    return sql, compiler.get_converters([column for column, *_ in compiler.select])
