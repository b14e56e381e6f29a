"""A CRF tags each sentence's proposed phrases: not a mention, an entity's first mention, or a later one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from coref.document import Span
from coref.resolvers.pairwise.features import band, tenths
from coref.resolvers.pairwise.reading import Proposal, Reading
from coref.resolvers.rules.words import PRONOUNS, word_list

_IDLE_NOUNS = word_list("idle_nouns")
_OUTSIDE, _NEW, _ANAPHORIC = "outside", "new", "anaphoric"


def tag(reading: Reading, model: bytes) -> None:
    """Fill in each proposal's chances."""
    tagger = pycrfsuite.Tagger()
    tagger.open_inmemory(model)
    labels = tagger.labels()
    for proposals, features in _sentences(reading):
        tagger.set(features)
        for n, proposal in enumerate(proposals):
            proposal.new, proposal.anaphoric = (tagger.marginal(x, n) if x in labels else 0 for x in (_NEW, _ANAPHORIC))


def train_tagger(examples: Iterable[tuple[Reading, Mapping[Span, str]]]) -> bytes:
    """Each reading comes with the entity of each gold mention."""
    trainer = pycrfsuite.Trainer(params={"c1": 0.2, "c2": 2.0, "max_iterations": 60}, verbose=False)
    for reading, gold in examples:
        firsts = {gold.get(proposal.guess.span): proposal for proposal in reversed(reading.proposals)}
        for proposals, features in _sentences(reading):
            entities = ((gold.get(proposal.guess.span), proposal) for proposal in proposals)
            labels = [_OUTSIDE if e is None else _NEW if firsts[e] is its else _ANAPHORIC for e, its in entities]
            trainer.append(features, labels)
    with TemporaryDirectory() as folder:
        trainer.train(str(path := Path(folder) / "tagger"))
        return path.read_bytes()


def _sentences(reading: Reading) -> Iterator[tuple[list[Proposal], list[list[str]]]]:
    later = Counter(key for proposal in reading.proposals for key in _repeatable(proposal))
    earlier: Counter[tuple[str, object]] = Counter()
    for _, group in groupby(reading.proposals, key=lambda proposal: proposal.phrase.passage):
        proposals, features = list(group), []
        for proposal in proposals:
            keys = _repeatable(proposal)
            later.subtract(keys)
            repeats = [f"{key[0]} {min(earlier[key], 2)} {min(later[key], 2)}" for key in keys]
            earlier.update(keys)
            found = [*_described(proposal), *repeats, f"{repeats[-1]} sure {tenths(proposal.guess.confidence)}"]
            features.append([*found, *(f"{proposal.type} {feature}" for feature in found)])
        yield proposals, features


def _repeatable(proposal: Proposal) -> list[tuple[str, object]]:
    words = proposal.phrase.words or proposal.lemma
    keys = {"head": proposal.lemma, "words": words, "alias": proposal.alias, "role": proposal.role}
    return [*keys.items(), ("chain", id(proposal.chain))]


def _described(proposal: Proposal) -> list[str]:
    phrase = proposal.phrase
    tags = [*phrase.passage.sentence.tags, "edge"]
    return [
        f"pronoun {PRONOUNS.get(phrase.noun)}",
        f"determiner {phrase.determiner} {tags[phrase.head]}",
        f"role {phrase.role}",
        f"under {phrase.role} {tags[phrase.governor]}",
        f"edges {tags[phrase.first]} {tags[phrase.last]}",
        f"before {tags[phrase.first - 1]}",
        f"after {tags[phrase.last + 1]}",
        f"around head {band(phrase.head - phrase.first)} {band(phrase.last - phrase.head)}",
        f"kind {phrase.kind}",
        f"category {proposal.meaning.category}",
        f"idle {phrase.noun in _IDLE_NOUNS}",
        f"coordination {phrase.coordination}",
        f"comment {phrase.passage.post.is_comment}",
    ]
