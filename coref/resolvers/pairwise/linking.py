"""Best-link decoding: each mention takes its highest-scoring antecedent, if that passes the threshold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from coref.resolvers.chains import Chain, Guess
from coref.resolvers.pairwise.features import describe
from coref.resolvers.pairwise.model import Model
from coref.resolvers.pairwise.reading import Proposal, Reading
from coref.resolvers.pairwise.tagger import tag

LEAST_CHANCE = 0.1  # of being a mention, for a phrase to be paired at all
_MAX_CANDIDATES = 5

# For each anaphor its best antecedents with their scores, best first.
Rankings = Mapping[Proposal, list[tuple[float, Proposal]]]


def link(reading: Reading, model: Model, *, keep_all: bool = False) -> list[Chain]:
    """`keep_all` says that every proposal is known to be a mention."""
    tag(reading, model.tagger)
    rankings = rank(reading, model, 0 if keep_all else LEAST_CHANCE)
    entities = cluster(reading.proposals, rankings, model.threshold)
    apposed = {span for p in reading.proposals if p.guess.apposition for span in (p.guess.span, p.guess.apposition)}
    entities = [e for e in entities if keep_all or is_entity(e) or e[0].guess.span in apposed]
    ids = {proposal: f"e{n}" for n, entity in enumerate(entities, 1) for proposal in entity}

    # An entity's first mention is as sure as the surest link to it.
    links = {anaphor: best[0] for anaphor, best in rankings.items() if best and best[0][0] >= model.threshold}
    scores = {antecedent: score for score, antecedent in sorted(links.values(), key=lambda each: each[0])}
    scores |= {anaphor: score for anaphor, (score, _) in links.items()}

    def guess(proposal: Proposal) -> Guess:
        rivals: dict[str, float] = {}
        for score, other in rankings.get(proposal, ()):
            if ids.get(other) not in (None, ids[proposal]):
                rivals.setdefault(ids[other], model.confidence(score))
        confidence = model.confidence(scores[proposal]) if proposal in scores else round(proposal.chance, 3)
        return replace(proposal.guess, confidence=confidence, candidates=tuple(rivals.items())[:_MAX_CANDIDATES])

    return [
        Chain(
            ids[entity[0]],
            tuple(map(guess, entity)),
            _commonest(proposal.chain.kind for proposal in entity),
            _commonest(p.chain.speaker or reading.discourse.first_posts.get(p.role.speaker) for p in entity),
        )
        for entity in entities
    ]


def rank(reading: Reading, model: Model, least_chance: float) -> Rankings:
    rankings = {}
    for anaphor, antecedents in reading.pairs(least_chance):
        scored = [(model.score(*describe(anaphor, b, reading.discourse, model.groups)), b) for b in antecedents]
        rankings[anaphor] = sorted(scored, key=lambda each: -each[0])[: 2 * _MAX_CANDIDATES]
    return rankings


def cluster(proposals: Iterable[Proposal], rankings: Rankings, threshold: float) -> list[list[Proposal]]:
    firsts: dict[Proposal, Proposal] = {}
    entities = defaultdict(list)
    for proposal in proposals:
        best = rankings.get(proposal)
        firsts[proposal] = firsts[best[0][1]] if best and best[0][0] >= threshold else proposal
        entities[firsts[proposal]].append(proposal)
    return list(entities.values())


def is_entity(proposals: list[Proposal]) -> bool:
    return len(proposals) > 1 or proposals[0].chance >= 0.5


def _commonest(values: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, values))
    return max(counts, key=counts.__getitem__, default=None)
