"""Quoted text keeps its speaker: its "I" is whoever said it, and never the one who quotes."""

from collections.abc import Hashable
from itertools import groupby

from coref.resolvers.rules.clusters import Clusters, Link
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.quotations import Quotation
from coref.resolvers.rules.words import word_list

_REPORTING_VERBS = word_list("reporting_verbs")


def link_quoted_speakers(discourse: Discourse, clusters: Clusters) -> None:
    for phrases in discourse.by_post.values():
        sayers = _sayers(phrases, discourse)
        # Taken now, since a cluster gives way to another when they are joined.
        voices = {quotation: clusters[sayer] for quotation, sayer in sayers.items()}
        latest: dict[Hashable, Phrase] = {}
        for phrase in phrases:
            if phrase.pronoun in ("i", "we", "you") and (quotation := discourse.quotation(phrase)):
                key = phrase.pronoun, voices.get(quotation, quotation)
                antecedent = (sayers.get(quotation) if phrase.pronoun == "i" else None) or latest.get(key)
                if antecedent:
                    clusters.choose(phrase, [Link(antecedent, f"quoted {phrase.pronoun}")])
                latest[key] = phrase


def _sayers(phrases: list[Phrase], discourse: Discourse) -> dict[Quotation, Phrase]:
    """Who says each quotation: the subject of a verb of saying in its sentence, or else shortly before it."""
    found: dict[Quotation, Phrase] = {}
    last_sayer, last_heard = None, 0
    for passage, grouped in groupby(phrases, key=lambda phrase: phrase.passage):
        placed = [(phrase, discourse.quotation(phrase)) for phrase in grouped]
        sayer = next((phrase for phrase, quotation in placed if not quotation and _is_sayer(phrase)), None)
        quotations = [quotation for _, quotation in placed if quotation]
        if sayer:
            found |= dict.fromkeys(quotations, sayer)
            last_sayer, last_heard = sayer, passage.number
        elif quotations and last_sayer and passage.number - last_heard <= 1:
            for quotation in quotations:
                found.setdefault(quotation, last_sayer)
            last_heard = passage.number
    return found


def _is_sayer(phrase: Phrase) -> bool:
    return phrase.role == "nsubj" and phrase.passage.word(phrase.governor) in _REPORTING_VERBS
