"""The `rules` resolver: deterministic sieves, the most precise first, so that the later ones know more."""

from collections.abc import Collection

from coref.document import Document, Span
from coref.resolvers.chains import Chain
from coref.resolvers.rules.clusters import Clusters
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.guesses import as_chains
from coref.resolvers.rules.sieves import names, nouns, predicates, pronouns, quoted, speakers
from coref.schemes import Scheme

SIEVES = (
    speakers.link_speakers,
    names.link_same_names,
    names.link_acronyms,
    names.link_partial_names,
    names.link_misspelt_names,
    nouns.link_same_words,
    nouns.link_same_heads,
    nouns.link_the_article,
    nouns.link_kinds,
    pronouns.link_pronouns,
    # These two are precise, but build on the pronouns: "I quit," she said; her boat.
    quoted.link_quoted_speakers,
    nouns.link_possessions,
)


def find_chains(document: Document, scheme: Scheme, mentions: Collection[Span] | None = None) -> list[Chain]:
    discourse = Discourse(document, mentions)
    return as_chains(discourse, sift(discourse, scheme), scheme)


def sift(discourse: Discourse, scheme: Scheme) -> Clusters:
    clusters = Clusters(discourse.phrases)
    for sieve in SIEVES:
        sieve(discourse, clusters)
    if not scheme.apposition:  # a scheme that has it keeps descriptions apart from identity
        predicates.link_predicates(discourse, clusters)
    return clusters
