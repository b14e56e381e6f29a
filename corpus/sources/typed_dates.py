"""Dates that people or their scripts wrote. The others, or else the user, settle whether 01/02/2024 is in January."""

import re
from datetime import datetime, timedelta

from corpus.sources.dates import read_date
from corpus.sources.options import DateOrder

_SPREADSHEET_DAY = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d.:/-])(\d\d?)[-/.] ?(\d\d?)[-/.] ?\d\d")


class TypedDates:
    """Show it every date with `notice`, and only then `read` them."""

    def __init__(self, order: DateOrder | None) -> None:
        self._order = order
        self._orders_seen: set[DateOrder] = set()
        self._ambiguous: str | None = None
        self._unread: list[str] = []

    def notice(self, cell: str, place: str) -> None:
        if numbers := _DAY_OR_MONTH_FIRST.search(cell):
            first, second = map(int, numbers.groups())
            if max(first, second) > 12:
                self._orders_seen.add("dmy" if first > 12 else "mdy")
            elif not self._ambiguous and read_date(cell) is None and read_date(cell, day_first=True):
                self._ambiguous = f"The date {cell!r} in {place} may have the day or the month first."

    @property
    def doubt(self) -> str | None:
        if self._ambiguous and self._day_first is None:
            return f"{self._ambiguous} Choose the order (--date-order dmy or mdy)."
        return None

    def read(self, cell: str | None) -> str | None:
        if not cell:
            return None
        if _SPREADSHEET_DAY.fullmatch(cell):  # a date whose cell has lost its format
            days = float(cell.replace(",", "."))
            moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86_400))
            return moment.date().isoformat() if days.is_integer() else moment.isoformat()
        published = read_date(cell, day_first=self._day_first)
        if published is None:
            self._unread.append(cell)
        return published

    def take_notes(self) -> list[str]:
        """On what `read` could not read since the last call."""
        unread, self._unread = self._unread, []
        return [f"Dates that could not be read: {len(unread):,}, such as {unread[0][:40]!r}."] if unread else []

    @property
    def _day_first(self) -> bool | None:
        orders = {self._order} if self._order else self._orders_seen
        return "dmy" in orders if len(orders) == 1 else None
