from django.urls import path

from annotator.importing import api, sites, views

urlpatterns = [
    path("projects/<slug:slug>/import/", views.new_import, name="import"),
    path("projects/<slug:slug>/import/<int:pk>/", views.report, name="batch"),
    path("projects/<slug:slug>/import/columns/<int:pk>/", views.match_columns, name="match-columns"),
    path("projects/<slug:slug>/import/site/", sites.edit_site, name="site"),
    path("api/projects/<slug:slug>/imports/", api.imports, name="api-imports"),
    path("api/projects/<slug:slug>/imports/<int:pk>/", api.report, name="api-import"),
]
