from django.urls import path

from annotator.editor import api, page, script, tutorial

urlpatterns = [
    path("editor.js", script.script, name="editor-script"),
    path("tutorial/", tutorial.tutorial, name="tutorial"),
    path("layers/<int:layer_id>/", page.editor, name="editor"),
    path("layers/<int:layer_id>/reopen/", page.reopen, name="reopen"),
    path("api/layers/<int:layer_id>/", api.LayerView.as_view(), name="api-layer"),
    path("api/layers/<int:layer_id>/changes/", api.ChangesView.as_view()),
    path("api/layers/<int:layer_id>/history/", api.HistoryView.as_view()),
    path("api/layers/<int:layer_id>/suggestions/", api.SuggestionsView.as_view()),
    path("api/layers/<int:layer_id>/tokens/", api.TokensView.as_view()),
    path("api/layers/<int:layer_id>/progress/", api.ProgressView.as_view()),
    path("api/layers/<int:layer_id>/finish/", api.FinishView.as_view(), name="api-finish"),
    path("api/layers/<int:layer_id>/reopen/", api.ReopenView.as_view()),
]
