"""Dates as people and platforms write them."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, timezone
from functools import lru_cache

# English, German, French, Spanish, Italian, Portuguese, Dutch, Scandinavian, Polish and Russian.
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari stycznia января",
    "february februar février fevrier febrero febbraio fevereiro februari lutego февраля",
    "march märz maerz mrz mars marzo março maart mrt marts marca марта",
    "april avril abril aprile kwietnia апреля",
    "may mai mayo maggio maio mei maj maja мая",
    "june juni juin junio giugno junho czerwca июня",
    "july juli juillet julio luglio julho lipca июля",
    "august août aout agosto augustus augusti sierpnia августа",
    "september septembre septiembre settembre setembro września сентября",
    "october oktober octobre octubre ottobre outubro października октября",
    "november novembre noviembre novembro listopada ноября",
    "december dezember décembre decembre diciembre dicembre dezembro desember grudnia декабря",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, 5, None)
    if name[:length] != "jui"  # juin or juillet
}
# Abbreviations that name several zones (CST, IST, BST) are left out: such a time stays local.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "mez": 1, "cest": 2, "mesz": 2}
_ZONES |= {"edt": -4, "est": -5, "cdt": -5, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8}

_WORD, _DAY = r"([^\W\d_]{3,12})\.?", r"(\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_YEAR = r"((?:1[5-9]|20)\d\d|['’]\d\d|(?<=-)\d\d)(?![\d:])"
_DAY_MONTH_YEAR = re.compile(rf"(?<![\d:]){_DAY}[\s/-]*(?:de |of )?{_WORD}[\s,/-]*(?:de )?{_YEAR}")
_MONTH_DAY_YEAR = re.compile(rf"\b{_WORD}[\s/-]*{_DAY}[\s,/-]+{_YEAR}")
_YEAR_MONTH_DAY = re.compile(r"(?<!\d)(\d{4})\s?[-/.年년]\s?(\d\d?|[a-z]{3})\s?[-/.月월]\s?(\d\d?)(?!\d)")
_ALL_NUMBERS = re.compile(r"(?<![\d.:/-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d/]|[.-]\d)")
_DAY_AND_MONTH = re.compile(rf"(?<!\d){_DAY} (?:de )?{_WORD}|\b{_WORD} {_DAY}(?:\d\d)?\b")
_IN_ANY_LANGUAGE = re.compile(r"(?<![\d.])[0-3]?\d\.? [^\W\d_]{3,12}\.?,? 20\d\d\b")
_MONTH_YEAR = re.compile(rf"{_WORD},? (\d{{4}})")
_TIME = re.compile(
    r"(?<![\d+])(\d\d?)(?:(?::| ?h ?|\.(?=\d\d ?(?:uhr|[ap]\.?m)))(\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m\b))"
    r"(?: ?([ap])\.?m\b\.?)?(?: ?\(?([a-z]{1,4})\b)?(?: ?([+-])(\d\d?):?(\d\d)?\b)?"
)
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d|\d{8}T\d{4}")
_MAY_BE_DATE = re.compile(r"\d|ago|day|now|vor |il y a|hace|gestern|heute|hier|ayer|hoy")
_MAY_BE_NUMERIC = re.compile(r"\d\s?[-/.年년]")
_RELATIVE = re.compile(
    r"\b(?:\d+|an?|one) ?[a-z]+\.? ago\b|\b(?:vor|il y a|hace|há) (?:\d+|eine[mr]|une?) \w+"
    r"|\d \w+ (?:fa|geleden|sedan|siden|temu|назад)\b|^\d\d? ?(?:[mhdwy]|mo|min|hrs?|yrs?)$"
    r"|^(?:just now|(?:yesterday|today|gestern|heute|hier|ayer|hoy)(?:$|\W+(?:\w+ )?\d))|\b\d\d?:\d\d ?[ap]m\b"
)


def read_date(text: str, *, day_first: bool | None = None) -> str | None:
    """The date in a short text, in ISO 8601 and as exact as the text is. None where it is relative or ambiguous.

    01/02/2024 is ambiguous unless `day_first` says how to read it. With dots, the day comes first.
    """
    text = " ".join(text.split())
    try:
        if _ISO.match(text) and (moment := _read_iso(text)):
            return moment
        if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):
            return datetime.fromtimestamp(int(text.partition(".")[0][:10]), UTC).isoformat()
        return _read_written(text.lower(), day_first) if len(text) < 200 else None
    except ValueError:
        return None


def read_dates(texts: Sequence[str]) -> list[str | None]:
    """Dates from one source, in which 28/02/2024 settles how 01/02/2024 is meant."""
    numbers = [(int(found[1]), int(found[3])) for text in texts if (found := _ALL_NUMBERS.search(text))]
    orders = {first > 12 for first, second in numbers if max(first, second) > 12}
    day_first = orders.pop() if len(orders) == 1 else None
    return [read_date(text, day_first=day_first) for text in texts]


@lru_cache(maxsize=1024)  # each step of reading a page asks about the same texts
def find_date(text: str) -> tuple[int, int] | None:
    """Where a short text mentions a date, be it relative, ambiguous or without a year. Spaces must be single."""
    text = text.lower()
    if not _MAY_BE_DATE.search(text):
        return None
    numeric = _MAY_BE_NUMERIC.search(text) and (_YEAR_MONTH_DAY.search(text) or _ALL_NUMBERS.search(text))
    found = numeric or _named_day(text) or _RELATIVE.search(text) or _IN_ANY_LANGUAGE.search(text)
    return found.span() if found else None


def _named_day(text: str) -> re.Match[str] | None:
    if _MONTHS.keys().isdisjoint(_LETTERS.findall(text)):
        return None
    start = 0
    while (found := _DAY_AND_MONTH.search(text, start)) and (found[2] or found[3]) not in _MONTHS:
        start = found.start() + 1
    return found


def _read_iso(text: str) -> str | None:
    try:
        return datetime.fromisoformat(text).isoformat()
    except ValueError:
        return None


def _read_written(text: str, day_first: bool | None) -> str | None:
    if re.fullmatch(r"(1[5-9]|20)\d\d(-(0[1-9]|1[0-2]))?", text):
        return text
    if (found := _MONTH_YEAR.fullmatch(text)) and found[1] in _MONTHS:
        return f"{found[2]}-{_MONTHS[found[1]]:02}"
    # As C's ctime and Twitter write it, with the time before the year.
    text = re.sub(r"^(\w+ \w+ \d\d?) (\d\d:.*) (\d{4})$", r"\1 \3 \2", text)
    if not (day := _find_day(text, day_first)):
        return None
    when, (start, end) = day
    clock = _TIME.search(text[end:]) or _TIME.search(text[:start])
    return _at(when, clock).isoformat() if clock else when.isoformat()


def _find_day(text: str, day_first: bool | None) -> tuple[date, tuple[int, int]] | None:
    for pattern, order in ((_YEAR_MONTH_DAY, (1, 2, 3)), (_MONTH_DAY_YEAR, (3, 1, 2)), (_DAY_MONTH_YEAR, (3, 2, 1))):
        for found in pattern.finditer(text):
            year, month, day = found.group(*order)
            if month.isdecimal() or month in _MONTHS:
                return date(_year(year), _MONTHS.get(month) or int(month), int(day)), found.span()
    if not (numbers := _ALL_NUMBERS.search(text)):
        return None
    first, second = int(numbers[1]), int(numbers[3])
    if max(first, second) > 12 or first == second:
        day_first = first > 12
    elif day_first is None:
        if numbers[2] != ".":
            return None
        day_first = True
    return date(_year(numbers[4]), *((second, first) if day_first else (first, second))), numbers.span()


def _year(written: str) -> int:
    year = int(written.lstrip("'’"))
    return year if year > 99 else year + (2000 if year < 69 else 1900)


def _at(day: date, clock: re.Match[str]) -> datetime:
    hour, minute, second, half, zone, sign, zone_hours, zone_minutes = clock.groups("")
    hours = int(hour) % 12 + 12 * (half == "p") if half and int(hour) <= 12 else int(hour)
    offset = timedelta(hours=_ZONES[zone]) if zone in _ZONES else None
    if sign:
        offset = timedelta(hours=int(sign + zone_hours), minutes=int(sign + (zone_minutes or "0")))
    tzinfo = None if offset is None else timezone(offset)
    return datetime(day.year, day.month, day.day, hours, int(minute or 0), int(second or 0), tzinfo=tzinfo)
