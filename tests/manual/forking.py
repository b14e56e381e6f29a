"""Runs commands in forks of a process that has imported preloaded.py, to save time."""

import multiprocessing
import os
import sys
import tempfile

from goldthread.cli import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.manual.preloaded"])


def run(arguments, folder, environment):
    """What `goldthread ARGUMENTS` prints as its result. A failure raises, and shows the command's messages."""
    with tempfile.NamedTemporaryFile("w+") as output, tempfile.NamedTemporaryFile("w+") as messages:
        child = _FORKS.Process(target=_main, args=(arguments, folder, environment, output.name, messages.name))
        child.start()
        child.join(timeout=300)
        child.kill()
        assert child.exitcode == 0, messages.read()
        return output.read()


def _main(arguments, folder, environment, output, messages):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(os.open(output, os.O_WRONLY), 1)
    os.dup2(os.open(messages, os.O_WRONLY), 2)
    sys.argv = ["goldthread", *arguments]
    main()
