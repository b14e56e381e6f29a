"""The page on which a manager gives a site's CSS selectors, and sees at once what they find in a sample page."""

from dataclasses import fields
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.documents.rows import post_rows
from annotator.importing.selectors import (
    MAX_HOST_LENGTH,
    MAX_SELECTOR_LENGTH,
    Trial,
    host_of,
    read_sample,
    save_selectors,
)
from coref.errors import GoldthreadError
from corpus.access import member_of
from corpus.sources.pages import Selectors

_PREVIEWED_POSTS = 50
_HELP = {"comment": "Matches each comment.", "text": "This and the next two are looked for inside each comment."}


class SiteForm(forms.Form):
    sample = forms.FileField(label="A saved page to try them on", required=False)
    host = forms.CharField(
        label="Site", required=False, max_length=MAX_HOST_LENGTH, help_text="If empty, the sample page's."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in fields(Selectors):
            self.fields[field.name] = forms.CharField(
                required=False, max_length=MAX_SELECTOR_LENGTH, help_text=_HELP.get(field.name, "")
            )

    def selectors(self) -> Selectors:
        return Selectors(**{field.name: self.cleaned_data[field.name] or None for field in fields(Selectors)})


def edit_site(request: HttpRequest, slug: str) -> HttpResponse:
    """`?document=ID` takes the sample and the site from that document, and reads it again on saving."""
    member = member_of(request.user, slug, "manager")
    chosen = request.GET.get("document", "")
    document = get_object_or_404(member.project.documents, pk=chosen) if chosen.isdecimal() else None
    host = host_of(document.url if document else request.GET.get("host", ""))
    site = member.project.sites.filter(host=host).first()
    form = SiteForm(
        request.POST or None, request.FILES or None, initial={"host": host, **(site.selectors if site else {})}
    )
    context: dict[str, Any] = {"member": member, "document": document, "form": form}
    if form.is_valid():
        try:
            trial = Trial(form.selectors(), form.cleaned_data["sample"], document)
            if "save" in request.POST:
                outcome = save_selectors(member.project, form.cleaned_data["host"], trial)
                messages.success(request, f"The selectors are saved, and hold for this site from now on. {outcome}")
                return redirect(document) if document else redirect("import", slug)
            thread = read_sample(trial)
            context |= {"thread": thread, "rows": thread and post_rows(thread)[:_PREVIEWED_POSTS]}
        except GoldthreadError as error:
            context["problem"] = error
    return render(request, "importing/site.html", context)
