"""Fitting tokens to layers: every mention starts and ends at a token's edge, and lies in one sentence."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise

from coref.document import Document, Sentence
from coref.thread import Range
from coref.tokens import tokenised

_WORD = re.compile(r"\S+")

_Ranges = tuple[Range, ...]  # of one mention


def same_tokens(layers: Sequence[Document]) -> list[Document]:
    """Layers of one thread, on the same sentences: those of the first layer that has any, or else spaCy's.

    Tokens are split at the mention edges of just these layers, and sentences that a mention spans are joined.
    """
    if not layers:
        return []
    base = next((layer for layer in layers if layer.sentences), layers[0])
    if any(post.text and not (base.sentences or {}).get(post.id) for post in base.thread.posts):
        base = tokenised(base)
    spans: defaultdict[str, list[_Ranges]] = defaultdict(list)
    for post, ranges in [mention.span for layer in layers for entity in layer.entities for mention in entity.mentions]:
        spans[post].append(ranges)
    known = base.sentences or {}
    sentences = {post.id: _fitted(known.get(post.id, ()), post.text, spans[post.id]) for post in base.thread.posts}
    return [replace(layer, sentences=sentences) for layer in layers]


def trimmed(text: str, start: int, end: int) -> Range | None:
    """The range without white space at its edges, if anything is left."""
    words = text[start:end]
    bare = words.strip()
    start += len(words) - len(words.lstrip())
    return (start, start + len(bare)) if bare else None


def token_edges(sentences: Sequence[Sentence]) -> list[int]:
    """Each token's start and end, in one ascending list."""
    return list(chain.from_iterable(chain.from_iterable([sentence.tokens for sentence in sentences])))


def split_tokens(sentence: Sentence, pieces: Sequence[Sequence[Range]]) -> Sentence:
    """Put one or more pieces in each token's place. They share its tags, and depend on the first."""
    sources = [(old, n > 0) for old, found in enumerate(pieces) for n in range(len(found))]
    firsts = {old: new for new, (old, later) in enumerate(sources) if not later}
    tags, upos, heads, deps, names = sentence.tags, sentence.upos, sentence.heads, sentence.deps, sentence.names
    return Sentence(
        [piece for found in pieces for piece in found],
        sentence.speaker,
        tags and [tags[old] for old, _ in sources],
        upos and [upos[old] for old, _ in sources],
        heads and [firsts.get(old if later else heads[old], -1) for old, later in sources],
        deps and ["dep" if later else deps[old] for old, later in sources],
        names and ["I" + names[old][1:] if later and names[old] != "O" else names[old] for old, later in sources],
        sentence.id,
    )


def _fitted(sentences: Sequence[Sentence], text: str, spans: list[_Ranges]) -> list[Sentence]:
    found = [sentence for sentence in sentences if sentence.tokens]
    edges = token_edges(found)
    if sum(edges[1::2]) - sum(edges[::2]) != len("".join(text.split())):
        found = _covering(found, text)
        edges = token_edges(found)
    if not (spans and found):
        return found
    cuts = sorted(set(chain.from_iterable(chain.from_iterable(spans))).difference(edges))
    if cuts:
        found = [_split(sentence, text, cuts) for sentence in found]

    starts, ends = [s.tokens[0][0] for s in found], [s.tokens[-1][1] for s in found]
    runs_on = {
        n
        for ranges in spans
        if (after := bisect_right(ends, ranges[0][0]) + 1) < len(starts) and starts[after] < ranges[-1][1]
        for n in range(after, bisect_left(starts, ranges[-1][1]))
    }
    groups: list[list[Sentence]] = []
    for n, sentence in enumerate(found):
        if n in runs_on:
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return [_joined(group) if len(group) > 1 else group[0] for group in groups]


def _covering(sentences: list[Sentence], text: str) -> list[Sentence]:
    """Give a token to any characters that have none, so that no export loses text."""
    tokens = list(chain.from_iterable(sentence.tokens for sentence in sentences))
    if not tokens:
        return [Sentence([word.span() for word in _WORD.finditer(text)])]
    limits = pairwise([0, *(start for start, _ in tokens[1:]), len(text)])

    def with_neighbours(token: Range) -> list[Range]:
        low, high = next(limits)
        before, after = _WORD.finditer(text, low, token[0]), _WORD.finditer(text, token[1], high)
        return [*(word.span() for word in before), token, *(word.span() for word in after)]

    return [split_tokens(sentence, list(map(with_neighbours, sentence.tokens))) for sentence in sentences]


def _split(sentence: Sentence, text: str, cuts: list[int]) -> Sentence:
    def inside(start: int, end: int) -> list[int]:
        return cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]

    def pieces(start: int, end: int) -> list[Range]:
        cut = (trimmed(text, *piece) for piece in pairwise([start, *inside(start, end), end]))
        return [piece for piece in cut if piece] or [(start, end)]

    if not inside(sentence.tokens[0][0], sentence.tokens[-1][1]):
        return sentence
    return split_tokens(sentence, [pieces(*token) if inside(*token) else [token] for token in sentence.tokens])


def _joined(group: list[Sentence]) -> Sentence:
    def column(name: str, filler: str) -> list[str]:
        if not any(getattr(sentence, name) for sentence in group):
            return []
        return [value for s in group for value in getattr(s, name) or [filler] * len(s.tokens)]

    heads: list[int] = []
    deps = column("deps", "dep")
    if all(-1 in sentence.heads for sentence in group):
        for sentence in group:
            offset = len(heads)
            heads += [head + offset if head >= 0 else -1 for head in sentence.heads]
        root, *other_roots = [n for n, head in enumerate(heads) if head < 0]
        for n in other_roots:
            heads[n] = root
            if deps:
                deps[n] = "parataxis"
    tokens = [token for sentence in group for token in sentence.tokens]
    tags, upos, names = column("tags", "-"), column("upos", "X"), column("names", "O")
    first = group[0]
    return Sentence(tokens, first.speaker, tags or (), upos or (), heads or (), deps or (), names or (), first.id)
