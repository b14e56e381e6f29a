"""The mentions behind a figure, as agreement and the lab list them."""

from collections.abc import Sequence

from rest_framework import serializers

from annotator.access import reveal
from annotator.agreement.cases import Shown
from annotator.api.paging import PageQuery
from coref.agreement.comparison import TOPICS
from corpus.models import Member


class CaseQuery(PageQuery):
    # Each case may need another document to be compared.
    page_size = serializers.IntegerField(min_value=1, max_value=100, default=25)
    topic = serializers.ChoiceField(list(TOPICS.items()), default="all")
    agreed = serializers.BooleanField(default=False, help_text="The cases that agree, and not those that differ.")


class CaseSide(serializers.Serializer):
    name = serializers.CharField()
    layer = serializers.IntegerField(source="layer_id", allow_null=True)
    words = serializers.CharField(allow_null=True, help_text="Null if this side does not have the mention.")
    type = serializers.CharField(allow_null=True)
    others = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()), help_text="[words, place] of its entity's mentions."
    )
    more = serializers.IntegerField()


class Case(serializers.Serializer):
    document = serializers.IntegerField(source="document.pk")
    post = serializers.CharField(source="post.id")
    kind = serializers.CharField(allow_null=True)
    before = serializers.CharField(allow_blank=True)
    marked = serializers.CharField()
    after = serializers.CharField(allow_blank=True)
    sides = CaseSide(many=True)


def revealed(member: Member, cases: Sequence[Shown]) -> Sequence[Shown]:
    reveal(member, {case.document for case in cases})
    return cases
