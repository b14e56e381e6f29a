"""Training a version on the releases' train split, and trying it on their dev split. The test split is never read."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet

from annotator.lab.gold import Keys, final_gold
from annotator.models import Layer, Version
from annotator.pseudonym_keys import lock_releases
from annotator.releases.layout import SPLITS
from annotator.releases.splits import splits_of
from annotator.suggestions import choose_resolver, resolver_in_use
from coref.errors import GoldthreadError
from coref.evaluation.plan import Plan, System
from coref.resolvers import find_resolver
from corpus.jobs import enqueue
from corpus.models import Job, Project

LEAST_DOCUMENTS = len(SPLITS)
_TRIAL_TOKENS = 30_000
_NEW = "the new version"


def request_training(project: Project, name: str, user: User | None = None) -> Job:
    resolver = find_resolver(name)
    resolver.check(project.language)
    find_resolver(resolver_in_use(project)[0]).check_ready()  # the new version will be tried against it
    _split_gold(project)
    return enqueue("training", project, user=user, resolver=resolver.name)


def use_named(project: Project, name: str) -> int:
    """As `choose_resolver`, for the name of a resolver or of a version."""
    version = next((each for each in project.versions.defer("model") if str(each) == name.casefold()), None)
    return use_version(version) if version else choose_resolver(project, name)


def use_version(version: Version) -> int:
    """As `choose_resolver`."""
    if not version.is_better:
        raise GoldthreadError(f"{version} was no better than {version.trial[0]['label']}, so it is not offered.")
    return choose_resolver(version.project, version.resolver, version)


def train(job: Job) -> None:
    from coref.evaluation.experiment import run
    from coref.evaluation.summary import summarise
    from coref.resolvers.learning import MAX_TOKENS, Learner, up_to

    project, name = job.project, job.arguments["resolver"]
    if project.versions.filter(job=job).exists():
        return
    training, trying = map(list, _split_gold(project))
    documents = list(up_to(MAX_TOKENS, Keys(training)))
    # The bar's first three quarters are the training, and its last is the trial.
    model = Learner(name, project.scheme).learn(documents, lambda done, of: job.report_progress(3 * done, 4 * of))

    current, version = resolver_in_use(project)
    systems = [System(str(version or current), current, bytes(version.model) if version else None)]
    systems.append(System(_NEW, name, model))
    keys = list(up_to(_TRIAL_TOKENS, Keys(trying)))
    results = run(systems, keys, project.scheme, Plan(), lambda done, of: job.report_progress(3 * of + done, 4 * of))
    trial = summarise(Plan().rows(systems), ((each.label, each.number, each.tally) for each in results))

    with transaction.atomic():
        lock_releases(project)
        Version.objects.create(
            project=project,
            job=job,
            resolver=name,
            number=project.versions.aggregate(last=Max("number", default=0))["last"] + 1,
            model=model,
            trained_on=[document.thread.id for document in documents],
            trial=trial,
            is_better=_is_better(trial[1]["differences"]),
        )


def _is_better(differences: dict[str, Any]) -> bool:
    """A higher CoNLL F1, which is not bought with the figure that users care about most."""
    return (differences["conll"]["gain"] or 0) > 0 and (differences["comment_to_article"]["gain"] or 0) >= 0


@transaction.atomic
def _split_gold(project: Project) -> tuple[QuerySet[Layer], QuerySet[Layer]]:
    """The train and dev splits, newest first. This places documents for good, so no release tests on the first."""
    lock_releases(project)
    names = dict(final_gold(project).values_list("pk", "document__name"))
    splits = splits_of(project, names.values())
    training, trying, testing = ([pk for pk, name in names.items() if splits[name] == split] for split in SPLITS)
    if len(names) < LEAST_DOCUMENTS and not (training and trying):
        raise GoldthreadError(
            f"Training needs final gold on at least {LEAST_DOCUMENTS} documents. "
            f"There is some on {len(names)}. Adjudicate more first."
        )
    if not (training and trying):
        raise GoldthreadError(
            f"Training needs final gold in both the train and the dev split. It is on {len(training)} documents of "
            f"train, {len(trying)} of dev and {len(testing)} of test, which keep their splits. Adjudicate more first."
        )
    newest_first = final_gold(project).reverse()
    return newest_first.filter(pk__in=training), newest_first.filter(pk__in=trying)
