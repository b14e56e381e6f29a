"""A question for the adjudicator, with each layer's answer to it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from coref.document import Mention, Span

Answer = TypeVar("Answer", bound=Hashable)


@dataclass(frozen=True)
class Option:
    layers: tuple[int, ...]  # those that give this answer
    mentions: tuple[Mention, ...] = ()  # which of the dispute's spans are mentions
    follows: str | None = None  # the key of the part whose entity they are in; the dispute's own, to stand apart
    value: Any = None  # of a detail. An apposition's is its other side's spans, and a group's its members' keys


@dataclass(frozen=True)
class Dispute:
    """What is asked is its `topic`:

    - "mention": whether these spans are mentions, with which edges, and (if the options say so) of which entity;
    - "link": which entity a part is in, whose mentions everyone has;
    - "mention detail", "entity detail": the value of `field`.
    """

    topic: Literal["mention", "link", "mention detail", "entity detail"]
    part: str
    spans: tuple[Span, ...]  # in reading order
    options: tuple[Option, ...]
    field: str | None = None  # a mention's or an entity's, or the name of one of the scheme's attributes


def sides(answers: Mapping[int, Answer]) -> dict[Answer, tuple[int, ...]]:
    """The layers that give each answer, in the layers' order."""
    found = defaultdict(list)
    for layer in sorted(answers):
        found[answers[layer]].append(layer)
    return {answer: tuple(layers) for answer, layers in found.items()}
