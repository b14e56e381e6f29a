"""Annotation schemes. They are data: code asks a scheme what it has, never which one it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from coref.errors import GoldthreadError


@dataclass(frozen=True)
class Scheme:
    name: str
    title: str
    singletons: bool  # whether exports and scores keep entities of one mention
    entity_types: tuple[str, ...] = ()
    head: str | None = None  # what the scheme calls a mention's head, if it marks one
    groups: bool = False
    apposition: bool = False
    attributes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of a mention, with their values

    @property
    def guidelines(self) -> str:
        """Markdown: the scheme's own rules, then those for threads."""
        folder = Path(__file__).parent / "guidelines"
        return "\n".join((folder / f"{name}.md").read_text(encoding="utf-8") for name in (self.name, "threads"))


COREFUD_TYPES = (
    *("person", "place", "organization", "animal", "plant", "object"),
    *("substance", "time", "number", "abstract", "event", "other"),
)

SCHEMES = {
    scheme.name: scheme
    for scheme in (
        Scheme("ontonotes", "OntoNotes", singletons=False, apposition=True),
        Scheme("all-mentions", "All mentions", singletons=True, entity_types=COREFUD_TYPES, head="head", groups=True),
        Scheme(
            "ace",
            "ACE",
            singletons=True,
            entity_types=("PER", "ORG", "LOC", "FAC", "WEA", "VEH", "GPE"),
            head="head",
            attributes={"form": ("name", "nominal", "pronoun"), "metonymy": ("yes",)},
        ),
        Scheme("muc", "MUC", singletons=False, head="minimal span", attributes={"status": ("optional",)}),
    )
}
DEFAULT_SCHEME = "ontonotes"


def find_scheme(name: str) -> Scheme:
    """By name or title, in any letter case."""
    for scheme in SCHEMES.values():
        if name.casefold() in (scheme.name, scheme.title.casefold()):
            return scheme
    raise GoldthreadError(f"There is no scheme {name!r}. Choose from {', '.join(SCHEMES)}.")
