"""Parts of speech and named entities for text that pre-annotation, which stores them, has not reached."""

from dataclasses import replace

from django.db.models import QuerySet, Sum

from annotator.models import Layer
from coref.document import Document as DocumentValue
from coref.document import Sentence
from coref.downloads import english_model
from coref.errors import GoldthreadError
from coref.formats import Format
from coref.parsing import parse
from coref.report import Report
from corpus.models import Post, Project

NOT_TAGGED = "not tagged"
MAX_TAGGED_AT_ONCE = 250_000  # characters: some 50,000 tokens, or 10 seconds


def wants_tags(project: Project, format: Format) -> bool:
    return project.language.startswith("en") and format.tokens and "parts of speech" in format.module.HOLDS


def has_tagger() -> bool:
    """Without a network for its first download, there are still exports."""
    try:
        return bool(english_model())
    except GoldthreadError:
        return False


def is_quick_to_tag(layers: QuerySet[Layer]) -> bool:
    posts = Post.objects.filter(document__in=layers.values("document")).exclude(sentences__contains='"tags":')
    return 0 < posts.aggregate(length=Sum("length", default=0))["length"] <= MAX_TAGGED_AT_ONCE


def tagged(text: DocumentValue, report: Report, *, may_tag: bool) -> DocumentValue:
    """Tag the sentences that have no analysis, or else report them. A file's own tags stay."""
    sentences = text.sentences or {}
    if not any(_is_bare(s) for found in sentences.values() for s in found):
        return text
    if not may_tag:
        message = "It has no parts of speech or named entities until `goldthread serve` has pre-annotated it."
        report.add(NOT_TAGGED, message, text.thread.id)
        return text
    parsed = parse(text).sentences or {}
    filled = {
        post: [new if _is_bare(old) else old for old, new in zip(found, parsed[post], strict=False)]
        for post, found in sentences.items()
    }
    return replace(text, sentences=filled)


def _is_bare(sentence: Sentence) -> bool:
    return not (sentence.tags or sentence.upos or sentence.heads)
