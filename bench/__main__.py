"""`python -m bench [measure ...]` prints the figures as Markdown, and its progress on stderr."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from bench import peer, report
from bench.runner import run

# These mostly wait for polls, so they run side by side, each in a process of its own.
WAITING = ("noticing", "watching_100", "watching_500", "material")
BUSY = ("first_request", "publishing", "startup", "commands", "api", "pages", "screen", "tools", "stall")
BUSY += ("history", "memory", "many_rounds", "workspaces")
BUSY += ("together", "rounds", "depths", "loops")  # last, since they leave the most behind


def main():
    parser = argparse.ArgumentParser(prog="python -m bench", description="Times wloop beside reviewd.")
    parser.add_argument("measures", nargs="*", help=f"default: all of {', '.join(WAITING + BUSY)}")
    parser.add_argument("--seed", type=int, default=1, help="from which every input is generated")
    parser.add_argument("--install", action="store_true", help="only install the peer, which needs the network")
    arguments = parser.parse_args()
    if unknown := set(arguments.measures) - {*WAITING, *BUSY}:
        parser.error(f"there is no measure {', '.join(sorted(unknown))}")
    has_peer = peer.install()
    if arguments.install:
        sys.exit(not has_peer)
    waiting, busy = ([name for name in names if name in (arguments.measures or names)] for names in (WAITING, BUSY))
    heading = report.heading(arguments.seed)
    with ProcessPoolExecutor(len(WAITING), get_context("spawn")) as pool:
        started = [pool.submit(run, [name], arguments.seed, has_peer) for name in waiting]
        rows = [row for future in started for row in future.result()]
    rows += run(busy, arguments.seed, has_peer)
    print(heading, report.tables(rows), sep="\n\n")
    sys.exit(any(isinstance(row, report.Failure) for row in rows))


if __name__ == "__main__":
    main()
