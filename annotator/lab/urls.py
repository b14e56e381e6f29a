from django.urls import path

from annotator.lab import views

urlpatterns = [
    path("projects/<slug:slug>/lab/", views.lab, name="lab"),
    path("projects/<slug:slug>/lab/resolver/", views.choose, name="choose-resolver"),
    path("projects/<slug:slug>/lab/train/", views.train, name="train"),
    path("projects/<slug:slug>/lab/evaluations/", views.evaluate, name="evaluate"),
    path("projects/<slug:slug>/lab/evaluations/<int:pk>/", views.evaluation, name="evaluation"),
    path("projects/<slug:slug>/lab/evaluations/<int:pk>/mistakes/", views.mistakes, name="mistakes"),
]
