from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from . import _native
from ._options import BoardLike, SearchOptions, flags, take_function
from ._results import Solution

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


def solve(
    board: BoardLike,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    client: Client | None = None,
    **options: Unpack[SearchOptions],
) -> Solution:
    """Solves one board. An unsolvable board, or a search that hits a limit, is a result and not an error.

    >>> solve([[1, 2, 3], [0, 5, 6], [4, 7, 8]]).moves
    'DRR'

    Keywords:
        size: `N`, `"WIDTHxHEIGHT"` or `(width, height)`. A flat list that fills no square needs it.
        goal: `blank-last` (the default), `blank-first`, `snail`, or any board.
        algorithm: `auto` (the default), `astar`, `bfs`, `dfs`, `iddfs`, `idastar`, `greedy`, `hill-climb` or
            `bidirectional`. A heuristic or a weight alone means `astar`.
        heuristic: `manhattan` (the default), `zero`, `blank`, `misplaced`, `gaschnig`, `linear-conflict`,
            `walking-distance`, `pattern`, or your own function `(tiles, goal) -> number`. `tiles` is a flat tuple with
            0 for the blank, and `goal` is a `Board`.
        weight: The W of f = g + W·h, for `astar` and `idastar`.
        optimal: Prove the answer shortest, however long that takes.
        move_order: A permutation of `UDLR`.
        tie_break: Among equal f: `low-h` (the default), `oldest` or `newest`.
        goal_test: `on-expand` (the default), or `on-generate` for `bfs`, `dfs` and `greedy`.
        depth_limit, node_limit: The most moves, and the most nodes to expand.
        time: The most seconds. Above 16 cells, `auto` takes 2 by default.
        memory: The most megabytes, or a size such as `"8GiB"`.
        threads, seed: By default all cores, and a fresh seed, which the result names if it used one.
        checkpoint: A file that saves the work as it goes, and from which it resumes.
        client: A Dask client. With `optimal=True` all its workers share the search; otherwise one of them runs it.
    """
    if checkpoint is not None or client is not None:
        [solution] = solve_many([board], checkpoint=checkpoint, client=client, **options)
        if solution.error:
            raise _native.Error(solution.error)
        return solution
    if not options:
        return Solution(_DEFAULT.solve(board, None))
    function = take_function(options)
    return Solution(_search(options).solve(board, function))


def solve_many(
    boards: Iterable[BoardLike] | str | os.PathLike[str],
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    client: Client | None = None,
    **options: Unpack[SearchOptions],
) -> list[Solution]:
    """Solves many boards on all cores, and returns their results in order. The keywords are those of `solve`.

    `boards` is an iterable, or the name of a file in any form that the command reads. A faulty board does not lose the
    others: its result has the status `invalid` and an `error`. The list goes straight into `pandas.DataFrame`.
    """
    if client is not None:
        from .cluster import Spread

        return list(Spread(client, boards, options, checkpoint))
    function = take_function(options)
    return list(map(Solution, _search(options).solve_many(boards, function, checkpoint)))


def _search(options: Mapping[str, object]) -> _native.Search:
    try:
        return _remembered_search(**options)
    except TypeError:  # A list or an array cannot be a key.
        pass
    return _native.Search(flags(options))


@lru_cache(typed=True)
def _remembered_search(**options: object) -> _native.Search:
    return _native.Search(flags(options))


_DEFAULT = _native.Search([])
