import pytest

from tests.sources import only_thread, read, refusal, skipped, threads, tree, write


def wxr(*items):
    return (
        '<?xml version="1.0" encoding="UTF-8"?><rss xmlns:wp="http://wordpress.org/export/1.2/" '
        f'xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>{"".join(items)}</channel></rss>'
    )


def item(*comments, id=7, type="post", status="publish", password="", text="The bridge is open."):
    return (
        f"<item><title>Bridge &amp;amp; road</title><link>https://blog.example/{id}</link>"
        f"<content:encoded><![CDATA[{text}]]></content:encoded><wp:post_id>{id}</wp:post_id>"
        f"<wp:post_type>{type}</wp:post_type><wp:status>{status}</wp:status>"
        f"<wp:post_password>{password}</wp:post_password>{''.join(comments)}</item>"
    )


def comment(id, text, parent=0, approved=1, type=""):
    fields = {"id": id, "content": f"<![CDATA[{text}]]>", "parent": parent, "approved": approved, "type": type}
    fields |= {"author": "Ann", "author_email": "ann@mail.example", "author_IP": "192.0.2.7"}
    fields |= {"date": f"2024-03-0{id} 11:00:00", "date_gmt": f"2024-03-0{id} 10:00:00"}
    return f"<wp:comment>{''.join(f'<wp:comment_{k}>{v}</wp:comment_{k}>' for k, v in fields.items())}</wp:comment>"


def test_wordpress_post_with_its_replies(tmp_path):
    thread = only_thread(write(tmp_path, "export", wxr(item(comment(2, "No.", parent=1), comment(1, "Good?")))))
    assert (thread.id, thread.url, thread.title.text) == ("7", "https://blog.example/7", "Bridge & road")
    assert tree(thread) == [("1", None, "Good?"), ("2", "1", "No.")]
    assert (thread.comments[0].author, thread.comments[0].published) == ("Ann", "2024-03-01T10:00:00+00:00")


def test_wordpress_line_breaks_quotations_and_shortcodes(tmp_path):
    text = "One\nline.\n\n[gallery ids='1']<blockquote>Said.</blockquote>\n\n<p>Last [sic].</p>"
    article = only_thread(write(tmp_path, "a.xml", wxr(item(text=text)))).article
    assert article.text == "One\nline.\n\nSaid.\n\nLast [sic]."
    assert [article.text[start:end] for start, end in article.quotes] == ["Said."]


def test_addresses_and_the_file_itself_are_not_kept(tmp_path):
    (found,) = read(write(tmp_path, "a.xml", wxr(item(comment(1, "Hi")))))
    assert "mail.example" not in repr(found)
    assert "192.0.2.7" not in repr(found)
    assert (found.provenance.source, found.provenance.page, len(found.provenance.sha256)) == ("a.xml", None, 64)


@pytest.mark.parametrize("hidden", [{"status": "draft"}, {"status": "private"}, {"password": "x"}, {"type": "page"}])
def test_what_is_not_a_public_post_is_left_out_by_rule(tmp_path, hidden):
    (result,) = read(write(tmp_path, "a.xml", wxr(item(**hidden))))
    assert not result.failed


def test_a_comment_that_stays_out_holds_its_place_only_above_a_reply(tmp_path):
    comments = [
        comment(1, "Buy pills", approved="spam"),
        comment(2, "Linked", type="pingback"),
        comment(3, "Secret", approved=0),
        comment(4, "Regretted", parent=3, approved="trash"),
        comment(5, "Kept", parent=4),
        comment(6, "Also regretted", parent=1, approved="trash"),
    ]
    (found,) = read(write(tmp_path, "a.xml", wxr(item(*comments))))
    thread = found.document.thread
    assert tree(thread) == [("3", None, ""), ("4", "3", ""), ("5", "4", "Kept")]
    assert [(post.deleted, post.author) for post in thread.comments] == [(True, None), (True, None), (False, "Ann")]
    assert found.notes == ("Comments left out: 1 spam, 1 pingbacks or system notices, 1 not approved, 2 deleted.",)


def test_a_bad_thread_does_not_stop_the_next(tmp_path):
    circle = item(comment(1, "a", parent=2), comment(2, "b", parent=1), id=1)
    results = read(write(tmp_path, "a.xml", wxr(circle, item(id=2))))
    assert "circle" in results[0].reason
    assert [thread.id for thread in threads(results)] == ["2"]


def test_a_file_cut_short_gives_only_its_whole_threads(tmp_path):
    results = read(write(tmp_path, "a.xml", wxr(item(id=1), item(comment(1, "a"), comment(2, "b"), id=2))[:-200]))
    assert [thread.id for thread in threads(results)] == ["1"]
    assert "cut short" in results[-1].reason


@pytest.mark.parametrize(
    "saved",
    [
        lambda xml: ("\ufeff\n " + xml).encode(),
        lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda xml: xml.replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"),
        lambda xml: xml.replace("Café", "Caf\x0bé").encode(),
    ],
)
def test_xml_as_it_is_really_saved(tmp_path, saved):
    assert only_thread(write(tmp_path, "a.xml", saved(wxr(item(text="Café"))))).article.text == "Café"


def test_entities_and_deep_nesting_are_refused(tmp_path):
    bomb = '<!DOCTYPE disqus [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><disqus>&b;</disqus>'
    assert "XML bomb" in refusal(write(tmp_path, "bomb.xml", bomb))
    assert "depth" in refusal(write(tmp_path, "deep.xml", f"<disqus>{'<a>' * 5000}{'</a>' * 5000}</disqus>"))


def test_disqus_gathers_interleaved_comments_even_without_their_thread(tmp_path):
    def post(id, thread, more=""):
        message = f"<message><![CDATA[<p>Text {id}</p>]]></message>"
        return f'<post dsq:id="{id}">{message}<thread dsq:id="{thread}"/>{more}</post>'

    xml = (
        '<disqus xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals">'
        '<thread dsq:id="1"><link>https://news.example/a</link><title>A</title></thread>'
        '<thread dsq:id="2"><title>Viewed once</title></thread>'
        + post(10, 1)
        + post(11, 9)
        + post(12, 1, '<parent dsq:id="10"/>')
        + post(13, 1, "<isSpam>true</isSpam>")
        + "</disqus>"
    )
    results = read(write(tmp_path, "d.xml", xml))
    first, second = threads(results)
    assert (first.url, tree(first)) == ("https://news.example/a", [("10", None, "Text 10"), ("12", "10", "Text 12")])
    assert (second.id, tree(second)) == ("9", [("11", None, "Text 11")])
    assert [skip.reason for skip in skipped(results)] == ["Threads with neither comments nor an article: 1."]


def classic_entry(id, kind, post=None, parent=None, draft=False):
    return (
        f"<entry><id>tag:blogger.com,1999:blog-1.post-{id}</id><content>Text {id}</content><category "
        f'scheme="http://schemas.google.com/g/2005#kind" term="http://schemas.google.com/blogger/2008/kind#{kind}"/>'
        + (f'<thr:in-reply-to ref="tag:blogger.com,1999:blog-1.post-{post}"/>' if post else "")
        + (f'<link rel="related" href="https://blog.example/comments/default/{parent}"/>' if parent else "")
        + ("<app:control><app:draft>yes</app:draft></app:control>" if draft else "")
        + "</entry>"
    )


def takeout_entry(id, kind, post=None, parent=None, draft=False):
    tag = "tag:blogger.com,1999:blog-1.post-"
    return (
        f"<entry><id>{tag}{id}</id><content>Text {id}</content><b:type>{kind.upper()}</b:type>"
        f"<b:status>{'DRAFT' if draft else 'LIVE'}</b:status><b:parent>{f'{tag}{post}' if post else ''}</b:parent>"
        f"<b:inReplyTo>{f'{tag}{parent}' if parent else ''}</b:inReplyTo></entry>"
    )


@pytest.mark.parametrize("entry", [classic_entry, takeout_entry])
def test_blogger(tmp_path, entry):
    entries = [entry(1, "template"), entry(2, "post"), entry(3, "post", draft=True)]
    entries += [entry(4, "comment", post=2), entry(5, "comment", post=3), entry(6, "comment", post=2, parent=4)]
    spaces = 'xmlns:thr="t" xmlns:app="a" xmlns:b="http://schemas.google.com/blogger/2018"'
    xml = f'<feed xmlns="http://www.w3.org/2005/Atom" {spaces}>{"".join(entries)}</feed>'
    thread = only_thread(write(tmp_path, "feed.atom", xml))
    assert (thread.id, thread.article.text) == ("2", "Text 2")
    assert tree(thread) == [("4", None, "Text 4"), ("6", "4", "Text 6")]
