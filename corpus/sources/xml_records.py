"""Streams the large elements of an XML export, and reads their fields."""

import re
from collections.abc import Iterator

from lxml import etree

from coref.errors import GoldthreadError
from corpus.sources.files import SourceFile

_CHUNK = 1 << 16
# XML forbids these, but WordPress exports whatever was pasted into a post.
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def refuse_entities(file: SourceFile) -> None:
    if re.search(r"<!DOCTYPE[^>]*\[.*<!ENTITY", file.head, re.DOTALL):
        raise GoldthreadError("It declares XML entities, as an XML bomb does and no export needs to.")


def read_elements(file: SourceFile, *names: str, depth: int) -> Iterator[etree._Element]:
    """The elements of these names, in any namespace, at a depth below the root. Each is freed after its turn."""
    refuse_entities(file)
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(tag=tags, encoding="utf-8", resolve_entities=False, remove_comments=True)
    try:
        with file.open_text() as stream:
            chunk = stream.read(_CHUNK).lstrip()
            while chunk:
                parser.feed(_CONTROL_CHARACTERS.sub("", chunk).encode())
                for _, element in parser.read_events():
                    if sum(1 for _ in element.iterancestors()) == depth:
                        yield element
                        _free(element)
                chunk = stream.read(_CHUNK)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise GoldthreadError(f"The XML is damaged, cut short or past a limit: {error.msg}.") from error


def fields(element: etree._Element) -> dict[str, str]:
    """The text of each child, by its name without the namespace. Of several with one name, the first."""
    return {local_name(child): (child.text or "").strip() for child in element.iterchildren("*", reversed=True)}


def local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _free(element: etree._Element) -> None:
    element.clear(keep_tail=True)
    while element.getprevious() is not None:
        del element.getparent()[0]
