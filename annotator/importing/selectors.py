"""Trying a site's CSS selectors on a sample page, and saving them."""

import gzip
import hashlib
import zlib
from dataclasses import asdict
from typing import NamedTuple
from urllib.parse import urlsplit

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotator.documents.corrections import read_again
from coref.errors import GoldthreadError
from coref.normalising import normalise_text, normalise_thread
from coref.thread import Thread
from corpus.locks import lock_imports
from corpus.matching import page
from corpus.models import Document, Project
from corpus.sources.pages import Selectors, read_page

MAX_SAMPLE_BYTES = 50 * 1024**2
MAX_SELECTOR_LENGTH, MAX_HOST_LENGTH = 500, 255


class Trial(NamedTuple):
    """Selectors, and what to try them on: the sample, or else the document's stored page."""

    selectors: Selectors
    sample: UploadedFile | None
    document: Document | None


def read_sample(trial: Trial) -> Thread | None:
    """None if there is no page to read."""
    if upload := trial.sample:
        url = None
        try:
            file = gzip.open(upload) if str(upload.name).endswith(".gz") else upload  # noqa: SIM115
            data = file.read(MAX_SAMPLE_BYTES)
        except (OSError, EOFError, zlib.error) as error:
            raise GoldthreadError(f"{upload.name} cannot be unpacked: {error}") from error
    elif stored := trial.document and trial.document.pages.order_by("pk").last():
        data, url = gzip.decompress(stored.content), stored.url
    else:
        return None
    return normalise_thread(read_page(data, url=url, name="sample", selectors=trial.selectors).thread)


@transaction.atomic
def save_selectors(project: Project, address: str, trial: Trial) -> str:
    """For the site of this address, or else the sample's. The document is read again: says what became of it."""
    thread, document = read_sample(trial), trial.document
    host = host_of(address or (thread and thread.url) or "")
    lock_imports(project)
    project.sites.filter(host=host).delete()
    if selectors := {name: selector for name, selector in asdict(trial.selectors).items() if selector}:
        project.sites.create(host=host, selectors=selectors)
    if not document:
        return ""
    if not thread or not _is_page_of(document, thread, trial.sample):
        return "The document stays as it is. To read it again, choose its own saved page as the sample."
    before = document.comment_count
    read_again(document, thread)
    return f"The document was read again. Comments before: {before:,}, now: {document.comment_count:,}."


def host_of(address: str) -> str:
    address = normalise_text(address)
    try:
        host = (urlsplit(address if "//" in address else f"//{address}").hostname or "").removeprefix("www.")
    except ValueError as error:
        raise GoldthreadError(f"{address!r} is not a site's address.") from error
    if len(host) > MAX_HOST_LENGTH:
        raise GoldthreadError(f"A site's name has at most {MAX_HOST_LENGTH} characters.")
    return host


def _is_page_of(document: Document, thread: Thread, sample: UploadedFile | None) -> bool:
    """Any of a site's pages will do for trying selectors, but must not take another's place."""
    if sample is None:
        return True
    sample.seek(0)
    is_same_file = document.outcomes.filter(sha256=hashlib.sha256(sample.read(MAX_SAMPLE_BYTES)).hexdigest()).exists()
    return is_same_file or bool(document.url and thread.url and page(document.url) == page(thread.url))
