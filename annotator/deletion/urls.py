from django.urls import path

from annotator.deletion import views

_DELETED = "projects/<slug:slug>/documents/deleted/"

urlpatterns = [
    path(_DELETED, views.deleted_documents, name="deleted-documents"),
    path(f"{_DELETED}<int:pk>/", views.deleted_document, name="deleted-document"),
    path(f"{_DELETED}restore/", views.restore_documents, name="restore-documents"),
    path("projects/<slug:slug>/delete/", views.delete_project, name="delete-project"),
    path("deleted-projects/", views.deleted_projects, name="deleted-projects"),
    path("deleted-projects/<int:pk>/restore/", views.restore_project, name="restore-project"),
]
