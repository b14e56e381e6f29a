from django.urls import include, path

urlpatterns = [
    path("", include(f"annotator.{feature}.urls"))
    for feature in ("editor", "team", "documents", "importing", "agreement", "adjudication", "releases", "lab")
]
