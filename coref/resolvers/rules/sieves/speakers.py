"""The words that depend on who writes to whom: "I", "we", "you", "OP" and handles, outside quotations."""

from collections.abc import Hashable, Iterator
from itertools import groupby
from typing import NamedTuple

from coref.resolvers.rules.clusters import Clusters, Link
from coref.resolvers.rules.discourse import Discourse, handle_key, handles
from coref.resolvers.rules.phrases import Phrase
from coref.resolvers.rules.referring import personal_yous
from coref.resolvers.rules.words import word_list
from coref.speakers import is_anonymous
from coref.thread import ARTICLE

_AUTHOR_NOUNS = word_list("author_nouns")
# A text with this many "you" in a hundred phrases is written to its reader. In others, "you" is anyone.
_ADDRESSING_RATE = 4


class Reference(NamedTuple):
    phrase: Phrase
    referent: Hashable  # a speaker's name, or a tuple that stands for someone who does not speak
    rule: str


def link_speakers(discourse: Discourse, clusters: Clusters) -> None:
    references = [*_first_person(discourse), *_second_person(discourse), *_named_speakers(discourse)]
    latest: dict[Hashable, Phrase] = {}
    for phrase, referent, rule in sorted(references, key=lambda reference: reference.phrase.order):
        if not discourse.quotation(phrase):
            if isinstance(referent, str):
                clusters[phrase].speaker = referent
            if referent in latest:
                clusters.choose(phrase, [Link(latest[referent], rule)])
            latest[referent] = phrase


def _first_person(discourse: Discourse) -> Iterator[Reference]:
    for phrase in discourse.phrases:
        speaker = phrase.passage.sentence.speaker or discourse.speakers[phrase.post]
        if phrase.pronoun == "i":
            yield Reference(phrase, speaker, "I")
        elif phrase.pronoun == "we":
            yield Reference(phrase, ("we", speaker), "we")


def _second_person(discourse: Discourse) -> Iterator[Reference]:
    for post in discourse.thread.posts:
        phrases = discourse.by_post[post.id]
        yous = [phrase for phrase in phrases if phrase.pronoun == "you"]
        if post.is_comment:
            answered = discourse.answers.get(post.id)
            rule = "you in a reply" if answered else "you to the author"
            personal = personal_yous([(you.passage, you.head) for you in yous], expected=bool(answered))
            addressee = discourse.speakers[answered or ARTICLE]
            if addressee != discourse.speakers[post.id]:
                yield from (Reference(you, addressee, rule) for you, is_so in zip(yous, personal, strict=True) if is_so)
        elif turns := _turn_addressees(discourse, post.id):
            found = ((you, turns.get(you.passage.number)) for you in yous)
            yield from (Reference(you, addressee, "you in dialogue") for you, addressee in found if addressee)
        elif 100 * len(yous) >= _ADDRESSING_RATE * len(phrases):
            yield from (Reference(you, ("reader",), "you the reader") for you in yous)


def _turn_addressees(discourse: Discourse, post: str) -> dict[int, str]:
    """By sentence, where sentences have speakers: each turn answers the one before, and the first the second."""
    spoken = (passage for passage in discourse.passages[post] if passage.sentence.speaker)
    turns = [(who, list(turn)) for who, turn in groupby(spoken, key=lambda passage: passage.sentence.speaker or "")]
    if len(turns) < 2:
        return {}
    return {passage.number: turns[n - 1 if n else 1][0] for n, (_, turn) in enumerate(turns) for passage in turn}


def _named_speakers(discourse: Discourse) -> Iterator[Reference]:
    """A bare name is a commenter's only once they have written, and if the article has no one of that name."""
    in_article = {word for phrase in discourse.by_post[ARTICLE] for word in phrase.name}
    known: dict[str, str] = {}
    for post in discourse.thread.posts:
        for phrase in discourse.by_post[post.id] if post.is_comment else ():
            speaker = known.get(handle_key("".join(phrase.name)))
            if _means_the_author(phrase):
                yield Reference(phrase, discourse.speakers[ARTICLE], "the author")
            elif speaker and (phrase.noun[0] == "@" or in_article.isdisjoint(phrase.name)):
                yield Reference(phrase, speaker, "handle")
        if post.author and not is_anonymous(post.author):
            known |= dict.fromkeys(handles(post.author), discourse.speakers[post.id])


def _means_the_author(phrase: Phrase) -> bool:
    alone = len(phrase.words) == 1 and phrase.noun in _AUTHOR_NOUNS
    return alone and (phrase.determiner in ("the", "this") or phrase.passage.words[phrase.head] == "OP")
