"""Writing a document's mentions as CorefUD's `Entity` and `SplitAnte` attributes."""

from bisect import bisect_right
from functools import lru_cache
from itertools import starmap

from coref.document import Entity
from coref.formats.conllu import ENTITY_FIELDS, GUESSED_HEAD, bracket_value
from coref.formats.grid import Grid, Placed
from coref.schemes import COREFUD_TYPES

_TYPES = {kind: kind for kind in ("", *COREFUD_TYPES)} | {
    **{"per": "person", "org": "organization", "organisation": "organization", "wea": "object", "veh": "object"},
    **dict.fromkeys(("loc", "gpe", "fac", "location"), "place"),
}


# A mention, or a part of one: its first token, minus its last, its id, and the fields that follow the id.
_Part = tuple[int, int, str, str]


class Brackets:
    """`cells` has the attributes by token. The entities are numbered after those `before` them in the file."""

    def __init__(self, grid: Grid, before: int) -> None:
        self._grid = grid
        self._firsts = [row.first for row in grid.rows]
        self._guessed = self._narrowed = 0
        chains = grid.chains(gaps=True)
        ids = {entity.id: f"e{number}" for number, (entity, _) in enumerate(chains, before + 1)}
        self.count = len(chains)
        self.all_guessed = bool(chains) and not any(placed.mention.head for _, chain in chains for placed in chain)
        self.cells = _cells(self._parts(chains, ids))
        for entity, chain in chains:
            if entity.members:
                self._add_group(entity, chain[0], ids)
        self._report_heads()

    def _parts(self, chains: list[tuple[Entity, list[Placed]]], ids: dict[str, str]) -> list[_Part]:
        parts = []
        for entity, chain in chains:
            id, kind = ids[entity.id], _TYPES.get((entity.type or "").lower(), "other")
            details = _details(entity, kind) if entity.name or entity.kb_id or entity.type != kind else None
            for placed in chain:
                runs, mention = placed.runs, placed.mention
                other = sorted(starmap(_pair, mention.attributes.items()))
                if details:
                    other += details
                    details = None
                if not (mention.head or self.all_guessed):
                    other.append(f"{GUESSED_HEAD}:yes")
                first, last = runs[0][0], runs[-1][1]
                head = 1 if first == last else self._head(placed)
                fields = f"-{kind}-{head}-{','.join(other)}" if other else f"-{kind}-{head}"
                if len(runs) == 1:
                    parts.append((first, -last, id, fields))
                else:
                    parts += [(a, -b, f"{id}[{n}/{len(runs)}]", fields) for n, (a, b) in enumerate(runs, 1)]
        return parts

    def _head(self, placed: Placed) -> int:
        """Its position among the mention's words, from 1: the marked head, or the parse's, or else the first word."""
        runs, mention = placed.runs, placed.mention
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


def _cells(parts: list[_Part]) -> dict[int, str]:
    """Closings come before openings. A one-word mention follows the openings, or else precedes the closings."""
    cells: dict[int, str] = {}
    opened = -1
    for first, minus_last, id, fields in sorted(parts):
        if first != -minus_last:
            cells[first] = f"{cells.get(first, '')}({id}{fields}"
            cells[-minus_last] = f"{id}){cells.get(-minus_last, '')}"
            opened = first
        elif opened == first:
            cells[first] += f"({id}{fields})"
        else:
            cells[first] = f"({id}{fields}){cells.get(first, '')}"
    return {token: f"Entity={brackets}" for token, brackets in cells.items()}


@lru_cache(maxsize=2000)
def _pair(key: str, value: str) -> str:
    return f"{bracket_value(key)}:{bracket_value(value)}"


def _details(entity: Entity, kind: str) -> list[str]:
    return [
        _pair(key, value)
        for key, field in ENTITY_FIELDS.items()
        if (value := getattr(entity, field)) and (field != "type" or value != kind)
    ]
