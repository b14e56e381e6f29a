"""What each endpoint is built from.

`@operation` says once what a method takes and gives. `Endpoint` checks and shapes the data by it, and `schema.py`
describes it, so drf-spectacular is imported only when somebody asks for the schema.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.contrib.auth.models import User
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from annotator.api.paging import PageQuery, Paging
from coref.errors import GoldthreadError
from corpus.access import Role, member_of
from corpus.models import Member

Method = TypeVar("Method", bound=Callable[..., Any])


@dataclass(frozen=True, kw_only=True)
class operation:  # noqa: N801 - it is used as a decorator
    """The method's docstring is its description in the schema, and the first line of that its summary."""

    query: type[Serializer] | None = None
    body: type[Serializer] | None = None
    gives: Any = None  # a serializer, or a type such as list[str]
    page_of: type[Serializer] | None = None
    files: tuple[str, ...] = ()  # the media types of a download
    status: int = 200

    def __call__(self, method: Method) -> Method:
        method.operation = self  # type: ignore[attr-defined]
        return method

    @property
    def parameters(self) -> type[Serializer] | None:
        return self.query or (PageQuery if self.page_of else None)


class Endpoint(APIView):
    """A method checks access before it reads `query` or `body`, so that a stranger learns nothing from an error."""

    @property
    def declared(self) -> operation:
        return getattr(self, str(self.request.method).lower()).operation

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def member(self, slug: str, role: Role | None = None) -> Member:
        return member_of(self.user, slug, role)

    @cached_property
    def query(self) -> dict[str, Any]:
        return _checked(self.declared.parameters, self.request.query_params, "parameter")

    @property
    def filters(self) -> dict[str, Any]:
        """The query, less its paging."""
        return {name: value for name, value in self.query.items() if name not in ("page", "page_size")}

    @cached_property
    def body(self) -> dict[str, Any]:
        """A PATCH has only the fields that were sent."""
        if "Transfer-Encoding" in self.request.headers:  # Django would read it as empty
            raise GoldthreadError("Send the body with a Content-Length, and not in chunks.")
        return _checked(self.declared.body, self.request.data, "field", partial=self.request.method == "PATCH")

    def answer(self, found: Any, **context: Any) -> Response:
        return Response(self.declared.gives(found, context=context).data, self.declared.status)

    def page(self, items: Any, shown: Callable[[Any], Any] = list, **context: Any) -> Response:
        """`items` has a length and can be sliced. `shown` gets those of the page, and gives what is serialized."""
        assert self.declared.page_of
        paging = Paging()
        paging.page_size = self.query["page_size"]
        rows = shown(paging.paginate_queryset(items, self.request))
        return paging.get_paginated_response(self.declared.page_of(rows, many=True, context=context).data)


def _checked(shape: type[Serializer] | None, data: Any, word: str, *, partial: bool = False) -> dict[str, Any]:
    """A misspelt name is an error, as its default might not be meant."""
    assert shape
    if not isinstance(data, Mapping):
        raise GoldthreadError("The body must be a JSON object.")
    serializer = shape(data=data, partial=partial)
    if unknown := sorted(data.keys() - serializer.fields.keys()):
        raise GoldthreadError(f"There is no {word} {unknown[0]!r}. There are: {', '.join(serializer.fields)}.")
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
