import json

from annotator.adjudication.gold import gold_of
from annotator.adjudication.sources import finished_sources
from annotator.assignments import assign
from annotator.models import Exposure
from corpus.access import member_of
from tests import stored
from tests.annotator.adjudication.adjudicating import annotate, api_url, decide, open_page, page_url
from tests.marked import doc

LIST = "/projects/news/adjudicate/"


def disputed(n=0):
    text = f"Story {n}: [Ann]1 said [she]1 saw "
    return annotate(zebedee=doc(text + "[her]1.", id=f"s{n}"), quintina=doc(text + "her.", id=f"s{n}"))


def statuses(client, document):
    pages = [client.get(page_url(document, rest)) for rest in ("", "layers/")]
    forms = [client.post(page_url(document, rest)) for rest in ("", "take/")]
    reads = [client.get(api_url(document, rest)) for rest in ("", "names/")]
    writes = [client.post(api_url(document, rest)) for rest in ("", "news/", "finish/")]
    return {response.status_code for response in pages + forms + reads + writes}


def test_no_annotators_name_is_in_the_pages_or_their_json(judge):
    document = disputed()
    decide(judge, document, "zebedee")
    layer = f"/api/layers/{gold_of(document).pk}/"
    for url in (LIST, page_url(document), page_url(document, "layers/"), api_url(document), layer, layer + "history/"):
        response = judge.get(url)
        assert response.status_code == 200
        assert "zebedee" not in response.text
        assert "quintina" not in response.text
    assert sorted(judge.get(api_url(document, "names/")).json()) == ["quintina", "zebedee"]


def test_layers_go_by_their_place_in_an_order_that_does_not_give_them_away(judge):
    documents = [disputed(n) for n in range(24)]
    assert {str(finished_sources(document)[0].layer) for document in documents} == {"zebedee", "quintina"}
    data = open_page(judge, documents[-1])["modeData"]
    assert sorted(layer for option in data["disputes"][0]["options"] for layer in option["layers"]) == [0, 1]
    assert not any(f'"{source.layer.pk}"' in json.dumps(data) for source in finished_sources(documents[-1]))


def test_an_annotator_is_refused_everywhere(judge, client):
    document = disputed()
    open_page(judge, document)
    client.force_login(stored.person("zebedee"))
    assert statuses(client, document) | {client.get(LIST).status_code} == {403}


def test_an_adjudicator_learns_nothing_of_a_document_that_they_have_yet_to_finish(judge):
    document = disputed()
    assign(document, member_of(stored.person("judge", "annotator"), "news"))
    assert statuses(judge, document) == {403}
    judge.post(LIST + "next/")
    listed = judge.get(LIST)
    assert (listed.context["rows"], listed.context["stages"], listed.context["hidden"]) == ([], [], 1)
    assert (gold_of(document), Exposure.objects.exists()) == (None, False)


def test_next_goes_on_with_what_was_begun_and_passes_over_what_is_not_ready(judge):
    annotate(zebedee=doc("[One]1 layer, [it]1 is.", id="waiting"))
    first, second = disputed(1), disputed(2)
    open_page(judge, second)
    assert judge.post(LIST + "next/").url == page_url(second)
    judge.post(page_url(second, "take/"), {"layer": finished_sources(second)[0].token, "replacing": 1})
    assert judge.post(LIST + "next/").url == page_url(first)
    assert Exposure.objects.filter(document=first, user__username="judge").exists()


def test_the_list_makes_as_many_queries_for_many_documents_as_for_one(judge, django_assert_num_queries):
    open_page(judge, disputed(0))
    with django_assert_num_queries(1_000, exact=False) as few:
        judge.get(LIST)
    expected = len(few)
    for n in range(1, 5):
        open_page(judge, disputed(n))
    with django_assert_num_queries(expected):
        assert judge.get(LIST).text.count("1 of 1 open") == 5
