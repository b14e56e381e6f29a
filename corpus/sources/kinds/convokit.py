"""A ConvoKit corpus: utterances.jsonl has the text, and conversations.json the titles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from coref.json_fields import Fields
from corpus.sources.assembling import DELETED, Article, Comment, date_of_epoch
from corpus.sources.dumps import read_dumps
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Grouping
from corpus.sources.kinds.reddit import is_gone, markdown_to_text
from corpus.sources.options import Options
from corpus.sources.results import Result, Skipped


def read(files: Sequence[SourceFile], options: Options) -> Iterator[Result]:
    # Ids are unique only within a corpus, so several corpora are told apart by their folders.
    is_one_corpus = sum(map(_has_utterances, files)) == 1
    corpora: defaultdict[Path | None, list[SourceFile]] = defaultdict(list)
    for file in files:
        corpora[None if is_one_corpus else file.path.parent].append(file)
    for corpus in corpora.values():
        if any(map(_has_utterances, corpus)):
            yield from read_dumps(sorted(corpus, key=_has_utterances, reverse=True), _add)
        else:
            yield Skipped(corpus[0].name, "It has only titles: give it together with utterances.jsonl.", failed=False)


def _has_utterances(file: SourceFile) -> bool:
    return isinstance(file.record.get("id"), str | int)


def _add(grouping: Grouping, record: dict[str, Any], file: int) -> None:
    if isinstance(record.get("id"), str | int):
        _add_utterance(grouping, Fields(record), file)
        return
    for id in record:
        if article := grouping.article(id):
            conversation = Fields(record).required_child(id)
            meta = (conversation.child("meta") or conversation).value  # older corpora have the fields at the top
            article.title = str(meta.get("title") or meta.get("op-title") or meta.get("page_title") or "")
            grouping.add_article(article)


def _add_utterance(grouping: Grouping, fields: Fields, file: int) -> None:
    id, typed, utterance = fields.required_name("id"), fields.name("text") or "", fields.value
    meta = (fields.child("meta") or Fields({})).value
    thread = fields.required_name("root" if "root" in utterance else "conversation_id")
    parent = utterance.get("reply-to", utterance.get("reply_to"))
    is_reddit = "subreddit" in meta
    text, quotes = ("", ()) if is_gone(typed) else markdown_to_text(typed) if is_reddit else (typed.strip(), ())
    speaker = utterance.get("speaker", utterance.get("user"))
    author = None if speaker is None else str(speaker)
    published = date_of_epoch(utterance.get("timestamp"))
    if id == thread:
        url = f"https://www.reddit.com{meta['permalink']}" if is_reddit and meta.get("permalink") else None
        grouping.add_article(Article(thread, "", text, quotes, author, published, url), file)
        return
    if grouping.article(thread) is None:
        grouping.add_article(Article(thread), file)
    left_out = DELETED if is_gone(typed) else None
    comment = Comment(id, text, quotes, None if parent is None else str(parent), author, published, left_out)
    grouping.add_comment(thread, comment, file)
