import pytest

from coref.errors import GoldthreadError
from goldthread.proxy import as_the_browser_sent_it, public_url


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("", None),
        (" HTTPS://Corpus.Example.org:443/", "https://corpus.example.org"),
        ("https://corpus.example.org:8443", "https://corpus.example.org:8443"),
    ],
)
def test_the_public_url_is_written_as_a_browser_writes_it(monkeypatch, given, url):
    monkeypatch.setenv("GOLDTHREAD_URL", given)
    assert public_url() == url


@pytest.mark.parametrize("given", ["corpus.example.org", "http://corpus.example.org", "https://example.org/corpus"])
def test_a_public_url_without_https_or_with_a_path_is_refused(monkeypatch, given):
    monkeypatch.setenv("GOLDTHREAD_URL", given)
    with pytest.raises(GoldthreadError, match="GOLDTHREAD_URL"):
        public_url()


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [("192.0.2.7", "192.0.2.7"), ("198.51.100.1, 2001:db8::7", "2001:db8::7"), ("unknown", "127.0.0.1")],
)
def test_the_clients_address_is_the_one_that_the_proxy_added(monkeypatch, rf, forwarded, address):
    monkeypatch.setenv("GOLDTHREAD_URL", "https://corpus.example.org")
    request = rf.get("/", headers={"Host": "127.0.0.1:8000", "X-Forwarded-For": forwarded})
    assert as_the_browser_sent_it(lambda request: request.META["REMOTE_ADDR"])(request) == address


def test_without_a_public_url_no_forwarded_address_is_believed(client, db):
    response = client.get("/healthz", headers={"X-Forwarded-For": "192.0.2.7"})
    assert response.wsgi_request.META["REMOTE_ADDR"] == "127.0.0.1"
