"""What the database holds, read by plain SQL and so past any cache of the server's."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import psycopg2

from benchmarks.faults.clients import Editor


class Stored:
    def __init__(self, database_url: str) -> None:
        self._url = database_url

    def unfinished_jobs(self) -> Counter[str]:
        """By state. While the database is away, one is taken to be queued."""
        try:
            return Counter(
                state for (state,) in self._rows("state FROM corpus_job WHERE state IN ('queued', 'running')")
            )
        except psycopg2.Error:
            return Counter(queued=1)

    def jobs_done(self) -> int:
        """0 while the database is away."""
        try:
            return self._rows("count(*) FROM corpus_job WHERE state = 'done'")[0][0]
        except psycopg2.Error:
            return 0

    def job_counts(self) -> dict[str, int]:
        names = {
            "jobs done": "state = 'done'",
            "  of which were cut short and run again": "state = 'done' AND attempts > 1",
            "jobs that show their failure": "state = 'failed' AND error <> ''",
        }
        return {name: len(self._rows(f"id FROM corpus_job WHERE {where}")) for name, where in names.items()}

    def faults_of_editor(self, editor: Editor) -> Iterator[str]:
        layer = editor.layer
        history = [
            id for (id,) in self._rows(f"uuid::text FROM annotator_change WHERE layer_id = {layer} ORDER BY version")
        ]
        if lost := set(editor.confirmed) - set(history):
            yield f"Layer {layer} has lost {len(lost)} confirmed changes."
        elif history != editor.confirmed:
            yield f"Layer {layer} has {len(history)} changes for {len(editor.confirmed)} confirmed, or another order."
        if self._rows(f"version FROM annotator_layer WHERE id = {layer}") != [(len(editor.confirmed),)]:
            yield f"Layer {layer}'s version is not the number of its confirmed changes."
        rows = self._rows(f"kind, key, value FROM annotator_record WHERE layer_id = {layer}")
        if {(kind, key): value for kind, key, value in rows} != {k: v for k, v in editor.records.items() if v}:
            yield f"Layer {layer}'s records are not what its confirmed changes make."

    def faults_of_jobs(self, uploaded: list[str]) -> Iterator[str]:
        """A job may fail only by giving up after many kills, and must then say so."""
        unended = "kind, state, error FROM corpus_job WHERE state <> 'done' AND error NOT LIKE 'The worker stopped%'"
        yield from (f"A job ({kind}) is {state}. {error}" for kind, state, error in self._rows(unended))
        given_up = {kind for (kind,) in self._rows("kind FROM corpus_job WHERE state = 'failed'")}
        stored = Counter(name for (name,) in self._rows("source_name FROM corpus_document"))
        for name in uploaded:
            if stored[name] > 1 or (not stored[name] and "importing" not in given_up):
                yield f"The thread {name} is stored {stored[name]} times."
        bare = """name FROM corpus_document d WHERE name LIKE 'upload-%'
            AND NOT EXISTS (SELECT FROM annotator_layer WHERE document_id = d.id AND kind = 'model' AND version > 0)
            AND NOT EXISTS (SELECT FROM corpus_job WHERE document_id = d.id AND state = 'failed')"""
        yield from (f"{name} has neither suggestions nor a failed job." for (name,) in self._rows(bare))

    def _rows(self, selection: str) -> list[tuple[Any, ...]]:
        with closing(psycopg2.connect(self._url)) as connection, connection.cursor() as cursor:
            cursor.execute(f"SELECT {selection}")
            return cursor.fetchall()
