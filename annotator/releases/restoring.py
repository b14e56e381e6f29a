"""Putting the text back into a text-free release. It needs no database."""

import json
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from annotator.releases.layout import ANNOTATORS, GOLD, OFFSETS, SPLITS, layer_folder, split_path
from coref.errors import GoldthreadError
from coref.formats import Format, write_documents
from coref.privacy.text_free import checksum, wanted_texts, with_text
from coref.report import Report
from corpus.sources import Options, Skipped, is_url, read_sources

Folder = Path | zipfile.Path


def restore_text(
    release: Path, sources: Sequence[str], options: Options, output: Path, format: Format, report: Report
) -> int:
    """Write every layer and split to `output`, and return how many of the gold's documents came back.

    A post is known by its checksum alone, in whichever source has it. Without `sources`, the release's URLs are read.
    The report is about the gold.
    """
    files = dict(_offset_files(_root(release)))
    wanted: set[str] = set()
    urls: list[str] = []
    for record in (record for (owner, _), file in files.items() if owner == GOLD for record in _records(file)):
        wanted.update(digest for digest, _ in wanted_texts(record).values())
        if isinstance(url := record.get("url"), str) and is_url(url):  # anything else would be read as a local path
            urls.append(url)
    if not (sources or urls):
        raise GoldthreadError("The release's documents have no URLs. Give the files that they came from with --source.")
    found = _texts(sources or dict.fromkeys(urls), options, wanted, report)

    count = 0
    for (owner, split), file in files.items():
        told = report if owner == GOLD else Report()
        if documents := list(filter(None, (with_text(record, found, told) for record in _records(file)))):
            path = split_path(layer_folder(output, owner), format, split)
            write_documents(documents, path, format, told, token_map=True)
            count += len(documents) * (owner == GOLD)
    return count


def _root(release: Path) -> Folder:
    if not release.exists():
        raise GoldthreadError(f"There is no file or folder {release}.")
    if not (release.is_dir() or zipfile.is_zipfile(release)):
        raise GoldthreadError(f"{release} is not a release's zip, or the folder unpacked from one.")
    top: Folder = release if release.is_dir() else zipfile.Path(release)
    for folder in (top, *top.iterdir()):
        if (folder / GOLD / OFFSETS).exists():
            return folder
    raise GoldthreadError(f"{release} is not a text-free release: it has no folder {GOLD}/{OFFSETS}.")


def _offset_files(root: Folder) -> Iterator[tuple[tuple[str, str], Folder]]:
    annotators = root / ANNOTATORS
    owners = [GOLD, *sorted(folder.name for folder in annotators.iterdir())] if annotators.exists() else [GOLD]
    for owner in filter(str.isidentifier, owners):  # a name from a zip becomes a folder's
        for split in SPLITS:
            file = root / (layer_folder(PurePosixPath(), owner) / OFFSETS / f"{split}.jsonl").as_posix()
            if file.exists():
                yield (owner, split), file


def _records(file: Folder) -> Iterator[dict[str, Any]]:
    try:
        with file.open("r", encoding="utf-8-sig") as lines:
            yield from (json.loads(line) for line in lines if line.strip())
    except (ValueError, zipfile.BadZipFile) as error:
        raise GoldthreadError(f"{file} is damaged: {error}") from error


def _texts(sources: Iterable[str], options: Options, wanted: set[str], report: Report) -> dict[str, str]:
    found: dict[str, str] = {}
    for result in read_sources(sources, options):
        if isinstance(result, Skipped):
            report.add("source not read", result.reason, place=result.source)
        else:
            texts = {checksum(post.text): post.text for post in result.document.thread.posts}
            found |= {digest: texts[digest] for digest in wanted.intersection(texts)}
    return found
