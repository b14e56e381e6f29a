"""Copying documents and their layers into a release. Records need not leave the database, so they do not."""

import json
from collections.abc import Mapping, Sequence

from django.db import connection

from annotator.layers import covered_posts
from annotator.models import FrozenDocument, Layer, Release
from annotator.releases.frozen_text import copy_text
from annotator.releases.layout import GOLD

_COPY_GOLD = """
    INSERT INTO annotator_frozenlayer (document_id, owner, posts, records)
    SELECT %(frozen)s, %(owner)s, %(posts)s, jsonb_object_agg(wanted, (
        SELECT coalesce(jsonb_object_agg(key, value), '{}')
        FROM annotator_record WHERE layer_id = %(gold)s AND kind = wanted
    ))
    FROM unnest(ARRAY['mention', 'entity']) AS wanted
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


def copy_gold(release: Release, gold: Sequence[Layer], splits: Mapping[str, str], names: Mapping[str, str]) -> None:
    """With its documents and their submissions, under the annotators' new `names`. The caller holds their locks."""
    with connection.cursor() as cursor:
        for layer in gold:
            document = layer.document
            frozen = FrozenDocument.objects.create(
                release=release,
                document=document,
                name=document.name,
                split=splits[document.name],
                text=copy_text(document),
            )
            posts = json.dumps(covered_posts(layer))
            cursor.execute(_COPY_GOLD, {"frozen": frozen.pk, "owner": GOLD, "posts": posts, "gold": layer.pk})
        cursor.execute(_COPY_SUBMISSIONS, {"release": release.pk, "pseudonyms": json.dumps(names)})
