"""Finding documents by their words and their authors' names. Words are not stemmed, to serve every language.

The index is of documents and not of posts, or a common word would cost a row for nearly every comment.
"""

import re

from django.db import connection, transaction

from corpus.models import Document

_MAX_WORDS = 20
_WORD = re.compile(r"[^\s'\\]{1,200}")  # PostgreSQL refuses a word of over 2 KB

# A tsvector holds 1 MB. So a row takes about 50,000 characters of posts, and a long post is searched by its beginning.
_INDEX = """
    DELETE FROM corpus_words WHERE document_id = %(document)s;
    INSERT INTO corpus_words (document_id, words)
    SELECT %(document)s, strip(to_tsvector('simple', string_agg(text, E'\\n'))) FROM (
        SELECT text, sum(length(text)) OVER (ORDER BY position) / 50000 AS run FROM (
            SELECT position, replace(left(author || ' ' || text, 150000), '<', ' ') AS text  -- or <this> is skipped
            FROM corpus_post WHERE document_id = %(document)s
        ) AS posts
    ) AS runs GROUP BY run
"""

# For each term that has a word in it, and not only punctuation: the documents that have it.
_FIND = """
    SELECT (SELECT json_agg(document_id) FROM corpus_words WHERE words @@ query)
    FROM unnest(%s::text[]) AS term, to_tsquery('simple', term) AS query WHERE numnode(query) > 0
"""


def index_words(document: Document) -> None:
    """Call whenever its posts have changed."""
    with connection.cursor() as cursor:
        cursor.execute(_INDEX, {"document": document.pk})


@transaction.atomic
def documents_with(typed: str) -> set[int]:
    """The ids of those, in any project, that have each of these words or one that begins with it."""
    terms = [f"'{word}':*" for word in _WORD.findall(typed)[:_MAX_WORDS]]  # quoted, each is text and never an operator
    with connection.cursor() as cursor:
        # The planner does not count what it costs to unpack each row's words, and would often pass the index over.
        cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(_FIND, [terms])
        found = [set(ids or ()) for (ids,) in cursor]
    transaction.set_rollback(True)  # which ends the setting also inside a caller's transaction
    return set.intersection(*found) if found else set()
