"""What is learnt. Features name only tags, classes and pronouns, so a model holds no word of its training text."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from functools import cached_property
from math import exp

from coref.resolvers.packing import pack, unpack


@dataclass(frozen=True)
class Model:
    tagger: bytes  # CRFsuite's own format
    groups: list[str]
    weights: dict[str, dict[str, float]]  # by the two mentions' types, then by feature; those under "" always count
    threshold: float = 0  # the score from which the best link is made
    calibration: tuple[float, float] = (1, 0)  # slope and intercept, from a best link's score to its log odds

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Model":
        parts = unpack(packed)
        return cls(parts["tagger.crfsuite"], **json.loads(parts["pairs.json"]))

    def to_bytes(self) -> bytes:
        fields = asdict(self)
        return pack({"tagger.crfsuite": fields.pop("tagger"), "pairs.json": json.dumps(fields).encode()})

    def score(self, types: str, features: list[str]) -> float:
        return sum(map(self._summed.get(types, self._summed[""]).__getitem__, features))

    def confidence(self, score: float) -> float:
        slope, intercept = self.calibration
        return round(1 / (1 + exp(-slope * score - intercept)), 3)

    @cached_property
    def _summed(self) -> dict[str, defaultdict[str, float]]:
        shared = self.weights[""]
        summed = {types: defaultdict(float, shared) for types in self.weights}
        for types in self.weights.keys() - {""}:
            for feature, weight in self.weights[types].items():
                summed[types][feature] += weight
        return summed
