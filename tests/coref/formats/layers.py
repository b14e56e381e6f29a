"""Layers that `tests.marked.doc` cannot spell."""

from dataclasses import replace

from coref.document import Entity, Mention, Span
from tests.marked import doc


def span(*ranges, post="article"):
    return Span(post, ranges)


def layer(text, *chains):
    """Each chain is a list of ranges, spans or mentions in the article."""

    def mention(given):
        return given if isinstance(given, Mention) else Mention(given if isinstance(given, Span) else span(given))

    entities = (Entity(str(n), tuple(map(mention, chain))) for n, chain in enumerate(chains, 1))
    return replace(doc(text), entities=tuple(entities))


def with_entity(document, id, **fields):
    return replace(document, entities=tuple(replace(e, **fields) if e.id == id else e for e in document.entities))
