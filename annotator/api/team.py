"""Members, their roles, and the links that let people in."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.endpoint import Endpoint, operation
from annotator.api.projects import ProjectSerializer
from annotator.assignments import set_roles
from annotator.team.members import work_by_user
from corpus.members import accept_invitation, claim_invitation, invite, open_invitations
from corpus.models import Invitation, Member
from corpus.password_links import password_link_path


class Roles(serializers.Serializer):
    roles = serializers.ListField(child=serializers.ChoiceField(Member.ROLES), min_length=1)


class MemberSerializer(Roles):
    id = serializers.IntegerField()
    name = serializers.CharField(source="user.username")


class Work(serializers.Serializer):
    finished = serializers.IntegerField(source="done", default=0)
    open = serializers.IntegerField(default=0)
    minutes = serializers.IntegerField(default=0)


class MemberAtWork(MemberSerializer):
    work = Work()


class NewInvitation(Roles):
    invitee = serializers.CharField(max_length=150, default="", allow_blank=True, help_text="Only to remind you.")


class InvitationSerializer(Roles):
    id = serializers.IntegerField()
    invitee = serializers.CharField(allow_blank=True)
    expires = serializers.DateTimeField()


class Link(serializers.Serializer):
    link = serializers.CharField(help_text="It works once, and is not shown again.")


class MadeInvitation(InvitationSerializer, Link):
    pass


class MembersView(Endpoint):
    @operation(page_of=MemberAtWork)
    def get(self, request: Request, slug: str) -> Response:
        """The project's members, with their roles and their work."""
        project = self.member(slug, "manager").project

        def with_work(members: list[Any]) -> list[Member]:
            work = work_by_user(project)
            for member in members:
                member.work = work.get(member.user_id, {})
            return members

        return self.page(project.members.select_related("user").order_by("user__username"), with_work)


class MemberView(Endpoint):
    @operation(body=Roles, gives=MemberSerializer)
    def put(self, request: Request, slug: str, member_id: int) -> Response:
        """Replace a member's roles."""
        member = _member(self.member(slug, "manager"), member_id)
        set_roles(member, self.body["roles"])
        return self.answer(member)

    @operation(status=204)
    def delete(self, request: Request, slug: str, member_id: int) -> Response:
        """Remove a member. Their work is kept."""
        set_roles(_member(self.member(slug, "manager"), member_id), [])
        return Response(status=204)


class PasswordLinkView(Endpoint):
    @operation(gives=Link, status=201)
    def post(self, request: Request, slug: str, member_id: int) -> Response:
        """Make a link with which a member chooses a new password."""
        manager = self.member(slug, "manager")
        path = password_link_path(manager, _member(manager, member_id))
        return self.answer({"link": request.build_absolute_uri(path)})


class InvitationsView(Endpoint):
    @operation(page_of=InvitationSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The invitations that are still open."""
        return self.page(open_invitations(self.member(slug, "manager").project))

    @operation(body=NewInvitation, gives=MadeInvitation, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Make an invitation link."""
        made: tuple[Any, str] = invite(self.member(slug, "manager").project, **self.body)
        invitation, path = made
        invitation.link = request.build_absolute_uri(path)
        return self.answer(invitation)


class InvitationView(Endpoint):
    @operation(status=204)
    def delete(self, request: Request, slug: str, invitation_id: int) -> Response:
        """Revoke an invitation."""
        get_object_or_404(Invitation, project=self.member(slug, "manager").project, pk=invitation_id).delete()
        return Response(status=204)


class JoinView(Endpoint):
    @operation(body=Link, gives=ProjectSerializer)
    def post(self, request: Request) -> Response:
        """Accept an invitation, with the account that you have."""
        with transaction.atomic():
            invitation = claim_invitation(self.body["link"].rstrip("/").rpartition("/")[2])
            accept_invitation(invitation, self.user)
        return self.answer(invitation.project)


def _member(manager: Member, member_id: int) -> Member:
    return get_object_or_404(manager.project.members, pk=member_id)
