"""What commands spend most of a short run on loading. None of it depends on the installation."""

import gc
from importlib import import_module

from coref.resolvers import resolve
from coref.schemes import DEFAULT_SCHEME, find_scheme
from goldthread.commands import COMMANDS
from tests.lessons import lesson

for name in ["dateparser", "nltk", "sklearn.linear_model", "trafilatura", "django.contrib.admin", "celery.app.base"]:
    import_module(name)
for module, _ in COMMANDS.values():
    import_module(f"goldthread.commands.{module}")
resolve(lesson(0), find_scheme(DEFAULT_SCHEME), "rules")
gc.freeze()  # or each fork copies the pages that its collector walks
