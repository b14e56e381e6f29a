"""Finding each key document's response, and putting the two on one text.

The reference scorer goes by names and token positions alone, and gives a wrong score without a word when they are off.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from coref.alignment import fingerprint, transfer
from coref.document import Document, Mention, Span
from coref.errors import GoldthreadError
from coref.formats.flat import flat_document, flat_text
from coref.formats.names import conll_name
from coref.report import LOST_MENTION, REPEATED_MENTION, Report
from coref.thread import Range

Pair = tuple[Document, Document]
BY_POSITION = "scored by position"


def paired(keys: Iterable[Document], responses: Iterable[Document], report: Report) -> Iterator[Pair]:
    """Each key with its response, or with an empty one. Files in the same order are never held in memory whole."""
    for key, response in _partners(keys, responses, report):
        _report_repeats(key, "key", report)
        _report_repeats(response, "response", report)
        yield _lined_up(key, response, report)


def _partners(keys: Iterable[Document], responses: Iterable[Document], report: Report) -> Iterator[Pair]:
    left_keys, left_responses, found = [], [], 0
    for key, response in zip_longest(keys, responses):
        if key and response and _same_name(key, response) and _same_characters(key, response):
            found += 1
            yield key, response
        else:
            left_keys += [key] if key else []
            left_responses += [response] if response else []

    rules: list[Callable[[Document], object]] = [lambda d: (_name(d), _characters(d)), _characters, _name, _part]
    if not found and len(left_keys) == len(left_responses) == 1:
        rules.append(lambda _: "the only document")
    for rule in rules:
        pairs, left_keys, left_responses = _pair_by(rule, left_keys, left_responses)
        found += len(pairs)
        yield from pairs

    if not found and left_keys and left_responses:
        raise GoldthreadError(
            "No document of the response has the name or the text of one in the key. "
            f"The key begins with {left_keys[0].thread.id!r}, and the response with {left_responses[0].thread.id!r}."
        )
    for response in left_responses:
        report.add("not in the key", "The key has no such document, so it is not scored.", response.thread.id)
    for key in left_keys:
        report.add("not in the response", "All of its mentions count as missed.", key.thread.id)
        yield key, replace(key, entities=())


def _pair_by(
    rule: Callable[[Document], object], keys: list[Document], responses: list[Document]
) -> tuple[list[Pair], list[Document], list[Document]]:
    """The pairs on which the rule gives the same, and the keys and responses that are left."""
    waiting: defaultdict[object, deque[Document]] = defaultdict(deque)
    for response in responses:
        waiting[rule(response)].append(response)
    pairs, left = [], []
    for key in keys:
        if candidates := waiting[rule(key)]:
            pairs.append((key, candidates.popleft()))
        else:
            left.append(key)
    return pairs, left, [response for candidates in waiting.values() for response in candidates]


def _same_name(key: Document, response: Document) -> bool:
    return _name(key) == _name(response) or _part(key) == _part(response)


def _name(document: Document) -> str:
    """As a folder of files has it, and without the genre that our CoNLL files give to threads."""
    return re.sub(r"[^\w.-]+", "_", document.thread.id.removeprefix("wb/"))


def _part(document: Document) -> tuple[str, int]:
    """jsonlines calls `NAME_0` what CoNLL calls `(NAME); part 000`."""
    name, part = conll_name(document)
    return name.removeprefix("wb/"), part


def _characters(document: Document) -> object:
    """Documents without words are only known by their names."""
    return fingerprint(document.thread) if _has_words(document) else (_name(document), fingerprint(document.thread))


def _has_words(document: Document) -> bool:
    return any(post.text.strip("_ \n") for post in document.thread.posts)


def _same_characters(key: Document, response: Document) -> bool:
    return key.texts() == response.texts() or fingerprint(key.thread) == fingerprint(response.thread)


def _lined_up(key: Document, response: Document, report: Report) -> Pair:
    if not (_has_words(key) and _has_words(response) and _same_characters(key, response)):
        ours, theirs = _tokens(key), _tokens(response)
        if ours and len(ours) == len(theirs):
            report.add(BY_POSITION, _first_other_word(key, response), key.thread.id)
            return key, _by_position(response, key)
    if key.texts() == response.texts():
        return key, response

    # The side that has comments is kept as it is, for comment-to-article F1.
    thread = max(key.thread, response.thread, key=lambda each: len(each.comments))
    moving = Report()
    try:
        pair = transfer(key, thread, moving), transfer(response, thread, moving)
    except GoldthreadError as error:
        counts = len(_tokens(key)), len(_tokens(response))
        tokens = " The key has {:,} tokens and the response {:,}.".format(*counts) if all(counts) else ""
        raise GoldthreadError(f"Document {key.thread.id!r} cannot be scored. {error}{tokens}") from error
    if not _same_characters(key, response):
        report.add("other comments", "One side lacks some comments. Their mentions count as errors.", thread.id)
    if LOST_MENTION not in moving.counts():
        return pair
    report.add("scored as flat text", "A mention crosses posts, so comments are not told from the article.", thread.id)
    flat = flat_document(thread.id, flat_text(thread)[0], ()).thread
    return transfer(key, flat, report), transfer(response, flat, report)


def _tokens(document: Document) -> list[tuple[str, Range]]:
    sentences = document.sentences or {}
    return [(p.id, token) for p in document.thread.posts for s in sentences.get(p.id, ()) for token in s.tokens]


def _first_other_word(key: Document, response: Document) -> str:
    if not (_has_words(key) and _has_words(response)):
        return "There are no words to compare, but equally many tokens."
    ours, theirs = ([texts[post][a:b] for post, (a, b) in _tokens(d)] for d in (key, response) for texts in [d.texts()])
    for n, (one, other) in enumerate(zip(ours, theirs, strict=True), 1):
        if one != other:
            return f"The words differ, first at token {n:,}: “{one}” in the key and “{other}” in the response."
    return "The tokens are the same, but the text between them is not."


def _by_position(response: Document, key: Document) -> Document:
    order = {post.id: n for n, post in enumerate(response.thread.posts)}
    starts, ends = ([(order[post], token[edge]) for post, token in _tokens(response)] for edge in (0, 1))
    onto = _tokens(key)

    def move(post: str, old: Range) -> Span:
        first = bisect_right(ends, (order[post], old[0]))
        last = bisect_left(starts, (order[post], old[1])) - 1
        if first > last or onto[first][0] != onto[last][0]:
            raise GoldthreadError(f"In {key.thread.id!r}, the response's mention at token {first + 1:,} fits no post.")
        return Span(onto[first][0], ((onto[first][1][0], onto[last][1][1]),))

    def mention(old: Mention) -> Mention:
        parts = [move(old.span.post, part) for part in old.span.ranges]
        head = old.head and move(old.span.post, old.head).ranges[0]
        return Mention(Span(parts[0].post, tuple(part.ranges[0] for part in parts)), head)

    return replace(key, entities=tuple(replace(e, mentions=tuple(map(mention, e.mentions))) for e in response.entities))


def _report_repeats(document: Document, side: str, report: Report) -> None:
    spans = [mention.span for entity in document.entities for mention in entity.mentions]
    if len(set(spans)) == len(spans):
        return
    owners, texts = defaultdict(list), document.texts()
    for entity, mention in document.mentions():
        owners[mention.span].append(entity.id)
    # Only CoNLL brings repeats, and it has one post, with a line for each sentence.
    line_ends = [found.start() for found in re.finditer("\n", document.thread.article.text)]
    for span, chains in owners.items():
        if len(chains) > 1:
            message = (
                f"The {side} has “{span.words(texts[span.post])}” {len(chains)} times "
                f"(chains: {', '.join(dict.fromkeys(chains))}). "
                f"It counts once, in chain {chains[0]}."
            )
            sentence = bisect_left(line_ends, span.start) + 1
            report.add(REPEATED_MENTION, message, document.thread.id, f"sentence {sentence:,}")
