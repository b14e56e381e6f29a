"""JSON in, and JSON out."""

from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import JSONRenderer

MAX_NESTING = 32
_TOO_DEEP = f"The JSON is nested more than {MAX_NESTING} levels deep."


class ShallowJSONParser(JSONParser):
    """What Python can only just parse, it may be unable to store, show in an error or send back."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError(_TOO_DEEP) from None
        level: list[Any] = [[data]]
        for _ in range(MAX_NESTING + 1):
            children = (child for each in level for child in (each.values() if type(each) is dict else each))
            if not (level := [child for child in children if type(child) in (dict, list)]):
                return data
        raise ParseError(_TOO_DEEP)


class AlwaysJSON(DefaultContentNegotiation):
    """Whoever asks for a file by `?format=` or the Accept header still gets errors as JSON."""

    def select_renderer(self, *args: Any, **kwargs: Any) -> tuple[JSONRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type
