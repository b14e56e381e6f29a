from django.urls import path

from annotator.team import members, overview

urlpatterns = [
    path("", overview.home, name="home"),
    path("demo/", overview.demo, name="demo"),
    path("projects/<slug:slug>/", overview.project, name="project"),
    path("projects/<slug:slug>/next/", overview.next_document, name="next"),
    path("projects/<slug:slug>/team/", members.team, name="team"),
    path("projects/<slug:slug>/team/<int:pk>/", members.change_roles, name="change-roles"),
    path("projects/<slug:slug>/team/<int:pk>/password/", members.password_link, name="make-password-link"),
    path("projects/<slug:slug>/team/invitations/<int:pk>/revoke/", members.revoke, name="revoke-invitation"),
]
