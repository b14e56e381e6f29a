"""Deleted projects and documents, for as long as they can be restored."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.documents import DocumentSerializer
from annotator.api.endpoint import Endpoint, operation
from annotator.api.projects import ProjectSerializer
from annotator.deletion.documents import deleted_documents, restore_document
from annotator.deletion.projects import deleted_projects, restore_project


class Deleted(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    deleted = serializers.DateTimeField()
    deleted_by = serializers.CharField(allow_null=True)
    restorable_until = serializers.DateTimeField()


class DeletedProject(Deleted):
    slug = serializers.CharField()


class DeletedDocument(Deleted):
    title = serializers.CharField(allow_blank=True)


class DeletedProjectsView(Endpoint):
    @operation(page_of=DeletedProject)
    def get(self, request: Request) -> Response:
        """The projects that you can restore."""
        return self.page(deleted_projects(self.user).select_related("deleted_by"))


class RestoreProjectView(Endpoint):
    @operation(gives=ProjectSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        """Restore a project. It gets another slug if its own has been taken."""
        project = get_object_or_404(deleted_projects(self.user), pk=project_id)
        restore_project(project)
        return self.answer(project)


class DeletedDocumentsView(Endpoint):
    @operation(page_of=DeletedDocument)
    def get(self, request: Request, slug: str) -> Response:
        """The documents that can be restored."""
        return self.page(deleted_documents(self.member(slug, "manager").project).select_related("deleted_by"))


class RestoreDocumentView(Endpoint):
    @operation(gives=DocumentSerializer)
    def post(self, request: Request, slug: str, deleted_id: int) -> Response:
        """Restore a document with its layers."""
        document = get_object_or_404(deleted_documents(self.member(slug, "manager").project), pk=deleted_id)
        restore_document(document)
        return self.answer(document)
