"""A release's README: where its texts come from, how they were annotated, and on what terms."""

from collections import Counter

from django.template.loader import render_to_string

from annotator.models import Release
from annotator.releases.layout import GOLD
from annotator.releases.statistics import Statistics
from coref.formats import find_format

_ORIGINS = ("hand", "suggestion", "import", "model")


def datasheet(release: Release, statistics: Statistics) -> str:
    context = release.context
    dates = sorted(document["published"][:10] for document in statistics.documents if document["published"])
    owners = sorted(statistics.layers, key=lambda owner: (owner != GOLD, owner))
    return render_to_string(
        "releases/datasheet.md",
        {
            "release": release,
            "scheme": release.project.scheme,
            "formats": list(map(find_format, release.formats)),
            "splits": {**statistics.splits, "all": statistics.layers[GOLD]}.items(),
            "layers": [(owner, statistics.layers[owner], _shares(statistics.origins[owner])) for owner in owners],
            "published": dates and (dates[0], dates[-1]),
            "documents": [
                {**document, "imported": context["imported"][document["name"]]} for document in statistics.documents
            ],
        },
    )


def _shares(origins: Counter[str]) -> list[str]:
    return [f"{origins[origin]:,} ({origins[origin] / (origins.total() or 1):.0%})" for origin in _ORIGINS]
