"""What the model knows about an anaphor `a` and an antecedent `b`, in groups that can be left out one by one.

A feature never contains a word of the text, other than a pronoun's subject form.
"""

from collections.abc import Callable, Sequence

from coref.resolvers.pairwise.reading import Proposal
from coref.resolvers.rules.discourse import Discourse

Group = Callable[[Proposal, Proposal, Discourse], Sequence[str]]


def band(count: int) -> int:
    """0, 1, 2, 3, then wider and wider."""
    return count if count < 4 else min(count.bit_length() + 1, 8)


def tenths(chance: float) -> int:
    return int(chance * 10)


def _types(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    one, other = a.phrase, b.phrase
    return (
        f"determiners {one.pronoun or one.determiner} {other.pronoun or other.determiner}",
        f"role {other.role}",
        f"roles {one.role == other.role} {one.role == 'poss'}",
        f"coordinations {one.coordination} {other.coordination}",
    )


def _strings(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    one, other = a.phrase, b.phrase
    if one.pronoun or other.pronoun:
        return (f"same pronoun {a.lemma == b.lemma}",)
    found = [f"heads {one.noun == other.noun} {a.lemma == b.lemma} {one.words == other.words} {a.alias is b.alias}"]
    if one.name and other.name:
        ours, theirs = set(one.name), set(other.name)
        found.append(f"names {ours <= theirs} {theirs <= ours} {one.name[0] == other.name[0]} {other.kind == 'PERSON'}")
    return [*found, f"head within {a.lemma != b.lemma and one.noun in other.words}"]


def _agreement(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    one, other = a.phrase.traits, b.phrase.traits
    gender = None if None in (one.gender, other.gender) else one.gender == other.gender
    return f"plural {one.plural} {other.plural}", f"human {one.human} {other.human}", f"gender {gender}"


def _wordnet(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    one, other = a.meaning, b.meaning
    if not (one.senses and other.senses):
        return (f"category {one.category or other.category} {b.phrase.kind if one.senses else ''}",)
    if a.lemma == b.lemma:
        return (f"category {one.category}",)
    related = (one.senses & other.senses, one.senses & other.ancestors, other.senses & one.ancestors)
    return (
        f"related {[*map(bool, related)]}",
        f"akin {one.category == other.category} {bool(one.parents & other.parents)}",
    )


def _modifiers(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    one, other = a.phrase.modifiers, b.phrase.modifiers
    counts = (min(len(part), 2) for part in (one - other, one & other, other - one))
    return (f"modifiers {a.lemma == b.lemma} {[*counts]}",)


def _distance(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    one, other = a.phrase, b.phrase
    if one.post != other.post:
        return (f"from the start {band(other.passage.number)}",)
    found = [
        f"sentences {band(one.passage.number - other.passage.number)} {a.lemma == b.lemma}",
        f"mentions {band(one.order - other.order)}",
        f"same paragraph {one.passage.paragraph == other.passage.paragraph}",
    ]
    if one.passage is other.passage:
        reflexive = one.noun.endswith(("self", "selves"))
        found.append(f"within {other.contains(one)} {one.role == 'poss'}")
        found.append(f"one clause {one.governor == other.governor} {reflexive} {one.role == 'attr'}")
        found.append(f"apposed {one.role == 'appos' and one.governor == other.head}")
    return found


def _anaphoricity(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    return f"anaphoric {tenths(a.anaphoric)}", f"a mention {tenths(b.chance)}"


def _entity_type(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    one, other = a.phrase.kind, b.phrase.kind
    return f"kind {other}", f"same kind {one and other and one == other}"


def _thread(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    one, other = a.phrase, b.phrase
    quotations = discourse.quotation(one), discourse.quotation(other)
    found = [
        f"same speaker {a.role is b.role} {bool(a.role.speaker and b.role.speaker)}",
        f"quoted {[*map(bool, quotations)]} {quotations[0] == quotations[1]} {a.lemma == b.lemma}",
    ]
    if one.post != other.post:
        place = "answered" if discourse.answers.get(one.post) == other.post else other.passage.post.is_comment
        found.append(f"other post {place} {a.lemma == b.lemma or a.role is b.role}")
    return found


def _proposed(a: Proposal, b: Proposal, discourse: Discourse) -> Sequence[str]:
    if a.chain is b.chain:
        link = "proposed link" if a.previous is b else "proposed chain"
        return link, f"{link} {tenths(a.guess.confidence)}", f"proposed to {tenths(b.guess.confidence)}"
    chance = dict(a.guess.candidates).get(b.chain.id)
    return f"not proposed {bool(a.previous)} {len(b.chain.guesses) > 1}", f"rival {chance and tenths(chance)}"


TYPES = "mention types"
GROUPS: dict[str, Group] = {
    TYPES: _types,
    "string relations": _strings,
    "gender and number": _agreement,
    "WordNet": _wordnet,
    "modifiers": _modifiers,
    "distance": _distance,
    "anaphoricity": _anaphoricity,
    "entity type": _entity_type,
    "thread": _thread,
}
RESOLVERS_CHOICE = "the resolver's choice"
RERANKING_GROUPS = GROUPS | {RESOLVERS_CHOICE: _proposed}
# With these weights, from which a re-ranker starts, it changes nothing.
AS_PROPOSED = {"bias": -5, "proposed link": 6, "proposed chain": 4}


def describe(a: Proposal, b: Proposal, discourse: Discourse, groups: Sequence[str]) -> tuple[str, list[str]]:
    """The pair's types, and its features. Each feature has one weight for all pairs, and one for these types."""
    features = ["bias"]
    for name in groups:
        features += RERANKING_GROUPS[name](a, b, discourse)
    return f"{a.type} {b.phrase.form}" if TYPES in groups else "any", features
