"""Fitting the weights by which `rules` chooses a pronoun's antecedent: a softmax over its candidates and nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from coref.document import Document
from coref.resolvers.rules import SIEVES
from coref.resolvers.rules.clusters import Clusters
from coref.resolvers.rules.discourse import Discourse
from coref.resolvers.rules.salience import COLUMNS, factors_of, factors_of_nothing
from coref.resolvers.rules.sieves.pronouns import choices, link_pronoun, link_pronouns

_PENALTY = 1.5
_HEADING = """\
# What each factor adds to a phrase's salience, in log odds, for ["he" or "she", "it", "they", "this" or "that"].
# Written by `python -m coref.training FOLDER --rules`.

"""


class Choice(NamedTuple):
    """A row for each candidate, and a last one for having no antecedent."""

    factors: list[dict[str, float]]
    right: list[bool]


def salience_table(golds: Iterable[Document]) -> str:
    """The text of salience.toml, from parsed documents."""
    columns: defaultdict[int, list[Choice]] = defaultdict(list)
    for gold in golds:
        for column, choice in _choices(gold):
            columns[column].append(choice)
    vectoriser = DictVectorizer(sort=False).fit(row for found in columns.values() for c in found for row in c.factors)
    weights = np.array([_fitted(columns[column], vectoriser) for column in sorted(columns)]).round(1) + 0
    rows = sorted(zip(vectoriser.feature_names_, weights.T.tolist(), strict=True))
    return _HEADING + "".join(f"{name} = {row}\n" for name, row in rows)


def _choices(gold: Document) -> Iterator[tuple[int, Choice]]:
    discourse = Discourse(gold)
    clusters = Clusters(discourse.phrases)
    for sieve in SIEVES[: SIEVES.index(link_pronouns)]:
        sieve(discourse, clusters)
    by_span = {mention.span: entity.id for entity, mention in gold.mentions()}
    # A phrase whose end the parser misplaced is still the right antecedent.
    spans = {phrase.span for phrase in discourse.phrases}
    by_start = {(span.post, span.start): id for span, id in by_span.items() if span not in spans}
    for pronoun, candidates in choices(discourse, clusters):
        factors = [dict(factors_of(pronoun, other, n, discourse, clusters)) for n, other in enumerate(candidates)]
        entities = (by_span.get(other.span) or by_start.get((other.post, other.span.start)) for other in candidates)
        right = [entity is not None and entity == by_span.get(pronoun.span) for entity in entities]
        choice = Choice([*factors, dict(factors_of_nothing(pronoun))], [*right, not any(right)])
        yield COLUMNS[pronoun.pronoun or ""], choice
        link_pronoun(pronoun, candidates, discourse, clusters)


def _fitted(found: list[Choice], vectoriser: DictVectorizer) -> np.ndarray:
    factors = vectoriser.transform(row for choice in found for row in choice.factors)
    right = np.concatenate([choice.right for choice in found])
    owner = np.repeat(np.arange(len(found)), [len(choice.right) for choice in found])

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(factors @ weights)
        of_all, of_right = np.bincount(owner, odds), np.bincount(owner, odds * right)
        errors = odds / of_all[owner] - odds * right / of_right[owner]
        loss = np.log(of_all / of_right).sum() + _PENALTY / 2 * weights @ weights
        return loss, factors.T @ errors + _PENALTY * weights

    return minimize(loss_and_gradient, np.zeros(factors.shape[1]), jac=True, method="L-BFGS-B").x
