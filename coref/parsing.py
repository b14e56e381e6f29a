"""Tags, dependencies and names from spaCy's English model, on the document's own tokens and sentences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from coref.document import Document, Sentence
from coref.thread import Range
from coref.tokens import tokenised

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Progress = Callable[[int, int], None]

# The model's memory grows with what it reads at once, and a text without full stops is one sentence.
_PIECE_TOKENS = 200
_BATCH_PIECES = 64

_NOMINAL_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "PRP$"})
_ARGUMENT_TAGS = frozenset({"CD", "DT", "JJ", "JJR", "JJS"})
_ARGUMENTS = frozenset({"nsubj", "nsubjpass", "dobj", "pobj", "dative", "attr"})
_INSIDE_WORD = frozenset({"compound", "nmod", "amod", "quantmod"})
# The model hangs these on a noun when a sentence has no verb, or when it is unsure. They are no part of the phrase.
_OUTSIDE_PHRASE = frozenset(
    {"punct", "intj", "dep", "meta", "parataxis", "advcl", "ccomp", "mark", "aux", "nsubj", "neg", "npadvmod"}
)
_CLOSERS = {"-LRB-": "-RRB-", "``": "''"}


def parse(document: Document, progress: Progress | None = None) -> Document:
    """The document with every column of every sentence filled. `progress(done, total)` counts sentences.

    A file's own tags and trees are replaced unless they use the model's labels, which is what their readers expect.
    """
    document = tokenised(document)
    nlp, texts = _model(), document.texts()
    labels = frozenset(nlp.pipe_labels["parser"])
    sentences = {post: list(found) for post, found in (document.sentences or {}).items()}
    waiting = [(post, n) for post, found in sentences.items() for n, s in enumerate(found) if not _parsed(s, labels)]
    pieces = (piece for post, n in waiting for piece in _pieces(sentences[post][n], texts[post]))
    parsed = iter(nlp.pipe(pieces, batch_size=_BATCH_PIECES))
    for done, (post, n) in enumerate(waiting, 1):
        sentence = sentences[post][n]
        sentences[post][n] = _filled(sentence, [next(parsed) for _ in range(0, len(sentence.tokens), _PIECE_TOKENS)])
        if progress and (done % _BATCH_PIECES == 0 or done == len(waiting)):
            progress(done, len(waiting))
    return replace(document, sentences=sentences)


def noun_phrases(sentence: Sentence) -> list[Range]:
    """The characters of each noun phrase, outer before inner. An unparsed sentence has none."""
    tokens = sentence.tokens
    found = {(tokens[first][0], tokens[last][1]) for _, first, last in phrases(sentence)}
    return sorted(found, key=lambda phrase: (phrase[0], -phrase[1]))


def phrases(sentence: Sentence) -> Iterator[tuple[int, int, int]]:
    """Each noun phrase as its head, first and last token.

    A head gives its maximal phrase first, and then its own part of a coordination or an apposition.
    """
    tags, heads, deps = sentence.tags, sentence.heads, sentence.deps
    if not (tags and heads and deps):
        return
    firsts, lasts = _edges(heads, deps)
    for head, tag in enumerate(tags):
        if tag in _NOMINAL_TAGS:
            if deps[head] in _INSIDE_WORD:
                continue
        elif tag not in _ARGUMENT_TAGS or deps[head] not in _ARGUMENTS:
            continue
        first, last = firsts[head], lasts[head]
        if first == last:
            yield head, first, last
            continue
        yield head, *_balanced(tags, first, last)
        end = head
        for n in range(head + 1, last + 1):
            if heads[n] == head and deps[n] in ("cc", "conj", "appos"):
                yield head, *_balanced(tags, first, end)
                break
            if heads[n] == head and deps[n] not in _OUTSIDE_PHRASE:
                end = lasts[n]


def _edges(heads: Sequence[int], deps: Sequence[str]) -> tuple[list[int], list[int]]:
    """The first and last token of the phrase that each token heads."""
    firsts, lasts = list(range(len(heads))), list(range(len(heads)))
    for n, head in enumerate(heads):
        if head > n and firsts[n] < firsts[head] and deps[n] not in _OUTSIDE_PHRASE and deps[n] not in ("cc", "prep"):
            firsts[head] = firsts[n]
        elif head > n and deps[n] == "npadvmod" and deps[head] == "amod":  # "gold" in "gold-plated taps"
            firsts[head] = min(firsts[head], firsts[n])
    for n in range(len(heads) - 1, 0, -1):
        head = heads[n]
        if 0 <= head < n and lasts[n] > lasts[head] and deps[n] not in ("punct", "dep", "meta", "parataxis", "intj"):
            lasts[head] = lasts[n]
    return firsts, lasts


def _balanced(tags: Sequence[str], first: int, last: int) -> tuple[int, int]:
    """Take in the bracket or quotation mark that pairs with one inside the phrase."""
    for opener, closer in _CLOSERS.items():
        inside = tags[first : last + 1]
        if opener in inside or closer in inside:
            unclosed = inside.count(opener) - inside.count(closer)
            if unclosed > 0 and last + 1 < len(tags) and tags[last + 1] == closer:
                last += 1
            elif unclosed < 0 and first > 0 and tags[first - 1] == opener:
                first -= 1
    return first, last


@cache
def _model() -> "Language":
    import spacy  # slow to import, and `noun_phrases` never needs it

    from coref.downloads import english_model

    return spacy.load(english_model(), exclude=["lemmatizer", "senter"])


def _parsed(sentence: Sentence, labels: frozenset[str]) -> bool:
    columns = sentence.tags, sentence.upos, sentence.heads, sentence.deps, sentence.names
    return all(columns) and labels.issuperset(sentence.deps)


def _pieces(sentence: Sentence, text: str) -> Iterator["Doc"]:
    from spacy.tokens import Doc

    for start in range(0, len(sentence.tokens), _PIECE_TOKENS):
        tokens = sentence.tokens[start : start + _PIECE_TOKENS]
        words = [text[start:end].replace("’", "'") or "_" for start, end in tokens]
        yield Doc(_model().vocab, words, [text[end : end + 1].isspace() for _, end in tokens])


def _filled(sentence: Sentence, pieces: list["Doc"]) -> Sentence:
    """A sentence has one tree: where the model sees several, the later ones hang on the first."""
    tokens = [token for piece in pieces for token in piece]
    heads = [n + token.head.i - token.i for n, token in enumerate(tokens)]
    deps = [token.dep_ for token in tokens]
    roots = [n for n, head in enumerate(heads) if head == n]
    for n in roots:
        heads[n], deps[n] = (-1, "ROOT") if n == roots[0] else (roots[0], "parataxis")
    return replace(
        sentence,
        tags=[token.tag_ for token in tokens],
        upos=[token.pos_ for token in tokens],
        heads=heads,
        deps=deps,
        names=[f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type_ else "O" for token in tokens],
    )
