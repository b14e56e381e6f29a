"""Build a document in one line, with its mentions marked inside the text."""

from collections import defaultdict

from coref.document import Document, Entity, Mention, Span
from coref.thread import ARTICLE, TITLE, Post, make_thread
from coref.training.marked_text import unmark


def comment(text, author=None, parent=None):
    """For `doc`, which numbers comments c1, c2 and so on."""
    return Post("", text, author, parent=parent)


def doc(article, *comments, title="", author=None, id="thread"):
    """`doc("[Gordon Brown]1 quit.", "[He]1 left.", comment("[He]1 did.", "Ann", parent="c1"))`. Brackets nest."""
    found = defaultdict(list)

    def plain(post, marked):
        text, mentions = unmark(marked)
        for entity, characters in mentions:
            found[entity].append(Mention(Span(post, (characters,))))
        return text

    title, article = plain(TITLE, title), plain(ARTICLE, article)
    given = [comment(each) if isinstance(each, str) else each for each in comments]
    posts = [Post(f"c{n}", plain(f"c{n}", c.text), c.author, parent=c.parent) for n, c in enumerate(given, 1)]
    thread = make_thread(id, title=title, text=article, author=author, comments=posts)
    return Document(thread, tuple(Entity(name, tuple(mentions)) for name, mentions in found.items()))


def partition(document):
    """The layer without names or order: a set of sets of spans."""
    return {frozenset(mention.span for mention in entity.mentions) for entity in document.entities}


def chains(document):
    """Each entity as its mentions' words, all in reading order."""
    texts = document.texts()
    order = {post: n for n, post in enumerate(texts)}
    entities = sorted(sorted((order[s.post], s.ranges, s) for s in spans) for spans in partition(document))
    return [[span.words(texts[span.post]) for *_, span in entity] for entity in entities]
