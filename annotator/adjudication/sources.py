"""The layers that a gold is made from, each as it was when the adjudication took it in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from annotator.layers import records_at
from annotator.models import Adjudication, Layer
from annotator.records import to_entities
from coref.adjudication.plan import Plan, plan_adjudication
from coref.document import Document as DocumentValue
from coref.thread import Thread
from corpus.documents import load_thread
from corpus.models import Document


class Source(NamedTuple):
    layer: Layer
    version: int
    posts: list[str]  # the ids of those that it has a say in
    edition: int

    @property
    def token(self) -> str:
        """Names this state of the layer to a browser, which must not learn the layer's id."""
        return _digest(f"{self.layer.pk}:{self.version}")


def finished_sources(document: Document) -> list[Source]:
    layers = document.layers.filter(kind=Layer.Kind.ANNOTATOR, state=Layer.State.FINISHED)
    return shuffled(Source(layer, layer.version, layer.posts or [], layer.edition or 0) for layer in layers)


def sources_under(gold: Layer) -> list[Source]:
    if not (made := adjudication_of(gold)):
        return []
    layers = {str(layer.pk): layer for layer in gold.document.layers.filter(pk__in=list(gold.basis))}
    return shuffled(Source(layer, gold.basis[pk], made.posts[pk], made.editions[pk]) for pk, layer in layers.items())


def adjudication_of(gold: Layer) -> Adjudication | None:
    return Adjudication.objects.filter(gold=gold).first()


def shuffled(sources: Iterable[Source]) -> list[Source]:
    """In an order that stays put for a document, and that has nothing to do with names, ids or who finished first."""
    return sorted(sources, key=lambda source: _digest(str(source.layer.pk)))


def letter(number: int) -> str:
    """What a layer is called while names are hidden."""
    rounds, position = divmod(number, len(ascii_uppercase))
    return ascii_uppercase[position] + str(rounds or "")


def plan_of(document: Document, sources: Sequence[Source]) -> Plan:
    thread = load_thread(document)
    return plan_adjudication(thread, [read_source(source, thread) for source in sources], document.project.scheme)


def read_source(source: Source, thread: Thread) -> DocumentValue:
    wanted = set(source.posts)
    seen = replace(thread, posts=tuple(post for post in thread.posts if post.id in wanted))
    return DocumentValue(seen).with_entities(to_entities(records_at(source.layer, source.version), seen))


def _digest(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()
