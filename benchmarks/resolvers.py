"""Each resolver's accuracy and speed on OntoGUM and on comment threads, and how true its confidence is.

python -m benchmarks.resolvers FOLDER [--split dev|test]      (docs/resolvers.md says what FOLDER holds)
"""

import argparse
import gzip
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from coref.document import Document, Entity, Mention, Sentence, Span
from coref.formats import read_documents
from coref.metrics import score_documents
from coref.metrics.tables import aligned
from coref.report import Report
from coref.resolvers import RESOLVERS, resolve
from coref.schemes import SCHEMES
from coref.thread import ARTICLE, make_thread

_SCHEME = SCHEMES["ontonotes"]
_BANDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    args = parser.parse_args()
    corpora = {"OntoGUM": list(read_gum(args.folder, args.split)), "Threads": read_threads(args.folder, args.split)}
    rows = [["Resolver", "Data", "CoNLL F1", "Mention P", "Mention R", "Comment to article F1", "Tokens a CPU second"]]
    bands = [["Resolver", "Confidence", "Suggestions", "Mean confidence", "Right"]]
    for name in RESOLVERS:
        resolve(Document(make_thread("warm-up", text="It loads the model.")), _SCHEME, name)
        pairs = []
        for corpus, keys in corpora.items():
            start = time.process_time()
            found = [(key, resolve(key, _SCHEME, name)) for key in keys]
            rows.append([name, corpus, *_figures(found, time.process_time() - start)])
            pairs += found
        bands += ([name, *row] for row in _confidence_bands(pairs))
    print(aligned(rows), aligned(bands), sep="\n", end="")


def read_gum(folder: Path, split: str, chains: str = "ontogum_chains") -> Iterator[Document]:
    with gzip.open(folder / "gum" / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            text, tokens = "", []
            for n, (word, space) in enumerate(zip(record["tokens"], record["space_after"], strict=True)):
                if n and n in record["paragraph_starts"]:
                    text = text.rstrip() + "\n\n"
                tokens.append((len(text), len(text) + len(word)))
                text += word + " " * space
            spoken = zip(record["sentences"], record["speakers"], strict=True)
            sentences = [Sentence(tokens[start:end], speaker) for (start, end), speaker in spoken]
            entities = tuple(
                Entity(str(n), tuple(Mention(Span(ARTICLE, ((tokens[a][0], tokens[b - 1][1]),))) for a, b in chain))
                for n, chain in enumerate(record[chains])
            )
            yield Document(make_thread(record["id"], text=text), entities, {ARTICLE: sentences})


def read_threads(folder: Path, half: str) -> list[Document]:
    ids = json.loads((folder / "threads" / "halves.json").read_text(encoding="utf-8"))[half]
    return [d for d in read_documents(folder / "threads" / "a.jsonl", Report()) if d.thread.id in ids]


def right_spans(key: Document, response: Document) -> set[Span]:
    """Those that the key has, in the entity that it gives to most of their own entity, and to more than one."""
    in_key = {mention.span: entity.id for entity, mention in key.mentions()}
    right = set()
    for entity in response.entities:
        spans = [mention.span for mention in entity.mentions if mention.span in in_key]
        for id, count in Counter(in_key[span] for span in spans).most_common(1):
            if count >= min(len(entity.mentions), 2):
                right |= {span for span in spans if in_key[span] == id}
    return right


def _figures(pairs: list[tuple[Document, Document]], seconds: float) -> list[str]:
    scores = score_documents(pairs, singletons=False).as_json()
    mentions = scores["mentions"]
    fractions = scores["conll"]["f1"], mentions["precision"], mentions["recall"], scores["comment_to_article"]["f1"]
    tokens = sum(len(s.tokens) for _, found in pairs for post in (found.sentences or {}).values() for s in post)
    return [*("" if part is None else f"{100 * part:.1f}" for part in fractions), f"{tokens / seconds:,.0f}"]


def _confidence_bands(pairs: list[tuple[Document, Document]]) -> Iterator[list[str]]:
    bands = defaultdict(list)
    for key, response in pairs:
        right = right_spans(key, response)
        for _, mention in response.without_singletons().mentions():
            confidence = mention.confidence or 0
            bands[min(int(confidence * _BANDS), _BANDS - 1)].append((confidence, mention.span in right))
    for band, found in sorted(bands.items()):
        means = (f"{fmean(column):.2f}" for column in zip(*found, strict=True))
        yield [f"{band / _BANDS:.1f} to {(band + 1) / _BANDS:.1f}", f"{len(found):,}", *means]


if __name__ == "__main__":
    main()
