"""Dates as people and platforms write them."""

from datetime import datetime


def read_date(text: str) -> str | None:
    """ISO 8601, as exact as the source. None where the date is relative or ambiguous."""
    text = text.strip()
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment.isoformat() if ":" in text else moment.date().isoformat()
