"""Rebuild the neural resolver's weights from GUM. docs/resolvers.md says what FOLDER holds."""

import argparse
import sys
from pathlib import Path

from coref.errors import GoldthreadError
from coref.resolvers.neural.weights import SHIPPED, write_weights
from coref.training.corpora import COMMERCIAL_GENRES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m coref.training", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--output", type=Path, help="instead of the shipped weights")
    parser.add_argument("--all-genres", action="store_true", help="also GUM's non-commercial texts; needs --output")
    args = parser.parse_args()
    if args.all_genres and not args.output:
        parser.error("weights from --all-genres may not be shipped, so they need an --output")
    try:
        from coref.training.recipe import train_heads

        print("Parsing and encoding GUM…", file=sys.stderr)
        heads = train_heads(args.folder, None if args.all_genres else COMMERCIAL_GENRES, _show_epoch)
        (args.output or SHIPPED).write_bytes(write_weights(heads))
    except ModuleNotFoundError as error:
        sys.exit(f"Training needs {error.name}: install goldthread[train].")
    except (OSError, GoldthreadError) as error:
        sys.exit(str(error))


def _show_epoch(done: int, total: int) -> None:
    print(f"Epoch {done} of {total}", file=sys.stderr)


if __name__ == "__main__":
    main()
