"""Against a server of our own on loopback. Refusals are tested with a stubbed resolver, and connect to nothing."""

import gzip
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest

from corpus.sources import Link, Options, read_without_following
from corpus.sources.fetching import client, endpoints, request, turns
from corpus.sources.pages import Endpoint
from tests.sources import blog_page, only_thread, read, refusal, threads, tree, write


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.asked, self.turns = {}, [], []
        self.closing = threading.Event()

    def serve(self, path, body="", status=200, **headers):
        """Several answers for one path are given in turn, and the last for ever."""
        body = json.dumps(body) if isinstance(body, dict | list) else body
        self.answers.setdefault(path, []).append((status, headers, body))
        return self.url + path

    def take_turn(self, host, delay):
        self.turns.append(delay)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answers = self.server.answers.get(self.path, [(404, {}, "")])
        status, headers, body = answers.pop(0) if len(answers) > 1 else answers[0]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if body is None:
            self.server.closing.wait()
        else:
            self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("GOLDTHREAD_ALLOW_HOSTS", "intranet.example, 127.0.0.1/32")
    client._kept_robots.cache_clear()
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        yield site
        site.closing.set()
        site.shutdown()


@pytest.fixture
def names(monkeypatch):
    """The addresses that each look-up of a name gives in turn. Only those of `site` can be connected to."""
    answers = {"127.0.0.1": [["127.0.0.1"]]}
    real_lookup = socket.getaddrinfo

    def look_up(host, port, *_, **__):
        addresses = answers[host].pop(0) if len(answers[host]) > 1 else answers[host][0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port)) for address in addresses]

    def connect(address, _timeout):
        attempts.append(address[0])
        if address[0] != "127.0.0.1" or address[1] in (80, 443):
            raise OSError("stubbed")
        connected = socket.socket()
        connected.connect(real_lookup(*address, socket.AF_INET)[0][4])
        return connected

    attempts = answers["attempts"] = []
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket, "create_connection", connect)
    return answers


def no_wait(host, delay):
    pass


def test_a_fetched_page_keeps_its_bytes_url_and_date(site):
    page = blog_page("Café opens", [(1, "Good."), (2, "Bad.")]).encode("cp1252")
    url = site.serve(
        "/2024/cafe/", gzip.compress(page), Content_Encoding="gzip", Content_Type="text/html;charset=cp1252"
    )
    (found,) = read(site.serve("/old", status=301, Location="/2024/cafe/") + "#top", take_turn=site.take_turn)
    thread = found.document.thread
    assert (thread.id, thread.url, thread.title.text, len(thread.comments)) == ("cafe", url, "Café opens", 2)
    assert (found.provenance.source, found.provenance.page) == (url, page)
    assert found.provenance.fetched
    assert (site.asked, site.turns) == (["/robots.txt", "/old", "/2024/cafe/"], [1, 1, 1])


def test_a_fetched_export_keeps_only_its_checksum(site):
    (found,) = read(site.serve("/c.csv", "email,text\nann@mail.example,Hi\n"), take_turn=no_wait)
    assert (found.document.thread.id, found.provenance.page) == ("c", None)


def test_robots_txt_holds_also_after_a_redirect(site):
    site.serve("/robots.txt", "User-agent: goldthread\nDisallow: /*/closed\nCrawl-delay: 7")
    assert "robots.txt" in refusal(site.serve("/a", status=302, Location="/x/closed"), take_turn=site.take_turn)
    assert (site.asked, site.turns[-1]) == (["/robots.txt", "/a"], 7)


def test_a_robots_txt_that_fails_allows_nothing(site):
    site.serve("/robots.txt", status=503)
    assert "robots.txt could not be read" in refusal(site.serve("/a", blog_page()), take_turn=no_wait)
    assert "/a" not in site.asked


def test_retry_after_is_taken_as_a_turn(site):
    site.serve("/a", status=429, Retry_After=30)
    assert only_thread(site.serve("/a", blog_page()), take_turn=site.take_turn).title.text == "Bridge opens"
    assert site.turns == [1, 1, 30, 1]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": 404}, "HTTP status 404"),
        ({"status": 500}, "HTTP status 500"),
        ({"status": 429, "Retry_After": 3600}, "wait of 3,600 seconds"),
        ({"status": 302, "Location": "/a"}, "redirects more than 10 times"),
        ({"status": 302, "Location": "file:///notes.txt"}, "Only URLs that start with"),
        ({"body": "<html>", "Content_Length": 999}, "failed"),
        ({"body": gzip.compress(bytes(33 << 20), 1), "Content_Encoding": "gzip"}, "larger than 32 MB"),
    ],
)
def test_a_bad_answer_names_its_cause(site, answer, cause):
    assert cause in refusal(site.serve("/a", **answer), take_turn=no_wait)


def test_an_answer_that_never_ends_is_given_up(site, monkeypatch):
    only_thread(site.serve("/first", "Reads the robots.txt."), take_turn=no_wait)
    monkeypatch.setattr(request, "RESPONSE_SECONDS", 0.1)
    assert "took more than" in refusal(site.serve("/a", None), take_turn=no_wait)


def test_turns_at_one_host_are_spaced(monkeypatch):
    waits = []
    monkeypatch.setattr(turns.time, "monotonic", lambda: 100)
    monkeypatch.setattr(turns.time, "sleep", waits.append)
    for host in ("a.example", "a.example", "b.example", "a.example"):
        turns.take_turn_in_process(host, 2)
    assert waits == [0, 2, 0, 4]


def test_a_list_may_name_a_feed_and_a_feed_its_pages(site, tmp_path):
    urls = [site.serve(f"/{name}", blog_page(name)) for name in "ab"]
    feed = site.serve("/feed", "<rss><channel><item><link>/a</link></item><item><link>/b</link></item></channel></rss>")
    assert list(read_without_following([feed], Options(take_turn=no_wait))) == list(map(Link, urls))
    assert [thread.url for thread in threads(read(write(tmp_path, "links.txt", feed), take_turn=no_wait))] == urls


def test_a_feed_that_names_itself_comes_to_an_end(site):
    feed = site.serve("/feed", '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/feed"/></entry></feed>')
    (result,) = read(feed, take_turn=no_wait)
    assert "not followed" in result.reason


def paged(site, number, comments):
    older = f'<a class="prev page-numbers" href="{site.url}/a/comment-page-{number - 1}/#comments">Older comments</a>'
    return blog_page(comments=comments, foot=older if number > 1 else "")


def test_pages_of_comments_are_followed_and_put_in_order(site):
    site.serve("/a/comment-page-1/", paged(site, 1, [(1, "One."), (2, "Two.")]))
    site.serve("/a/comment-page-2/", paged(site, 2, [(2, "Two."), (3, "Three.")]))
    thread = only_thread(site.serve("/a/", paged(site, 3, [(4, "Four."), (5, "Five.")])), take_turn=no_wait)
    assert ([comment.id for comment in thread.comments], thread.incomplete) == (list("12345"), None)


def test_a_page_of_comments_that_fails_makes_the_thread_incomplete(site):
    thread = only_thread(site.serve("/a/", paged(site, 2, [(4, "Four."), (5, "Five.")])), take_turn=no_wait)
    assert len(thread.comments) == 2
    assert "comment-page-1/ were not fetched" in thread.incomplete


def scripted_blog(site):
    links = (
        f'<link rel="https://api.w.org/" href="{site.url}/wp-json/">'
        f'<link rel="alternate" type="application/json" href="{site.url}/wp-json/wp/v2/posts/7">'
    )
    return site.serve("/a/", blog_page(head=links))


def test_wordpress_comments_come_from_its_api_page_by_page(site):
    for page in (1, 2):
        record = {"id": page, "parent": page - 1, "content": {"rendered": f"<p>Text {page}</p>"}}
        path = f"/wp-json/wp/v2/comments?post=7&per_page=100&order=asc&orderby=id&page={page}"
        site.serve(path, [record], X_WP_TotalPages=2, X_WP_Total=2)
    thread = only_thread(scripted_blog(site), take_turn=no_wait)
    assert tree(thread) == [("1", None, "Text 1"), ("2", "1", "Text 2")]
    assert thread.article.text.startswith("The council")


def test_the_page_is_kept_when_its_api_is_closed(site):
    (found,) = read(scripted_blog(site), take_turn=no_wait)
    assert found.notes == ("The site's wordpress API gave no comments. The site answered with HTTP status 404.",)


def test_discourse_is_asked_for_the_posts_that_the_topic_lacks(site):
    posts = [{"id": 100 + n, "post_number": n, "cooked": f"<p>Post {n}</p>"} for n in range(1, 46)]
    site.serve("/forum/t/8.json", {"id": 8, "post_stream": {"posts": posts[:20], "stream": [p["id"] for p in posts]}})
    for more in (posts[20:40], posts[40:]):
        query = urlencode({"post_ids[]": [post["id"] for post in more]}, doseq=True)
        site.serve(f"/forum/t/8/posts.json?{query}", {"post_stream": {"posts": more}})
    endpoint = Endpoint("discourse", f"{site.url}/forum/t/bridge/8", "8")
    article, comments = endpoints.ENDPOINTS["discourse"](endpoint, client.Client(no_wait))
    assert (article.text, [comment.text for comment in comments]) == ("Post 1", [f"Post {n}" for n in range(2, 46)])


def test_hacker_news_is_asked_for_the_whole_tree(site, monkeypatch):
    monkeypatch.setattr(endpoints, "HACKER_NEWS_ITEMS", f"{site.url}/items/")
    site.serve("/items/5", {"id": 5, "title": "T", "children": [{"id": 6, "author": "ann", "text": "Hi"}]})
    endpoint = Endpoint("hackernews", f"{site.url}/item?id=5", "5")
    article, (comment,) = endpoints.ENDPOINTS["hackernews"](endpoint, client.Client(no_wait))
    assert (article.title, comment.text) == ("T", "Hi")


PRIVATE = ["10.0.0.5", "192.168.1.9", "127.0.0.2", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.9"]
PRIVATE += ["::1", "fe80::1", "fd00::1", "::ffff:10.0.0.5", "64:ff9b::a00:5", "2002:a00:5::1"]
PUBLIC = "93.184.216.34"


@pytest.mark.parametrize("address", PRIVATE)
def test_a_name_with_any_private_address_is_refused(names, monkeypatch, address):
    monkeypatch.delenv("GOLDTHREAD_ALLOW_HOSTS", raising=False)
    names["news.example"] = [[PUBLIC, address]]
    assert "GOLDTHREAD_ALLOW_HOSTS=news.example" in refusal("https://news.example/a", take_turn=no_wait)
    assert names["attempts"] == []


def test_a_redirect_to_a_private_address_is_refused(site, names):
    names["inside.example"] = [["10.0.0.5"]]
    assert "private" in refusal(site.serve("/a", status=302, Location="http://inside.example/"), take_turn=no_wait)
    assert set(names["attempts"]) == {"127.0.0.1"}


def test_a_changed_dns_answer_is_checked_again(site, names):
    names["news.example"] = [["127.0.0.1"], ["10.0.0.5"]]
    assert "private" in refusal(f"http://news.example:{site.server_port}/a", take_turn=no_wait)
    assert (site.asked, names["attempts"]) == (["/robots.txt"], ["127.0.0.1"])


@pytest.mark.parametrize(("host", "address"), [("intranet.example", "10.0.0.5"), ("news.example", PUBLIC)])
def test_the_address_that_was_checked_is_the_one_connected_to(site, names, host, address):
    names[host] = [[address]]
    assert "stubbed" in refusal(f"https://{host}/a", take_turn=no_wait)
    assert names["attempts"] == [address]
