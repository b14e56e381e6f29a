"""Keeping a restored backup from bringing back the tokens and links that have been revoked or used since."""

from typing import NamedTuple

from goldthread.backups import tables
from goldthread.backups.tables import query, quoted


class InForce(NamedTuple):
    """One table's tokens or links."""

    table: str
    last_id: int  # of those with a higher one, this database knows nothing: it may stand in for one that was lost
    hashes: list[str]


def in_force() -> list[InForce]:
    last_ids, found = tables.last_ids(), []
    for table in _tables():
        hashes = [each for (each,) in query(f"SELECT token_hash FROM {quoted([table])}")]
        found.append(InForce(table, last_ids.get(f"{table}.id", 0), hashes))
    return found


def revoke_all_but(kept: list[InForce]) -> None:
    still_there = _tables()
    for table, last_id, hashes in kept:
        if table in still_there:
            query(f"DELETE FROM {quoted([table])} WHERE id <= %s AND token_hash <> ALL(%s::text[])", [last_id, hashes])


def _tables() -> list[str]:
    return [table for table, columns in tables.columns_by_table().items() if "token_hash" in columns]
