"""Whether an English mention is a pronoun, a name or a common noun, from its words alone."""

import re
from collections import Counter
from collections.abc import Iterable

from coref.document import Document, Span
from coref.metrics.heads import guess_head

FORMS = {"pronoun": "Pronouns", "name": "Names", "nominal": "Common nouns"}

_PRONOUN = re.compile(
    r"i|me|my|mine|we|us|ours?|you|yours?|u|ur|ya|y['’]all|he|him|his|she|hers?|it|its|they|them|theirs?|['’]?em|['’]s"
    r"|(?:my|your|him|her|it|our|them)sel(?:f|ves)|this|that|these|those",
    re.IGNORECASE,
)
_WITHIN_SENTENCE = re.compile(r"(?<=[\w,] )\w+")


def forms(document: Document, spans: Iterable[Span]) -> dict[Span, str]:
    """Commenters write "obama" and "The MAYOR", so the way that the whole thread writes the head word decides."""
    texts = document.texts()
    capitals: Counter[str] = Counter()
    for post in document.thread.posts[1:]:  # a title capitalises anything
        for word in _WITHIN_SENTENCE.findall(post.text):
            capitals[word.lower()] += 1 if word[0].isupper() else -1

    def form(span: Span) -> str:
        words = span.words(texts[span.post])
        if _PRONOUN.fullmatch(words) and words != "US":
            return "pronoun"
        head = texts[span.post][slice(*guess_head(span, texts[span.post]))]
        named = capitals[head.lower()] > 0 or (head[:1].isupper() and capitals[head.lower()] == 0)
        return "name" if named or words in ("US", "the US") or words.startswith("@") else "nominal"

    return {span: form(span) for span in spans}
