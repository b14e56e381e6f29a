from django.urls import include, path

_FEATURES = ("editor", "team", "documents", "deletion", "importing", "agreement", "adjudication", "releases", "lab")

urlpatterns = [path("", include(f"annotator.{feature}.urls")) for feature in _FEATURES]
