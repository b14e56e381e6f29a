"""What erasing a comment does to one record.

The same function is applied to a layer's records and to every value in its history. The history then reads as if the
comment had never been there, and each step can still be undone.
"""

import re
from collections.abc import Iterable
from typing import Any

from annotator.change_format import RecordChange
from annotator.records import Records, Value, parse_span
from coref.privacy.erasing import Traces, blanked, is_within, quotations_of
from coref.speakers import is_anonymous
from coref.thread import Post, Thread
from corpus.removed_comments import without_comments

_SPAN = re.compile(r":\d+-\d+(?:,\d+-\d+)*")


class Scrubber:
    def __init__(self, thread: Thread, comment: Post, scheme_attributes: Iterable[str]) -> None:
        self.comment = comment
        self.quotations = quotations_of(thread, comment)
        self.thread = without_comments(blanked(thread, self.quotations), {comment.id})  # what is left
        self.traces = Traces(comment, self.thread)
        self._scheme_attributes = set(scheme_attributes)
        self._gone = {post.id for post in thread.posts} - {post.id for post in self.thread.posts} | {comment.id}

    def posts(self, ids: Iterable[str]) -> list[str]:
        left = {post.id for post in self.thread.posts}
        return [post for post in ids if post in left]

    def is_erased(self, key: str) -> bool:
        """Whether a span lies in the comment, or within a quotation of it."""
        post = key.rpartition(":")[0]  # which settles nearly all, without parsing the rest
        return post in self._gone or (post in self.quotations and is_within(parse_span(key), self.quotations))

    def names_erased_span(self, text: str) -> bool:
        """Whether a mark's key, such as "rejected:c2:4-6", has such a span in it."""
        posts = (*self._gone, *self.quotations)
        ends = ((post, found) for found in _SPAN.finditer(text) for post in posts)
        return any(
            re.search(rf"(?<![\w-]){re.escape(post)}\Z", text[: found.start()]) and self.is_erased(post + found[0])
            for post, found in ends
        )

    def lost_entities(self, mentions: Iterable[tuple[str, Value]]) -> set[str]:
        """Those that only ever had mentions in the comment."""
        erased: set[str] = set()
        kept: set[str] = set()
        for key, value in mentions:
            (erased if self.is_erased(key) else kept).add(value["entity"])
        return erased - kept

    def records(self, records: Records, lost: set[str] | None = None) -> Records:
        lost = self.lost_entities(records["mention"].items()) if lost is None else lost
        return {
            kind: {key: new for key, old in found.items() if (new := self.value(kind, key, old, lost)) is not None}
            for kind, found in records.items()
        }

    def steps(self, records: list[RecordChange], lost: set[str]) -> list[RecordChange]:
        """A change's records. One that no longer changes anything, because of the erasure, is left out."""
        steps = []
        for record in records:
            kind, key = record["kind"], record["key"]
            before, after = (self.value(kind, key, value, lost) for value in (record["before"], record["after"]))
            if before != after or (before, after) == (record["before"], record["after"]):
                steps.append(RecordChange(kind=kind, key=key, before=before, after=after))
        return steps

    def value(self, kind: str, key: str, value: Value | None, lost: set[str]) -> Value | None:
        if value is None:
            return None
        if kind == "mark":
            return None if self.names_erased_span(key) else self.without_traces_in_note(value)
        if self.is_erased(key) if kind == "mention" else key in lost:
            return None
        fields = self._mention(value, lost) if kind == "mention" else self._entity(value, lost)
        changed = {name: new for name, new in fields.items() if name in value and new != value[name]}
        kept = {name: changed.get(name, old) for name, old in value.items() if changed.get(name, True)}
        return self.without_traces_in_note(kept)

    def _mention(self, value: Value, lost: set[str]) -> Value:
        apposition = value.get("apposition")
        return {
            "apposition": None if apposition and self.is_erased(apposition) else apposition,
            "candidates": [candidate for candidate in value.get("candidates", ()) if candidate[0] not in lost],
            "attributes": {
                name: text if name in self._scheme_attributes else self.traces.removed_from(text)
                for name, text in value.get("attributes", {}).items()
            },
        }

    def _entity(self, value: Value, lost: set[str]) -> Value:
        name, speaker, kb_id = value.get("name", ""), value.get("speaker"), value.get("kb_id")
        if speaker in self._gone:
            author = self.comment.author if speaker == self.comment.id else None
            speaker = next((p.id for p in self.thread.posts if not is_anonymous(author) and p.author == author), None)
            if speaker is None:  # whatever it was called, that was the author
                name = kb_id = None
        if name and self.traces.removed_from(name) != name:
            name = None
        members = [member for member in value.get("members", ()) if member not in lost]
        return {"name": name, "speaker": speaker, "kb_id": kb_id, "members": members}

    def without_traces_in_note(self, value: Value) -> Value:
        note: Any = value.get("note")
        return value | {"note": self.traces.removed_from(note)} if isinstance(note, str) else value
