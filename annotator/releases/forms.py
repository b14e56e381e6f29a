from django import forms

from annotator.exports.forms import FORMAT_CHOICES, OptionsForm
from annotator.releases.snapshot import DEFAULT_FORMATS, ReleaseOptions

MAX_LICENCE, MAX_DESCRIPTION = 2_000, 20_000


class ReleaseForm(OptionsForm):
    name = forms.CharField(max_length=60, help_text="Such as v1.0. A name is used once.")
    formats = forms.MultipleChoiceField(
        choices=FORMAT_CHOICES, initial=DEFAULT_FORMATS, required=False, widget=forms.CheckboxSelectMultiple
    )
    licence = forms.CharField(
        max_length=MAX_LICENCE, required=False, help_text="For the datasheet: on what terms others may use the release."
    )
    description = forms.CharField(
        max_length=MAX_DESCRIPTION,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="For the datasheet: who made it, why, and how the threads were chosen.",
    )
    field_order = ["name", "formats", "singletons", "privacy"]

    def options(self) -> ReleaseOptions:
        # A browser sends nothing for a list with no tick, which must not pass for the default.
        given = self.given()
        return ReleaseOptions(formats=given.pop("formats", []), **given)
