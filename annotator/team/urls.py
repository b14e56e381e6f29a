from django.urls import path

from annotator.team import overview

urlpatterns = [
    path("", overview.home, name="home"),
    path("projects/<slug:slug>/", overview.project, name="project"),
    path("projects/<slug:slug>/next/", overview.next_document, name="next"),
]
