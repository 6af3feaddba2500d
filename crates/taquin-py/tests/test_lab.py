import doctest
import pickle
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from plain import BOARD, COMMAND, command, misplaced, timeless

import taquin


def test_results_are_the_commands_json():
    pairs = [
        (taquin.explain(BOARD, goal="snail"), ["explain", BOARD, "--goal", "snail"]),
        (taquin.verify(BOARD, ["Up", "Up"]), ["verify", BOARD, "--solution", "UU"]),
        (taquin.verify(BOARD, [1, 8], moves="tile"), ["verify", BOARD, "--solution", "1 8"]),
        (taquin.census("3x2", weight=2), ["census", "--size", "3x2", "--weight", "2"]),
    ]
    for result, arguments in pairs:
        assert [result] == command(*arguments)
        assert all(getattr(result, key) == value for key, value in result.items())


def test_generate_gives_the_commands_boards():
    printed = subprocess.check_output([COMMAND, "generate", "--size=4x3", "--count=5", "--depth=9", "--seed=3"])
    assert list(map(str, taquin.generate((4, 3), count=5, depth=9, seed=3))) == printed.decode().splitlines()


def test_compare_takes_one_board_or_many():
    expected = [{"board": 0} | timeless(run) for run in command("compare", BOARD, "--seed=1")]
    for board in BOARD, taquin.Board(BOARD), taquin.Board(BOARD).rows, [BOARD]:
        assert list(map(timeless, taquin.compare(board, seed=1))) == expected
    boards = taquin.generate(count=3, depth=8, seed=1)
    comparison = taquin.compare(boards, algorithm=["bfs", "astar"], heuristic=["misplaced", misplaced], weight=[1])
    assert list(pd.DataFrame(comparison).board) == [0, 1, 2] * 3
    blind, built_in, custom = comparison.by_depth
    assert blind["expanded"] > built_in["expanded"] == custom["expanded"]
    assert (custom["method"], custom["depth"], custom["shortest"]) == ("astar misplaced′", 8, 1)  # noqa: RUF001


def test_a_trace_has_the_commands_nodes():
    trace = taquin.trace("1 2 3/0 5 6/4 7 8", max_steps=1)
    events = command("trace", "1 2 3/0 5 6/4 7 8")
    assert trace.nodes == [event for event in events if event.pop("event") in ("root", "generate")]
    step = {"node": 0, "children": [1, 2, 3], "open": [2, 3, 1], "closed": [0], "open_count": 3, "closed_count": 1}
    assert (trace.steps, trace.solution.moves) == ([step], "DRR")


def hostile(tiles, goal):
    return 2.5 * misplaced(tiles, goal)


hostile.__name__ = "<script>&"


@pytest.mark.parametrize(
    "make",
    [
        lambda: taquin.Board(BOARD),
        lambda: taquin.solve(BOARD, heuristic=hostile),
        lambda: taquin.solve("2 1/3 0"),
        lambda: taquin.solve(taquin.generate(40, seed=1)[0], time=0),
        lambda: taquin.solve_many(["<script>"])[0],
        lambda: taquin.explain(BOARD),
        lambda: taquin.verify(BOARD, "UU"),
        lambda: taquin.compare(BOARD, heuristic=hostile),
        lambda: taquin.compare([BOARD, "1 2/0 3"], heuristic=hostile),
        lambda: taquin.census("3x2", heuristic=hostile),
        lambda: taquin.census("3x2").plot,
        lambda: taquin.trace(BOARD, heuristic=hostile),
    ],
)
def test_results_draw_themselves_and_pickle(make):
    def draw(result):
        return result._repr_html_() if hasattr(result, "_repr_html_") else result._repr_svg_()

    result = make()
    page = ElementTree.fromstring(f"<div>{draw(result)}</div>")
    assert "".join(page.itertext()).strip()
    assert not [element for element in page.iter() if element.tag.endswith("script")]
    copy = pickle.loads(pickle.dumps(result))
    assert (type(copy), draw(copy)) == (type(result), draw(result))


def test_the_examples_of_the_manual_and_the_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = "".join(page.read_text(encoding="utf-8") for page in (Path(__file__).parents[3] / "docs").glob("*.md"))
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    runner = doctest.DocTestRunner()
    runner.run(doctest.DocTestParser().get_doctest(examples, {}, "the manual", None, 0))
    for module in taquin, taquin._board, taquin._solve, taquin._lab:
        for test in doctest.DocTestFinder().find(module):
            runner.run(test)
    assert runner.tries > 10
    assert runner.failures == 0
