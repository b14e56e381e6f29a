"""The error browser: the mentions behind one figure of an evaluation, in context."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.fields.json import KeyTransform

from annotator.agreement.cases import Shown, show
from annotator.agreement.parties import Party
from annotator.lab.gold import read_key
from annotator.models import Layer, Response
from annotator.records import parse_span
from coref.document import Document as DocumentValue
from coref.document import Entity, Mention


def on_unchanged_gold(responses: QuerySet[Response]) -> QuerySet[Response]:
    same = Layer.objects.filter(document=OuterRef("document"), kind=Layer.Kind.GOLD, version=OuterRef("gold_version"))
    return responses.filter(Exists(same))


class Mistakes:
    """A list for Django's Paginator. Stored counts say which documents a page needs, and only those are read."""

    def __init__(self, responses: QuerySet[Response], topic: str, agreed: bool) -> None:
        self.topic, self.agreed = topic, agreed
        rows = list(on_unchanged_gold(responses).values_list("pk", KeyTransform(f"cases/{topic}", "tally")))
        self.differing_count, self.agreed_count = (sum(counts[n] for _, counts in rows) for n in (0, 1))
        self._places = [(pk, n) for pk, counts in rows for n in range(counts[agreed])]

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, page: slice) -> list[Shown]:
        parts = {pk: [n for _, n in places] for pk, places in groupby(self._places[page], key=lambda place: place[0])}
        return [case for pk, part in parts.items() for case in self._shown(pk, slice(part[0], part[-1] + 1))]

    def _shown(self, pk: int, part: slice) -> Iterator[Shown]:
        response = Response.objects.select_related("job", "document__project").get(pk=pk)
        document = response.document
        gold = document.layers.get(kind=Layer.Kind.GOLD)
        key = read_key(gold, response.job.arguments["layers"])
        first = Party(gold.kind, gold.kind, gold.pk, key)
        second = Party(Layer.Kind.MODEL, response.system, None, _layer(response, key))
        return show(document, first, second, self.topic, self.agreed, part)


def _layer(response: Response, key: DocumentValue) -> DocumentValue:
    """Without the mentions in comments that have been erased since."""
    texts = key.texts()
    chains = ([s for s in map(parse_span, chain) if s.end <= len(texts.get(s.post, ""))] for chain in response.chains)
    return key.with_entities([Entity(str(n), tuple(map(Mention, chain))) for n, chain in enumerate(chains)])
