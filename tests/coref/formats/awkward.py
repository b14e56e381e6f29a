"""Seeded random documents, with the text and the layers that break exporters."""

import random

from coref.document import Document, Entity, Mention, Span
from coref.normalising import normalise_text
from coref.same_tokens import trimmed
from coref.thread import Post, make_thread

WORDS = [
    *("Ann", "said", "she", "left", ".", "!", "the U.S. Senate", "Obama.He", "pro-Trump", "don't", "#tag", "8)", "(7)"),
    *("#end document", "# begin document", "_", "@jo_", "*", "|", "->", "[1]", "a\\nb", "\\", ";", "=1+1", "%41", "-"),
    *("😀", "👩🏽‍💻", "\u200b", "\ufeff", "\xad", "\x07", "é", "q\u0307", "مرحبا", "東京", "10\xa0000", "\ufffd"),
    *("<b>", "</DOC>", '<COREF ID="1">', "&amp;", "AT&T", '"', "]]>", "Entity=(e1)", "SpaceAfter=No", "#Text=x"),
]
GAPS = [" "] * 12 + ["", "", "\t", "\n", "\n\n", "  ", "\xa0", "\u2028", "\x85", "\x0b", "\x1c", ". "]
AUTHORS = [None, "Anonymous", "Jane Q. Public", "Jane_Q._Public", "-", "#1 fan", "100%", "Zoë (née X)"]
TYPES = [None, None, "person", "PER", "odd type-1", "a|b_[c]"]


def awkward_document(seed):
    choose = random.Random(seed)

    def text(most):
        pieces = [choose.choice(WORDS) + choose.choice(GAPS) for _ in range(choose.randint(0, most))]
        return normalise_text(choose.choice(["", "", " ", "\n"]) + "".join(pieces))

    comments = []
    for n in range(choose.randint(0, 4)):
        parent = choose.choice([None, *(comment.id for comment in comments)])
        comments.append(Post(f"c {n}", text(10), choose.choice(AUTHORS), parent=parent))
    id = choose.choice(["#t", "a b/c", "../x", "é(1)", "t"]) + str(seed)
    thread = make_thread(id, title=text(3), text=f"{text(20)} No. {seed}", comments=comments)

    chains = [[] for _ in range(choose.randint(1, 4))]
    for span in dict.fromkeys(filter(None, (_span(choose, choose.choice(thread.posts)) for _ in range(25)))):
        head = choose.choice([None, span.ranges[0]])
        attributes = choose.choice([{}, {}, {"form": "name"}, {"a b": "c-d,e:(f)"}])
        choose.choice(chains).append(Mention(span, head, attributes))
    entities = [
        Entity(str(n), tuple(chain), type=choose.choice(TYPES), name=choose.choice(AUTHORS), members=members)
        for n, chain in enumerate(chains)
        for members in [choose.choice([(), (), ("0",), ("0", "1"), ("0", "1", "2")])]
    ]
    return Document(thread).with_entities(entities)


def _span(choose, post):
    """Anywhere, also inside words, but with no white space at its edges or as its only gap."""
    edges = [choose.randint(0, len(post.text))]
    for _ in range(choose.choice([1, 1, 1, 1, 3, 5])):
        edges.append(edges[-1] + choose.randint(1, 12))
    pieces = [trimmed(post.text, *edges[n : n + 2]) for n in range(len(edges) - 1)]
    return Span(post.id, tuple(pieces[::2])) if all(pieces) else None
