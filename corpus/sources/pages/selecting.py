"""Applies a manager's CSS selectors."""

from dataclasses import asdict

import soupsieve
from bs4 import BeautifulSoup
from lxml import etree
from lxml.html import HtmlElement

from corpus.sources.pages.outline import Outline, Stretch
from corpus.sources.pages.page import Selectors
from corpus.sources.pages.vocabulary import CHOSEN


def select(root: HtmlElement, selectors: Selectors) -> dict[str, list[HtmlElement]]:
    """The elements that each given selector matches, which are also marked with its name for the later steps."""
    given = {name: selector for name, selector in asdict(selectors).items() if selector}
    if not given:
        return {}
    elements = list(root.iter())
    for index, element in enumerate(elements):
        element.set(CHOSEN, str(index))
    soup = BeautifulSoup(etree.tostring(root, encoding="unicode", method="html"), "lxml")
    etree.strip_attributes(root, CHOSEN)
    matches = {
        name: [elements[int(str(tag[CHOSEN]))] for tag in soupsieve.select(selector, soup) if tag.has_attr(CHOSEN)]
        for name, selector in given.items()
    }
    for name, matched in matches.items():
        for element in matched:
            element.set(CHOSEN, f"{element.get(CHOSEN, '')} {name}")
    return matches


def unmatched(selectors: Selectors, matches: dict[str, list[HtmlElement]]) -> str | None:
    """A sentence for the manager if a selector found nothing, as happens when a site changes."""
    name = next((name for name, matched in matches.items() if not matched), None)
    return name and f"The {name} selector {getattr(selectors, name)!r} matches nothing on this page."


def chosen_items(outline: Outline) -> list[Stretch]:
    marks = (attributes.get(CHOSEN, "") for attributes in outline.attributes)
    return [outline.stretch(index) for index, mark in enumerate(marks) if "comment" in mark and index]
