"""The page on which a manager gives a site's CSS selectors, and sees at once what they find in a sample page."""

import gzip
import hashlib
import zlib
from dataclasses import asdict, fields
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.documents.corrections import read_again
from annotator.documents.rows import post_rows
from coref.errors import GoldthreadError
from coref.normalising import normalise_text, normalise_thread
from coref.thread import Thread
from corpus.access import member_of
from corpus.matching import page
from corpus.models import Document, Member
from corpus.sources.pages import Selectors, read_page

MAX_SAMPLE_BYTES = 50 * 1024**2
_PREVIEWED_POSTS = 50
_HELP = {"comment": "Matches each comment.", "text": "This and the next two are looked for inside each comment."}


class SiteForm(forms.Form):
    sample = forms.FileField(label="A saved page to try them on", required=False)
    host = forms.CharField(label="Site", required=False, max_length=255, help_text="If empty, the sample page's.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in fields(Selectors):
            self.fields[field.name] = forms.CharField(
                required=False, max_length=500, help_text=_HELP.get(field.name, "")
            )

    def selectors(self) -> Selectors:
        return Selectors(**{field.name: self.cleaned_data[field.name] or None for field in fields(Selectors)})


def edit_site(request: HttpRequest, slug: str) -> HttpResponse:
    """`?document=ID` takes the sample and the site from that document, and reads it again on saving."""
    member = member_of(request.user, slug, "manager")
    chosen = request.GET.get("document", "")
    document = get_object_or_404(member.project.documents, pk=chosen) if chosen.isdecimal() else None
    host = _host(document.url if document else request.GET.get("host", ""))
    site = member.project.sites.filter(host=host).first()
    form = SiteForm(
        request.POST or None, request.FILES or None, initial={"host": host, **(site.selectors if site else {})}
    )
    context: dict[str, Any] = {"member": member, "document": document, "form": form}
    if form.is_valid():
        try:
            thread = _read_sample(form, document)
            if "save" in request.POST:
                outcome = _save(member, form, document, thread)
                messages.success(request, f"The selectors are saved, and hold for this site from now on. {outcome}")
                return redirect(document) if document else redirect("import", slug)
            context |= {"thread": thread, "rows": thread and post_rows(thread)[:_PREVIEWED_POSTS]}
        except GoldthreadError as error:
            context["problem"] = error
    return render(request, "importing/site.html", context)


def _read_sample(form: SiteForm, document: Document | None) -> Thread | None:
    selectors = form.selectors()
    if upload := form.cleaned_data["sample"]:
        url = None
        try:
            data = (gzip.open(upload) if upload.name.endswith(".gz") else upload).read(MAX_SAMPLE_BYTES)  # noqa: SIM115
        except (OSError, EOFError, zlib.error) as error:
            raise GoldthreadError(f"{upload.name} cannot be unpacked: {error}") from error
    elif stored := document and document.pages.order_by("pk").last():
        data, url = gzip.decompress(stored.content), stored.url
    else:
        return None
    return normalise_thread(read_page(data, url=url, name="sample", selectors=selectors).thread)


@transaction.atomic
def _save(member: Member, form: SiteForm, document: Document | None, thread: Thread | None) -> str:
    """Says what became of the document."""
    host = _host(form.cleaned_data["host"] or (thread and thread.url) or "")
    selectors = {name: selector for name, selector in asdict(form.selectors()).items() if selector}
    member.project.sites.filter(host=host).delete()
    if selectors:
        member.project.sites.create(host=host, selectors=selectors)
    if not document:
        return ""
    if not thread or not _is_page_of(document, thread, form.cleaned_data["sample"]):
        return "The document stays as it is. To read it again, choose its own saved page as the sample."
    before = document.comment_count
    read_again(document, thread)
    return f"The document was read again. Comments before: {before:,}, now: {document.comment_count:,}."


def _is_page_of(document: Document, thread: Thread, sample: UploadedFile | None) -> bool:
    """Any of a site's pages will do for trying selectors, but must not take another's place."""
    if sample is None:
        return True
    sample.seek(0)
    is_same_file = document.outcomes.filter(sha256=hashlib.sha256(sample.read(MAX_SAMPLE_BYTES)).hexdigest()).exists()
    return is_same_file or bool(document.url and thread.url and page(document.url) == page(thread.url))


def _host(address: str) -> str:
    address = normalise_text(address)
    try:
        return (urlsplit(address if "//" in address else f"//{address}").hostname or "").removeprefix("www.")
    except ValueError as error:
        raise GoldthreadError(f"{address!r} is not a site's address.") from error
