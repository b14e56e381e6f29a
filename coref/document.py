"""A document: a thread with one layer of entities, anchored to characters. Tokens are only a view of it.

Values are replaced, never changed. Not all are declared frozen, which would cost a third of the time of reading CoNLL.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from coref.thread import Range, Thread

Origin = Literal["hand", "suggestion", "import", "model"]


class Span(NamedTuple):
    """Where a mention is, which is also what identifies it within a layer."""

    post: str
    ranges: tuple[Range, ...]  # ascending and apart; more than one for a discontinuous mention

    @property
    def start(self) -> int:
        return self.ranges[0][0]

    @property
    def end(self) -> int:
        return self.ranges[-1][1]

    def words(self, post_text: str) -> str:
        return " … ".join(post_text[start:end] for start, end in self.ranges)


@dataclass(slots=True)
class Mention:
    span: Span
    head: Range | None = None  # also MUC's minimal span
    attributes: Mapping[str, str] = field(default_factory=dict)  # the scheme's, or whatever a file brought
    apposition: Span | None = None  # the mention that this one is an attribute of; it is not identity
    origin: Origin = "import"
    note: str | None = None
    unsure: bool = False
    confidence: float | None = None  # a resolver's, from 0 to 1
    candidates: tuple[tuple[str, float], ...] = ()  # a resolver's other choices: (entity id, score), best first


@dataclass(slots=True)
class Entity:
    id: str  # unique within the layer
    mentions: tuple[Mention, ...]
    name: str | None = None
    type: str | None = None
    speaker: str | None = None  # the id of a post whose author this entity is, so that layers hold no authors' names
    kb_id: str | None = None  # Wikidata
    members: tuple[str, ...] = ()  # entity ids, for a group
    note: str | None = None
    unsure: bool = False


@dataclass(slots=True)
class Sentence:
    """Tokens as ranges of their post's text. Each column is empty, or has one value a token."""

    tokens: Sequence[Range]
    speaker: str | None = None  # a flat file's; elsewhere the post's author speaks
    tags: Sequence[str] = ()  # Penn Treebank, or the file's own
    upos: Sequence[str] = ()
    heads: Sequence[int] = ()  # index within the sentence, -1 for the root
    deps: Sequence[str] = ()
    names: Sequence[str] = ()  # named entities: "B-PERSON", "I-PERSON" or "O"
    id: str | None = None  # a CoNLL-U file's own sent_id: the CorefUD scorer matches on it


@dataclass(frozen=True, slots=True)
class Document:
    thread: Thread
    entities: tuple[Entity, ...] = ()
    sentences: Mapping[str, Sequence[Sentence]] | None = None  # by post id; None until it is tokenised
    language: str = "en"
    conll_header: str | None = None  # what followed "begin document " in its file: the reference scorer matches on it

    def mentions(self) -> Iterator[tuple[Entity, Mention]]:
        return ((entity, mention) for entity in self.entities for mention in entity.mentions)

    def texts(self) -> dict[str, str]:
        return {post.id: post.text for post in self.thread.posts}

    def without_singletons(self) -> "Document":
        """Drop the entities that have one mention, and the links to them."""
        kept = [entity for entity in self.entities if len(entity.mentions) > 1]
        return self if len(kept) == len(self.entities) else self.with_entities(kept)

    def with_entities(self, entities: Sequence[Entity]) -> "Document":
        """Replace the layer, leaving out empty entities, and links to mentions or entities that are not in it."""
        ids = {entity.id for entity in entities if entity.mentions}
        spans = {None, *(mention.span for entity in entities for mention in entity.mentions)}

        def tidy(entity: Entity) -> Entity:
            if ids.issuperset(entity.members) and all(m.apposition in spans for m in entity.mentions):
                return entity
            return replace(
                entity,
                members=tuple(member for member in entity.members if member in ids),
                mentions=tuple(m if m.apposition in spans else replace(m, apposition=None) for m in entity.mentions),
            )

        return replace(self, entities=tuple(tidy(entity) for entity in entities if entity.mentions))
