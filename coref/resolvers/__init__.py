"""Resolvers suggest a layer for a document. A new one is a module with `find_chains`, and a line in `RESOLVERS`.

`find_chains(parsed document, scheme)` returns a list of `Chain`. If the resolver's line says so, it also takes
`mentions=`, the spans to link in place of finding its own, and `model=`, what its `train` has returned.
"""

import os
from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module

from coref.document import Document, Span
from coref.errors import GoldthreadError
from coref.parsing import Progress, parse
from coref.resolvers.chains import Chain, as_entities
from coref.schemes import Scheme


@dataclass(frozen=True)
class Resolver:
    name: str  # also of its module here, which is imported on first use
    summary: str
    languages: tuple[str, ...] = ("en",)
    takes_mentions: bool = False
    setting: str | None = None  # an environment variable that it cannot work without

    @property
    def is_ready(self) -> bool:
        return not self.setting or bool(os.environ.get(self.setting))

    def check_ready(self) -> None:
        if not self.is_ready:
            raise GoldthreadError(f"The {self.name} resolver needs the environment variable {self.setting}.")


RESOLVERS = {
    resolver.name: resolver
    for resolver in (Resolver("rules", "Deterministic sieves on spaCy's parses", takes_mentions=True),)
}
DEFAULT_RESOLVER = "rules"


def find_resolver(name: str) -> Resolver:
    if name.casefold() not in RESOLVERS:
        raise GoldthreadError(f"There is no resolver {name!r}. Choose from {', '.join(RESOLVERS)}.")
    return RESOLVERS[name.casefold()]


def resolve(
    document: Document,
    scheme: Scheme,
    name: str = DEFAULT_RESOLVER,
    progress: Progress | None = None,
    *,
    model: bytes | None = None,
    mentions: Collection[Span] | None = None,
) -> Document:
    """The document, parsed, with the resolver's layer in place of its own. `progress(done, total)` counts sentences."""
    resolver = find_resolver(name)
    resolver.check_ready()
    if document.language not in resolver.languages:
        raise GoldthreadError(
            f"The {name} resolver has no suggestions for the language {document.language!r}: "
            f"it knows {', '.join(resolver.languages)}."
        )
    if mentions is not None and not resolver.takes_mentions:
        raise GoldthreadError(f"The {name} resolver finds its own mentions, and cannot be given the gold's.")
    parsed = parse(document, progress)
    given = {key: value for key, value in (("model", model), ("mentions", mentions)) if value is not None}
    chains: list[Chain] = import_module(f"{__name__}.{resolver.name}").find_chains(parsed, scheme, **given)
    return parsed.with_entities(as_entities(chains, parsed, scheme))
