"""The job that keeps the dashboard's stored figures up to date."""

import json
import zlib

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from annotator.agreement.counting import count_changed
from annotator.agreement.ranking import lowest
from annotator.agreement.stamps import add_stamps
from annotator.agreement.summing import build_report, load_counts
from annotator.agreement.visibility import hidden_ids, visible
from annotator.models import Summary
from corpus.access import member_of
from corpus.models import Job, Project

SHOWN_DOCUMENTS = 6


def compare(job: Job) -> None:
    project = job.project
    count_changed(project, job.report_progress)
    documents = load_counts(visible(project, ()))
    counted = {each.row.document_id for each in documents}
    summaries = []
    for hidden in {frozenset(counted.intersection(ids)) for ids in [[], *_hidden_from_reviewers(project)]}:
        shown = [each for each in documents if each.row.document_id not in hidden]
        report = build_report(project, shown)
        summaries.append(
            Summary(
                project=project,
                documents=sorted(counted - hidden),
                stamp=add_stamps(each.row.stamp for each in shown),
                report=report | {"documents": lowest(report["documents"])[:SHOWN_DOCUMENTS]},
                whole_report=zlib.compress(json.dumps(report).encode(), level=1),
            )
        )
    with transaction.atomic():
        project.summaries.all().delete()
        Summary.objects.bulk_create(summaries)


def _hidden_from_reviewers(project: Project) -> list[list[int]]:
    reviews = Q(memberships__is_manager=True) | Q(memberships__is_adjudicator=True)
    users = User.objects.filter(Q(is_superuser=True) | (Q(memberships__project=project) & reviews)).distinct()
    return [hidden_ids(member_of(user, project)) for user in users]
