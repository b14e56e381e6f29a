"""The words that depend on who speaks to whom: "I", "we", "you", "OP" and handles."""

from collections.abc import Hashable
from itertools import groupby

from coref.resolvers.rules.clusters import Clusters, Link
from coref.resolvers.rules.discourse import Discourse, handles
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.quotations import Quotation
from coref.resolvers.rules.words import word_list
from coref.speakers import is_anonymous
from coref.thread import ARTICLE

_REPORTING_VERBS = word_list("reporting_verbs")
_AUTHOR_NOUNS = word_list("author_nouns")


def link_speakers(discourse: Discourse, clusters: Clusters) -> None:
    voices = _Voices(discourse)
    latest: dict[Hashable, Phrase] = {}
    for phrase in discourse.phrases:
        if not (found := voices.referent(phrase)):
            continue
        referent, rule = found
        if isinstance(referent, str):
            clusters[phrase].speaker = referent
        antecedent = referent if isinstance(referent, Phrase) else latest.get(referent)
        if antecedent:
            clusters.choose(phrase, [Link(antecedent, rule)])
        latest[referent] = phrase


class _Voices:
    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse
        self.quoted = _quoted_speakers(discourse)
        self.turns = _turn_addressees(discourse)
        authors = [post for post in discourse.thread.posts if post.author and not is_anonymous(post.author)]
        self.handles = {h: discourse.speakers[p.id] for p in reversed(authors) for h in handles(p.author or "")}
        self.article_names = {word for phrase in discourse.by_post[ARTICLE] for word in phrase.name}

    def referent(self, phrase: Phrase) -> tuple[Hashable, str] | None:
        """A speaker's name, the phrase that names them, or a key that stands for whoever it is. Then the rule."""
        quotation = self.discourse.quotation(phrase)
        if not phrase.pronoun:
            return None if quotation or not phrase.passage.post.is_comment else self._named(phrase)
        speaker: Hashable = phrase.passage.sentence.speaker or self.discourse.speakers[phrase.post]
        if quotation:
            speaker = self.quoted.get((phrase.post, quotation), (phrase.post, quotation))
        if phrase.pronoun == "i":
            return speaker, "quoted I" if quotation else "I"
        if phrase.pronoun == "we":
            return ("we", phrase.post, speaker), "quoted we" if quotation else "we"
        if phrase.pronoun == "you":
            return (("you", speaker), "quoted you") if quotation else self._addressee(phrase)
        return None

    def _addressee(self, you: Phrase) -> tuple[Hashable, str] | None:
        post = you.passage.post
        if not post.is_comment:
            if addressee := self.turns.get((post.id, you.passage.number)):
                return addressee, "you in dialogue"
            return None if self.discourse.thread.comments else (("you", post.id), "you the reader")
        if _is_generic(you):
            return None
        if answered := self.discourse.answers.get(post.id):
            return self.discourse.speakers[answered], "you in a reply"
        return self.discourse.speakers[ARTICLE], "you to the author"

    def _named(self, phrase: Phrase) -> tuple[Hashable, str] | None:
        if (
            len(phrase.words) == 1
            and phrase.words[0] in _AUTHOR_NOUNS
            and (phrase.determiner == "the" or phrase.noun == "op")
        ):
            return self.discourse.speakers[ARTICLE], "the author"
        speaker = self.handles.get("".join(phrase.name).replace("-", ""))
        if speaker and (phrase.noun[0] == "@" or not self.article_names.issuperset(phrase.name)):
            return speaker, "handle"
        return None


def _is_generic(you: Phrase) -> bool:
    """Conditions and possibilities are mostly about anyone: "if you park there, you can be fined"."""
    passage = you.passage
    if any(word in ("if", "when", "unless", "whenever", "once") for word in passage.lower):
        return True
    return passage.word(you.head + 1) in ("can", "ca", "get", "never", "need")


def _turn_addressees(discourse: Discourse) -> dict[tuple[str, int], str]:
    """Where sentences have speakers, each turn answers the one before it, and the first is said to the second."""
    addressees = {}
    for post, passages in discourse.passages.items():
        spoken = (passage for passage in passages if passage.sentence.speaker)
        turns = [(who, list(turn)) for who, turn in groupby(spoken, key=lambda passage: passage.sentence.speaker or "")]
        for n, (_, turn) in enumerate(turns if len(turns) > 1 else ()):
            addressees |= {(post, passage.number): turns[n - 1 if n else 1][0] for passage in turn}
    return addressees


def _quoted_speakers(discourse: Discourse) -> dict[tuple[str, Quotation], Phrase]:
    """Who says each quotation: the nearest subject of a verb of saying in its paragraph."""
    found = {}
    for post, phrases in discourse.by_post.items():
        for _, paragraph in groupby(phrases, key=lambda phrase: phrase.passage.paragraph):
            quotations, sayer = [], None
            for phrase in paragraph:
                if quotation := discourse.quotation(phrase):
                    quotations.append((quotation, phrase.passage.number))
                    if sayer and phrase.passage.number - sayer.passage.number <= 1:
                        found.setdefault((post, quotation), sayer)
                elif _is_sayer(phrase):
                    sayer = phrase
                    found |= {(post, q): sayer for q, number in quotations if number == sayer.passage.number}
                    quotations = []
    return found


def _is_sayer(phrase: Phrase) -> bool:
    return phrase.role == "nsubj" and phrase.passage.word(phrase.governor) in _REPORTING_VERBS
