"""Query sets that are turned into SQL only once.

Django takes five times as long to build a simple query as PostgreSQL takes to answer it. That matters for the few that
run with every save, and nowhere else.
"""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)


class _Argument(Expression):
    """Stands in the query's parameters for the value that each call brings."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class compiled(Generic[M]):  # noqa: N801  (a decorator)
    """Makes a function that returns a query set into one that returns its objects, as a list.

    The function runs once, and may use its arguments only as values in filters. Calls pass numbers, text or times.
    `select_related` and `only` work; annotations and prefetching do not.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build

    def __call__(self, *arguments: Any) -> list[M]:
        compiler, sql, parameters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [arguments[p.position] if isinstance(p, _Argument) else p for p in parameters])
            return list(map(self._make, compiler.apply_converters(cursor.fetchall(), self._converters)))

    def first(self, *arguments: Any) -> M | None:
        return next(iter(self(*arguments)), None)

    @cached_property
    def _compiled(self) -> tuple[Any, str, Any]:
        stand_ins = map(_Argument, range(len(signature(self._build).parameters)))
        compiler = self._build(*stand_ins).query.get_compiler(connection.alias)
        return compiler, *compiler.as_sql()

    @cached_property
    def _converters(self) -> Any:
        compiler = self._compiled[0]
        return compiler.get_converters([column for column, _, _ in compiler.select])

    @cached_property
    def _make(self) -> Callable[[list[Any]], M]:
        """As Django's ModelIterable makes an object of a row."""
        compiler = self._compiled[0]
        model, places = compiler.klass_info["model"], compiler.klass_info["select_fields"]
        names = [compiler.select[place][0].target.attname for place in places]
        related = get_related_populators(compiler.klass_info, compiler.select, compiler.using)  # type: ignore[call-arg]

        def make(row: list[Any]) -> M:
            found = model.from_db(compiler.using, names, [row[place] for place in places])
            for populator in related:
                populator.populate(row, found)
            return found

        return make
