"""Resolvers suggest a layer for a document. A new one is a module with `find_chains`, and a line in `RESOLVERS`."""

from dataclasses import dataclass
from importlib import import_module

from coref.document import Document
from coref.errors import GoldthreadError
from coref.parsing import Progress, parse
from coref.resolvers.chains import as_entities
from coref.schemes import Scheme


@dataclass(frozen=True)
class Resolver:
    module: str  # has `find_chains(parsed document, scheme) -> list[Chain]`; imported on first use
    summary: str
    languages: tuple[str, ...]


RESOLVERS = {
    "rules": Resolver("coref.resolvers.rules", "deterministic sieves on spaCy's parses", ("en",)),
}
DEFAULT_RESOLVER = "rules"


def resolve(
    document: Document, scheme: Scheme, name: str = DEFAULT_RESOLVER, progress: Progress | None = None
) -> Document:
    """The document, parsed, with the resolver's layer in place of its own. `progress(done, total)` counts sentences."""
    if name not in RESOLVERS:
        raise GoldthreadError(f"There is no resolver {name!r}. Choose from {', '.join(RESOLVERS)}.")
    resolver = RESOLVERS[name]
    if document.language not in resolver.languages:
        raise GoldthreadError(
            f"The {name} resolver has no suggestions for the language {document.language!r}: "
            f"it knows {', '.join(resolver.languages)}."
        )
    parsed = parse(document, progress)
    chains = import_module(resolver.module).find_chains(parsed, scheme)
    return parsed.with_entities(as_entities(chains, parsed, scheme))
