from urllib.parse import urlsplit

import pytest

from tests.manual.reading import PAGES, ROOT, anchors, links


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            target = (page.parent / link.path).resolve() if link.path else page
            assert target.exists(), link.path
            assert not link.fragment or link.fragment in anchors(target), link.geturl()


def test_every_page_is_linked_from_another():
    linked = {(page.parent / urlsplit(link).path).resolve() for page in PAGES for link in links(page)}
    assert set(PAGES) - linked <= {ROOT / "README.md"}
