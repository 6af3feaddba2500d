"""A solver and search laboratory for sliding-tile puzzles of any size, to any goal.

>>> import taquin
>>> taquin.solve("8 1 3/4 0 2/7 6 5", algorithm="astar", heuristic="misplaced").length
14

A board is a string in any form that the command reads, a flat or nested sequence, or an array. Keywords are the
command's options: `node_limit=1000` is `--node-limit 1000`. Bad input raises `taquin.Error`, which is a `ValueError`.
"""

import os as _os

from . import _native
from ._board import Board
from ._lab import audit, census, compare, explain, generate, trace, verify
from ._native import Error
from ._options import BoardLike, Heuristic, SearchOptions
from ._results import Audit, Census, Comparison, Explanation, Picture, Record, Solution, Trace, Verdict
from ._solve import solve, solve_many

__all__ = [
    "Audit",
    "Board",
    "BoardLike",
    "Census",
    "Comparison",
    "Error",
    "Explanation",
    "Heuristic",
    "Picture",
    "Record",
    "SearchOptions",
    "Solution",
    "Trace",
    "Verdict",
    "audit",
    "census",
    "compare",
    "explain",
    "generate",
    "solve",
    "solve_many",
    "trace",
    "verify",
]
__version__ = _native.VERSION

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_native.forget_solvers)
