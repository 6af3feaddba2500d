import math
import threading
from fractions import Fraction

import numpy as np
import pytest
from plain import BOARD, distances, misplaced, timeless

import taquin

CALLS = [
    lambda h: taquin.solve(BOARD, heuristic=h),
    lambda h: taquin.solve(BOARD, heuristic=h, algorithm="idastar"),
    lambda h: taquin.solve_many([BOARD, BOARD], heuristic=h),
    lambda h: taquin.compare(BOARD, heuristic=["manhattan", h]),
    lambda h: taquin.trace(BOARD, heuristic=h),
    lambda h: taquin.audit(h, size="3x2"),
]


@pytest.mark.parametrize("number", [int, float, Fraction, np.float32, np.int64])
def test_a_function_searches_like_its_built_in_twin_but_proves_nothing(number):
    ours = taquin.solve(BOARD, heuristic=lambda tiles, goal: number(misplaced(tiles, goal)))
    built_in = taquin.solve(BOARD, heuristic="misplaced")
    assert timeless(ours) == timeless(built_in) | {"heuristic": "<lambda>", "optimal": False, "lower_bound": 10}


def test_the_function_gets_tuples_on_the_callers_thread():
    seen = []

    def spy(tiles, goal):
        seen.append((type(tiles), str(goal), goal.width, threading.get_ident()))
        return 0

    taquin.solve_many(["1 2/0 3", "1 2 3/4 0 5"], heuristic=spy)
    me = threading.get_ident()
    assert set(seen) == {(tuple, "1 2/3 0", 2, me), (tuple, "1 2 3/4 5 0", 3, me)}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("kind", [KeyError, KeyboardInterrupt, StopIteration])
def test_an_exception_comes_back_unchanged(call, kind):
    error, calls = kind("mine"), []

    def failing(tiles, goal):
        calls.append(tiles)
        if len(calls) == 5:
            raise error
        return 0

    with pytest.raises(kind) as caught:
        call(failing)
    assert (caught.value, caught.traceback[-1].name, len(calls)) == (error, "failing", 5)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("value", [None, "3", math.nan, math.inf, 10**400, 2**63], ids=lambda value: str(value)[:9])
def test_a_useless_value_is_refused(call, value):
    with pytest.raises(taquin.Error, match="the heuristic <lambda>"):
        call(lambda tiles, goal: value)


def test_a_function_may_call_the_solver():
    exact = taquin.solve(BOARD, heuristic=lambda tiles, goal: taquin.solve(tiles, goal=goal).length)
    assert (exact.length, exact.expanded) == (14, 14)


def test_an_audit_agrees_with_a_plain_search():
    def with_blank(tiles, goal):
        return sum(tile != home for tile, home in zip(tiles, goal, strict=True))

    goal = (1, 2, 3, 4, 5, 0)
    over = sorted((far, tiles) for tiles, far in distances(goal, 3).items() if with_blank(tiles, goal) > far)
    audit = taquin.audit(with_blank, size="3x2")
    assert (audit.admissible, audit.consistent, audit.overestimated) == (False, False, len(over))
    assert (audit.overestimate.distance, audit.overestimate.board) == over[0]
    assert audit.inconsistency.next == goal
    assert taquin.audit(misplaced, size=3) == taquin.audit("misplaced")
    assert not taquin.audit(misplaced, size=2, weight=1.5).admissible
