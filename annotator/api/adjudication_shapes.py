"""What the adjudication's endpoints take and give."""

from rest_framework import serializers

from annotator.adjudication.standing import STAGES
from annotator.api.layer_shapes import LayerState
from annotator.api.paging import PageQuery, Paging


class StageQuery(PageQuery):
    stage = serializers.ChoiceField(list(STAGES.items()), required=False)


class Standing(serializers.Serializer):
    document = serializers.IntegerField(source="document.pk")
    name = serializers.CharField(source="document.name")
    stage = serializers.ChoiceField(list(STAGES))
    finished = serializers.IntegerField(source="standing.finished", help_text="Annotators' layers.")
    unfinished = serializers.IntegerField(source="standing.unfinished")
    gold = serializers.IntegerField(source="standing.gold_id", allow_null=True, help_text="The layer's id.")
    open_disputes = serializers.IntegerField(source="open")
    news = serializers.ListField(source="standing.news", child=serializers.CharField())


class NextDocument(serializers.Serializer):
    document = serializers.IntegerField(allow_null=True, help_text="Null if none is ready.")


class OnlyLayers(serializers.Serializer):
    documents = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        max_length=Paging.max_page_size,
        help_text="By default, those for which the queue wants no other annotator.",
    )


class Taken(serializers.Serializer):
    taken = serializers.ListField(child=serializers.IntegerField(), help_text="The documents that have gold now.")


class Replacing(serializers.Serializer):
    replacing = serializers.IntegerField(required=False, help_text="The version of gold that this is to replace.")


class TakenLayer(Replacing):
    token = serializers.CharField(help_text="The layer's, from `layers/`.")


class SourceQuery(PageQuery):
    names = serializers.BooleanField(default=False, help_text="The annotators' names, in place of letters.")


class Source(serializers.Serializer):
    name = serializers.CharField()
    token = serializers.CharField(help_text="Names this state of the layer, without telling whose it is.")
    mentions = serializers.IntegerField()
    entities = serializers.IntegerField()
    unseen = serializers.IntegerField(help_text="Comments that its annotator did not see.")


class Option(serializers.Serializer):
    layers = serializers.ListField(child=serializers.IntegerField(), help_text="Places in `letters`.")
    mentions = serializers.DictField(help_text="The records that it would add, by span.")
    follows = serializers.JSONField(allow_null=True)
    value = serializers.JSONField(allow_null=True)


class Dispute(serializers.Serializer):
    key = serializers.CharField(help_text="A change to the gold that holds the mark `decision:KEY` decides it.")
    topic = serializers.CharField()
    field = serializers.CharField(allow_null=True)
    part = serializers.CharField(allow_null=True)
    spans = serializers.ListField(child=serializers.CharField())
    options = Option(many=True)


class Adjudication(LayerState):
    gold = serializers.IntegerField(help_text="The layer's id.")
    version = serializers.IntegerField()
    letters = serializers.ListField(child=serializers.CharField(), help_text="One for each layer under the gold.")
    disputes = Dispute(many=True)
    parts = serializers.DictField(help_text="The sets of mentions that all of the layers keep together.")
    appositions = serializers.ListField()
    unseen = serializers.ListField(child=serializers.CharField(), help_text="Comments that no annotator saw.")
    news = serializers.ListField(child=serializers.CharField())
    canTakeIn = serializers.BooleanField()  # noqa: N815
