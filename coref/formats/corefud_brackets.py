"""Writing a document's mentions as CorefUD's `Entity` and `SplitAnte` attributes."""

from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache

from coref.document import Entity
from coref.formats.conllu import ENTITY_FIELDS, GUESSED_HEAD, bracket_value
from coref.formats.grid import Grid, Placed
from coref.schemes import COREFUD_TYPES

_TYPES = {kind: kind for kind in ("", *COREFUD_TYPES)} | {
    **{"per": "person", "org": "organization", "organisation": "organization", "wea": "object", "veh": "object"},
    **dict.fromkeys(("loc", "gpe", "fac", "location"), "place"),
}


class Brackets:
    """`cells` has the attributes by token. The entities are numbered after those `before` them in the file."""

    def __init__(self, grid: Grid, before: int) -> None:
        self._grid = grid
        self._firsts = [row.first for row in grid.rows]
        self._opening: defaultdict[int, list[tuple[int, int, str]]] = defaultdict(list)
        self._closing: defaultdict[int, list[tuple[int, int, str]]] = defaultdict(list)
        self._single: defaultdict[int, str] = defaultdict(str)
        self._guessed = self._narrowed = self._written = 0
        chains = grid.chains(gaps=True)
        ids = {entity.id: f"e{number}" for number, (entity, _) in enumerate(chains, before + 1)}
        self.count = len(chains)
        self.all_guessed = bool(chains) and not any(placed.mention.head for _, chain in chains for placed in chain)
        for entity, chain in chains:
            kind = _TYPES.get((entity.type or "").lower(), "other")
            details = _details(entity, kind)
            for placed in chain:
                self._add(ids[entity.id], kind, placed, details)
                details = []
        self.cells = {token: self._cell(token) for token in {*self._opening, *self._closing, *self._single}}
        for entity, chain in chains:
            if entity.members:
                self._add_group(entity, chain[0], ids)
        self._report_heads()

    def _add(self, id: str, kind: str, placed: Placed, details: list[str]) -> None:
        runs, mention = placed.runs, placed.mention
        other = [*map(_pair, sorted(mention.attributes.items())), *details]
        if not (mention.head or self.all_guessed):
            other.append(f"{GUESSED_HEAD}:yes")
        fields = f"-{kind}-{self._head(placed)}-{','.join(other)}".removesuffix("-")
        for part, (first, last) in enumerate(runs, 1):
            label = f"{id}[{part}/{len(runs)}]" if len(runs) > 1 else id
            self._written += 1
            if first == last:
                self._single[first] += f"({label}{fields})"
            else:
                self._opening[first].append((-last, self._written, f"({label}{fields}"))
                self._closing[last].append((-first, -self._written, f"{label})"))

    def _cell(self, token: int) -> str:
        """Closings come before openings. A one-word mention follows the openings, or else precedes the closings."""
        single, opening, closing = self._single.get(token, ""), self._opening.get(token), self._closing.get(token)
        closings = _in_order(closing) if closing else ""
        return f"Entity={closings}{_in_order(opening)}{single}" if opening else f"Entity={single}{closings}"

    def _head(self, placed: Placed) -> int:
        """Its position among the mention's words, from 1: the marked head, or the parse's, or else the first word."""
        runs, mention = placed.runs, placed.mention
        if runs[0][0] == runs[-1][1]:
            return 1
        if mention.head:
            first, last = self._grid.run(mention.span.post, mention.head)
            if first == last and runs[0][0] <= first <= runs[0][1]:
                return first - runs[0][0] + 1
            self._narrowed += first != last or not any(start <= first <= end for start, end in runs)
        words = [token for start, end in runs for token in range(start, end + 1)]
        marked = [token for token in words if first <= token <= last] if mention.head else []
        row = self._grid.rows[bisect_right(self._firsts, words[0]) - 1]
        if heads := row.sentence.heads:
            within = set(marked or words)
            top = next((token for token in marked or words if heads[token - row.first] + row.first not in within), None)
            return 1 if top is None else words.index(top) + 1
        self._guessed += not marked
        return words.index(marked[-1]) + 1 if marked else 1

    def _add_group(self, entity: Entity, first: Placed, ids: dict[str, str]) -> None:
        members = [ids[member] for member in dict.fromkeys(entity.members) if member in ids and member != entity.id]
        if len(members) > 1:
            token, links = first.runs[0][0], ",".join(f"{member}<{ids[entity.id]}" for member in members)
            self.cells[token] += f",{links}" if "|SplitAnte=" in self.cells[token] else f"|SplitAnte={links}"
        else:
            message = "CorefUD's split antecedents need two members, and this group has fewer."
            self._grid.report.add("groups left out", message, self._grid.document.thread.id, span=first.mention.span)

    def _report_heads(self) -> None:
        report, thread = self._grid.report, self._grid.document.thread.id
        if self._guessed:
            message = (
                f"The first word stands in for heads that nobody marked ({self._guessed:,}). Score by exact match."
            )
            report.add("placeholders written", message, thread)
        if self._narrowed:
            report.add("head changed", f"Heads were cut to one word of their mention ({self._narrowed:,}).", thread)


def _in_order(brackets: list[tuple[int, int, str]]) -> str:
    return brackets[0][2] if len(brackets) == 1 else "".join([bracket for _, _, bracket in sorted(brackets)])


@lru_cache(maxsize=2000)
def _pair(attribute: tuple[str, str]) -> str:
    return ":".join(map(bracket_value, attribute))


def _details(entity: Entity, kind: str) -> list[str]:
    if not (entity.name or entity.kb_id) and entity.type in (None, kind):
        return []
    values = {key: getattr(entity, field) for key, field in ENTITY_FIELDS.items()}
    return [_pair((key, value)) for key, value in values.items() if value and (key != "entity_type" or value != kind)]
