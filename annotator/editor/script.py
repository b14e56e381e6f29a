"""Serves the editor's fifty ES modules as one script, because a request for each took a third of the time to open.

Each module becomes a function that returns its exports. So modules must import by name, without cycles, and export
only by `export function`, `export class` and `export const`. Any other form is a syntax error in the browser.
"""

import hashlib
import json
import re
from functools import lru_cache
from pathlib import Path
from posixpath import normpath

from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def script_url(entry: str, mode: str = "") -> str:
    """It changes with the sources, so browsers can keep the script for good. Both arguments are static paths."""
    digest = hashlib.sha256(joined(entry, mode).encode()).hexdigest()[:16]
    return reverse("editor-script", query={"entry": entry, "mode": mode, "digest": digest})


@login_not_required
def script(request: HttpRequest) -> HttpResponse:
    source = joined(request.GET.get("entry", ""), request.GET.get("mode", ""))
    return HttpResponse(source, "text/javascript; charset=utf-8", headers={"Cache-Control": "max-age=31536000"})


@lru_cache(maxsize=8)
def joined(entry: str, mode: str) -> str:
    """A script that calls the entry's `openPage` with the mode's `start`."""
    modules: dict[str, str] = {}
    _add(entry, modules)
    if mode:
        _add(mode, modules)
    call = f"{_name(entry)}.openPage({_name(mode)}?.start);"
    return "\n".join(["const modules = {};", *modules.values(), call])


def _add(path: str, modules: dict[str, str]) -> None:
    """Add a module after those that it imports."""
    file = re.fullmatch(r"js(/[\w-]+)+\.js", path, re.ASCII) and finders.find(path)
    if not file:
        raise Http404("There is no such module.")

    def take_from(statement: re.Match[str]) -> str:
        imported = normpath(f"{path}/../{statement[2]}")
        if imported not in modules:
            _add(imported, modules)
        return f"const {statement[1].replace(' as ', ': ')} = {_name(imported)};"

    source = _IMPORT.sub(take_from, Path(str(file)).read_text(encoding="utf-8"))
    exports = ", ".join(name for _, name in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", source)
    modules[path] = f"{_name(path)} = (function () {{\n{body}\nreturn {{ {exports} }};\n}})();"


def _name(path: str) -> str:
    return f"modules[{json.dumps(path)}]"
