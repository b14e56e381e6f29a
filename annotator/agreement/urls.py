from django.urls import include, path

from annotator.agreement import views

_PAGES = [
    path("", views.dashboard, name="agreement"),
    path("pairs/", views.pairs, name="agreement-pairs"),
    path("pair/", views.pair, name="agreement-pair"),
    path("documents/", views.documents, name="agreement-documents"),
    path("document/", views.document, name="agreement-document"),
    path("cases/", views.cases, name="agreement-cases"),
    path("report/<str:format>/", views.download, name="agreement-report"),
    path("count/", views.count_again, name="agreement-count"),
]

urlpatterns = [path("projects/<slug:slug>/agreement/", include(_PAGES))]
