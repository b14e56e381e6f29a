"""Every command in the manual's examples is run, in reading order, against one server.

Each starts in its own copy of the folder that examples.py fills. A new example may need a file there.
"""

import argparse
import re
import shutil
import threading
from http.server import ThreadingHTTPServer
from importlib import import_module

import pytest
from django.core.management import get_commands, load_command_class

from goldthread.commands import COMMANDS
from tests.manual import examples, forking, reading
from tests.server import Server

EXAMPLES = list(reading.commands("fence", "code_block"))
MENTIONS = [each for each in reading.commands("code_inline") if not each.arguments[0].isupper()]

# How a line or its command begins, and why it is only parsed.
NOT_RUN = {
    "docker compose": "needs a Docker engine",
    "ExecStart=": "needs systemd",
    "serve": "takes a fixed port and never ends; the server that these tests use is started by it",
    "worker": "needs an external database and broker, as in test_compose.py",
}
# The encoder of `neural` is a large download.
STAND_INS = {"rules,neural": "rules,pairwise", "neural": "rules"}


def why_not_run(command):
    reasons = [why for start, why in NOT_RUN.items() if command.line.startswith(start) or command.arguments[0] == start]
    return reasons[0] if reasons else None


def parser_of(name):
    if name not in COMMANDS:
        return load_command_class(get_commands()[name], name).create_parser("goldthread", name)
    parser = argparse.ArgumentParser(prog=f"goldthread {name}", allow_abbrev=False)
    import_module(f"goldthread.commands.{COMMANDS[name][0]}").add_arguments(parser)
    return parser


@pytest.fixture(scope="module")
def blog():
    with ThreadingHTTPServer(("127.0.0.1", 0), examples.Blog) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_the_examples_run(blog, tmp_path, subtests):
    with Server(GOLDTHREAD_ALLOW_HOSTS="127.0.0.1") as server:
        prepared = tmp_path / "prepared"
        examples.prepare(prepared, blog, lambda *arguments: forking.run(arguments, prepared, server.environment))
        once_each = {each.arguments: each for each in EXAMPLES if not why_not_run(each)}
        for n, command in enumerate(once_each.values()):
            arguments = [re.sub(r"^\w+://[^/]*", blog, STAND_INS.get(word, word)) for word in command.arguments]
            stopped = {"GOLDTHREAD_HOME": str(server.home.with_name("stopped"))} if arguments[0] == "restore" else {}
            with subtests.test(str(command)):
                forking.run(arguments, shutil.copytree(prepared, tmp_path / str(n)), server.environment | stopped)
        assert "Traceback" not in server.log


@pytest.mark.parametrize("command", [each for each in EXAMPLES if why_not_run(each)], ids=str)
def test_an_example_that_cannot_run_here_is_parsed(command):
    parser_of(command.arguments[0]).parse_args(command.arguments[1:])


def test_commands_and_options_that_the_prose_names_exist():
    for command in MENTIONS:
        name, *rest = command.arguments
        if name != "--help":
            known = re.findall(r"--[\w-]+", parser_of(name).format_help())
            assert {word for word in rest if word.startswith("--")} <= set(known), command


def test_every_command_has_an_example():
    assert {command.arguments[0] for command in EXAMPLES} >= set(COMMANDS)
