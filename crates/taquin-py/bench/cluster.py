"""Times two workers against two threads, and simulates larger clusters. It needs a release build with `[cluster]`."""

import argparse
import heapq
import random
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from distributed import Client
from table import HEADER, row

import taquin
from taquin import _native
from taquin._options import flags
from taquin.cluster import _tasks, local_cluster

PROOF: taquin.SearchOptions = {"goal": "blank-first", "optimal": True, "seed": 1, "threads": 2}
#: Before a round, the client spends at most about this long: 6 s on sampling, 10 on a probe and 10 on attempts.
LONGEST_PRELUDE = 26.0


@dataclass
class Round:
    #: The seconds in which only the client works, and the seconds of search on one core.
    prelude: float
    work: float = 0.0


def workers_against_threads(client: Client, board: str, length: int) -> None:
    seconds = []
    for where in None, client:
        start = time.perf_counter()
        solution = taquin.solve(board, client=where, **PROOF)
        seconds.append(time.perf_counter() - start)
        if (solution.length, solution.optimal) != (length, True):
            sys.exit("a wrong length")
    threads, workers = seconds
    figure = f"{threads / workers:.0%} ({workers:.1f} s against {threads:.1f} s)"
    row("Two one-thread workers against two threads", figure, "85%", threads / workers >= 0.85)


def measure(board: str, seconds: float) -> tuple[dict[int, Round], list[float], float, bytes]:
    """Runs whole rounds here for `seconds`, four units at a time, one after another.

    Returns the rounds by bound, the times of the units that used their budget, the client's mean time to split and
    merge a unit, and a unit of the median size.
    """
    batch = _native.Batch(_native.Search(flags(PROOF)), [board], False, None)
    proof, rounds, times, chores, units = batch.begin(0, False), dict[int, Round](), [], [], []
    while sum(one.work for one in rounds.values()) < seconds:
        start = time.perf_counter()
        proof.advance()
        bound = batch.conclude(0, proof)["lower_bound"]
        rounds[bound] = this = Round(time.perf_counter() - start)
        while batch.conclude(0, proof)["lower_bound"] == bound:
            start, before = time.perf_counter(), this.work
            dealt = proof.split(4)
            for unit in dealt:
                begun = time.perf_counter()
                finding = _tasks.search_unit(_native.VERSION, unit)
                this.work += (took := time.perf_counter() - begun)
                times += [] if b'"rest":[]' in finding else [took]
                proof.merge(finding)
            chores.append((time.perf_counter() - start - (this.work - before)) / len(dealt))
            units += dealt
    return rounds, times, statistics.mean(chores), sorted(units, key=len)[len(units) // 2]


def dask_seconds(client: Client, unit: bytes, count: int = 500) -> float:
    """What the client and the scheduler spend on a task that only carries a unit there and back."""
    start = time.process_time()
    client.gather([client.submit(bytes, unit, pure=False) for _ in range(count)])
    return (time.process_time() - start) / count


def simulate(work: float, cores: int, times: list[float], handling: float) -> float:
    """The seconds for one round. The client handles one unit at a time, and a unit's time is drawn from `times`.

    It assumes that what is left of a round can always be split, but only when the unit that holds it has reported. So
    the first and the last unit of a round run in full, however little work they have.
    """
    draw, free, client = random.Random(1), [0.0] * cores, 0.0
    while work > 0:
        unit, client = draw.choice(times), client + handling
        heapq.heapreplace(free, max(client, free[0]) + unit)
        work -= unit
    return max(free) + statistics.mean(times)


def larger_clusters(client: Client, board: str, length: int, seconds: float) -> None:
    rounds, times, chores, unit = measure(board, seconds)
    handling, last = chores + dask_seconds(client, unit), max(rounds)
    growth = rounds[last].work / rounds[last - 2].work
    print(f"\nMeasured up to the bound {last}: {len(times)} full units of {statistics.mean(times):.2f} s", end=", ")
    print(f"{len(unit) / 1e3:.0f} kB and {handling * 1e3:.1f} ms of the client's time; rounds grow {growth:.1f} times.")
    # The round that holds the solution is left out, as if the probe found it.
    for bound in range(last + 2, length, 2):
        before = rounds[bound - 2]
        rounds[bound] = Round(min(before.prelude * growth, LONGEST_PRELUDE), before.work * growth)
    preludes, work = sum(one.prelude for one in rounds.values()), sum(one.work for one in rounds.values())
    print("\n| Cores | Simulated time | Speed-up | Spent by the client alone |\n|---|---|---|---|")
    for cores in 1, 16, 128, 1024:
        total = preludes + sum(simulate(one.work, cores, times, handling) for one in rounds.values())
        print(f"| {cores:,} | {total:,.0f} s | {(preludes + work) / total:.0f} | {preludes / total:.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds benchmarks/korf-felner50.txt")
    parser.add_argument("--board", type=int, default=33, help="the line of the board for two workers")
    parser.add_argument("--seconds", type=float, default=30, help="the least search to measure on the hardest board")
    arguments = parser.parse_args()
    boards, lengths = (
        (arguments.data / "benchmarks" / f"korf-felner50.{kind}").read_text().splitlines()
        for kind in ("txt", "lengths")
    )

    _native.command(["taquin", "tables", "build", "--size=5"])
    print(HEADER)
    with local_cluster(2) as cluster, Client(cluster) as client:
        workers_against_threads(client, boards[arguments.board - 1], int(lengths[arguments.board - 1]))
        larger_clusters(client, boards[-1], int(lengths[-1]), arguments.seconds)


if __name__ == "__main__":
    main()
