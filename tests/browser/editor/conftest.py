import json
from uuid import uuid4

import pytest

from tests.browser.editor.driver import Editor

ARTICLE = (
    "😀 Ann said she left. 👩🏽‍🚀 Bill and Hillary Clinton met the old mayor.\n\n"
    "Obama.He spoke to pro-Trump voters. So  I’m told, and \u00a0I agree."
)
COMMENTS = [
    {"id": "c1", "author": "<b>kim</b>", "text": "Anna thanked ANN for Ann’s help"},
    {"id": "c:2", "parent": "c1", "author": "lee", "text": "True <img src=x> enough."},
    {"id": "c3", "author": "سمير", "text": "قال @sam_1 إن الرئيس الجديد وصل اليوم"},
    *({"id": f"n{n}", "author": "pat", "text": "Filler"} for n in range(196)),
    {"id": "last", "author": "sue", "text": "At last our man resigned."},
]
COPIES = 25  # one for each test that uses `editor`


@pytest.fixture(scope="session")
def start_work(server, tmp_path_factory):
    """Gives a new user their own drafts of some threads, and returns the user's name and their project's address."""

    def start(threads, *options):
        name = f"editor-{uuid4().hex[:8]}"
        path = tmp_path_factory.mktemp("editor") / "threads.jsonl"
        path.write_text("".join(json.dumps({"entities": [], **thread}) + "\n" for thread in threads), encoding="utf-8")
        server.run("import", path, "--project", name, "--resolver", "rules", "--as", name, "--draft", *options)
        return name, f"/projects/{name}/"

    return start


@pytest.fixture(scope="session")
def english(start_work):
    """Another user, whose project has suggestions."""
    return start_work([{"id": "t", "text": "Gordon Brown quit. He thanked his wife. Brown left."}])


@pytest.fixture(scope="session")
def drafts(server, browser, start_work):
    """Unused copies of one thread. A command takes seconds to start, so they are made, and signed in to, only once."""
    thread = {"text": ARTICLE, "comments": COMMENTS}
    user, project = start_work(
        [{"id": f"t{n}", "title": f"Brown quits {n}", **thread} for n in range(COPIES)], "--language", "xx"
    )
    context = browser.new_context(base_url=server.url)
    page = context.new_page()
    page.goto(server.login_link(user))
    page.goto(project)
    urls = {link.get_attribute("href") for link in page.locator("a[href^='/layers/']").all()}
    cookies = context.cookies()
    context.close()
    return user, cookies, sorted(urls)


@pytest.fixture
def editor(new_page, drafts):
    """The editor on an empty layer, in a project without suggestions."""
    user, cookies, urls = drafts
    page = new_page()
    page.context.add_cookies(cookies)
    return Editor(page, urls.pop(), user)
