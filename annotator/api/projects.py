"""Projects, with their settings, guidelines and progress."""

from dataclasses import asdict

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.agreement.progress import progress
from annotator.api.endpoint import Endpoint, operation
from annotator.deletion.projects import delete_project
from annotator.demo import create_demo
from coref.errors import Conflict
from coref.resolvers import DEFAULT_RESOLVER, RESOLVERS
from coref.schemes import DEFAULT_SCHEME, SCHEMES
from corpus.access import projects_of, require_admin
from corpus.forms import GuidelinesForm, ProjectSettingsForm
from corpus.locks import lock_names
from corpus.models import Member, Project
from corpus.projects import create_project, free_slug, unused_slug


class ProjectSerializer(serializers.ModelSerializer):
    scheme = serializers.CharField(source="scheme_name")

    class Meta:
        model = Project
        fields = read_only_fields = ["slug", "name", "scheme", "language", "created"]


class ProjectSettings(serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = [*ProjectSettingsForm.Meta.fields, *GuidelinesForm.Meta.fields]


class ProjectDetails(ProjectSerializer):
    roles = serializers.SerializerMethodField(help_text="Yours.")
    scheme_rules = serializers.SerializerMethodField(help_text="What the scheme marks beside mentions and entities.")

    class Meta(ProjectSerializer.Meta):
        fields = read_only_fields = [
            *dict.fromkeys([*ProjectSerializer.Meta.fields, *ProjectSettings.Meta.fields]),
            *("roles", "scheme_rules"),
        ]

    def get_roles(self, project: Project) -> list[str]:
        return self.context["member"].roles

    def get_scheme_rules(self, project: Project) -> dict:
        return asdict(project.scheme)


class NewProject(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    slug = serializers.SlugField(max_length=80, required=False, help_text="By default made from the name.")
    scheme = serializers.ChoiceField(list(SCHEMES), default=DEFAULT_SCHEME)
    language = serializers.CharField(max_length=10, default="en", help_text="A code such as en or de, or xx for any.")
    resolver = serializers.ChoiceField(list(RESOLVERS), default=DEFAULT_RESOLVER)


class ProjectProgress(serializers.Serializer):
    documents = serializers.IntegerField()
    finished = serializers.IntegerField(help_text="Annotators' layers.")
    wanted = serializers.IntegerField(help_text="How many of those there will be in the end.")
    gold = serializers.IntegerField(help_text="Documents with final gold.")
    open = serializers.DictField(child=serializers.IntegerField(), help_text="Unfinished layers, by annotator.")


class ProjectEndpoint(Endpoint):
    """For methods that answer with a whole project."""

    def described(self, member: Member) -> Response:
        return self.answer(member.project, member=member)


class ProjectsView(ProjectEndpoint):
    @operation(page_of=ProjectSerializer)
    def get(self, request: Request) -> Response:
        """Your projects."""
        return self.page(projects_of(self.user).defer("guidelines").order_by("name", "pk"))

    @operation(body=NewProject, gives=ProjectDetails, status=201)
    def post(self, request: Request) -> Response:
        """Make a project, in which you have every role. Only for admins."""
        admin, given = require_admin(self.user), self.body
        with transaction.atomic():
            lock_names()
            slug = given.pop("slug", None) or free_slug(given["name"])
            if unused_slug(slug) != slug:
                raise Conflict(f"There is a project {slug!r} already.")
            create_project(slug, creator=admin, **given)
        return self.described(self.member(slug))


class DemoView(ProjectEndpoint):
    @operation(gives=ProjectDetails, status=201)
    def post(self, request: Request) -> Response:
        """Make the demo project. Only for admins."""
        return self.described(self.member(create_demo(require_admin(self.user)).slug))


class ProjectView(ProjectEndpoint):
    @operation(gives=ProjectDetails)
    def get(self, request: Request, slug: str) -> Response:
        """A project's settings and guidelines."""
        return self.described(self.member(slug))

    @operation(body=ProjectSettings, gives=ProjectDetails)
    def patch(self, request: Request, slug: str) -> Response:
        """Change settings, or the guidelines."""
        member = self.member(slug, "manager")
        Project.objects.filter(pk=member.project.pk).update(**self.body)
        return self.described(self.member(slug))

    @operation(status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """Delete a project. It can be restored for 30 days."""
        delete_project(self.member(slug, "manager").project, self.user)
        return Response(status=204)


class ProjectProgressView(Endpoint):
    @operation(gives=ProjectProgress)
    def get(self, request: Request, slug: str) -> Response:
        """How much has been annotated."""
        return self.answer(progress(self.member(slug, "reviewer").project))
