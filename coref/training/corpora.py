"""GUM as documents. docs/resolvers.md describes its files."""

import gzip
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from pathlib import Path

from coref.document import Document, Entity, Mention, Sentence, Span
from coref.thread import ARTICLE, Range, make_thread

# Their texts are under CC BY or CC BY-SA. The other genres are non-commercial, or GUM names no licence for them.
COMMERCIAL_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")


def read_gum(
    folder: Path, split: str, chains: str = "ontogum_chains", genres: Sequence[str] | None = None
) -> Iterator[Document]:
    with gzip.open(folder / "gum" / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            if genres is None or record["genre"] in genres:
                text, tokens = _joined(record["tokens"], record["space_after"], record["paragraph_starts"])
                spoken = zip(record["sentences"], record["speakers"], strict=True)
                sentences = [Sentence(tokens[start:end], speaker) for (start, end), speaker in spoken]
                thread = make_thread(record["id"], text=text)
                types = record["gum_chain_types"] if chains == "gum_chains" else ()
                yield Document(thread, _entities(record[chains], tokens, types), {ARTICLE: sentences})


def _joined(words: Sequence[str], spaces: Sequence[int], paragraphs: Sequence[int]) -> tuple[str, list[Range]]:
    text, tokens = "", []
    for n, (word, space) in enumerate(zip(words, spaces, strict=True)):
        if n and n in paragraphs:
            text = text.rstrip() + "\n\n"
        tokens.append((len(text), len(text) + len(word)))
        text += word + " " * space
    return text, tokens


def _entities(chains: Iterable[Sequence[Range]], tokens: list[Range], types: Sequence[str] = ()) -> tuple[Entity, ...]:
    def mention(first: int, end: int) -> Mention:
        return Mention(Span(ARTICLE, ((tokens[first][0], tokens[end - 1][1]),)))

    return tuple(
        Entity(str(n), tuple(starmap(mention, chain)), type=types[n] if types else None)
        for n, chain in enumerate(chains)
    )
