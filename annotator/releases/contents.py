"""Writing a release's files from its snapshot, with one document in memory at a time."""

import hashlib
import json
import pickle
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from annotator.agreement.copies import report_on_copy
from annotator.agreement.report import write_report
from annotator.exports.preparing import Preparation
from annotator.exports.tagging import has_tagger, tagged, wants_tags
from annotator.exports.writing import report_text, write_text
from annotator.exports.zips import files_in
from annotator.models import FrozenDocument, Privacy, Release
from annotator.pseudonym_keys import secret_of
from annotator.releases.datasheet import datasheet
from annotator.releases.frozen_text import load_text
from annotator.releases.layout import ANNOTATORS, GOLD, OFFSETS, layer_folder, split_path
from annotator.releases.statistics import Statistics
from coref.document import Document as DocumentValue
from coref.formats import find_format, write_documents
from coref.formats.goldthread import json_line
from coref.privacy.pseudonyms import without_notes
from coref.privacy.text_free import without_text
from coref.report import Report
from coref.same_tokens import same_tokens

Progress = Callable[[int, int], None]


def write_release(release: Release, root: Path, scratch: Path, progress: Progress) -> None:
    reports = {"": Report()}  # by the path that they are about
    for warning in release.context["warnings"]:
        reports[""].add(*warning)
    statistics = Statistics()
    steps = release.document_count * (1 + len(release.formats))

    # Each document is prepared once, and waits on disk for each format to read it.
    waiting: dict[tuple[str, str], Path] = {}
    preparation = Preparation(release.singletons, release.privacy, secret_of(release.project))
    has_tags = any(wants_tags(release.project, find_format(name)) for name in release.formats)
    may_tag = has_tags and has_tagger()
    for done, frozen in enumerate(release.documents.order_by("pk").iterator(chunk_size=1), 1):
        text = tagged(load_text(frozen), reports[""], may_tag=may_tag) if has_tags else load_text(frozen)
        for owner, document in _layers(frozen, text, preparation, root, reports).items():
            statistics.add(owner, frozen.split, document)
            with waiting.setdefault((owner, frozen.split), scratch / f"{owner}.{frozen.split}").open("ab") as file:
                pickle.dump(document, file)
        progress(done, steps)

    for number, format in enumerate(map(find_format, release.formats), 2):
        for (owner, split), spool in sorted(waiting.items()):
            path = split_path(layer_folder(root, owner), format, split)
            report = reports.setdefault(path.relative_to(root).as_posix(), Report())
            write_documents(_unpickled(spool), path, format, report, token_map=True)
        progress(release.document_count * number, steps)
    if release.privacy == Privacy.NO_TEXT:
        for (owner, split), spool in waiting.items():
            _write_offsets(release, spool, layer_folder(root, owner) / OFFSETS / f"{split}.jsonl")
    _describe(release, root, statistics, reports)


def _layers(
    frozen: FrozenDocument, text: DocumentValue, preparation: Preparation, root: Path, reports: dict[str, Report]
) -> dict[str, DocumentValue]:
    """By owner, all on the same tokens. Notes stay behind even with commenters' names kept: they name annotators."""
    layers = sorted(frozen.layers.all(), key=lambda layer: (layer.owner != GOLD, layer.owner))
    documents = []
    for layer in layers:
        report = reports.setdefault(layer_folder(root, layer.owner).relative_to(root).as_posix(), Report())
        posts = set(layer.posts).intersection(layers[0].posts)
        documents.append(without_notes(preparation.document(text, layer.records, posts, report), report))
    return {layer.owner: _own_sentences(fitted) for layer, fitted in zip(layers, same_tokens(documents), strict=True)}


def _own_sentences(document: DocumentValue) -> DocumentValue:
    sentences = document.sentences or {}
    return replace(document, sentences={post.id: sentences[post.id] for post in document.thread.posts})


def _unpickled(spool: Path) -> Iterator[DocumentValue]:
    with spool.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def _write_offsets(release: Release, spool: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    attributes = release.project.scheme.attributes
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(json_line(without_text(document, attributes)) for document in _unpickled(spool))


def _describe(release: Release, root: Path, statistics: Statistics, reports: dict[str, Report]) -> None:
    sections = (
        f"== {path or 'the release'}\n{report_text(report)}"
        for path, report in sorted(reports.items(), key=lambda item: (item[0].startswith(ANNOTATORS), item[0]))
        if report.entries
    )
    texts = {
        "README.md": datasheet(release, statistics),
        "guidelines.md": release.context["guidelines"],
        "statistics.json": json.dumps(statistics.as_json(), indent=2, ensure_ascii=False) + "\n",
        "report.txt": "\n".join(sections) or report_text(Report()),
    }
    for name, text in texts.items():
        write_text(root / name, text)
    agreement = report_on_copy(release.project, release.context["counts"], release.context["pseudonyms"])
    write_report(agreement | {"project": release.context["project"]}, root)
    write_text(root / "SHA256SUMS", "".join(f"{_checksum(path)}  {name}\n" for name, path in files_in(root).items()))


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
