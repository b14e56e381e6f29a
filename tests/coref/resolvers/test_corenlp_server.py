"""Against a mock on the loopback interface, which answers as CoreNLP's source does."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qs, unquote_plus, urlsplit

import pytest

from coref.errors import GoldthreadError
from coref.resolvers import CORENLP_URL, resolve
from coref.schemes import SCHEMES
from tests.marked import chains, doc


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.text = unquote_plus(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.path, self.server.headers = self.path, self.headers
        status, body = self.server.answer
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def mock(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv(CORENLP_URL, f"http://127.0.0.1:{server.server_port}")
        yield server
        server.shutdown()


def reply(text, *chain):
    """The text as one sentence, with one chain of (first token, last token), counted from 1."""

    def units(end):
        return len(text[:end].encode("utf-16-le")) // 2

    words = re.finditer(r"\w+|\S", text)
    tokens = [{"characterOffsetBegin": units(w.start()), "characterOffsetEnd": units(w.end())} for w in words]
    mentions = [{"sentNum": 1, "startIndex": a, "endIndex": b + 1, "headIndex": b, "type": "PROPER"} for a, b in chain]
    return 200, json.dumps({"sentences": [{"tokens": tokens}], "corefs": {"7": mentions}})


def resolved(document):
    return resolve(document, SCHEMES["ontonotes"], "corenlp")


def test_offsets_in_utf16_find_their_posts(mock):
    text = "😀 Gordon Brown quit\n\n😀😀 100% + he did"
    mock.answer = reply(text, (2, 3), (10, 10))
    assert chains(resolved(doc("😀 Gordon Brown quit", "😀😀 100% + he did"))) == [["Gordon Brown", "he"]]
    assert mock.text == text
    assert mock.headers["Content-Type"] == "application/x-www-form-urlencoded;charset=utf-8"
    properties = json.loads(parse_qs(urlsplit(mock.path).query)["properties"][0])
    assert properties["outputFormat"] == "json"
    assert properties["annotators"].endswith(",coref")


def test_a_server_that_decodes_and_trims_the_text_finds_nothing_to_change(mock):
    text = "Brown wrote a%20b\n\nand he left"
    mock.answer = reply(text, (1, 1), (7, 7))
    assert chains(resolved(doc("\n  Brown wrote a%20b", "and he left"))) == [["Brown", "he"]]
    assert mock.text == text


def test_a_mention_across_posts_is_left_out(mock):
    mock.answer = reply("Brown met Lee\n\nHill saw Brown", (1, 1), (3, 4), (6, 6))
    assert chains(resolved(doc("Brown met Lee", "Hill saw Brown"))) == [["Brown", "Brown"]]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((400, "Request is too long to be handled by server"), "HTTP 400.*too long"),
        ((200, "<html>"), "not its JSON"),
        ((200, '{"sentences": []}'), "not its JSON.*corefs"),
        (reply("Brown", (4, 4)), "not its JSON"),
    ],
)
def test_a_bad_answer_is_explained(mock, answer, message):
    mock.answer = answer
    with pytest.raises(GoldthreadError, match=message):
        resolved(doc("Brown quit."))


def test_a_password_is_sent_and_never_shown(mock, monkeypatch):
    monkeypatch.setenv(CORENLP_URL, f"http://lab:s%40cret@127.0.0.1:{mock.server_port}/nlp/")
    mock.answer = None  # it hangs up
    mock.handle_error = lambda *args: None
    with pytest.raises(GoldthreadError, match="did not answer") as refusal:
        resolved(doc("Brown quit."))
    assert mock.headers["Authorization"] == "Basic bGFiOnNAY3JldA=="
    assert mock.path.startswith("/nlp/?")
    assert "cret" not in str(refusal.value)


@pytest.mark.parametrize("url", ["", "no scheme"])
def test_there_is_no_default_server(monkeypatch, url):
    monkeypatch.setenv(CORENLP_URL, url)
    with pytest.raises(GoldthreadError, match=CORENLP_URL):
        resolved(doc("Brown quit."))
