"""An adjudicator's requests, for the tests in this folder."""

import json
import re
import subprocess
from pathlib import Path
from uuid import uuid4

from annotator.adjudication.gold import gold_of
from annotator.adjudication.sources import sources_under
from annotator.layers import read_layer
from corpus.documents import load_document
from tests import stored

PLAYER = Path(__file__).parents[2] / "js" / "adjudication" / "player.js"


def annotate(**layers):
    """Finished layers by their annotators' names. Returns their document."""
    document = [stored.layer(value, name) for name, value in layers.items()][-1].document
    document.refresh_from_db()
    return document


def page_url(document, rest=""):
    return f"/projects/{document.project.slug}/adjudicate/{document.pk}/{rest}"


def api_url(document, rest=""):
    return f"/api/projects/{document.project.slug}/adjudications/{document.pk}/{rest}"


def open_page(client, document):
    """Start if need be, and give the JSON that the editor starts from."""
    html = client.post(page_url(document), follow=True).text
    return json.loads(re.search(r'<script id="page" type="application/json">(.*?)</script>', html, re.DOTALL)[1])


def play(games):
    """Run the browser's own code in Node. Each game is a page and its moves: see player.js."""
    result = subprocess.run(["node", PLAYER], input=json.dumps(games), capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def decide(client, document, *moves):
    """Make these moves and save their changes. A name answers one dispute as that annotator did."""
    page = open_page(client, document)
    names = [str(source.layer) for source in sources_under(gold_of(document))]
    moves = [{"layer": names.index(move)} if move in names else move for move in moves]
    (result,) = play([{"page": page, "moves": moves}])
    for change in result["changes"]:
        response = client.post(page["api"]["url"] + "changes/", change | {"id": uuid4()}, "application/json")
        assert response.status_code == 200, response.text
    return result


def finish(client, document):
    page = open_page(client, document)
    return client.post(
        page["urls"]["finish"], {name: page[name] for name in ("version", "edition")}, "application/json"
    )


def gold(document):
    document.refresh_from_db()
    return read_layer(gold_of(document), load_document(document))
