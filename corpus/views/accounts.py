"""Signing in, joining a project, and passwords."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from corpus.accounts import use_sign_in_link
from corpus.forms import ChangePasswordForm, NewAccountForm, NewPasswordForm, SignInForm
from corpus.guesses import remember_browser
from corpus.locks import lock_names
from corpus.members import accept_invitation, claim_invitation
from corpus.password_links import claim_password_link, revoke_links

_CAME_BY_LINK = "came_by_link_at"
_SECONDS_WITHOUT_OLD_PASSWORD = 60 * 60


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        return _from_known_browser(super().form_valid(form), form.get_user())

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.retry_after:
            response.status_code, response["Retry-After"] = 429, form.retry_after
        return response


@login_not_required
@require_GET
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    user = use_sign_in_link(token)
    login(request, user)
    request.session[_CAME_BY_LINK] = timezone.now().timestamp()
    return _from_known_browser(redirect("home"), user)


def account(request: HttpRequest) -> HttpResponse:
    """Whoever has just come by a sign-in link may set a password without the old one."""
    user = request.user
    assert isinstance(user, User)
    since_link = timezone.now().timestamp() - request.session.get(_CAME_BY_LINK, 0)
    form: NewPasswordForm = (
        ChangePasswordForm(request, user)
        if user.has_usable_password() and since_link > _SECONDS_WITHOUT_OLD_PASSWORD
        else NewPasswordForm(user, request.POST or None)
    )
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        return _password_saved(request, user)
    return render(request, "accounts/account.html", {"form": form})


@login_not_required
@never_cache
@transaction.atomic
def choose_password(request: HttpRequest, token: str) -> HttpResponse:
    """Only sending the form uses the link up, so a chat program's preview of it does not."""
    user = claim_password_link(token).user
    form = NewPasswordForm(user, request.POST or None)
    if form.is_valid():
        user.api_tokens.all().delete()  # someone else may have had the account
        login(request, form.save())
        return _password_saved(request, user)
    return render(request, "accounts/choose_password.html", {"form": form})


@login_not_required
@never_cache
@transaction.atomic
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = claim_invitation(token)
    form = NewAccountForm(request.POST or None)
    if request.method == "POST":
        lock_names()  # two people may choose one name at once
        if not request.user.is_authenticated and form.is_valid():
            login(request, form.save())
        if isinstance(request.user, User):
            accept_invitation(invitation, request.user)
            return _from_known_browser(redirect(invitation.project), request.user)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})


def _password_saved(request: HttpRequest, user: User) -> HttpResponse:
    revoke_links(user)
    request.session.pop(_CAME_BY_LINK, None)
    messages.success(request, "Your password is saved. Other browsers are signed out.")
    return _from_known_browser(redirect("home"), user)


def _from_known_browser(response: HttpResponse, user: User) -> HttpResponse:
    remember_browser(response, user)
    return response
