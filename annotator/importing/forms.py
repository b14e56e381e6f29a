from typing import Any

from django import forms

from corpus.sources.options import COLUMN_FIELDS


class ImportForm(forms.Form):
    """The files are taken from the request, as Django's FileField holds only one."""

    links = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 4, "placeholder": "https://…"}),
        help_text="Articles, or RSS and Atom feeds, one a line.",
    )
    owner = forms.CharField(
        label="Store their annotation as",
        required=False,
        max_length=150,
        help_text="A user's name, or “gold”. A new user is made if need be.",
    )
    draft = forms.BooleanField(label="Leave it unfinished, for them to go on with", required=False)


class ColumnsForm(forms.Form):
    """The mapping step for a table, from its stored TableQuestion."""

    def __init__(self, data: Any, question: dict[str, Any]) -> None:
        super().__init__(data, initial=question["guesses"])
        headers = [("", "(none)"), *((header, header) for header in question["columns"])]
        for name, label in COLUMN_FIELDS.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=headers, required=name == "text")
        self.fields["date_order"] = forms.ChoiceField(
            label="01/02/2024 is",
            choices=[("", "(as the other dates show)"), ("dmy", "1 February"), ("mdy", "January 2")],
            required=question["needs_date_order"],
        )

    def answer(self) -> tuple[dict[str, str], str | None]:
        """The header of each column, and the order of dates."""
        return {name: self.cleaned_data[name] for name in COLUMN_FIELDS}, self.cleaned_data["date_order"] or None
