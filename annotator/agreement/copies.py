"""Keeping some documents' counts as they are now. Copying them is quick, and summing them can wait for a job."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from django.db import connection

from annotator.agreement.counting import count_changed
from annotator.agreement.summing import DocumentCounts, build_report, counts_of, renamed
from annotator.models import CountedDocument, CountedPair
from corpus.models import Document, Project

_COUNTS = """
    SELECT coalesce(json_agg(json_build_array(name, unassisted, finished, work, alpha, ARRAY(
        SELECT json_build_array(against, first, second, tally) FROM annotator_countedpair WHERE counted_id = counted.id
    ))), '[]')::text
    FROM annotator_counteddocument AS counted JOIN corpus_document AS document ON document.id = document_id
    WHERE document_id = ANY(%s)
"""


def copy_counts(project: Project, documents: Collection[int]) -> str:
    """Whatever the worker has not counted yet is counted first."""
    count_changed(project)
    with connection.cursor() as cursor:
        cursor.execute(_COUNTS, [list(documents)])
        return b64encode(zlib.compress(cursor.fetchone()[0].encode(), level=1)).decode()


def report_on_copy(project: Project, copy: str, names: Mapping[str, str]) -> dict[str, Any]:
    """`names` has a pseudonym for every annotator, by user name."""
    rows = sorted(json.loads(zlib.decompress(b64decode(copy))), key=lambda row: row[0])
    return {**build_report(project, [renamed(_counts(row), names) for row in rows]), "documents_left_out": 0}


def _counts(row: list[Any]) -> DocumentCounts:
    name, unassisted, finished, work, alpha, pairs = row
    document = Document(name=name, unassisted=unassisted)
    counted = CountedDocument(document=document, finished=datetime.fromisoformat(finished), work=work, alpha=alpha)
    fields = ("against", "first", "second", "tally")
    return counts_of(counted, [CountedPair(**dict(zip(fields, pair, strict=True))) for pair in pairs])
