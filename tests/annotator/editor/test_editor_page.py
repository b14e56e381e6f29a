import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from annotator.editor.script import script_url, stylesheet_url
from annotator.models import Layer
from coref.document import Sentence
from tests import stored
from tests.marked import doc

pytestmark = pytest.mark.django_db

TEXT = doc("[Ann]1 left. [She]1 wrote </script><!-- <b>this</b>.")


def opened(client, url):
    return json.loads(BeautifulSoup(client.get(url).content, "lxml").find(id="page").string)


def test_the_page_brings_the_text_as_text_and_is_never_cached(client):
    layer = stored.layer(TEXT, "ann", draft=True)
    client.force_login(layer.user)
    assert opened(client, f"/layers/{layer.pk}/")["posts"][1]["text"] == TEXT.thread.article.text
    assert "no-store" in client.get(f"/layers/{layer.pk}/").headers["Cache-Control"]


def test_another_annotator_finds_no_page(client):
    layer = stored.layer(TEXT, "ann", draft=True)
    client.force_login(stored.person("bob", "annotator"))
    assert client.get(f"/layers/{layer.pk}/").status_code == 404


def test_a_managers_look_is_read_only_and_leaves_no_trace_on_the_layer(client):
    layer = stored.layer(TEXT, "ann", draft=True)
    before = Layer.objects.values().get(pk=layer.pk)
    client.force_login(stored.person("mia", "manager"))
    page = opened(client, f"/layers/{layer.pk}/")
    assert (page["readOnly"], page["outbox"], len(page["records"]["mention"])) == (True, None, 2)
    assert Layer.objects.values().get(pk=layer.pk) == before


def test_a_finished_layer_is_read_only_until_it_is_reopened(client):
    layer = stored.layer(TEXT, "ann")
    client.force_login(layer.user)
    assert opened(client, f"/layers/{layer.pk}/")["readOnly"]
    back = client.post(f"/layers/{layer.pk}/reopen/?next=//elsewhere.example/").url
    assert back == f"/layers/{layer.pk}/"
    assert not opened(client, back)["readOnly"]


@pytest.mark.parametrize("entry", ["", "js/../css/base.css", "js/editor/missing.js"])
def test_only_modules_are_served_as_scripts(client, entry):
    assert client.get("/editor.js", {"entry": entry}).status_code == 404


@pytest.mark.parametrize("url", [lambda: script_url("js/editor/main.js"), stylesheet_url])
def test_an_asset_is_kept_for_good_only_at_the_address_of_its_own_version(client, url):
    assert "immutable" in client.get(url()).headers["Cache-Control"]
    assert client.get(url().replace("digest=", "digest=0")).headers["Cache-Control"] == "no-store"


def test_a_flat_file_brings_its_changes_of_speaker(client):
    lines = [Sentence([(0, 2)], "Ann"), Sentence([(3, 5)], "Ann"), Sentence([(6, 8)], "Bob")]
    layer = stored.layer(replace(doc("Hi\nSo\nNo"), sentences={"article": lines}), "ann", draft=True)
    client.force_login(layer.user)
    assert opened(client, f"/layers/{layer.pk}/")["posts"][1]["turns"] == [[0, "Ann"], [6, "Bob"]]
