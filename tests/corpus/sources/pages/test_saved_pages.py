import gzip
import json
from collections import Counter

from corpus.sources.pages import read_page
from corpus.sources.pages.titles import letters
from tests.public_data import DATA, needs_public_data


@needs_public_data
def test_real_pages_give_their_titles_and_their_commenters():
    wrong = []
    for name, truth in json.loads((DATA / "pages" / "truth.json").read_text()).items():
        thread = read_page(gzip.decompress((DATA / "pages" / name).read_bytes()), name=name).thread
        expected = Counter(letters(it["author"]) for it in truth["comments"] if letters(it["snippet"]))
        found = Counter(letters(it.author or "") for it in thread.comments if letters(it.text))
        if found != expected or letters(thread.title.text) != letters(truth["title"]):
            wrong.append(name)
    assert wrong == []
