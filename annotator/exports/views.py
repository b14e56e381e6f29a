"""The Export page, which answers with one zip."""

from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify

from annotator.exports.forms import ExportForm
from annotator.exports.selection import gold_standing
from annotator.exports.writing import ExportOptions, export
from annotator.exports.zips import write_zip
from coref.formats import find_format
from corpus.access import member_of
from corpus.models import Member


def export_page(request: HttpRequest, slug: str) -> HttpResponseBase:
    member = member_of(request.user, slug, "manager")
    if request.method == "POST":
        return zipped(member, ExportForm(member.project, request.POST).options())
    context = {"member": member, "form": ExportForm(member.project), "gold": gold_standing(member)}
    return render(request, "releases/export.html", context)


def zipped(member: Member, options: ExportOptions) -> FileResponse:
    format = find_format(options.format)
    stem = f"{member.project.slug}-{slugify(options.layer) or 'annotator'}"
    with TemporaryDirectory(prefix="goldthread-") as folder:
        export(member.project, options, Path(folder, stem if format.folder else stem + format.suffix), member)
        archive = TemporaryFile()  # noqa: SIM115 - the response closes it
        write_zip(Path(folder), archive)
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename=f"{stem}-{format.name}.zip")
