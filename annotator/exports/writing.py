"""Writing an export, one document at a time, with its reports beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotator.agreement.files import FILES
from annotator.agreement.report import project_report
from annotator.exports.preparing import Preparation
from annotator.exports.selection import NO_GOLD, select_layers
from annotator.exports.tagging import has_tagger, is_quick_to_tag, tagged, wants_tags
from annotator.layers import covered_posts, read_records
from annotator.models import Layer, Privacy
from annotator.pseudonym_keys import secret_of
from coref.document import Document as DocumentValue
from coref.errors import GoldthreadError
from coref.formats import find_format, write_documents
from coref.formats.writing import is_device
from coref.report import Report
from corpus.documents import load_document
from corpus.models import Member, Project


@dataclass(frozen=True)
class ExportOptions:
    layer: str = "gold"  # or "model", or a user's name
    format: str = "conll2012"
    singletons: str | None = None  # "keep" or "drop"; by default as the scheme says
    privacy: str = Privacy.PSEUDONYMS
    max_tokens: int | None = None


class Exported(NamedTuple):
    documents: int
    report: Report
    report_path: Path | None


def keeps_singletons(project: Project, choice: str | None) -> bool:
    return choice == "keep" if choice else project.scheme.singletons


def export(project: Project, options: ExportOptions, path: Path, viewer: Member | None = None) -> Exported:
    """Write PATH, and beside it PATH.map.jsonl, PATH.report.txt and PATH.agreement.* in each of its formats.

    Pages and the API pass the `viewer`. A command has none: whoever runs it can read the database anyway.
    """
    if options.max_tokens is not None and options.max_tokens < 1:
        raise GoldthreadError("The limit of tokens in a part must be at least 1.")
    report = Report()
    layers = select_layers(project, options.layer, report, viewer)
    preparation = Preparation(keeps_singletons(project, options.singletons), options.privacy, secret_of(project))
    documents = _documents(layers, preparation, report)
    if wants_tags(project, find_format(options.format)):
        may_tag = not viewer and is_quick_to_tag(layers) and has_tagger()  # a web server loads no model
        documents = (tagged(document, report, may_tag=may_tag) for document in documents)
    count = write_documents(documents, path, options.format, report, token_map=True, max_tokens=options.max_tokens)
    if is_device(path):
        return Exported(count, report, None)

    report_path = Path(f"{path.resolve()}.report.txt")
    write_text(report_path, report_text(report))
    agreement = project_report(project, viewer)
    for file in FILES.values():
        write_text(Path(f"{path.resolve()}.agreement.{file.suffix}"), file.render(agreement))
    return Exported(count, report, report_path)


def report_text(report: Report) -> str:
    return report.as_text() or "Nothing was left out or changed.\n"


def write_text(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="replace", newline="")


def _documents(layers: QuerySet[Layer], preparation: Preparation, report: Report) -> Iterator[DocumentValue]:
    for pk in layers.values_list("pk", flat=True):
        with transaction.atomic():
            # It may have been reopened, or finished on more comments, since the export began.
            layer = (
                Layer.objects.select_for_update(of=["self"], no_key=True).select_related("document__project").get(pk=pk)
            )
            text, records = load_document(layer.document), read_records(layer)
            posts = covered_posts(layer)
        if layer.state != Layer.State.FINISHED:
            if layer.kind == Layer.Kind.GOLD:
                report.add(NO_GOLD, "It was reopened during the export, and is left out.", text.thread.id)
                continue
            report.add("unfinished", "The layer is exported as far as it has got.", text.thread.id)
        yield preparation.document(text, records, posts, report)
