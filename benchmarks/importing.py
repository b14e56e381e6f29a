"""Time `goldthread import` of 100,000 comments into a new project, as 1,000 threads and as one.

python -m benchmarks.importing FOLDER      (the comments are cut from FOLDER/long-text)

No server runs, so pre-annotation only queues. The seconds include starting and stopping PostgreSQL.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.large_files import WRITERS, Comments, english_words, run_command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--comments", type=int, default=100_000)
    parser.add_argument("--kind", choices=WRITERS, default="comments.csv")
    args = parser.parse_args()
    words = english_words(args.folder)
    shapes = [(args.comments // 10, 100), (args.comments, 100), (args.comments, args.comments)]
    print(f"{'comments':>10}{'threads':>9}{'seconds':>9}{'CPU s':>7}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"GOLDTHREAD_HOME": f"{scratch}/home", "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
        run_command(["migrate"], b"", environment)
        path = Path(scratch, args.kind)
        for number, (total, thread_size) in enumerate(shapes):
            WRITERS[args.kind](path, Comments(words, total, thread_size))
            run = run_command(["import", path, "--project", f"p{number}"], b"new: ", environment)
            print(f"{total:>10,}{run.found:>9,}{run.seconds:>9.1f}{run.cpu_seconds:>7.1f}{run.megabytes:>9.0f}")


if __name__ == "__main__":
    main()
