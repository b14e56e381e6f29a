from django.urls import path

from annotator.adjudication import listing, pages

_LIST = "projects/<slug:slug>/adjudicate/"
_PAGE = _LIST + "<int:document_id>/"

urlpatterns = [
    path(_LIST, listing.adjudication_list, name="adjudication"),
    path(_LIST + "next/", listing.open_next, name="adjudicate-next"),
    path(_LIST + "take/", listing.take_many, name="take-many-as-gold"),
    path(_PAGE, pages.adjudicate, name="adjudicate"),
    path(_PAGE + "layers/", pages.layers, name="adjudication-layers"),
    path(_PAGE + "take/", pages.take, name="take-as-gold"),
]
