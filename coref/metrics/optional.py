"""MUC's optional mentions (STATUS="OPT"): a response may have them, and loses nothing if it does not."""

from coref.document import Document, Span


def optional_spans(key: Document) -> set[Span]:
    mentions = (mention for entity in key.entities for mention in entity.mentions if mention.attributes)
    return {mention.span for mention in mentions if mention.attributes.get("status") == "optional"}


def without_unfound(key: list[list[Span]], optional: set[Span], found: set[Span]) -> list[list[Span]]:
    """The key less the optional mentions that were not found. A mention that only they led to is optional as well."""
    chains = []
    for chain in key:
        kept = [span for span in chain if span in found or span not in optional]
        if len(kept) > 1 or len(kept) == len(chain) or found.intersection(kept):
            chains.append(kept)
    return chains
