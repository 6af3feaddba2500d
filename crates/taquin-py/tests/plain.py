"""Boards, heuristics and a search that share no code with the package, and the installed command."""

import json
import subprocess
import sysconfig
from pathlib import Path

COMMAND = Path(sysconfig.get_path("scripts"), "taquin")
BOARD = "8 1 3/4 0 2/7 6 5"
HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


def command(*arguments):
    run = subprocess.run([COMMAND, *arguments, "--format", "json"], capture_output=True, check=False)
    return [json.loads(line) for line in run.stdout.splitlines()]


def timeless(row):
    return {key: value for key, value in row.items() if key != "seconds"}


def misplaced(tiles, goal):
    return sum(tile not in (0, home) for tile, home in zip(tiles, goal, strict=True))


def distances(goal, width):
    known, queue = {goal: 0}, [goal]
    for tiles in queue:
        blank = tiles.index(0)
        for cell, tile in enumerate(tiles):
            if abs(cell // width - blank // width) + abs(cell % width - blank % width) == 1:
                child = tuple({0: tile, tile: 0}.get(other, other) for other in tiles)
                if child not in known:
                    known[child] = known[tiles] + 1
                    queue.append(child)
    return known
