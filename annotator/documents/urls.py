from django.urls import path

from annotator.documents import actions, views

urlpatterns = [
    path("projects/<slug:slug>/documents/", views.documents, name="documents"),
    path("projects/<slug:slug>/documents/chosen/", actions.assign_or_remove, name="assign-or-remove"),
    path("projects/<slug:slug>/documents/<int:pk>/", views.document, name="document"),
    path("projects/<slug:slug>/documents/<int:pk>/article/", actions.correct_article, name="correct-article"),
    path("projects/<slug:slug>/documents/<int:pk>/drop/", actions.drop_comment, name="drop-comment"),
    path("projects/<slug:slug>/documents/<int:pk>/practice/", actions.practice, name="practice"),
    path("projects/<slug:slug>/assignments/<int:pk>/", actions.withdraw_or_reopen, name="withdraw-or-reopen"),
    path("projects/<slug:slug>/retry/", actions.retry_jobs, name="retry-jobs"),
]
