"""Signing in, joining a project, and one's own password."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from corpus.accounts import use_sign_in_link
from corpus.forms import NewAccountForm
from corpus.members import accept_invitation
from corpus.models import Invitation

_CAME_BY_LINK = "came_by_link"


@login_not_required
@require_GET
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    login(request, use_sign_in_link(token))
    request.session[_CAME_BY_LINK] = True
    return redirect("home")


def account(request: HttpRequest) -> HttpResponse:
    """Whoever came by a sign-in link may set a password without the old one: that is how a forgotten one is reset."""
    user = request.user
    assert isinstance(user, User)
    needs_old = user.has_usable_password() and not request.session.get(_CAME_BY_LINK)
    form = (PasswordChangeForm if needs_old else SetPasswordForm)(user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        request.session.pop(_CAME_BY_LINK, None)
        messages.success(request, "Your password is saved.")
        return redirect("home")
    return render(request, "accounts/account.html", {"form": form})


@login_not_required
@transaction.atomic
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.claim(token)
    form = NewAccountForm(request.POST or None)
    if request.method == "POST":
        if not request.user.is_authenticated and form.is_valid():
            login(request, form.save())
        if isinstance(request.user, User):
            accept_invitation(invitation, request.user)
            return redirect(invitation.project)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})
