"""An export's options, as the page takes them. A field that is left out has the command's default."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef

from annotator.exports.selection import corpus_documents
from annotator.exports.writing import ExportOptions
from annotator.models import Layer, Privacy
from coref.errors import GoldthreadError
from coref.formats import WRITABLE
from corpus.models import Project

FORMAT_CHOICES = [(name, format.title) for name, format in WRITABLE.items()]
PRIVACY_OF_EXPORTS = [choice for choice in Privacy.choices if choice[0] != Privacy.NO_TEXT]


class OptionsForm(forms.Form):
    """What exports and releases share."""

    singletons = forms.ChoiceField(
        choices=[("", "As the scheme says"), ("keep", "Keep"), ("drop", "Drop")],
        required=False,
        help_text="Entities that have one mention.",
    )
    privacy = forms.ChoiceField(
        label="Commenters’ names",
        choices=Privacy,
        initial=Privacy.PSEUDONYMS,
        required=False,
        widget=forms.RadioSelect,
        help_text="The text itself may name commenters, whichever you choose.",
    )

    def given(self) -> dict[str, Any]:
        """The fields that have a value. A malformed one is an error: a default might not be meant."""
        if not self.is_valid():
            raise GoldthreadError(" ".join(f"{name}: {errors[0]!s}" for name, errors in self.errors.items()))
        return {name: value for name, value in self.cleaned_data.items() if value}


class ExportForm(OptionsForm):
    layer = forms.CharField(required=False)
    format = forms.ChoiceField(choices=FORMAT_CHOICES, required=False)
    max_tokens = forms.IntegerField(
        label="Most tokens in a part",
        min_value=1,
        required=False,
        help_text="Leave it empty to keep threads whole. Each part repeats the article.",
    )
    field_order = ["layer", "format", "singletons", "privacy"]

    def __init__(self, project: Project, data: Any = None) -> None:
        super().__init__(data)
        layers = Layer.objects.filter(document__in=corpus_documents(project)).exclude(state=Layer.State.ASSIGNED)
        names = (
            User.objects.filter(Exists(layers.filter(user=OuterRef("pk")))).order_by("username").values_list("username")
        )
        choices = [("gold", "The final gold"), *((name, f"{name}’s") for (name,) in names), ("model", "Suggestions")]
        self.fields["layer"].widget = forms.Select(choices=choices)
        privacy: Any = self.fields["privacy"]
        privacy.choices = PRIVACY_OF_EXPORTS

    def options(self) -> ExportOptions:
        return ExportOptions(**self.given())
