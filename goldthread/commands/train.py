"""`goldthread train`: adapt a resolver to a project's gold."""

from argparse import ArgumentParser, Namespace

from coref.evaluation.tables import as_text
from coref.resolvers import RESOLVERS
from goldthread.progress import wait_for
from goldthread.services import connected


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project", metavar="SLUG", required=True)
    parser.add_argument("--resolver", metavar="NAME", help=f"{', '.join(RESOLVERS)} (default: the project's)")
    parser.add_argument("--use", action="store_true", help="if the new version is better, suggest with it from now on")


def run(args: Namespace) -> None:
    with connected() as installation:
        from annotator.lab.training import request_training, use_version
        from corpus.projects import find_project

        project = find_project(args.project)
        job = request_training(project, args.resolver or project.resolver)
        wait_for(job, installation, "Training")
        version = project.versions.defer("model").get(job=job)
        current = version.trial[0]
        print(as_text(version.trial))
        print(f"{version} was trained on {len(version.trained_on):,} documents, and tried on {current['documents']:,}.")
        if not version.is_better:
            print(f"It is not better than {current['label']}, which stays in use.")
        elif args.use:
            use_version(version)
            print(f"It is better than {current['label']}, and is now in use.")
        else:
            print(f"It is better than {current['label']}. The project's lab offers it.")
