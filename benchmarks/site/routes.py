"""Which requests are timed. The URL configuration says what there is, so that nothing is forgotten."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from django.urls import URLPattern, URLResolver, get_resolver, resolve

from benchmarks.site.study import SLUG

_PARAMETER = re.compile(r"<\w+:(\w+)>")
_PROJECT = f"/projects/{SLUG}"


class Visit(NamedTuple):
    """A line of visits.txt."""

    who: str
    method: str
    path: str
    body: str = ""

    def __str__(self) -> str:
        return f"{self.method} {self.path}" + (f" ({self.who})" if self.who != "manager" else "")

    @property
    def kind(self) -> str:
        """One of `pages.KINDS`."""
        return "bulk" if self.who == "bulk" else "page" if self.method == "GET" else "action"

    def filled(self, names: Mapping[str, Any]) -> "Visit":
        """A name that is unknown stays as it is, and the request then fails."""
        path, body = (Template(text).safe_substitute(names) for text in (self.path.replace("~", _PROJECT), self.body))
        return self._replace(path=path, body=body)


def visits(names: Mapping[str, Any]) -> list[Visit]:
    """Those of visits.txt, then one for each route and method that it lacks."""
    lines = Path(__file__).with_name("visits.txt").read_text(encoding="utf-8").splitlines()
    listed = [Visit(*line.split(maxsplit=3)) for line in lines if line and not line.startswith("#")]
    covered = {(resolve(visit.filled(names).path.partition("?")[0]).route, visit.method) for visit in listed}
    routes = {route for route, _ in covered}
    for route, view in _routes(get_resolver().url_patterns):
        path = "/" + _PARAMETER.sub(r"$\1", route.replace("projects/<slug:slug>", "~"))
        who = "annotator" if "<int:layer_id>" in route else "manager"
        # Only an API view says which methods it has.
        methods = view.cls().allowed_methods if hasattr(view, "cls") else [] if route in routes else ["GET"]
        missing = (each for each in methods if each != "OPTIONS" and (route, each) not in covered)
        listed += (Visit(who, method, path.replace("/~", "~")) for method in missing)
    return listed


def _routes(patterns: Iterable[URLPattern | URLResolver], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each.callback
