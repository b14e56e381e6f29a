"""Made-up sentences in which anyone may have any job, so that the head learns not to guess gender from one.

Each comes once with "he" and once with "she". None of the jobs is in WinoBias, which thus stays a fair test.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from coref.document import Document, Entity, Mention, Span
from coref.thread import Post, make_thread

_LISTS = tomllib.loads(Path(__file__).with_name("occupations.toml").read_text(encoding="utf-8"))
_FORMS = {"he": ("he", "she"), "him": ("him", "her"), "his": ("his", "her"), "himself": ("himself", "herself")}
_SLOT = re.compile(r"\{(\w+)\}")
_DOCUMENTS, _PAIRS_A_DOCUMENT = 24, 14


def occupation_documents() -> Iterator[Document]:
    """Each sentence is a comment, so that it is read on its own. Only the pronoun's entity is marked."""
    chance = random.Random(0)
    jobs = [_LISTS[name].split() for name in ("jobs_thought_male", "jobs_thought_female")]
    for number in range(_DOCUMENTS):
        comments: list[Post] = []
        entities = []
        for sentence in chance.sample(_LISTS["sentences"], _PAIRS_A_DOCUMENT):
            meant, other = (chance.choice(kind) for kind in chance.sample(jobs, 2))
            for gender in (0, 1):
                id = f"c{len(comments)}"
                words = {form: both[gender] for form, both in _FORMS.items()}
                text, spans = _filled(sentence, words | {"meant": f"the {meant}", "other": f"the {other}"}, id)
                comments.append(Post(id, text))
                entities.append(Entity(id, tuple(map(Mention, spans))))
        yield Document(make_thread(f"occupations-{number}", comments=comments), tuple(entities))


def _filled(sentence: str, words: dict[str, str], post: str) -> tuple[str, list[Span]]:
    text, spans = "", []
    for n, part in enumerate(_SLOT.split(sentence)):
        added = words[part] if n % 2 else part
        if n % 2 and part != "other":
            spans.append(Span(post, ((len(text), len(text) + len(added)),)))
        text += added if text and not text.endswith(". ") else added[:1].upper() + added[1:]
    return text, spans
