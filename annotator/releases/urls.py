from django.urls import path

from annotator.erasure import views as erasure
from annotator.exports import views as exports
from annotator.releases import views

_RELEASES = "projects/<slug:slug>/export/releases/"

urlpatterns = [
    path("projects/<slug:slug>/export/", exports.export_page, name="export"),
    path(_RELEASES, views.releases, name="releases"),
    path(f"{_RELEASES}<int:release_id>/zip/", views.download, name="download-release"),
    path(f"{_RELEASES}<int:release_id>/retry/", views.retry, name="retry-release"),
    path(f"{_RELEASES}<int:release_id>/withdraw/", views.withdraw, name="withdraw-release"),
    path(
        "projects/<slug:slug>/documents/<int:document_id>/comments/<int:post_id>/erase/",
        erasure.erase_page,
        name="erase-comment",
    ),
]
