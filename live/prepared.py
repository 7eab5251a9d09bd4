"""Queries that the ORM builds once. Building one costs several times as much as running it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache, wraps
from itertools import count, islice
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.sql import UpdateQuery

P = ParamSpec("P")
Row = TypeVar("Row")
T = TypeVar("T")

# An argument's type, and for a collection its members' type and how many the query has room for.
# None, True and False change a query's text, so they stand for themselves.
_Shape = tuple[type | bool | None, int | None]


def prepared(build: Callable[P, Iterable[Row]]) -> Callable[P, list[Row]]:
    """Decorates a function that returns a queryset, so that it returns that queryset's rows.

    It runs only on stand-ins for its arguments, which are ints, strings, times, or
    collections for `__in`. So it must only pass them on, and read nothing else that can change.
    """
    return _running(build, _Plan.rows)


def prepared_update(build: Callable[P, tuple[QuerySet[Any], dict[str, Any]]]) -> Callable[P, int]:
    """The same for a function that returns rows and their changes. It returns how many changed."""

    @wraps(build)
    def as_update(*args: P.args, **kwargs: P.kwargs) -> QuerySet[Any]:
        rows, changes = build(*args, **kwargs)
        update: Any = rows.query.chain(UpdateQuery)
        update.add_update_values(changes)
        return QuerySet(rows.model, update)

    return _running(as_update, _Plan.update)


def _running(
    build: Callable[P, object], finish: Callable[["_Plan", list[Any]], T]
) -> Callable[P, T]:
    plan_for = cache(lambda shapes: _Plan(build, shapes))

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        assert not kwargs
        shapes, values = list[_Shape](), list[Any]()
        for argument in args:
            if isinstance(argument, Collection) and not isinstance(argument, str):
                members = [each for each in argument if each is not None]
                # Powers of two, or every length would have a plan of its own.
                room = 1 << (len(members) - 1).bit_length() if members else 0
                shapes.append((type(members[0]) if members else int, room))
                values += members + members[-1:] * (room - len(members))
            elif argument is None or isinstance(argument, bool):
                shapes.append((argument, None))
            else:
                shapes.append((type(argument), None))
                values.append(argument)
        return finish(plan_for(tuple(shapes)), values)

    return run


class _Plan:
    def __init__(self, build: Callable[..., Any], shapes: tuple[_Shape, ...]) -> None:
        self._sql: str | None = None
        self._converters: dict[int, Any] | None = None
        numbers = count()
        try:
            self._compile(build, shapes, numbers)
        except EmptyResultSet:
            return
        first = (self._sql, self._places, repr(self._constants))
        self._compile(build, shapes, numbers)
        if first != (self._sql, self._places, repr(self._constants)):
            raise TypeError(f"{build.__name__} computes with an argument, or reads the time")

    def _compile(
        self, build: Callable[..., Any], shapes: tuple[_Shape, ...], numbers: Iterator[int]
    ) -> None:
        arguments, stand_ins = list[Any](), list[Any]()
        for kind, room in shapes:
            if not isinstance(kind, type):
                arguments.append(kind)
                continue
            group = [_stand_in(kind, n) for n in islice(numbers, 1 if room is None else room)]
            arguments.append(group[0] if room is None else group)
            stand_ins += group
        place_of = {_adapted(each): place for place, each in enumerate(stand_ins)}
        self._queryset = build(*arguments)
        self._compiler = self._queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, parameters = self._compiler.as_sql()
        # A row of the values and then the constants has every parameter at one of these places.
        self._places, self._constants = list[int](), list[Any]()
        for each in parameters:
            if isinstance(each, int | str | datetime) and each in place_of:
                self._places.append(place_of[each])
            else:
                self._places.append(len(stand_ins) + len(self._constants))
                self._constants.append(each)

    def rows(self, values: list[Any]) -> list[Any]:
        """Django's own code runs it and makes the rows, on copies that no other thread has."""
        if self._sql is None:
            return []
        compiler, queryset = _twin(self._compiler), _twin(self._queryset)
        query = _twin(compiler.query)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        assert compiler.connection.in_atomic_block or not query.select_for_update
        compiler.as_sql = lambda: (self._sql, self._parameters(values))
        compiler.get_converters = self._converters_for
        query.get_compiler = lambda *args, **kwargs: compiler
        queryset._query = query
        return list(queryset._iterable_class(queryset))

    def update(self, values: list[Any]) -> int:
        if self._sql is None:
            return 0
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self._sql, self._parameters(values))
            return int(cursor.rowcount)

    def _parameters(self, values: list[Any]) -> list[Any]:
        row = [*map(_adapted, values), *self._constants]
        return [row[place] for place in self._places]

    def _converters_for(self, columns: list[Any]) -> dict[int, Any]:
        if self._converters is None:
            self._converters = self._compiler.get_converters(columns)
        return self._converters


def _stand_in(kind: type, number: int) -> object:
    """A value that no query has as a constant."""
    if issubclass(kind, datetime):
        return datetime(2900, 1, 1, tzinfo=UTC) + timedelta(days=number)
    if issubclass(kind, str):
        return f"stand-in {number}"
    if kind is int:
        return 2_000_000_000 + number
    raise TypeError(f"A prepared query takes no {kind.__name__}")


def _adapted(value: Any) -> Any:
    if isinstance(value, datetime):
        return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(value)
    return value


def _twin(original: Any) -> Any:
    """`copy.copy` would run a queryset."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
