"""The `rules` resolver: deterministic sieves, the most precise first, so that the later ones know more."""

from coref.document import Document
from coref.resolvers.chains import Chain
from coref.resolvers.rules.clusters import Clusters
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.guesses import as_chains
from coref.resolvers.rules.sieves import names, nouns, pronouns, speakers
from coref.schemes import Scheme

SIEVES = (
    speakers.link_speakers,
    names.link_same_names,
    names.link_acronyms,
    names.link_partial_names,
    names.link_misspelt_names,
    pronouns.link_pronouns,
)


def find_chains(document: Document, scheme: Scheme) -> list[Chain]:
    discourse = Discourse(document)
    return as_chains(discourse, sift(discourse), scheme)


def sift(discourse: Discourse) -> Clusters:
    clusters = Clusters(discourse.phrases)
    for sieve in SIEVES:
        sieve(discourse, clusters)
    return clusters
