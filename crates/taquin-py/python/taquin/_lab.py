"""The laboratory: explanations, comparisons, traces, scrambles, checks of answers and censuses."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._board import Board, checked_board
from ._options import (
    BoardLike,
    CensusOptions,
    Heuristic,
    MachineOptions,
    RuleOptions,
    SearchOptions,
    ShapeOptions,
    Size,
    flags,
    take_function,
)
from ._results import Audit, Census, Comparison, Explanation, Inconsistency, Overestimate, Trace, Verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack


def explain(board: BoardLike, **options: Unpack[ShapeOptions]) -> Explanation:
    """Says whether `board` can reach the goal and why, and works out each heuristic. It takes `size` and `goal`."""
    return Explanation(_native.explain(board, flags(options)))


def compare(
    boards: BoardLike | Iterable[BoardLike] | os.PathLike[str],
    *,
    algorithm: str | Iterable[str] | None = None,
    heuristic: str | Heuristic | Iterable[str | Heuristic] | None = None,
    weight: float | Iterable[float] | None = None,
    **options: Unpack[RuleOptions],
) -> Comparison:
    """Runs several methods on one board, on many, or on a file of them.

    Each algorithm runs under each heuristic and weight that it can take. With none of the three, the methods are the
    course's: `bfs`, `dfs`, `hill-climb`, and `astar` under four heuristics. The other keywords are those of `solve`.
    Without `node_limit` or `time`, a run stops at 5,000,000 nodes.
    """
    heuristics = _listed(heuristic)
    names = [name for name in heuristics if not callable(name)]
    written = flags(options, algorithm=_listed(algorithm) or None, heuristic=names or None, weight=weight)
    batch = _batch(boards, options.get("size"))
    return Comparison(*_native.compare(batch, list(filter(callable, heuristics)), written))


def trace(
    board: BoardLike,
    *,
    max_nodes: int | None = None,
    max_steps: int | None = None,
    max_list: int | None = None,
    **options: Unpack[SearchOptions],
) -> Trace:
    """Records every node of a named algorithm, `astar` by default. The other keywords are those of `solve`.

    The tree draws the solution, and further nodes up to `max_nodes` (100). `steps` has the first `max_steps` (100)
    turns, with `max_list` (20) nodes of each list.
    """
    function = take_function(options)
    written = flags(options, max_nodes=max_nodes, max_steps=max_steps, max_list=max_list)
    return Trace(*_native.trace(board, function, written))


def verify(
    board: BoardLike, solution: str | Iterable[str | int], *, moves: str = "blank", **options: Unpack[MachineOptions]
) -> Verdict:
    """Checks an answer, and says how far it is from the shortest. A wrong answer is a result and not an error.

    `solution` is such as `"DRR"`, `"DR2"`, `["Down", "Right"]`, or the numbers of the tiles that slide. With
    `moves="tile"`, directions name the way that the tile goes. It takes `size`, `goal`, `time`, `memory` and `threads`.
    """
    if solution is None:
        raise _native.Error("there is no solution to verify")
    text = " ".join(map(str, _listed(solution)))
    data, width = _native.verify(board, text, flags(options, moves=moves))
    return Verdict(_with_boards(data, width, "ends_on"))


def generate(
    size: Size | None = None,
    *,
    count: int = 1,
    depth: int | None = None,
    goal: BoardLike | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> list[Board]:
    """Makes solvable boards, 3x3 by default: uniformly random, or with a shortest solution of exactly `depth` moves.

    A seed gives the same boards everywhere, and the same as the command.
    """
    boards, width = _native.generate(
        flags({}, size=size, count=count, depth=depth, goal=goal, seed=seed, threads=threads)
    )
    return [checked_board(tiles, width) for tiles in boards]


def census(
    size: Size | None = None,
    *,
    heuristic: str | Heuristic | None = None,
    weight: float | None = None,
    **options: Unpack[CensusOptions],
) -> Census:
    """Counts the boards of a puzzle of up to 12 cells, 3x3 by default, by their distance from the goal.

    With a heuristic or a weight, the result has their `audit`. It takes `goal`, `time`, `memory` and `threads`.
    """
    keywords = {**options, "size": size, "heuristic": heuristic, "weight": weight}
    data, width, plot = _native.census(take_function(keywords), flags(keywords))
    data["hardest"] = [checked_board(tiles, width) for tiles in data["hardest"]]
    if found := data.get("audit"):
        for key, kind in ("overestimate", Overestimate), ("inconsistency", Inconsistency):
            found[key] = found[key] and kind(_with_boards(found[key], width, "board", "next"))
        data["audit"] = Audit(found)
    return Census(_with_boards(data, width, "goal"), plot)


def audit(
    heuristic: str | Heuristic,
    size: Size | None = None,
    *,
    weight: float | None = None,
    **options: Unpack[CensusOptions],
) -> Audit:
    """Tests on every board of a small puzzle whether a heuristic, times `weight`, is admissible and consistent.

    >>> audit(lambda tiles, goal: sum(a != b for a, b in zip(tiles, goal)), size=2).overestimate
    {'board': Board('1 0/3 2'), 'estimate': 2.0, 'distance': 1}

    The other arguments are those of `census`. An excess of up to 1e-9 is taken for rounding.
    """
    found = census(size, heuristic=heuristic, weight=weight, **options).audit
    if found is None:
        raise _native.Error("an audit needs a heuristic: a name or a function")
    return found


def _listed(choice: object) -> list[Any]:
    if isinstance(choice, Iterable) and not isinstance(choice, str) and not callable(choice):
        return list(choice)
    return [] if choice is None else [choice]


def _batch(boards: Any, size: Size | None) -> object:
    """One board becomes a batch of one. The rows of a board are told from boards by reading it whole first."""
    if isinstance(boards, str | os.PathLike):
        return boards
    try:
        return [Board(boards, size)]
    except _native.Error as fault:
        items = _listed(boards)
        try:
            Board(items[0], size)
        except (_native.Error, IndexError):
            if items and not isinstance(items[0], str):
                raise fault from None
        return items


def _with_boards(data: dict[str, Any], width: int, *keys: str) -> dict[str, Any]:
    return data | {key: checked_board(data[key], width) for key in keys if data.get(key)}
