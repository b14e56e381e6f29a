"""Splitting a long thread into parts that each repeat the title and the article."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from coref.document import Document, Entity, Mention
from coref.report import Report
from coref.same_tokens import same_tokens
from coref.thread import ARTICLE, TITLE, Post


def split_thread(document: Document, max_tokens: int, report: Report) -> list[Document]:
    """Parts of at most `max_tokens`, where the article and one comment fit. A branch that fits stays whole."""
    [document] = same_tokens([document])
    name = document.thread.id
    sizes = {post: sum(len(s.tokens) for s in found) for post, found in (document.sentences or {}).items()}
    room = max_tokens - sizes[TITLE] - sizes[ARTICLE]
    groups = _groups(document.thread.comments, sizes, room)
    if any(sum(sizes[post.id] for post in group) > room for group in groups):
        report.add("over the limit", f"A part has more than {max_tokens:,} tokens, as posts are never split.", name)
    if len(groups) == 1:
        return [document]

    part_of = {post.id: n for n, group in enumerate(groups) for post in group}
    layers: list[list[Entity]] = [[] for _ in groups]
    texts = document.texts()
    for entity in document.entities:
        shared: list[Mention] = []
        own: defaultdict[int, list[Mention]] = defaultdict(list)
        for mention in entity.mentions:
            (own[part_of[mention.span.post]] if mention.span.post in part_of else shared).append(mention)
        for n in range(len(groups)) if shared else own:
            layers[n].append(replace(entity, mentions=(*shared, *own.get(n, ()))))
        for n in sorted(own)[1:]:
            span = own[n][0].span
            rest = "its mentions in the article" if shared else "none of them"
            message = f"In part {n}, “{span.words(texts[span.post])}” is cut off from the earlier parts' mentions"
            report.add("link cut", f"{message}, and keeps {rest}.", name, span=span)
    return [_part(document, group, layer, report) for group, layer in zip(groups, layers, strict=True)]


def _groups(comments: tuple[Post, ...], sizes: dict[str, int], room: int) -> list[list[Post]]:
    if room <= 0:  # one part for each comment would only repeat the article that is too long
        return [list(comments)]
    groups: list[list[Post]] = [[]]
    left = room
    for branch in _branches(comments):
        whole = sum(sizes[post.id] for post in branch) <= room
        for piece in [branch] if whole else [[post] for post in branch]:
            size = sum(sizes[post.id] for post in piece)
            if size > left and groups[-1]:
                groups.append([])
                left = room
            groups[-1] += piece
            left -= size
    return groups


def _branches(comments: tuple[Post, ...]) -> Iterator[list[Post]]:
    starts = [n for n, post in enumerate(comments) if post.parent is None]
    return (list(comments[start:end]) for start, end in zip(starts, [*starts[1:], len(comments)], strict=False))


def _part(document: Document, comments: list[Post], entities: list[Entity], report: Report) -> Document:
    thread = document.thread
    ids = {None, TITLE, ARTICLE, *(post.id for post in comments)}
    posts = (thread.title, thread.article, *(p if p.parent in ids else replace(p, parent=None) for p in comments))
    sentences = {post.id: (document.sentences or {})[post.id] for post in posts}
    kept = [entity if entity.speaker in ids else replace(entity, speaker=None) for entity in entities]
    part = replace(document, thread=replace(thread, posts=posts), sentences=sentences).with_entities(kept)
    for before, after in zip(kept, part.entities, strict=True):
        if before != after:
            message = "A group's member, or the other half of an apposition, lies in another part."
            report.add("link cut", message, thread.id, span=before.mentions[0].span)
    return part
