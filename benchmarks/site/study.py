"""Who and what is in the benchmark's project."""

from enum import Enum, auto

SLUG = "study"
MANAGER = "manager"
ANNOTATORS = [f"annotator{n}" for n in range(10)]
SEEDS = 20  # different documents, of which a corpus holds copies
USUAL, LARGE = 500, 5_000


class Stage(Enum):
    UNTOUCHED = auto()  # it has only suggestions
    OPEN = auto()  # one annotator has finished, and one is at work
    ANNOTATED = auto()
    ADJUDICATING = auto()
    GOLD = auto()


# By seed, which are numbered from the shortest. Pages of one document are timed on the longest of its stage.
_STAGES = {
    Stage.UNTOUCHED: (2,),
    Stage.OPEN: (5, 19),
    Stage.ADJUDICATING: (18,),
    Stage.GOLD: (0, 8, 15),
}


def stage_of(seed: int) -> Stage:
    return next((stage for stage, seeds in _STAGES.items() if seed in seeds), Stage.ANNOTATED)


def seed_name(seed: int) -> str:
    return f"thread{seed}"


def longest(stage: Stage) -> str:
    """That document's name."""
    return seed_name(max(seed for seed in range(SEEDS) if stage_of(seed) == stage))
