"""An evaluation is a job. Its arguments say what was asked, and its `Response` rows what each system answered."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from annotator.access import hidden_documents
from annotator.lab.gold import Keys, final_gold
from annotator.layers import read_layer
from annotator.models import Layer, Response, Version
from annotator.records import span_key
from annotator.suggestions import resolver_in_use
from coref.errors import GoldthreadError
from coref.evaluation.folds import Fold, deal
from coref.evaluation.plan import Plan, System
from coref.metrics.overlap import chains_of
from coref.resolvers import RESOLVERS
from corpus.accounts import find_user
from corpus.jobs import enqueue
from corpus.models import Job, Member, Project

if TYPE_CHECKING:
    from coref.evaluation.experiment import Result

KEPT = 20


def request(
    project: Project,
    resolvers: Sequence[str],
    layers: Sequence[str],
    plan: Plan,
    split: str | None = None,
    user: User | None = None,
) -> Job:
    """`resolvers` may name versions, and `layers` names users. With neither, it is of the resolver in use."""
    if not (resolvers or layers):
        name, version = resolver_in_use(project)
        resolvers = [str(version) if version and not plan.fold_count else name]
    owners = list(dict.fromkeys(find_user(name).username for name in layers))
    asked: dict[str, Any] = {
        "resolvers": list(dict.fromkeys(name.strip().casefold() for name in resolvers)),
        "layers": owners,
        "plan": asdict(plan),
        "split": split or None,
    }
    plan.check(_systems(project, asked), project.language)
    gold = _gold(project, asked)
    if plan.fold_count:
        _folds(project, list(gold.values_list("document__name", flat=True)), plan)
    ended = evaluations(project).exclude(state__in=Job.UNFINISHED)
    Job.objects.filter(pk__in=list(ended.values_list("pk", flat=True)[KEPT - 1 :])).delete()
    return enqueue("evaluation", project, user=user, **asked)


def evaluations(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(kind="evaluation").order_by("-pk")


def evaluate(job: Job) -> None:
    gold = list(_gold(job.project, job.arguments))
    Response.objects.filter(job=job).delete()
    for label, number, response, tally in _results(job, gold):
        Response.objects.create(
            job=job,
            document=gold[number].document,
            system=label,
            gold_version=gold[number].version,
            chains=[list(map(span_key, chain)) for chain in chains_of(response)],
            tally=tally,
        )


def responses(job: Job, viewer: Member | None = None) -> QuerySet[Response]:
    found = Response.objects.filter(job=job, document__deleted=None).order_by("document")
    return found.exclude(document__in=hidden_documents(viewer)) if viewer else found


def summary(job: Job, viewer: Member | None = None) -> list[dict[str, Any]]:
    """Of a job that is done. Empty if the viewer may see none of its documents."""
    from coref.evaluation.summary import summarise

    tallies = list(responses(job, viewer).values_list("system", "document", "tally"))
    rows = Plan(**job.arguments["plan"]).rows(_systems(job.project, job.arguments))
    return summarise(rows, tallies) if tallies else []


def layer_label(username: str) -> str:
    return f"{username}'s layer"


def _results(job: Job, gold: list[Layer]) -> Iterator["Result"]:
    from coref.evaluation.experiment import result, run

    project, asked = job.project, job.arguments
    keys, plan = Keys(gold, asked["layers"]), Plan(**asked["plan"])
    for username in asked["layers"]:
        for number, key in enumerate(keys):
            layer = gold[number].document.layers.get(user__username=username)
            yield result(layer_label(username), number, key, read_layer(layer, key), project.scheme)
    versions = _versions(project)
    systems = [
        system._replace(model=bytes(versions[system.label].model)) if system.label in versions else system
        for system in _systems(project, asked)
    ]
    folds = _folds(project, [layer.document.name for layer in gold], plan)
    yield from run(systems, keys, project.scheme, plan, job.report_progress, folds)


def _folds(project: Project, names: Sequence[str], plan: Plan) -> list[Fold]:
    return deal(names, plan.fold_count, set(project.split_places.filter(split="test").values_list("name", flat=True)))


def _versions(project: Project) -> dict[str, Version]:
    return {str(version): version for version in project.versions.defer("model", "trial")}


def _systems(project: Project, asked: dict[str, Any]) -> list[System]:
    """Without their models."""
    known = {name: name for name in RESOLVERS} | {name: each.resolver for name, each in _versions(project).items()}
    for name in asked["resolvers"]:
        if name not in known:
            raise GoldthreadError(f"There is no resolver {name!r}. Choose from {', '.join(known)}.")
    resolvers = [System(name, known[name]) for name in asked["resolvers"]]
    return resolvers + [System(layer_label(username), None) for username in asked["layers"]]


def _gold(project: Project, asked: dict[str, Any]) -> QuerySet[Layer]:
    """Only documents on which every system can be scored fairly."""
    gold = _some(final_gold(project), "No document has final gold yet. Adjudicate one first.")
    if split := asked["split"]:
        gold = gold.filter(document__name__in=project.split_places.filter(split=split).values("name"))
        _some(gold, f"No gold is in the {split} split. A release or a training gives documents their splits.")
    for name, version in _versions(project).items():
        if name in asked["resolvers"]:
            gold = _some(gold.exclude(document__name__in=version.trained_on), f"{name} was trained on all of the gold.")
    for username in asked["layers"]:
        finished = Layer.objects.filter(user__username=username, state=Layer.State.FINISHED).values("document")
        gold = _some(gold.filter(document__in=finished), f"{username} has finished none of these documents.")
    return gold


def _some(gold: QuerySet[Layer], otherwise: str) -> QuerySet[Layer]:
    if not gold.exists():
        raise GoldthreadError(otherwise)
    return gold
