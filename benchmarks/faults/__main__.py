"""Kill each part of a busy server with SIGKILL, and look for lost work: `python -m benchmarks.faults`."""

import argparse
import statistics
import sys

from benchmarks.faults.trial import run_trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--editors", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    result = run_trial(args.kills, args.editors, args.seed)

    print(f"{'killed':<36}{'times':>6}{'median':>10}{'longest':>10}   until every client had saved again")
    for victim, seconds in sorted(result.recoveries.items()):
        print(f"{victim:<36}{len(seconds):>6}{statistics.median(seconds):>8.1f} s{max(seconds):>8.1f} s")
    print()
    for name, count in result.counts.items():
        print(f"{name:<52}{count:>10,}")
    print(*result.faults or ["\nNothing was lost or applied twice, and every job ended."], sep="\n")
    sys.exit(bool(result.faults))


if __name__ == "__main__":
    main()
