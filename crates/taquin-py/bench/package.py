"""Times the installed Python package against its targets, and prints a Markdown table.

It needs a release build, the `taquin` program, and the peer: `pip install . numpy`, then
`pip install --no-deps slidingpuzzle==0.1.5`, whose own pin of NumPy is older than some Pythons.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import slidingpuzzle
from table import HEADER, row

import taquin

ROUNDS = 5
DISTANCES = [[0] + [abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for home in range(8)] for cell in range(9)]


def manhattan(tiles: Sequence[int], goal: object = None) -> int:
    """For the 8-puzzle with the blank last."""
    return sum(row[tile] for row, tile in zip(DISTANCES, tiles, strict=True))


def race(*works: Callable[[], list[int | None]], clock: Callable[[], float] = time.process_time) -> list[float]:
    """The least seconds of each. They take turns, so that noise hits all alike, and must find the same lengths.

    Work on one thread is timed by the processor, which leaves out what other programs take.
    """
    best = [float("inf")] * len(works)
    for _ in range(ROUNDS):
        answers = []
        for place, work in enumerate(works):
            start = clock()
            answers.append(work())
            best[place] = min(best[place], clock() - start)
        if any(answer != answers[0] for answer in answers):
            sys.exit("the solvers disagree on a length")
    return best


def one_call() -> None:
    boards = taquin.generate(count=20_000, seed=1)
    texts, lists = [str(board) for board in boards], [list(board) for board in boards]
    times = race(
        lambda: [taquin.solve(board).length for board in texts],
        lambda: [taquin.solve(board).length for board in lists],
    )
    for form, seconds in zip(["a string", "a list"], times, strict=True):
        micros = seconds / len(boards) * 1e6
        row(f"`solve` on one 8-puzzle, warm, as {form}", f"{micros:.1f} µs", "5 µs", micros <= 5)


def batch(program: Path, file: Path) -> None:
    """The tables are cached. The command maps them at each start, and the package keeps them."""
    subprocess.run([program, "tables", "build", "--size=4", "--goal=blank-first"], check=True, capture_output=True)

    def command() -> list[int | None]:
        lines = subprocess.check_output([program, "solve", file, "--goal=blank-first", "--format=json"]).splitlines()
        return [json.loads(line)["length"] for line in lines]

    def package() -> list[int | None]:
        return [solution.length for solution in taquin.solve_many(file.read_text().splitlines(), goal="blank-first")]

    theirs, ours = race(command, package, clock=time.perf_counter)
    figure = f"{theirs / ours:.0%} of the command's speed ({ours:.3f} s against {theirs:.3f} s)"
    row(f"`solve_many` on `{file.name}`", figure, "90%", theirs / ours >= 0.9)


def against_peer(work: str, ours: str | taquin.Heuristic, theirs: Callable[..., int], target: int) -> None:
    boards = taquin.generate(count=40, seed=1)
    arrays = [slidingpuzzle.from_rows(*board.rows) for board in boards]
    slow, fast = race(
        lambda: [len(slidingpuzzle.search(array, "a*", heuristic=theirs).solution) for array in arrays],
        lambda: [taquin.solve(board, heuristic=ours).length for board in boards],
    )
    each = 1e3 / len(boards)
    figure = f"{slow / fast:,.0f} times `slidingpuzzle` ({fast * each:.3f} ms a board against {slow * each:.1f} ms)"
    row(work, figure, f"{target:,} times", slow / fast >= target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds benchmarks/random15.txt")
    parser.add_argument("--program", type=Path, default=Path("target/release/taquin"), help="the stand-alone command")
    arguments = parser.parse_args()

    print(HEADER)
    one_call()
    batch(arguments.program, arguments.data / "benchmarks" / "random15.txt")
    against_peer("A* with `manhattan`, 8-puzzles", "manhattan", slidingpuzzle.manhattan_distance, 1000)
    against_peer("A* with a Python heuristic", manhattan, lambda array: manhattan(array.ravel().tolist()), 5)


if __name__ == "__main__":
    main()
