"""Several writers at once, each on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier

import pytest
from django.db import connection

from annotator.deletion.documents import delete_documents, deleted_documents
from annotator.documents.corrections import drop_comment
from annotator.importing.batches import batch_by_command
from annotator.importing.outcomes import record
from annotator.layer_import import Owner
from annotator.lifecycle import open_layer
from annotator.models import Layer
from annotator.queue import next_layer
from coref.errors import GoldthreadError
from corpus.access import member_of
from corpus.documents import load_thread
from corpus.models import Document
from corpus.sources import Found, Provenance
from tests import stored
from tests.marked import doc

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    """One that comes too late may be refused, but never crash."""
    start = Barrier(len(actions))

    def run(action):
        with closing(connection), suppress(GoldthreadError):
            start.wait()
            action()

    with ThreadPoolExecutor(len(actions)) as pool:
        list(pool.map(run, actions))


def test_imports_into_a_new_project_make_it_its_users_and_its_document_once():
    def import_as(name):
        with batch_by_command("news", {}, ["file"], Owner(name)) as batch:
            record(batch, Found(doc("[Ann]1 said [she]1 left."), Provenance("file", ""), annotated=True))

    at_once(*(lambda name=name: import_as(name) for name in ("a", "b", "A")))
    assert (Document.objects.count(), Layer.objects.filter(state="finished").count()) == (1, 2)


def test_a_comment_that_is_dropped_during_an_import_stays_out():
    document = stored.document(doc("Brown quit.", "Buy pills"))
    at_once(lambda: drop_comment(document, "c1"), lambda: stored.document(doc("Brown quit.", "Buy pills", "Good.")))
    assert [comment.text for comment in load_thread(Document.objects.get()).comments] == ["Good."]


def test_a_document_that_is_deleted_as_someone_opens_it_is_not_handed_out_again():
    document, alice = stored.document(doc("Brown quit.")), member_of(stored.person("alice", "annotator"), "news")
    at_once(
        lambda: delete_documents(alice.project, [document]), lambda: (layer := next_layer(alice)) and open_layer(layer)
    )
    assert (next_layer(alice), deleted_documents(alice.project).get()) == (None, document)
