"""Django's rendering of forms, with labels that end in no colon, like those that templates write."""

from django import forms
from django.forms.renderers import DjangoTemplates


class _Field(forms.BoundField):
    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        field.label_suffix = ""


class FormRenderer(DjangoTemplates):
    bound_field_class = _Field
