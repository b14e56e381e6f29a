"""Serves the editor's ES modules as one script and its styles as one sheet, because requests are slow to open.

Each module becomes a function that returns its exports. So modules must import by name, without cycles, and export
only by `export function`, `export class` and `export const`. Any other form is a syntax error in the browser.
"""

import hashlib
import json
import re
from functools import cache, lru_cache
from pathlib import Path
from posixpath import normpath

from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
_STYLES = ("css/base.css", "css/editor.css", "css/editor-text.css", "css/editor-dialogs.css")


@lru_cache(maxsize=8)
def script_url(entry: str, mode: str = "") -> str:
    """Both arguments are static paths."""
    return reverse("editor-script", query={"entry": entry, "mode": mode, "digest": _digest(joined(entry, mode))})


@cache
def stylesheet_url() -> str:
    return reverse("editor-stylesheet", query={"digest": _digest(_styles())})


@login_not_required
def script(request: HttpRequest) -> HttpResponse:
    source = joined(request.GET.get("entry", ""), request.GET.get("mode", ""))
    return _respond(request, source, "text/javascript")


@login_not_required
def stylesheet(request: HttpRequest) -> HttpResponse:
    return _respond(request, _styles(), "text/css")


@lru_cache(maxsize=8)
def joined(entry: str, mode: str) -> str:
    """A script that calls the entry's `openPage` with the mode's `start`."""
    modules: dict[str, str] = {}
    _add(entry, modules)
    if mode:
        _add(mode, modules)
    call = f"{_name(entry)}.openPage({_name(mode)}?.start);"
    theme = f"try {{\n{_read('js/theme.js')}\n}} catch {{}}"  # it throws where the browser keeps no site data
    return "\n".join([theme, "const modules = {};", *modules.values(), call])


def _respond(request: HttpRequest, source: str, media_type: str) -> HttpResponse:
    """Browsers keep it for good only under its own digest: during an upgrade, a page may be of another version."""
    keep = "max-age=31536000, immutable" if request.GET.get("digest") == _digest(source) else "no-store"
    return HttpResponse(source, f"{media_type}; charset=utf-8", headers={"Cache-Control": keep})


@cache
def _styles() -> str:
    return "\n".join(map(_read, _STYLES))


def _add(path: str, modules: dict[str, str]) -> None:
    """Add a module after those that it imports."""
    if not (re.fullmatch(r"js(/[\w-]+)+\.js", path, re.ASCII) and finders.find(path)):
        raise Http404("There is no such module.")

    def take_from(statement: re.Match[str]) -> str:
        imported = normpath(f"{path}/../{statement[2]}")
        if imported not in modules:
            _add(imported, modules)
        return f"const {statement[1].replace(' as ', ': ')} = {_name(imported)};"

    source = _IMPORT.sub(take_from, _read(path))
    exports = ", ".join(name for _, name in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", source)
    modules[path] = f"{_name(path)} = (function () {{\n{body}\nreturn {{ {exports} }};\n}})();"


def _read(path: str) -> str:
    return Path(str(finders.find(path))).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:16]


def _name(path: str) -> str:
    return f"modules[{json.dumps(path)}]"
