"""Where a release has what. Restoring a text-free release reads this too, with no database."""

from pathlib import Path, PurePath
from typing import TypeVar

from coref.formats import Format

SPLITS = ("train", "dev", "test")
GOLD = "gold"
ANNOTATORS = "annotators"
OFFSETS = "offsets"  # the folder that a text-free release has in place of each format's

AnyPath = TypeVar("AnyPath", bound=PurePath)


def layer_folder(root: AnyPath, owner: str) -> AnyPath:
    return root / GOLD if owner == GOLD else root / ANNOTATORS / owner


def split_path(layer: Path, format: Format, split: str) -> Path:
    return layer / format.name / (split if format.folder else split + format.suffix)
