"""Whose token this is, and their other tokens. No token makes another, which would outlive its revocation."""

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.endpoint import Endpoint, operation
from corpus.models import ApiToken


class AccountSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="username")
    is_admin = serializers.BooleanField(source="is_superuser")

    class Meta:
        model = User
        fields = ["id", "name", "is_admin"]


class ApiTokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = ApiToken
        fields = read_only_fields = ["id", "name", "created", "last_used"]


class AccountView(Endpoint):
    @operation(gives=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Who you are."""
        return self.answer(self.user)


class ApiTokensView(Endpoint):
    @operation(page_of=ApiTokenSerializer)
    def get(self, request: Request) -> Response:
        """Your tokens."""
        return self.page(self.user.api_tokens.order_by("pk"))


class ApiTokenView(Endpoint):
    @operation(status=204)
    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke a token of yours."""
        get_object_or_404(self.user.api_tokens, pk=token_id).delete()
        return Response(status=204)
