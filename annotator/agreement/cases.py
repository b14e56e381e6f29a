"""The mentions behind a figure, in context."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.fields.json import KeyTransform

from annotator.agreement.parties import Party, parties
from annotator.models import CountedPair, Layer
from coref.agreement.comparison import Comparison
from coref.agreement.kinds import KINDS, Case
from coref.document import Span
from coref.thread import Post
from corpus.models import Document

_CONTEXT = 130
_OTHER_MENTIONS = 4


class Side(NamedTuple):
    """What one layer makes of a mention."""

    name: str
    layer_id: int | None
    words: str | None = None  # None if it does not have the mention
    type: str | None = None
    others: tuple[tuple[str, str], ...] = ()  # the first different words of its entity's other mentions, and where
    more: int = 0


class Shown(NamedTuple):
    document: Document
    post: Post
    kind: str | None
    before: str
    marked: str
    after: str
    sides: tuple[Side, Side]


@dataclass
class Cases:
    """A list for Django's Paginator. Stored counts say which documents a page needs, and only those are read."""

    pairs: QuerySet[CountedPair]
    topic: str
    agreed: bool

    def __post_init__(self) -> None:
        rows = list(self.pairs.values_list("pk", KeyTransform(f"cases/{self.topic}", "tally")))
        self.differing_count, self.agreed_count = (sum(counts[n] for _, counts in rows) for n in (0, 1))
        self._counts = [(pk, counts[self.agreed]) for pk, counts in rows]

    def __len__(self) -> int:
        return self.agreed_count if self.agreed else self.differing_count

    def __getitem__(self, page: slice) -> list[Shown]:
        parts, passed = {}, 0
        for pk, count in self._counts:
            if count and passed < page.stop and passed + count > page.start:
                parts[pk] = slice(max(0, page.start - passed), page.stop - passed)
            passed += count
        pairs = self.pairs.filter(pk__in=parts).defer("tally").select_related("counted__document__project")
        documents = {pair.counted.document for pair in pairs}
        layers = {document: {(party.kind, party.name): party for party in parties(document)} for document in documents}
        return [case for pair in pairs for case in self._shown(pair, layers[pair.counted.document], parts[pair.pk])]

    def _shown(self, pair: CountedPair, layers: dict[tuple[str, str], Party], part: slice) -> Iterator[Shown]:
        document = pair.counted.document
        first, second = layers.get((pair.against, pair.first)), layers.get((Layer.Kind.ANNOTATOR, pair.second))
        if not (first and second):  # gone since it was counted, which the page says
            return
        yield from show(document, first, second, self.topic, self.agreed, part)


def show(document: Document, first: Party, second: Party, topic: str, agreed: bool, part: slice) -> Iterator[Shown]:
    comparison = Comparison(first.value, second.value, singletons=document.project.scheme.singletons)
    posts = {post.id: post for post in first.value.thread.posts}
    for case in comparison.cases(topic, agreed=agreed)[part]:
        post = posts[case.span.post]
        sides = (_side(first, case.first or case.span), _side(second, case.second or case.span))
        yield Shown(document, post, KINDS.get(case.kind or ""), *_in_context(case, post.text), sides)


def _in_context(case: Case, text: str) -> tuple[str, str, str]:
    spans = [span for span in (case.first, case.second) if span]
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    return before, text[start:end], after


def _side(party: Party, span: Span) -> Side:
    """Looks in the whole layer, so a singleton that the scores drop is still shown as marked."""
    entity = next((entity for entity, mention in party.value.mentions() if mention.span == span), None)
    if entity is None:
        return Side(party.name, party.layer_id)
    posts = {post.id: post for post in party.value.thread.posts}
    others = [(m.span.words(posts[m.span.post].text), posts[m.span.post]) for m in entity.mentions if m.span != span]
    different = dict.fromkeys((words, "comment" if post.is_comment else post.id) for words, post in others)
    shown = tuple(different)[:_OTHER_MENTIONS]
    words = span.words(posts[span.post].text)
    return Side(party.name, party.layer_id, words, entity.type, shown, len(others) - len(shown))
