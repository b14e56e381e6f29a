from argparse import ArgumentParser, Namespace

from coref.errors import GoldthreadError
from goldthread.services import connected


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("user", metavar="USER", help="whom the link signs in; it works once, within a day")


def run(args: Namespace) -> None:
    with connected() as installation:
        from corpus.accounts import find_user, sign_in_path

        if installation.server_url is None:
            raise GoldthreadError("No server is running on this data folder. Start one with `goldthread serve`.")
        print(installation.server_url + sign_in_path(find_user(args.user)))
