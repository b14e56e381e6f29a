"""Telling the words that refer from those that only fill a place in the sentence."""

from collections.abc import Sequence

from coref.resolvers.rules.passages import Passage
from coref.resolvers.rules.words import word_list

_EMPTY_IT_VERBS = word_list("empty_it_verbs")
_EXTRAPOSING_VERBS = word_list("extraposing_verbs")
_EMPTY_IT_PREDICATES = word_list("empty_it_predicates")
_ADDRESSEE_WORDS = word_list("addressee_words")
_CONDITIONS = word_list("conditions")
_GENERIC_VERBS = word_list("generic_verbs")
_CLAUSE_WORDS = 40


def is_referring(passage: Passage, head: int) -> bool:
    word = passage.lower[head]
    if word == "it":
        return not _is_pleonastic(passage, head)
    if word == "you":
        return not _is_filler(passage, head)
    return any(char.isalnum() for char in word)


def _is_pleonastic(passage: Passage, it: int) -> bool:
    sentence = passage.sentence
    verb = sentence.heads[it]
    if verb < 0:
        return False
    word = passage.lower[verb]
    if sentence.deps[it] == "dobj":
        return word in ("make", "makes", "made", "making", "get", "got", "damn", "face")
    if word in _EMPTY_IT_VERBS or (word in ("comes", "came") and passage.word(verb + 1) == "to"):
        return True
    predicates = passage.dependents(verb, "acomp", "attr")
    if any(passage.lower[n] in _EMPTY_IT_PREDICATES for n in predicates):
        return True
    if word in _EXTRAPOSING_VERBS or sentence.deps[it] == "nsubjpass" or sentence.tags[verb].startswith("JJ"):
        return any(_has_postponed_subject(passage, n) for n in (verb, *predicates))
    return False


def _has_postponed_subject(passage: Passage, head: int) -> bool:
    """As in "it is hard to say" and "it is clear that he left"."""
    clauses = passage.dependents(head, "xcomp", "ccomp", "csubj")
    clauses += [n for n in passage.dependents(head, "advcl", "relcl") if passage.word(n - 1) == "to"]
    return any(n > head for n in clauses)


def _is_filler(passage: Passage, you: int) -> bool:
    """As in "it is, you know, too late"."""
    return passage.word(you + 1) in ("know", "see") and passage.word(you + 2) in (",", ".", "")


def personal_yous(yous: Sequence[tuple[Passage, int]], expected: bool) -> list[bool]:
    """Whether each "you" of a comment means one person and not anyone. Without a cue, it is like the one before.

    `expected` is the answer for a first "you" without one.
    """
    found = []
    for passage, you in yous:
        if _is_personal(passage, you):
            expected = True
        elif _is_generic(passage, you):
            expected = False
        found.append(expected)
    return found


def _is_personal(passage: Passage, you: int) -> bool:
    """Questions, thanks, the past and what someone wrote are about a person."""
    tags, verb = passage.sentence.tags, passage.sentence.heads[you]
    if passage.word(you - 1) == "thank" or passage.word(verb) in _ADDRESSEE_WORDS:
        return True
    if _CONDITIONS.intersection(passage.lower[max(you - 3, 0) : you]):
        return False
    is_subject = passage.sentence.deps[you].startswith("nsubj")
    opens_comment = passage.number == 0 and you < 3 and passage.word(you + 1) not in _GENERIC_VERBS
    return is_subject and (tags[verb] == "VBD" or "?" in passage.lower[you : you + _CLAUSE_WORDS] or opens_comment)


def _is_generic(passage: Passage, you: int) -> bool:
    """Conditions and possibilities are mostly about anyone: "if you park there, you can be fined"."""
    return (
        bool(_CONDITIONS.intersection(passage.lower[max(you - _CLAUSE_WORDS, 0) : you]))
        or passage.word(you + 1) in _GENERIC_VERBS
    )
