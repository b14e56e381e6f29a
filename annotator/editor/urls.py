from django.urls import path

from annotator.editor import page, script, tutorial

urlpatterns = [
    path("editor.js", script.script, name="editor-script"),
    path("editor.css", script.stylesheet, name="editor-stylesheet"),
    path("tutorial/", tutorial.tutorial, name="tutorial"),
    path("layers/<int:layer_id>/", page.editor, name="editor"),
    path("layers/<int:layer_id>/reopen/", page.reopen, name="reopen"),
]
