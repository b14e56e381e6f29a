from django.urls import include, path

urlpatterns = [
    path("", include(f"annotator.{feature}.urls"))
    for feature in ("editor", "team", "importing", "agreement", "adjudication", "releases")
]
