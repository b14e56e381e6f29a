from django.urls import path

from annotator.importing import sites, views

urlpatterns = [
    path("projects/<slug:slug>/import/", views.new_import, name="import"),
    path("projects/<slug:slug>/import/<int:pk>/", views.report, name="batch"),
    path("projects/<slug:slug>/import/columns/<int:pk>/", views.match_columns, name="match-columns"),
    path("projects/<slug:slug>/import/site/", sites.edit_site, name="site"),
]
