"""Freezing a release, and withdrawing one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from annotator.agreement.copies import copy_counts
from annotator.agreement.counting import count_changed
from annotator.exports.selection import NO_GOLD, select_layers
from annotator.exports.writing import keeps_singletons
from annotator.models import FrozenDocument, Layer, Privacy, Release
from annotator.pseudonym_keys import annotator_pseudonyms, lock_releases
from annotator.releases.copying import pin
from annotator.releases.layout import GOLD
from annotator.releases.splits import splits_of
from coref.errors import Conflict, GoldthreadError
from coref.formats import find_format
from coref.normalising import normalise_text
from coref.report import Report
from corpus.jobs import enqueue
from corpus.models import Member, Project

DEFAULT_FORMATS = ("conll2012", "corefud", "jsonlines", "goldthread")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,59}")


@dataclass(frozen=True)
class ReleaseOptions:
    name: str
    formats: Sequence[str] = DEFAULT_FORMATS
    singletons: str | None = None  # "keep" or "drop"; by default as the scheme says
    privacy: str = Privacy.PSEUDONYMS
    licence: str = ""
    description: str = ""


def freeze(project: Project, options: ReleaseOptions, requester: Member | None = None) -> Release:
    """Fix the final gold and its annotators' layers as they are now, and queue the build.

    The requester sees none of it yet, so their own unfinished documents do not narrow a release.
    """
    count_changed(project)  # now, so that no layer is locked while agreement is counted
    return _freeze(project, options, requester)


@transaction.atomic
def _freeze(project: Project, options: ReleaseOptions, requester: Member | None) -> Release:
    lock_releases(project)
    formats = _checked(project, options)
    report = Report()
    layers = select_layers(project, GOLD, report)
    # Documents are locked before their layers, as everywhere.
    locked = project.documents.filter(pk__in=layers.values("document")).select_for_update(no_key=True).order_by("pk")
    ids = list(locked.values_list("pk", flat=True))
    gold = layers.filter(document__in=ids).select_for_update(of=["self"], no_key=True)
    documents = list(gold.values_list("document", "document__name", "document__unassisted", "document__created"))
    names = {pk: name for pk, name, _, _ in documents}
    release = Release.objects.create(
        project=project,
        name=options.name,
        formats=formats,
        singletons=keeps_singletons(project, options.singletons),
        privacy=options.privacy,
        licence=normalise_text(options.licence),
        description=normalise_text(options.description),
        document_count=len(documents),
        user=requester.user if requester else None,
        frozen=timezone.now(),
    )
    pseudonyms = annotator_pseudonyms(project)
    splits = splits_of(project, names.values())
    pin(release, {pk: splits[name] for pk, name in names.items()}, pseudonyms)
    _report_unblind(list(names), pseudonyms, report)
    release.context = {
        "project": project.name,
        "guidelines": project.guidelines,
        "resolver": project.resolver,
        "without_gold": [entry.document for entry in report.entries if entry.kind == NO_GOLD],
        "warnings": [[entry.kind, entry.message, entry.document] for entry in report.entries],
        "unassisted": [name for _, name, is_unassisted, _ in documents if is_unassisted],
        "imported": {name: created.date().isoformat() for _, name, _, created in documents},
        "counts": copy_counts(project, names),
        "pseudonyms": pseudonyms,
    }
    queue_build(release)
    return release


def _checked(project: Project, options: ReleaseOptions) -> list[str]:
    """The formats' names, once the options have been found sound."""
    if not _NAME.fullmatch(options.name):
        raise GoldthreadError("A release's name is up to 60 letters, digits, dots, hyphens and underscores: v1.0.")
    if project.releases.filter(name__iexact=options.name).exists():
        raise Conflict(f"There is a release {options.name} already, and it never changes. Choose another name.")
    if options.privacy == Privacy.NO_TEXT:
        return []
    formats = list(dict.fromkeys(map(find_format, options.formats)))
    if not formats:
        raise GoldthreadError("Choose at least one format.")
    if unwritable := [format.title for format in formats if not format.writable]:
        raise GoldthreadError(f"{unwritable[0]} can only be read.")
    return [format.name for format in formats]


def _report_unblind(documents: Sequence[int], pseudonyms: dict[str, str], report: Report) -> None:
    layers = Layer.objects.filter(document__in=documents, kind=Layer.Kind.ANNOTATOR, state=Layer.State.FINISHED)
    rows = layers.filter(submission=None).values_list("document__name", "user__username")
    for document, owner in sorted((document, pseudonyms[user]) for document, user in rows):
        report.add("layer left out", f"{owner} had seen other layers of it before finishing.", document)


def queue_build(release: Release) -> None:
    release.job = enqueue("release", release.project, user=release.user, release=release.pk)
    release.save()


@transaction.atomic
def withdraw(release: Release) -> None:
    """Delete its zip and its snapshot. Its name stays taken, so that no other bytes ever go by it."""
    lock_releases(release.project)
    Release.objects.filter(pk=release.pk, withdrawn=None).update(withdrawn=timezone.now(), context={})
    release.parts.all().delete()
    FrozenDocument.objects.filter(release=release).only("pk").delete()
    release.refresh_from_db()


@transaction.atomic
def revise(release: Release) -> Release:
    """Withdraw the release, and hand its snapshot to the next revision. The caller changes that before it commits."""
    revision = Release.objects.get(pk=release.pk)
    revision.pk, revision.revision, revision.size, revision.sha256 = None, release.revision + 1, 0, ""
    revision.save()
    release.documents.update(release=revision)
    withdraw(release)
    queue_build(revision)
    return revision
