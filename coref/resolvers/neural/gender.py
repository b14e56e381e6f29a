"""The encoder guesses gender from jobs. So where only pronouns give a person's gender, it reads them both ways."""

from coref.resolvers.neural.words import Words
from coref.resolvers.rules.clusters import Cluster

_OTHER = {"he": "she", "him": "her", "his": "hers", "himself": "herself"}
_OTHER |= {feminine: masculine for masculine, feminine in _OTHER.items()}
_OTHER_POSSESSIVE = {"his": "her", "her": "his"}


def other_readings(words: Words) -> dict[int, str]:
    """The opposite pronoun, by word, wherever the rules know the person by no name and no gendered noun."""
    is_open = {cluster: not _shows_gender(cluster) for cluster in words.clusters.all()}
    found = {}
    for n, (word, phrase) in enumerate(zip(words.lower, words.phrases, strict=True)):
        if word in _OTHER and phrase and is_open[words.clusters[phrase]]:
            other = (_OTHER | _OTHER_POSSESSIVE if words.trees.tags[n] == "PRP$" else _OTHER)[word]
            found[n] = other if phrase.passage.words[phrase.head].islower() else other.title()
    return found


def _shows_gender(cluster: Cluster) -> bool:
    return any(phrase.name or (phrase.traits.gender and not phrase.pronoun) for phrase in cluster.phrases)
