"""The part of a project that a page is about, as its query string names it."""

from django import forms
from django.db.models import Q, QuerySet

from annotator.models import CountedDocument, CountedPair, Layer
from coref.agreement.comparison import TOPICS
from coref.errors import GoldthreadError

_LOOKUPS = {
    "against": "against",
    "first": "first",
    "second": "second",
    "document": "counted__document__name",
    "since": "counted__finished__gte",
    "until": "counted__finished__lte",
}
_GROUPS = {"assisted": "with suggestions", "unassisted": "without suggestions"}


class Selection(forms.Form):
    against = forms.ChoiceField(choices=Layer.Kind, required=False)
    first = forms.CharField(required=False, strip=False)
    second = forms.CharField(required=False, strip=False)
    document = forms.CharField(required=False, strip=False)
    group = forms.ChoiceField(choices=_GROUPS, required=False)
    since = forms.DateTimeField(required=False)
    until = forms.DateTimeField(required=False)
    topic = forms.ChoiceField(choices=TOPICS, required=False)
    agreed = forms.BooleanField(required=False)

    def pairs(self, counted: QuerySet[CountedDocument]) -> QuerySet[CountedPair]:
        """The chosen ones, in the order of the documents. By default, those between annotators."""
        if not self.is_valid():
            raise GoldthreadError(f"This address has a {next(iter(self.errors))} that the dashboard does not know.")
        chosen = {"against": Layer.Kind.ANNOTATOR} | {name: value for name, value in self.cleaned_data.items() if value}
        wanted = Q(**{lookup: chosen[name] for name, lookup in _LOOKUPS.items() if name in chosen})
        if "group" in chosen:
            wanted &= Q(counted__document__unassisted=chosen["group"] == "unassisted")
        return CountedPair.objects.filter(wanted, counted__in=counted).order_by("counted__document", "first", "second")

    def description(self) -> str:
        """For a selection that is valid."""
        chosen = self.cleaned_data
        if chosen["against"] in (Layer.Kind.GOLD, Layer.Kind.MODEL):
            parts = [f"{chosen['second'] or 'Annotators'} against the {chosen['against']}"]
        else:
            parts = [" & ".join(filter(None, (chosen["first"], chosen["second"]))) or "All pairs of annotators"]
        parts += [f"on {chosen['document']}"] if chosen["document"] else []
        parts += [f"on documents {_GROUPS[chosen['group']]}"] if chosen["group"] else []
        parts += [f"{bound} {chosen[bound]:%-d %b %Y, %H:%M}" for bound in ("since", "until") if chosen[bound]]
        return ", ".join(parts)
