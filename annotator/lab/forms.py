from typing import Any

from django import forms

from annotator.lab.evaluations import layer_label
from annotator.lab.gold import final_gold
from annotator.models import Layer
from coref.evaluation.plan import Plan
from coref.resolvers import RESOLVERS
from corpus.models import Project


class EvaluationForm(forms.Form):
    resolvers = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    layers = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    split = forms.ChoiceField(
        label="Documents",
        choices=[("", "All that have final gold"), ("dev", "The dev split"), ("test", "The test split")],
        required=False,
    )
    folds = forms.TypedChoiceField(
        label="Cross-validation",
        choices=[(0, "None"), *((n, f"{n} folds") for n in (2, 3, 5, 10))],
        coerce=int,
        required=False,
    )
    gold_mentions = forms.BooleanField(label="Give them the gold's mentions, to test linking alone", required=False)
    curve = forms.BooleanField(label="Learning curve: train on 25%, 50% and all", required=False)
    ablate = forms.BooleanField(label="Train pairwise without each group of features", required=False)

    def __init__(self, project: Project, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        names = [name for name, resolver in RESOLVERS.items() if resolver.is_ready]
        names += map(str, project.versions.order_by("number").only("project", "resolver", "number"))
        finished = Layer.objects.filter(document__in=final_gold(project).values("document"), state=Layer.State.FINISHED)
        users = sorted(set(finished.filter(user__isnull=False).values_list("user__username", flat=True)))
        self.fields["resolvers"].choices = [(name, name) for name in names]  # type: ignore[attr-defined]
        self.fields["layers"].choices = [(user, layer_label(user)) for user in users]  # type: ignore[attr-defined]

    @property
    def plan(self) -> Plan:
        chosen = self.cleaned_data
        return Plan(chosen["gold_mentions"], chosen["folds"] or 0, chosen["curve"], chosen["ablate"])
