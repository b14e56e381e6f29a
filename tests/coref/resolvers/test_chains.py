from coref.document import Span
from coref.resolvers.chains import Chain, Guess, as_entities
from coref.schemes import SCHEMES
from coref.tokens import tokenised
from tests.marked import doc


def guess(start, end, head=None):
    return Guess(Span("article", ((start, end),)), head or (start, end), "name", 1)


def test_given_mentions_are_neither_snapped_nor_dropped_for_their_type():
    inside_a_word = guess(0, 5)
    [entity] = as_entities([Chain("1", (inside_a_word,))], tokenised(doc("Brownites")), SCHEMES["ace"], given=True)
    assert [mention.span for mention in entity.mentions] == [inside_a_word.span]


def test_a_head_that_was_an_emoji_moves_into_what_is_left():
    chain = Chain("1", (guess(0, 9, head=(8, 9)),))
    [entity] = as_entities([chain], tokenised(doc("Ann Lee 😀 left")), SCHEMES["all-mentions"])
    assert [(mention.span.ranges, mention.head) for mention in entity.mentions] == [(((0, 7),), (4, 7))]
