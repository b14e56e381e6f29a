"""What "be" says of its subject, for the schemes in which a description is one more mention."""

from coref.resolvers.rules.clusters import Clusters, Link
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.phrases import Phrase


def link_predicates(discourse: Discourse, clusters: Clusters) -> None:
    subjects = {(p.passage, p.governor): p for p in reversed(discourse.phrases) if p.role == "nsubj"}
    for phrase in discourse.phrases:
        subject = subjects.get((phrase.passage, phrase.governor))
        if subject and phrase.role == "attr" and subject.order < phrase.order and _is_asserted(phrase):
            clusters.choose(phrase, [Link(subject, "predicate")])


def _is_asserted(predicate: Phrase) -> bool:
    passage = predicate.passage
    hedges = passage.dependents(predicate.governor, "neg", "aux")
    return all(passage.word(n) in ("has", "have", "had") for n in hedges) and predicate.determiner != "quantifier"
