"""From a layer's records to the document that leaves the project."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from annotator.exports.selection import only_posts
from annotator.models import Privacy
from annotator.records import Records, to_entities
from coref.document import Document as DocumentValue
from coref.privacy.comment_ids import private_ids, with_ids
from coref.privacy.pseudonyms import pseudonymised
from coref.report import Report


class Preparation(NamedTuple):
    singletons: bool
    privacy: str
    secret: bytes

    def document(self, text: DocumentValue, records: Records, posts: Collection[str], report: Report) -> DocumentValue:
        """`posts` are those that the layer covers."""
        whole = text.with_entities(to_entities(records, only_posts(text, posts, Report()).thread))
        if not self.singletons:
            whole = _without_singletons(whole, report)
        if self.privacy != Privacy.NAMES:  # on the whole thread, because any post may name the author of any other
            ids = private_ids(whole.thread, self.secret)
            if ids:
                message = f"Comments whose id had a commenter's name in it: {len(ids):,}."
                report.add("comment ids replaced", message, whole.thread.id)
            whole, posts = with_ids(whole, ids), {ids.get(post, post) for post in posts}
            whole = pseudonymised(whole, self.secret, report, in_text=self.privacy == Privacy.HANDLES)
        document = only_posts(whole, posts, report)
        present = {None, *(post.id for post in document.thread.posts)}
        entities = (entity if entity.speaker in present else replace(entity, speaker=None) for entity in whole.entities)
        return replace(document, entities=tuple(entities))


def _without_singletons(document: DocumentValue, report: Report) -> DocumentValue:
    kept = document.without_singletons()
    if count := len(document.entities) - len(kept.entities):
        report.add("singletons dropped", f"Entities with one mention: {count:,}.", document.thread.id)
    if count := _links(document) - _links(kept):
        message = f"Appositions and members of groups that went with them: {count:,}."
        report.add("links to singletons dropped", message, document.thread.id)
    return kept


def _links(document: DocumentValue) -> int:
    return sum(len(e.members) + sum(bool(m.apposition) for m in e.mentions) for e in document.entities)
