"""`taquin solve --format json` on a Dask cluster."""

import argparse
import json
import os
import shutil
import sys
from contextlib import ExitStack

from distributed import Client

from .. import Error, SearchOptions, Solution
from . import Spread, local_cluster

UNSOLVABLE, STOPPED, BAD_INPUT, INTERRUPTED = 1, 3, 2, 130


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m taquin.cluster", description=__doc__)
    parser.add_argument("file", help="a file of boards, a board, or - for standard input")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="such as tcp://10.0.0.1:8786 [default: a local cluster]")
    where.add_argument("--workers", metavar="N", type=int, help="the workers of the local cluster [default: all cores]")
    parser.add_argument("--checkpoint", metavar="FILE", help="save the work to this file, and resume from it")
    search = parser.add_argument_group("search", "as in `taquin solve --help`")
    for name in SearchOptions.__annotations__:
        search.add_argument("--" + name.replace("_", "-"), action="store_true" if name == "optimal" else "store")
    parsed = parser.parse_args()
    if parsed.workers is not None and parsed.workers < 1:
        parser.error("--workers is 1 or more")
    return parsed


def show(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{line[: shutil.get_terminal_size().columns - 1]}", end="", file=sys.stderr, flush=True)


def exit_code(solution: Solution, needs_proof: bool) -> int:
    if solution.status == "solved" and (solution.optimal or not needs_proof):
        return 0
    return {"unsolvable": UNSOLVABLE, "invalid": BAD_INPUT}.get(solution.status, STOPPED)


def main() -> int:
    given, codes = arguments(), {0}
    options = {name: getattr(given, name) for name in SearchOptions.__annotations__}
    try:
        with ExitStack() as stack:
            client = stack.enter_context(Client(given.scheduler or stack.enter_context(local_cluster(given.workers))))
            stack.callback(show, "")
            for solution in Spread(client, given.file, options, given.checkpoint, show):
                show("")
                print(json.dumps(solution, separators=(",", ":")), flush=True)
                if solution.error:
                    print(f"error: {solution.error}", file=sys.stderr)
                codes.add(exit_code(solution, given.optimal))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (Error, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except Exception as error:  # Python's own exit code for it would mean that a board is unsolvable.
        print(f"error: the cluster failed: {error!r}", file=sys.stderr)
        return STOPPED
    return max(codes, key=[0, UNSOLVABLE, STOPPED, BAD_INPUT].index)


if __name__ == "__main__":
    sys.exit(main())
