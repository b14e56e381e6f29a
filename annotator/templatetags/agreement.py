"""The dashboard's figures and charts. In a downloaded report the context has no `home`, and figures are no links."""

from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from coref.agreement.forms import FORMS
from coref.agreement.kinds import KINDS
from coref.agreement.places import PLACES
from coref.metrics import TITLES
from coref.metrics.tables import coefficient, percent

register = template.Library()

_TOPIC_OF_METRIC = {"comment_to_article": "places/comment_to_article", "mentions": "finding"}
_TABLE_METRICS = ("comment_to_article", "conll", "mentions", "muc", "bcub", "ceafe")
_PLOT_LEFT, _PLOT_WIDTH, _PLOT_TOP, _PLOT_HEIGHT = 44, 460, 12, 150


@register.filter
def points(value: float | None) -> str:
    return percent(value, 1)


@register.filter(name="coefficient")
def as_coefficient(value: float | None) -> str:
    return coefficient(value)


@register.simple_tag(takes_context=True)
def cases_url(context: Context, topic: str, **selection: str) -> str:
    """Within the page's own `scope`."""
    query = {**(context.get("scope") or {}), **selection, "topic": topic}
    return f"{context['home']}cases/?{urlencode(query)}" if "home" in context else ""


@register.simple_tag(takes_context=True)
def figure(context: Context, text: object, topic: str, **selection: str) -> SafeString:
    if text == "undefined" or not (url := cases_url(context, topic, **selection)):
        return format_html('<span class="{}">{}</span>', "undefined" if text == "undefined" else "", text)
    return format_html('<a class="opens" href="{}">{}</a>', url, text)


@register.simple_tag(takes_context=True)
def document_cells(context: Context, document: dict[str, Any]) -> SafeString:
    """Its `columns`. A report has thousands of rows, for which a loop in the template is slow."""
    figures = (figure(context, points(f1), topic, document=document["name"]) for _, topic, f1 in columns(document))
    return SafeString("".join(f'<td class="number">{each}</td>' for each in figures))


@register.simple_tag
def bar(share: float | None, interval: list[float] | None = None) -> SafeString:
    """It only repeats the number beside it, so screen readers skip it."""
    whisker = format_html('<line x1="{}%" x2="{}%" y1="5" y2="5"/>', *map(points, interval)) if interval else ""
    return format_html(
        '<svg class="bar" aria-hidden="true"><rect width="100%"/><rect class="filled" width="{}%"/>{}</svg>',
        points(share or 0),
        whisker,
    )


@register.filter
def metrics(figures: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {
            "title": title,
            "topic": _TOPIC_OF_METRIC.get(name, "all"),
            "f1": figures["scores"][name]["f1"],
            "interval": figures.get("intervals", {}).get(name),
            "linking": None if name == "mentions" else figures["linking"][name],
        }
        for name, title in TITLES.items()
    ]


@register.filter
def columns(figures: dict[str, Any]) -> list[tuple[str, str, float | None]]:
    """Title, topic and F1 of the metrics that a table of pairs or documents has."""
    return [(TITLES[n], _TOPIC_OF_METRIC.get(n, "all"), figures["scores"][n]["f1"]) for n in _TABLE_METRICS]


@register.filter
def places(figures: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"title": title, "topic": f"places/{name}", **figures["places"][name]} for name, (title, _) in PLACES.items()
    ]


@register.filter
def forms(figures: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"title": title, "name": name, **figures["forms"][name]} for name, title in FORMS.items()]


@register.filter
def kinds(figures: dict[str, Any]) -> list[dict[str, Any]]:
    counts = figures["kinds"]
    total = sum(counts.values()) or 1
    return [
        {"title": title, "topic": f"kinds/{name}", "count": counts[name], "share": counts[name] / total}
        for name, title in KINDS.items()
    ]


@register.filter
def chart(trend: list[dict[str, Any]]) -> dict[str, Any]:
    """The coordinates for trend.html. The axis starts at a round number below the lowest point."""
    names = ("conll", "comment_to_article")
    values = {name: [batch["scores"][name]["f1"] for batch in trend] for name in names}
    least = min((f1 for line in values.values() for f1 in line if f1 is not None), default=0)
    floor = min(0.8, int(least * 5) / 5)

    def y(f1: float) -> int:
        return round(_PLOT_TOP + _PLOT_HEIGHT * (1 - f1) / (1 - floor))

    def line(name: str) -> dict[str, Any]:
        dots = [
            {**trend[n], "f1": f1, "x": _PLOT_LEFT + _PLOT_WIDTH * n // (len(trend) - 1), "y": y(f1)}
            for n, f1 in enumerate(values[name])
            if f1 is not None
        ]
        return {"name": name, "title": TITLES[name], "topic": _TOPIC_OF_METRIC.get(name, "all"), "dots": dots}

    return {
        "lines": list(map(line, names)),
        "ticks": [{"label": percent(f1, 0), "y": y(f1)} for f1 in (floor, (floor + 1) / 2, 1)],
        "since": datetime.fromisoformat(trend[0]["since"]),
        "until": datetime.fromisoformat(trend[-1]["until"]),
    }
