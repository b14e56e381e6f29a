from uuid import uuid4

import pytest

from annotator.access import reveal
from annotator.adjudication.gold import take_as_gold
from annotator.adjudication.sources import finished_sources
from annotator.changes import apply_change
from annotator.layers import read_layer
from annotator.models import Adjudication, Submission
from coref.errors import GoldthreadError
from corpus.access import member_of
from corpus.documents import load_document
from tests import stored
from tests.marked import chains, doc

pytestmark = pytest.mark.django_db

TWO = doc("[Ann]1 said [she]1 lost her hat.")
THREE = doc("[Ann]1 said [she]1 lost [her]1 hat.")


def test_a_corrected_file_replaces_an_earlier_import_and_the_history_keeps_both():
    stored.layer(TWO, "alice")
    layer = stored.layer(THREE, "Alice")
    assert chains(read_layer(layer, load_document(layer.document))) == [["Ann", "she", "her"]]
    assert layer.changes.count() == 2


def test_work_from_the_editor_is_never_replaced():
    layer = stored.layer(TWO, "alice", draft=True)
    record = {"kind": "entity", "key": "1", "before": {}, "after": {"name": "Ann"}}
    apply_change(layer, {"id": str(uuid4()), "label": "Rename", "records": [record]}, layer.user)
    with pytest.raises(GoldthreadError, match="has work from the editor"):
        stored.layer(THREE, "alice")


def test_a_correction_made_after_seeing_others_work_does_not_count_for_agreement():
    layer = stored.layer(TWO, "meg")
    reveal(member_of(stored.person("meg", "manager"), "news"), [layer.document])
    stored.layer(THREE, "meg")
    assert len(Submission.objects.get().records["mention"]) == 2


@pytest.mark.parametrize("name", ["model", "Ann Lee"])
def test_a_name_that_no_user_can_have_is_refused(name):
    with pytest.raises(GoldthreadError, match="cannot be a user's name"):
        stored.layer(TWO, name)


def test_gold_from_a_file_no_longer_stands_on_the_annotators_layers():
    document = stored.layer(TWO, "alice").document
    take_as_gold(document, finished_sources(document)[0].token)
    assert stored.layer(THREE, "gold").basis == {}
    assert not Adjudication.objects.exists()
