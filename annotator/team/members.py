"""The team page: members, their roles and invitations."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.access import hidden_documents
from annotator.assignments import set_roles
from annotator.models import Layer
from annotator.practice import practice_scores
from coref.errors import GoldthreadError
from corpus.access import member_of
from corpus.members import invite, open_invitations
from corpus.models import Member, Project
from corpus.password_links import password_link_path


class InvitationForm(forms.Form):
    invitee = forms.CharField(label="For", required=False, max_length=150, help_text="Only to remind you.")
    roles = forms.MultipleChoiceField(
        choices=[(role, role) for role in reversed(Member.ROLES)],
        initial=["annotator"],
        widget=forms.CheckboxSelectMultiple,
        help_text="Annotators see only their own work. Adjudicators see everyone's, and make the gold. Managers also "
        "import, invite and export.",
    )


def team(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        _, path = invite(member.project, **form.cleaned_data)
        return _team_page(request, member, link=request.build_absolute_uri(path))
    return _team_page(request, member, form=form)


@require_POST
def password_link(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    manager = member_of(request.user, slug, "manager")
    member = get_object_or_404(manager.project.members, pk=pk)
    try:
        link = request.build_absolute_uri(password_link_path(manager, member))
    except GoldthreadError as error:  # the page that sent this may be one that only answers POST
        messages.error(request, str(error))
        return redirect("team", slug)
    return _team_page(request, manager, link=link, link_for=member.user)


def work_by_user(project: Project) -> dict[int, Any]:
    """By user id: their documents that are `done` and `open`, and their `minutes`."""
    work = (
        _layers(project)
        .values("user")
        .annotate(
            done=Count("pk", filter=Q(state=Layer.State.FINISHED)),
            open=Count("pk", filter=Q(state__in=Layer.OPEN)),
            minutes=Sum("active_seconds") / 60,
        )
    )
    return {row["user"]: row for row in work}


def _layers(project: Project) -> QuerySet[Layer]:
    return Layer.objects.filter(document__project=project, kind=Layer.Kind.ANNOTATOR)


def _team_page(request: HttpRequest, member: Member, **extra: Any) -> HttpResponse:
    project = member.project
    work, members = work_by_user(project), project.members.select_related("user").order_by("user__username")
    context = {
        "member": member,
        "rows": [(each, work.get(each.user_id)) for each in members],
        "invitations": open_invitations(project),
        "practice": practice_scores(_layers(project).exclude(document__in=hidden_documents(member))),
        "form": InvitationForm(),
    }
    return render(request, "team/team.html", context | extra)


@require_POST
def change_roles(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    project = member_of(request.user, slug, "manager").project
    member = get_object_or_404(project.members, pk=pk)
    set_roles(member, [] if "remove" in request.POST else request.POST.getlist("roles"))
    done = f"is now {' and '.join(member.roles)}" if member.roles else "has left the project. Their work is kept"
    messages.success(request, f"{member.user} {done}.")
    still_manages = member.user != request.user or member.is_manager or member.user.is_superuser
    return redirect("team", slug) if still_manages else redirect("home")


@require_POST
def revoke(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    get_object_or_404(member_of(request.user, slug, "manager").project.invitations, pk=pk).delete()
    return redirect("team", slug)
