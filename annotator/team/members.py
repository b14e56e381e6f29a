"""The team page: members, their roles and invitations."""

from django import forms
from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from annotator.access import hidden_documents
from annotator.assignments import set_roles
from annotator.models import Layer
from annotator.practice import practice_scores
from corpus.access import member_of
from corpus.models import Invitation, Member


class InvitationForm(forms.Form):
    invitee = forms.CharField(label="For", required=False, max_length=150, help_text="Only to remind you.")
    roles = forms.MultipleChoiceField(
        choices=[(role, role) for role in reversed(Member.ROLES)],
        initial=["annotator"],
        widget=forms.CheckboxSelectMultiple,
    )


def team(request: HttpRequest, slug: str) -> HttpResponse:
    member = member_of(request.user, slug, "manager")
    project = member.project
    form, link = InvitationForm(request.POST or None), None
    if form.is_valid():
        roles = {f"is_{role}": True for role in form.cleaned_data["roles"]}
        token = Invitation(project=project, invitee=form.cleaned_data["invitee"], **roles).issue()
        form, link = InvitationForm(), request.build_absolute_uri(reverse("join", args=[token]))

    layers = Layer.objects.filter(document__project=project, kind=Layer.Kind.ANNOTATOR)
    work = layers.values("user").annotate(
        done=Count("pk", filter=Q(state=Layer.State.FINISHED)),
        open=Count("pk", filter=Q(state__in=Layer.OPEN)),
        minutes=Sum("active_seconds") / 60,
    )
    by_user = {row["user"]: row for row in work}
    members = project.members.select_related("user").order_by("user__username")
    context = {
        "member": member,
        "rows": [(each, by_user.get(each.user_id)) for each in members],
        "invitations": project.invitations.filter(expires__gt=timezone.now()).order_by("pk"),
        "practice": practice_scores(layers.exclude(document__in=hidden_documents(member))),
        "form": form,
        "link": link,
    }
    return render(request, "team/team.html", context)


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
    member_of(request.user, slug, "manager").project.invitations.filter(pk=pk).delete()
    return redirect("team", slug)
