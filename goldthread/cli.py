"""The entry point of `goldthread` and `manage.py`."""

import argparse
import gc
import os
import sys
from importlib import import_module

from coref.errors import GoldthreadError
from goldthread.commands import COMMANDS


def main() -> None:
    # Tokens are millions of tuples, and looking among them for cycles takes a tenth of a command's time.
    gc.set_threshold(100_000)
    try:
        _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # `goldthread scrape … | head`: Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (GoldthreadError, OSError) as error:
        sys.exit(f"goldthread: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _dispatch(arguments: list[str]) -> None:
    name = arguments[0] if arguments else "--help"
    if name in COMMANDS:
        module, summary = COMMANDS[name]
        command = import_module(f"goldthread.commands.{module}")
        parser = argparse.ArgumentParser(prog=f"goldthread {name}", description=summary)
        command.add_arguments(parser)
        command.run(parser.parse_args(arguments[1:]))
    elif name in ("-h", "--help"):
        print(_overview())
    elif name == "--version":
        print("goldthread", import_module("importlib.metadata").version("goldthread"))
    else:
        import_module("goldthread.commands.django_command").run(arguments)


def _overview() -> str:
    commands = "\n".join(f"  {name:<14}{summary}" for name, (_, summary) in COMMANDS.items())
    return (
        "usage: goldthread COMMAND [ARGUMENT...]\n\n"
        "Build a gold coreference corpus from articles and their reader comments.\n\n"
        f"{commands}\n\n"
        "`goldthread COMMAND --help` explains one. Django's own commands, such as `changepassword`, work too."
    )
