"""Comparing the layers of each document that has changed, and storing the counts."""

from collections.abc import Callable, Sequence
from itertools import combinations

from django.db import transaction

from annotator.agreement.parties import Party, parties
from annotator.agreement.stamps import Stamp, document_stamps
from annotator.models import CountedDocument, CountedPair, Layer
from coref.agreement.comparison import Comparison, comparable_chains
from coref.agreement.tally import add_tallies, figures
from corpus.models import Document, Project


def count_changed(project: Project, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """Stamps are read before layers, so a change in between leaves its document to be counted again."""
    counted = CountedDocument.objects.filter(document__project=project)
    stored = dict(counted.values_list("document", "stamp"))
    current = document_stamps(project)
    counted.filter(document__in=stored.keys() - current.keys()).delete()
    changed = project.documents.filter(pk__in=[pk for pk, stamp in current.items() if stored.get(pk) != stamp])
    for done, document in enumerate(changed):
        progress(done, len(changed))
        _count(document, current[document.pk])


def _count(document: Document, stamp: Stamp) -> None:
    singletons = document.project.scheme.singletons
    everyone = parties(document)
    submissions = [(party, party.submission) for party in everyone if party.submission]
    if not submissions:
        return
    pairs = [_pair(first, second, singletons) for first, second in combinations(everyone, 2) if second.submission]
    counted = CountedDocument(
        document=document,
        stamp=stamp,
        finished=max(submission.finished for _, submission in submissions),
        work={party.name: [_words(party), submission.active_seconds] for party, submission in submissions},
        alpha=(0, 0),
    )
    if tallies := [pair.tally for pair in pairs if pair.against == Layer.Kind.ANNOTATOR]:
        counted.alpha = _alpha([party for party, _ in submissions], singletons) if tallies[1:] else tallies[0]["alpha"]
        counted.figures = figures({**add_tallies(tallies), "alpha": counted.alpha})
        counted.conll = counted.figures["scores"]["conll"]["f1"]

    with transaction.atomic():
        # The lock keeps another count of this document waiting. There is none to lock if it has been deleted.
        if Document.objects.select_for_update(no_key=True).filter(pk=document.pk).first():
            CountedDocument.objects.filter(document=document).delete()
            counted.save()
            for pair in pairs:
                pair.counted = counted
            CountedPair.objects.bulk_create(pairs)


def _pair(first: Party, second: Party, singletons: bool) -> CountedPair:
    tally = dict(Comparison(first.value, second.value, singletons=singletons).tally())
    if first.submission:
        tally["alpha"] = _alpha([first, second], singletons)
    return CountedPair(against=first.kind, first=first.name, second=second.name, tally=tally)


def _alpha(annotators: Sequence[Party], singletons: bool) -> tuple[float, int]:
    from coref.agreement.alpha import alpha  # slow to import, and most reports have nothing new to count

    return alpha(comparable_chains([party.value for party in annotators], singletons=singletons))


def _words(party: Party) -> int:
    return sum(len(post.text.split()) for post in party.value.thread.posts)
