from django.contrib.auth.views import LogoutView
from django.urls import path

from corpus.views import accounts, projects

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<str:token>/", accounts.sign_in_by_link, name="sign-in-link"),
    path("sign-out/", LogoutView.as_view(next_page="sign-in"), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("password/<str:token>/", accounts.choose_password, name="password-link"),
    path("join/<str:token>/", accounts.join, name="join"),
    path("new-project/", projects.new_project, name="new-project"),
    path("projects/<slug:slug>/settings/", projects.settings, name="project-settings"),
    path("projects/<slug:slug>/guidelines/", projects.guidelines, name="guidelines"),
    path("projects/<slug:slug>/guidelines/edit/", projects.edit_guidelines, name="edit-guidelines"),
]
