"""Copying documents and their layers into a release, as they were at one moment.

Whoever asks waits only for `pin`. It copies the submissions, which keep no history, and notes each gold's version and
each text's edition. Those can be read back later, so `fill_in` is left to the job. Whatever else would overwrite
them calls it first: erasing, purging, and importing a file with tokens of its own.
"""

import json
from collections.abc import Mapping

from django.db import connection, transaction
from django.db.models import QuerySet

from annotator.layers import covered_posts, records_at
from annotator.models import FrozenDocument, FrozenLayer, Layer, Release
from annotator.releases.frozen_text import copy_text
from annotator.releases.layout import GOLD
from corpus.models import Document

# Until it is filled in, a frozen document has no text, and its gold has a pin in place of its records.
_PIN_GOLD = """
    WITH frozen AS (
        INSERT INTO annotator_frozendocument (release_id, document_id, name, split, text)
        SELECT %(release)s, id, name, split, ''
        FROM corpus_document JOIN unnest(%(ids)s, %(splits)s) AS chosen (id, split) USING (id) ORDER BY id
        RETURNING id, document_id
    )
    INSERT INTO annotator_frozenlayer (document_id, owner, posts, records)
    SELECT frozen.id, %(owner)s, coalesce(gold.posts, '[]'), jsonb_build_object(
        'gold', jsonb_build_object('id', gold.id, 'state', state, 'version', version, 'edition', gold.edition),
        'document', jsonb_build_object(
            'name', name, 'edition', document.edition, 'url', url, 'incomplete', incomplete,
            'conll_header', conll_header
        )
    )
    FROM frozen
    JOIN corpus_document AS document ON document.id = frozen.document_id
    JOIN annotator_layer AS gold ON gold.document_id = document.id AND gold.kind = 'gold'
"""

_COPY_SUBMISSIONS = """
    INSERT INTO annotator_frozenlayer (document_id, owner, posts, records)
    SELECT frozen.id, %(pseudonyms)s::jsonb ->> username, submission.posts, submission.records
    FROM annotator_frozendocument AS frozen
    JOIN annotator_layer AS layer ON layer.document_id = frozen.document_id
    JOIN annotator_submission AS submission ON submission.layer_id = layer.id
    JOIN auth_user ON auth_user.id = layer.user_id
    WHERE release_id = %(release)s FOR UPDATE OF submission
"""


def pin(release: Release, splits: Mapping[int, str], names: Mapping[str, str]) -> None:
    """`splits` is by the documents' ids, and `names` has the annotators' new ones. The caller holds the locks."""
    with connection.cursor() as cursor:
        cursor.execute(
            _PIN_GOLD, {"release": release.pk, "owner": GOLD, "ids": list(splits), "splits": list(splits.values())}
        )
        cursor.execute(_COPY_SUBMISSIONS, {"release": release.pk, "pseudonyms": json.dumps(names)})


def fill_in(documents: QuerySet[FrozenDocument]) -> None:
    """Give those that are only pinned their text and their gold."""
    for frozen_id in documents.filter(text="").order_by("pk").values_list("pk", flat=True):
        _fill_in(frozen_id)


@transaction.atomic
def _fill_in(frozen_id: int) -> None:
    frozen = FrozenDocument.objects.filter(pk=frozen_id)
    locked = Document.objects.select_for_update(no_key=True)  # which keeps an erasure out
    current = locked.filter(pk__in=frozen.values("document")).first()
    layer = FrozenLayer.objects.select_for_update().filter(document=frozen_id, owner=GOLD).first()
    if current is None or layer is None or "gold" not in layer.records:  # withdrawn or filled in meanwhile
        return
    document = Document(pk=current.pk, project=current.home, **layer.records["document"])
    gold = Layer(document=document, posts=layer.posts, **layer.records["gold"])
    records = records_at(gold, gold.version)
    layer.posts, layer.records = covered_posts(gold), {kind: records[kind] for kind in ("mention", "entity")}
    layer.save(update_fields=["posts", "records"])
    frozen.update(text=copy_text(document))
