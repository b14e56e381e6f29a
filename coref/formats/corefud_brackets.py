"""Writing a document's mentions as CorefUD's `Entity` and `SplitAnte` attributes."""

from bisect import bisect_right
from collections import defaultdict

from coref.document import Entity, Span
from coref.formats.conllu import ENTITY_FIELDS, GUESSED_HEAD, bracket_value
from coref.formats.grid import Grid, Placed, Run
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
        runs, mention = placed
        other = [_pair(key, value) for key, value in sorted(mention.attributes.items())] + details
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
        closings = "".join([bracket for _, _, bracket in sorted(closing)]) if closing else ""
        if not opening:
            return f"Entity={single}{closings}"
        return f"Entity={closings}{''.join([bracket for _, _, bracket in sorted(opening)])}{single}"

    def _head(self, placed: Placed) -> int:
        """Its position among the mention's words, from 1: the marked head, or the parse's, or else the first word."""
        runs, mention = placed
        if runs[0][0] == runs[-1][1]:
            return 1
        words = _tokens(runs)
        marked = _tokens(self._grid.runs(Span(mention.span.post, (mention.head,)))) if mention.head else []
        if len(marked) == 1 and marked[0] in words:
            return words.index(marked[0]) + 1
        marked = sorted(set(marked).intersection(words))
        self._narrowed += bool(mention.head)
        row = self._grid.rows[bisect_right(self._firsts, words[0]) - 1]
        if heads := row.sentence.heads:
            within = {token - row.first for token in marked or words}
            top = min((n for n in within if heads[n] not in within), default=min(within))
            return words.index(top + row.first) + 1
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
            message = f"{self._guessed:,} mentions have no head, so their first word stands in. Score by exact match."
            report.add("placeholders written", message, thread)
        if self._narrowed:
            report.add("head changed", f"A head is one word of its mention, so {self._narrowed:,} were cut.", thread)


def _tokens(runs: tuple[Run, ...]) -> list[int]:
    return [token for first, last in runs for token in range(first, last + 1)]


def _pair(key: str, value: str) -> str:
    return f"{bracket_value(key)}:{bracket_value(value)}"


def _details(entity: Entity, kind: str) -> list[str]:
    values = {key: getattr(entity, field) for key, field in ENTITY_FIELDS.items()}
    return [_pair(key, value) for key, value in values.items() if value and (key != "entity_type" or value != kind)]
