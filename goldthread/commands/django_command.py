"""Django's own commands, such as `changepassword`, `shell` and `makemigrations`."""

import difflib
import warnings
from contextlib import nullcontext

from django.core.management import execute_from_command_line, get_commands

from coref.errors import GoldthreadError
from goldthread.commands import COMMANDS
from goldthread.services import connected, set_up_django

_WITHOUT_DATABASE = {"check", "collectstatic", "diffsettings", "findstatic", "help", "makemigrations", "version"}
_ON_UNMIGRATED_DATABASE = {"dbshell", "migrate", "showmigrations", "sqlmigrate"}


def run(arguments: list[str]) -> None:
    name = arguments[0]
    set_up_django()
    if name not in get_commands() and name not in _WITHOUT_DATABASE:
        guesses = difflib.get_close_matches(name, [*COMMANDS, *get_commands()], n=1)
        hint = f"Did you mean `{guesses[0]}`?" if guesses else "`goldthread --help` lists them."
        raise GoldthreadError(f"There is no command `{name}`. {hint}")
    # makemigrations looks at the database's history if there is one, and needs none.
    warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")
    needs_database = name not in _WITHOUT_DATABASE and not {"-h", "--help"} & set(arguments)
    # A bare `migrate` is left to `connected`, which makes a backup first.
    migrate = name not in _ON_UNMIGRATED_DATABASE or arguments == ["migrate"]
    with connected(migrate=migrate) if needs_database else nullcontext():
        execute_from_command_line(["goldthread", *arguments])
