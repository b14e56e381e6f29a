"""Which document an annotator works on next."""

from django.db import connection, transaction
from django.db.models import F

from annotator.models import Layer
from corpus.locks import lock_queue
from corpus.members import add_member
from corpus.models import Member, Project

# How many annotators each document wants. The share that gets several is spread evenly, and stays put as documents are
# added. Its parameters are `wanted_parameters`.
WANTED = """
    SELECT id, CASE WHEN mod((row_number() OVER (ORDER BY id) - 1) * %(share)s, 100) < %(share)s
        THEN %(several)s ELSE 1 END AS wanted
    FROM corpus_document WHERE project_id = %(project)s AND NOT practice
"""

# Documents that others have begun come first, so that agreement is known early.
_MOST_NEEDED = f"""
    SELECT id FROM ({WANTED}) AS document LEFT JOIN (
        SELECT document_id, count(*) FILTER (WHERE kind = 'annotator' AND state <> 'withdrawn') AS taken,
            bool_or(user_id = %(user)s OR kind = 'gold' AND state = 'finished') AS is_closed
        FROM annotator_layer WHERE kind <> 'model' GROUP BY document_id
    ) AS layers ON document_id = id
    WHERE coalesce(taken, 0) < wanted AND is_closed IS NOT TRUE
        AND id NOT IN (SELECT document_id FROM annotator_exposure WHERE user_id = %(user)s)
    ORDER BY coalesce(taken, 0) DESC, id LIMIT 1
"""


@transaction.atomic
def next_layer(member: Member) -> Layer | None:
    """The practice document, then the one they opened last, then one assigned to them, then one from the queue."""
    project, user = member.project, member.user
    lock_queue(project)  # two people must not both take a document's last place
    if member.pk is None:  # an admin: whoever annotates belongs on the Team page
        add_member(project, user, member.roles)
    unseen = project.documents.exclude(layers__user=user).exclude(exposures__user=user)

    document_id = unseen.filter(practice=True).values_list("pk", flat=True).first()
    if document_id is None:
        own = user.layers.filter(document__project=project, state__in=Layer.OPEN)
        if layer := own.order_by("-document__practice", F("opened").desc(nulls_last=True), "pk").first():
            return layer
        document_id = _most_needed(member)
    return Layer.objects.create(document_id=document_id, user=user) if document_id else None


def wanted_parameters(project: Project) -> dict[str, int]:
    return {"project": project.pk, "share": project.overlap_percent, "several": project.annotators_per_document}


def layers_wanted(project: Project, documents: int) -> int:
    """The sum of `WANTED` for so many documents."""
    share = project.overlap_percent
    with_several = (documents - 1) * share // 100 + 1 if documents and share else 0
    return documents + with_several * (project.annotators_per_document - 1)


def _most_needed(member: Member) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(_MOST_NEEDED, wanted_parameters(member.project) | {"user": member.user.pk})
        return next((document_id for (document_id,) in cursor), None)
