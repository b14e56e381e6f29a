"""Rebuild the shipped weights from GUM and the written texts. docs/resolvers.md says what FOLDER holds."""

import argparse
import sys
from pathlib import Path

from coref.errors import GoldthreadError
from coref.parsing import parse
from coref.resolvers.neural.weights import SHIPPED, write_model
from coref.resolvers.rules.salience import SALIENCE_FILE
from coref.training.corpora import COMMERCIAL_GENRES, read_gum
from coref.training.salience import salience_table
from coref.training.written import written_documents


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m coref.training", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--rules", action="store_true", help="the pronouns' weights of `rules`, not those of `neural`")
    parser.add_argument("--output", type=Path, help="instead of the shipped weights")
    parser.add_argument("--all-genres", action="store_true", help="also GUM's non-commercial texts; needs --output")
    args = parser.parse_args()
    if args.all_genres and not args.output:
        parser.error("weights from --all-genres may not be shipped, so they need an --output")
    genres = None if args.all_genres else COMMERCIAL_GENRES
    try:
        print("Reading the texts…", file=sys.stderr)
        if args.rules:
            golds = map(parse, [*read_gum(args.folder, "train", genres=genres), *written_documents()])
            (args.output or SALIENCE_FILE).write_text(salience_table(golds), encoding="utf-8")
        else:
            from coref.training.recipe import train_model

            (args.output or SHIPPED).write_bytes(write_model(train_model(args.folder, genres, _show_epoch)))
    except ModuleNotFoundError as error:
        sys.exit(f"Training needs {error.name}: install goldthread[train].")
    except (OSError, GoldthreadError) as error:
        sys.exit(str(error))


def _show_epoch(done: int, total: int) -> None:
    print(f"Epoch {done} of {total}", file=sys.stderr)


if __name__ == "__main__":
    main()
