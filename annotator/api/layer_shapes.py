"""How the schema describes what `annotator.editor.payload` builds and `annotator.change_format` checks."""

from rest_framework import serializers

from annotator.models import Layer
from annotator.records import KINDS


class Since(serializers.Serializer):
    since = serializers.IntegerField(required=False, help_text="The version of the layer that you have.")


class Before(serializers.Serializer):
    before = serializers.IntegerField(required=False, help_text="A version. By default, after the latest.")


class Known(serializers.Serializer):
    known = serializers.IntegerField(required=False, help_text="The version of the suggestions that you have.")


class RecordChange(serializers.Serializer):
    kind = serializers.ChoiceField(KINDS)
    key = serializers.CharField(help_text="A mention's key is its span in code points, such as `article:0-12`.")
    before = serializers.DictField(allow_null=True, help_text="The stored value, or null for a new record.")
    after = serializers.DictField(
        allow_null=True, help_text='Null deletes it. A mention has at least {"entity": KEY, "origin": "hand"}.'
    )


class Change(serializers.Serializer):
    id = serializers.UUIDField(help_text="Made by the client, so sending a change twice is harmless.")
    label = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    undoes = serializers.UUIDField(required=False, allow_null=True)
    records = RecordChange(many=True)


class AppliedChange(Change):
    version = serializers.IntegerField()
    at = serializers.DateTimeField()
    fixed = serializers.BooleanField(help_text="The server made it, and undo passes over it.")


class News(serializers.Serializer):
    version = serializers.IntegerField()
    changes = AppliedChange(many=True)


def _records(*, required: bool) -> serializers.DictField:
    pairs = serializers.ListField(child=serializers.ListField(min_length=2, max_length=2))
    return serializers.DictField(child=pairs, required=required, help_text="By kind, a list of [key, value].")


class TextPost(serializers.Serializer):
    id = serializers.CharField(help_text="title, article, or the comment's id.")
    text = serializers.CharField(allow_blank=True)
    speaker = serializers.CharField(allow_null=True)
    author = serializers.CharField(required=False)
    published = serializers.CharField(required=False)
    parent = serializers.CharField(required=False)  # type: ignore[assignment]
    quotes = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()), required=False)
    deleted = serializers.BooleanField(required=False)


class Text(serializers.Serializer):
    edition = serializers.IntegerField()
    posts = TextPost(many=True)


class LayerState(serializers.Serializer):
    state = serializers.ChoiceField(Layer.State.values)


class LayerRecords(LayerState):
    version = serializers.IntegerField()
    records = _records(required=True)


class Suggestions(serializers.Serializer):
    state = serializers.ChoiceField(["none", "running", "failed", "done"])
    version = serializers.IntegerField()
    message = serializers.CharField(required=False)
    records = _records(required=False)
