"""How strongly a phrase offers itself as a pronoun's antecedent: a sum of weights, which are in salience.toml."""

import tomllib
from collections.abc import Iterator
from math import log1p
from pathlib import Path

from coref.resolvers.rules.clusters import Clusters
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.words import word_list
from coref.thread import ARTICLE, TITLE

SALIENCE_FILE = Path(__file__).with_name("salience.toml")
_WEIGHTS = tomllib.loads(SALIENCE_FILE.read_text(encoding="utf-8"))
COLUMNS = {"he": 0, "she": 0, "it": 1, "they": 2, "this": 3}
_IDLE_NOUNS = word_list("idle_nouns")
_ROLES = {
    "nsubj": "subject",
    "nsubjpass": "subject",
    "dobj": "object",
    "poss": "possessor",
    "attr": "predicate",
    "compound": "modifier",
    "nmod": "modifier",
    "npadvmod": "modifier",
}

Factors = Iterator[tuple[str, float]]


def salience(pronoun: Phrase, other: Phrase, rank: int, discourse: Discourse, clusters: Clusters) -> float:
    """`rank` counts the agreeing phrases that are nearer."""
    return _weigh(pronoun, factors_of(pronoun, other, rank, discourse, clusters))


def salience_of_nothing(pronoun: Phrase) -> float:
    """What speaks for a pronoun that has no antecedent, or a whole clause for one."""
    return _weigh(pronoun, factors_of_nothing(pronoun))


def _weigh(pronoun: Phrase, factors: Factors) -> float:
    column = COLUMNS[pronoun.pronoun or ""]
    return sum(_WEIGHTS[name][column] * amount for name, amount in factors if amount)


def factors_of(pronoun: Phrase, other: Phrase, rank: int, discourse: Discourse, clusters: Clusters) -> Factors:
    yield from _place(pronoun, other, rank)
    yield from _grammar(pronoun, other)
    yield from _entity(pronoun, other, clusters)
    yield "across_quotation_marks", discourse.quotation(pronoun) != discourse.quotation(other)


def _place(pronoun: Phrase, other: Phrase, rank: int) -> Factors:
    here, there = pronoun.passage, other.passage
    if here.post is not there.post:
        yield "in_the_article" if other.post in (ARTICLE, TITLE) else "in_a_comment_answered", 1
        return
    yield "same_sentence", here is there
    yield "sentences_back", log1p(here.number - there.number)
    yield "phrases_back", log1p(rank)
    yield "other_paragraph", here.paragraph != there.paragraph


def _grammar(pronoun: Phrase, other: Phrase) -> Factors:
    role = _ROLES.get(other.role)
    if role:
        yield role, 1
    heads = other.passage.sentence.heads
    yield "same_role", role is not None and role == _ROLES.get(pronoun.role)
    yield "in_the_main_clause", other.governor < 0 or heads[other.governor] < 0
    yield "same_verb", pronoun.passage.word(pronoun.governor) == other.passage.word(other.governor)
    yield "inside_a_noun_phrase", other.role == "pobj" and other.passage.sentence.tags[heads[other.governor]][0] == "N"
    if pronoun.passage is other.passage:
        bound = pronoun.role == "poss" or pronoun.noun.endswith(("self", "selves"))
        yield "possessive_in_its_sentence", bound
        if role == "subject" and _is_under(pronoun, other.governor):
            yield "subject_above_a_possessive" if bound else "subject_above", 1


def _entity(pronoun: Phrase, other: Phrase, clusters: Clusters) -> Factors:
    cluster = clusters[other]
    yield "mentions", log1p(min(len(cluster.phrases), 20) - 1)
    yield "demonstrative" if other.pronoun == "this" else other.form, 1
    yield "called_so_before", pronoun.pronoun in cluster.pronouns
    yield "called_otherwise_before", bool(cluster.pronouns - {pronoun.pronoun, "this"})
    if not other.pronoun:
        yield "definite", other.determiner in ("the", "this", "possessive")
        yield "indefinite", other.determiner == "a"
        yield "idle_noun", other.noun in _IDLE_NOUNS
        yield "coordination", other.coordination
        yield "singular", other.traits.plural is False
        yield "no_noun", other.traits.plural is None
        yield "person", cluster.kind == "PERSON"
        yield "known_gender", cluster.traits.gender is not None
        yield "organisation", cluster.kind == "ORG"
        yield "place", cluster.kind in ("GPE", "LOC", "FAC")
        yield "time_or_amount", cluster.kind in ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL")
        yield "one_person", cluster.kind == "PERSON" and other.traits.plural is False


def factors_of_nothing(pronoun: Phrase) -> Factors:
    passage, verb = pronoun.passage, pronoun.governor
    yield "nothing", 1
    yield "nothing_for_a_possessive", pronoun.role == "poss"
    yield "nothing_with_be", pronoun.role == "nsubj" and bool(passage.dependents(verb, "acomp", "attr"))
    yield "nothing_with_do", passage.word(verb) in ("do", "does", "did", "doing", "done")
    yield "nothing_in_a_comment", passage.post.is_comment


def _is_under(phrase: Phrase, verb: int) -> bool:
    heads, n = phrase.passage.sentence.heads, phrase.head
    for _ in range(6):
        n = heads[n]
        if n in (verb, -1):
            break
    return n == verb
