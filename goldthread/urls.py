from django.urls import include, path

from goldthread.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("", include("corpus.urls")),
    path("", include("annotator.urls")),
]
