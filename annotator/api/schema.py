"""Describes each `@operation` to drf-spectacular."""

import inspect
from http import HTTPStatus
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

from annotator.api.authentication import TokenAuthentication
from annotator.api.endpoint import operation
from annotator.api.paging import Paging

_FAILURES = {
    400: "The request is malformed, or cannot be done.",
    401: "The token is missing or not in force.",
    403: "Your roles do not allow it, or you have yet to finish the document yourself.",
    404: "There is no such thing in any project of yours.",
    409: "What the request started from has changed.",
}
_FAILURES_OF_A_BODY = {413: "The body is too large.", 415: "The body is not of a type that is taken here."}


class Failure(serializers.Serializer):
    detail = serializers.CharField()


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class OperationSchema(AutoSchema):
    @property
    def _handler(self) -> Any:
        return getattr(self.view, self.method.lower())

    @property
    def _declared(self) -> operation:
        return self._handler.operation

    def get_operation_id(self) -> str:
        return self.method.lower() + type(self.view).__name__.removesuffix("View")

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.removesuffix(".api").rpartition(".")[2]]

    def get_summary(self) -> str:
        return inspect.cleandoc(self._handler.__doc__).partition("\n")[0].removesuffix(".").replace("`", "")

    def get_description(self) -> str:  # type: ignore[override]
        return inspect.cleandoc(self._handler.__doc__).partition("\n")[2].strip()

    def get_override_parameters(self) -> list[Any]:
        return [self._declared.parameters] if self._declared.parameters else []

    def get_request_serializer(self) -> Any:
        return self._declared.body

    def get_response_serializers(self) -> Any:
        declared = self._declared
        phrase = HTTPStatus(declared.status).phrase
        successes: dict[Any, OpenApiResponse]
        if declared.files:
            shapes = {media: dict if media == "application/json" else bytes for media in declared.files}
            successes = {(declared.status, media): OpenApiResponse(shape, phrase) for media, shape in shapes.items()}
        else:
            gives = declared.page_of(many=True) if declared.page_of else declared.gives
            successes = {declared.status: OpenApiResponse(gives, phrase)}
        failures = _FAILURES | (_FAILURES_OF_A_BODY if declared.body else {})
        return successes | {status: OpenApiResponse(Failure, cause) for status, cause in failures.items()}

    def _is_list_view(self, serializer: Any = None) -> bool:
        return isinstance(serializer, serializers.ListSerializer)

    def _get_paginator(self) -> Paging | None:
        return Paging() if self._declared.page_of else None
