from django.urls import include, path

from goldthread.health import healthz

handler400 = "annotator.api.errors.bad_request"
handler500 = "annotator.api.errors.server_error"

urlpatterns = [
    path("", include("annotator.api.urls")),
    path("healthz", healthz),
    path("", include("corpus.urls")),
    path("", include("annotator.urls")),
]
