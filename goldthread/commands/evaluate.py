"""`goldthread evaluate`: on a file or a test of bias it needs no database."""

import json
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import Any

from coref.errors import GoldthreadError
from coref.evaluation import bias, experiment
from coref.evaluation.folds import deal
from coref.evaluation.plan import DEFAULT_FOLDS, Plan, System
from coref.evaluation.summary import summarise
from coref.evaluation.tables import as_text
from coref.formats import read_documents
from coref.metrics.tables import aligned, coefficient, percent
from coref.parsing import parse
from coref.report import Report
from coref.resolvers import DEFAULT_RESOLVER, RESOLVERS, find_resolver, resolve
from coref.schemes import DEFAULT_SCHEME, SCHEMES, find_scheme
from goldthread.progress import printed_progress, wait_for

_SHOWN_OF_EACH_KIND = 5


def add_arguments(parser: ArgumentParser) -> None:
    key = parser.add_mutually_exclusive_group(required=True)
    key.add_argument("key", nargs="?", metavar="KEY", type=Path, help="an annotated file, or a folder of them")
    key.add_argument("--project", metavar="SLUG", help="score against its final gold, and keep the result in its lab")
    key.add_argument("--gap", metavar="FOLDER", type=Path, help="GAP, by gender")
    key.add_argument("--winobias", metavar="FOLDER", type=Path, help="WinoBias, pro- against anti-stereotypical")
    parser.add_argument(
        "--resolver",
        action="append",
        default=[],
        metavar="NAME",
        help=f"{', '.join(RESOLVERS)}, or a project's version such as rules-v1; repeat it, or use commas",
    )
    parser.add_argument("--layer", action="append", default=[], metavar="USER", help="score a project's layer too")
    parser.add_argument("--scheme", help=f"of KEY: {', '.join(SCHEMES)} (default: {DEFAULT_SCHEME})")
    parser.add_argument("--split", choices=("dev", "test"), help="of a project (default: all) or a bias test (test)")
    parser.add_argument("--gold-mentions", action="store_true", help="give the resolvers the key's mentions to link")
    parser.add_argument("--folds", type=int, default=0, metavar="N", help="also train each, by cross-validation")
    parser.add_argument("--curve", action="store_true", help=f"also train on 25%% and 50%% ({DEFAULT_FOLDS} folds)")
    parser.add_argument("--ablate", action="store_true", help="also train pairwise without each group of features")
    parser.add_argument("--json", action="store_true")


def run(args: Namespace) -> None:
    plan = Plan(args.gold_mentions, args.folds, args.curve, args.ablate)
    names = [name.strip().casefold() for given in args.resolver for name in given.split(",") if name.strip()]
    names = list(dict.fromkeys(names or ["pairwise"] * args.ablate))
    _refuse_unused_options(args, plan)
    if args.gap or args.winobias:
        _test_bias(args, names or [DEFAULT_RESOLVER])
        return
    summary = _on_project(args, names, plan) if args.project else _on_file(args, names or [DEFAULT_RESOLVER], plan)
    print(json.dumps({"systems": summary}, indent=2) if args.json else as_text(summary).rstrip())


def _refuse_unused_options(args: Namespace, plan: Plan) -> None:
    for is_unused, message in (
        (args.layer and not args.project, "--layer needs --project. To score one file against another, use `score`."),
        (args.scheme and args.project, "A project has its own scheme: leave --scheme out."),
        (args.split and args.key, "A file has no splits: leave --split out."),
        (plan != Plan() and not (args.key or args.project), "The tests of bias take resolvers as they are."),
    ):
        if is_unused:
            raise GoldthreadError(message)


def _on_file(args: Namespace, names: list[str], plan: Plan) -> list[dict[str, Any]]:
    scheme, systems = find_scheme(args.scheme or DEFAULT_SCHEME), [System(name, name) for name in names]
    report = Report()
    keys = list(read_documents(args.key, report))
    print(report.as_text(_SHOWN_OF_EACH_KIND), end="", file=sys.stderr)
    if not any(key.entities for key in keys):
        raise GoldthreadError(f"{args.key} has no entities to score against.")
    for language in {key.language for key in keys}:
        plan.check(systems, language)
    if folds := deal([key.thread.id for key in keys], plan.fold_count):
        keys = list(map(parse, keys))  # once, and not for each fold
    results = experiment.run(systems, keys, scheme, plan, printed_progress("Evaluating"), folds)
    return summarise(plan.rows(systems), ((each.label, each.number, each.tally) for each in results))


def _on_project(args: Namespace, names: list[str], plan: Plan) -> list[dict[str, Any]]:
    from goldthread.services import connected

    with connected() as installation:
        from annotator.lab import evaluations
        from corpus.projects import find_project

        job = evaluations.request(find_project(args.project), names, args.layer, plan, args.split)
        wait_for(job, installation, "Evaluating")
        return evaluations.summary(job)


def _test_bias(args: Namespace, names: list[str]) -> None:
    test, folder = (bias.gap, args.gap) if args.gap else (bias.winobias, args.winobias)
    scheme, resolvers = find_scheme(args.scheme or DEFAULT_SCHEME), [find_resolver(name).name for name in names]
    for name in resolvers:
        RESOLVERS[name].check_ready()
    found = {name: test(folder, args.split or "test", partial(resolve, scheme=scheme, name=name)) for name in resolvers}
    if args.json:
        print(json.dumps(found, indent=2))
        return
    rows = [
        [name, *(coefficient(value) if part == "bias" else percent(value, 1) for part, value in figures.items())]
        for name, figures in found.items()
    ]
    print(aligned([["F1", *map(str.capitalize, found[resolvers[0]])], *rows]), end="")
