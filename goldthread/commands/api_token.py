from argparse import ArgumentParser, Namespace

from goldthread.services import connected


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("user", metavar="USER", help="whose rights the token has")
    parser.add_argument("--name", default="command line", help="its name on their page of tokens, where it is revoked")


def run(args: Namespace) -> None:
    with connected():
        from corpus.accounts import find_user
        from corpus.models import ApiToken

        print(ApiToken.issue(find_user(args.user), args.name))
