import itertools
import pickle

import numpy as np
import pandas as pd
import pytest
from plain import BOARD, command, distances, misplaced, timeless

import taquin

ROWS = [[8, 1, 3], [4, 0, 2], [7, 6, 5]]
FLAT = [8, 1, 3, 4, 0, 2, 7, 6, 5]


@pytest.mark.parametrize(
    "board",
    [
        "8134_2765",
        FLAT,
        tuple(FLAT),
        ROWS,
        [[8, 1, 3], [4, None, 2], ["7", "6", "5"]],
        np.array(ROWS),
        np.array(FLAT, dtype=np.uint8),
        np.array(ROWS, dtype=float),
        list(np.array(ROWS)),
        pd.DataFrame(ROWS),
        taquin.Board(BOARD),
    ],
    ids=repr,
)
def test_forms_of_a_board(board):
    solution = taquin.solve(board)
    assert (solution.board, solution.length, solution.optimal) == (FLAT, 14, True)
    assert taquin.solve(BOARD, goal=board).length == 0


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"algorithm": "bfs", "move_order": "RLDU"}, "--algorithm bfs --move-order RLDU"),
        ({"heuristic": "misplaced", "weight": 1.5, "optimal": False}, "--heuristic misplaced --weight 1.5"),
        ({"algorithm": "hill-climb", "seed": 0, "time": None}, "--algorithm hill-climb --seed 0"),
        ({"algorithm": "dfs", "node_limit": 9.0, "memory": "1GB"}, "--algorithm dfs --node-limit 9"),
        ({"goal": "snail", "size": (3, 3), "threads": 1}, "--goal snail"),
        ({"optimal": True}, "--optimal"),
    ],
)
def test_a_result_is_the_commands_json(options, flags):
    solution, (expected,) = taquin.solve(BOARD, **options), command("solve", BOARD, *flags.split())
    assert list(timeless(solution).items()) == list(timeless(expected).items())
    assert all(getattr(solution, key) == value for key, value in solution.items())


def test_a_batch_agrees_with_a_plain_search():
    known, boards = distances((0, 1, 2, 3, 4, 5), 3), list(itertools.permutations(range(6)))
    for options in {}, {"heuristic": misplaced}:
        solutions = taquin.solve_many(iter(boards), size="3x2", goal="blank-first", **options)
        assert [solution.length for solution in solutions] == [known.get(board) for board in boards]


def test_a_batch_keeps_going_and_makes_a_table(tmp_path):
    table = pd.DataFrame(taquin.solve_many([BOARD, "1 1/2 3", 7, "2 1/3 0"]))
    assert list(table.status) == ["solved", "invalid", "invalid", "unsolvable"]
    assert "1 is repeated" in table.error[1]
    file = tmp_path / "boards.csv"
    file.write_text(f"id,board\nfirst,{BOARD}\n")
    for source in file, str(file):
        (solution,) = taquin.solve_many(source)
        assert list(timeless(solution).items()) == list(timeless(command("solve", file)[0]).items())
    assert taquin.solve_many([]) == []


def test_a_board_keeps_its_shape():
    board = taquin.Board([1, 2, 3, 4, 0, 5], size=(2, 3))
    assert (str(board), board.height, board.rows[2]) == ("1 2/3 4/0 5", 3, (0, 5))
    assert board != taquin.Board("1 2 3/4 0 5")
    assert len({board, pickle.loads(pickle.dumps(board))}) == 1
    assert [str(step) for step in taquin.solve(board).boards()] == ["1 2/3 4/0 5", "1 2/3 4/5 0"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: taquin.solve("1 2 3/4 5 5/7 8 0"), "5 is repeated"),
        (lambda: taquin.solve([[1, 2], [3]]), "row 2"),
        (lambda: taquin.solve([1, 2, 3, -1]), "-1"),
        (lambda: taquin.solve([1, 2, 3, 10**30]), "neither"),
        (lambda: taquin.solve([1, 2, 3, 0.5]), "0.5"),
        (lambda: taquin.solve([]), "no board"),
        (lambda: taquin.solve(None), "NoneType"),
        (lambda: taquin.solve({0, 1, 2, 3}), "set"),
        (lambda: taquin.solve(np.zeros((2, 2, 2))), "a row holds numbers"),
        (lambda: taquin.solve(np.array(3)), "ndarray"),
        (lambda: taquin.solve(range(10**12)), "too many cells"),
        (lambda: taquin.solve("\ud800"), "neither"),
        (lambda: taquin.solve(BOARD, algorithm="a*"), "possible values: auto, astar"),
        (lambda: taquin.solve(BOARD, heuristic=3), "possible values"),
        (lambda: taquin.solve(BOARD, node_limit=-1), "node-limit"),
        (lambda: taquin.solve(BOARD, time=float("nan")), "seconds"),
        (lambda: taquin.solve(BOARD, threads=0), "threads"),
        (lambda: taquin.solve(BOARD, goal=[[1, 2], [3, 0]]), "the goal is 2x2"),
        (lambda: taquin.solve_many([], algorithm="dfs", optimal=True), "proof"),
        (lambda: taquin.solve_many(3), "iterable"),
        (lambda: taquin.solve_many("missing.txt"), "no file"),
        (lambda: taquin.compare([1, 2, 3, 3]), "3 is repeated"),
        (lambda: taquin.compare([]), "no board"),
        (lambda: taquin.trace(BOARD, algorithm="auto"), "cannot be traced"),
        (lambda: taquin.verify(BOARD, "sideways"), "no move"),
        (lambda: taquin.generate(3, depth=32), "the hardest take 31"),
        (lambda: taquin.generate(1), "out of range"),
        (lambda: taquin.census(4), "12 cells"),
        (lambda: taquin.audit(None), "needs a heuristic"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message) as caught:
        call()
    assert type(pickle.loads(pickle.dumps(caught.value))) is taquin.Error


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="unexpected keyword argument 'max_time'"):
        taquin.solve(BOARD, max_time=1)
