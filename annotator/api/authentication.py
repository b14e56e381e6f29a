"""Who sent a request, if it carries a token."""

from django.contrib.auth.models import User
from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from corpus.models import ApiToken

_SCHEMES = (b"bearer", b"token")  # the second is the one that Django REST framework's users are used to


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        scheme, _, given = get_authorization_header(request).partition(b" ")
        if scheme.lower() not in _SCHEMES:
            return None  # such as a proxy's own Basic
        if token := ApiToken.use(given.strip()):
            return token.user, token
        raise AuthenticationFailed("The token is wrong or has been revoked, or its account has been closed.")

    def authenticate_header(self, request: Request) -> str:
        """With one, being signed out is a 401, which a client can tell from not being allowed."""
        return "Bearer"
