"""Two layers side by side: what the dashboard counts, and the mentions behind each count."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from coref.agreement.forms import FORMS, forms
from coref.agreement.kinds import KINDS, Case, disagreements
from coref.agreement.places import PLACES
from coref.agreement.tally import Tally
from coref.document import Document, Span
from coref.metrics import Scores
from coref.metrics.overlap import Chains, Overlap, chains_of

# What can be asked of `Comparison.cases`, with its title.
TOPICS = {
    "all": "All mentions",
    "finding": "Finding mentions",
    "linking": "Linking the mentions that both found",
    "types": "Entity types",
    **{f"places/{name}": title for name, (title, _) in PLACES.items()},
    **{f"found/{name}": f"Finding {title.lower()}" for name, title in FORMS.items()},
    **{f"linked/{name}": f"Linking {title.lower()}" for name, title in FORMS.items()},
    **{f"kinds/{name}": title for name, title in KINDS.items()},
}


def comparable_chains(layers: Sequence[Document], *, singletons: bool) -> list[list[list[Span]]]:
    """Each layer's chains in reading order, within the posts that all of the layers have."""
    seen = set.intersection(*({post.id for post in layer.thread.posts} for layer in layers))
    order = {post.id: n for n, post in enumerate(layers[0].thread.posts) if post.id in seen}

    def chains(layer: Document) -> list[list[Span]]:
        placed = (sorted((order[s.post], s) for s in chain if s.post in order) for chain in chains_of(layer))
        return [[span for _, span in chain] for chain in sorted(placed) if len(chain) >= (1 if singletons else 2)]

    return [chains(layer) for layer in layers]


class Comparison:
    """The first layer is taken as the key, and the second as the response."""

    def __init__(self, first: Document, second: Document, *, singletons: bool) -> None:
        self.first, self.second = first, second
        key, response = comparable_chains([first, second], singletons=singletons)
        self.table = Overlap(key, response)
        self._ours, self._theirs = ({m.span: e for e, m in layer.mentions()} for layer in (first, second))
        self._in_key, self._in_response = set(_all(key)), set(_all(response))
        self._in_both = self._in_key & self._in_response

    def tally(self) -> Tally:
        linking = Overlap(_only(self.table.key, self._in_both), _only(self.table.response, self._in_both))
        return {
            **{f"scores/{name}": counts for name, counts in Scores.of(self.table).counts.items()},
            **{f"linking/{name}": counts for name, counts in Scores.of(linking).counts.items()},
            **{t: (len(both), len(key), len(both), len(response)) for t, (key, response, both) in self._picked.items()},
            **{f"types/{one}\t{other}": (count,) for (one, other), count in Counter(self._types.values()).items()},
            **{f"cases/{topic}": (len(self._differing(topic)), len(self._agreed(topic))) for topic in TOPICS},
        }

    def cases(self, topic: str, *, agreed: bool = False) -> list[Case]:
        """The mentions on which the layers differ in one of TOPICS, or else agree, in reading order."""
        found = [Case(span, span) for span in self._agreed(topic)] if agreed else self._differing(topic)
        order = {post.id: n for n, post in enumerate(self.first.thread.posts)}
        return sorted(found, key=lambda case: (order[case.span.post], case.span, case.kind or ""))

    def _differing(self, topic: str) -> list[Case]:
        if topic in self._picked:
            key, response, both = self._picked[topic]
            return [self._case(span) for span in (key | response) - both]
        if topic == "types":
            return [self._case(span) for span, (one, other) in self._types.items() if one != other]
        kinds = {"all": KINDS, "finding": ("missed", "boundary"), "linking": ("wrong_entity", "split")}
        wanted = kinds.get(topic, (topic.removeprefix("kinds/"),))
        return [case for case in self._disagreements if case.kind in wanted]

    def _agreed(self, topic: str) -> Collection[Span]:
        if topic in self._picked:
            return self._picked[topic][2]
        if topic == "types":
            return [span for span, (one, other) in self._types.items() if one == other]
        if topic == "finding":
            return self._in_both
        if topic in ("all", "linking"):
            disputed = {case.first for case in self._disagreements}
            split_off = {case.first for case in self._disagreements if case.kind == "split"}
            parts = (spans for spans in self.table.shared.values() if split_off.isdisjoint(spans))
            return [span for spans in parts for span in spans if span not in disputed]
        return ()

    def _case(self, span: Span) -> Case:
        return Case(span if span in self._in_key else None, span if span in self._in_response else None)

    @cached_property
    def _disagreements(self) -> list[Case]:
        return list(disagreements(self.table, self.first.texts()))

    @cached_property
    def _types(self) -> dict[Span, tuple[str, str]]:
        types = {span: (self._ours[span].type, self._theirs[span].type) for span in self._in_both}
        return {span: (one, other) for span, (one, other) in types.items() if one and other}

    @cached_property
    def _picked(self) -> dict[str, tuple[set[Span], set[Span], set[Span]]]:
        """For each breakdown, the mentions that it counts in the key and in the response, and those that are right."""
        sides = (self.table.key, self.table.response, list(self.table.shared.values()))

        def pick(choose: Callable[[Chains], list[Span]]) -> tuple[set[Span], set[Span], set[Span]]:
            key, response, both = (set(choose(side)) for side in sides)
            return key, response, both

        picked = {f"places/{name}": pick(choose) for name, (_, choose) in PLACES.items()}
        if self.first.language.startswith("en"):
            form_of = forms(self.first, self._in_key | self._in_response)
            for stage, (key, response, both) in (("found", pick(_all)), ("linked", pick(_not_first))):
                for form in FORMS:
                    fitting = {span for span, its in form_of.items() if its == form}
                    picked[f"{stage}/{form}"] = (key & fitting, response & fitting, both & fitting)
        return picked


def _all(chains: Chains) -> list[Span]:
    return [span for chain in chains for span in chain]


def _not_first(chains: Chains) -> list[Span]:
    return [span for chain in chains for span in chain[1:]]


def _only(chains: Chains, spans: set[Span]) -> Chains:
    return [kept for chain in chains if (kept := [span for span in chain if span in spans])]
