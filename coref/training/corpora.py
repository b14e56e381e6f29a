"""The public corpora as documents. docs/model-card.md says what their folder holds."""

import gzip
import json
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, starmap
from pathlib import Path

from coref.document import Document, Entity, Mention, Sentence, Span
from coref.thread import ARTICLE, Range, make_thread

# Their texts are under CC BY or CC BY-SA. The other genres are non-commercial, or GUM names no licence for them.
COMMERCIAL_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")

_CLOSE_UP = re.compile(r"[.,;:!?)”’]+|['’](s|ll|d|ve|re|m)|n['’]t", re.IGNORECASE)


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


def read_litbank(folder: Path) -> Iterator[Document]:
    """The training part of its first fold."""
    with tarfile.open(folder / "litbank" / "litbank.tar.xz") as archive:
        files = {
            member.name.removeprefix("./"): file.read().decode()
            for member in archive
            if (file := archive.extractfile(member))
        }
    for name in sorted(files["tenfold_splits/0/train.ids"].split()):
        stem = Path(name).stem
        yield _novel(stem, files[f"tsv/{stem}.txt"], files[f"tsv/{stem}.ann"])


def _novel(name: str, lines: str, annotations: str) -> Document:
    sentences = [line.split(" ") for line in lines.rstrip("\n").split("\n")]
    starts = [0, *accumulate(map(len, sentences))]
    words = [word for sentence in sentences for word in sentence]
    spaces = [word not in "(“‘" and not _CLOSE_UP.fullmatch(after) for word, after in pairwise([*words, ""])]
    text, tokens = _joined(words, spaces, ())
    rows = [line.split("\t") for line in annotations.splitlines()]
    entity_of = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    chains = defaultdict(list)
    for _, id, *place in (row[:6] for row in rows if row[0] == "MENTION"):
        first_line, first, last_line, last = map(int, place)
        chains[entity_of.get(id, id)].append((starts[first_line] + first, starts[last_line] + last + 1))
    found = [Sentence(tokens[start:end]) for start, end in pairwise(starts)]
    return Document(make_thread(name, text=text), _entities(chains.values(), tokens), {ARTICLE: found})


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
