"""The part of a start that needs Django. It is a process of its own, so that `serve` stays small for the months after.

It prints the sign-in link's path, or fails and prints why.
"""

import sys

from coref.errors import GoldthreadError
from goldthread.services.installation import connected


def prepare() -> str:
    with connected():
        from corpus.accounts import first_sign_in_path
        from goldthread.health import check_broker

        check_broker()
        return first_sign_in_path()


if __name__ == "__main__":
    try:
        print(prepare())
    except GoldthreadError as error:
        print(error)
        sys.exit(1)
