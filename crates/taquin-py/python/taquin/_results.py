"""What the calls return: the command's JSON as dictionaries that also have attributes, and draw themselves."""

from __future__ import annotations

import os
from typing import Any, cast

from . import _html, _native
from ._board import Board, checked_board


class Record(dict[str, Any]):
    """A dictionary with the keys of the command's JSON. Each is also an attribute, which is `None` if it is absent."""

    def __init_subclass__(cls) -> None:
        for key in cls.__annotations__:
            setattr(cls, key, property(lambda self, key=key: self.get(key)))  # type: ignore[misc]


class Picture(str):
    """The text of an SVG picture."""

    def save(self, path: str | os.PathLike[str]) -> None:
        with open(path, "w", encoding="utf-8") as file:
            file.write(self)

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("<taquin.Picture>")


class _OnPuzzle(Record):
    """Its `Board`s are made on demand: they would take as long as solving an 8-puzzle."""

    width: int
    height: int

    @property
    def board(self) -> Board:
        """The start."""
        return self._board("board")

    @property
    def goal(self) -> Board:
        return self._board("goal")

    def _board(self, key: str) -> Board:
        return cast(Board, self[key] and checked_board(self[key], self["width"]))

    def _puzzle_html(self) -> str:
        return _html.board(self.board, "Start") + _html.board(self.goal, "Goal")


class Solution(_OnPuzzle):
    """The result for one board. `status` is `solved`, `unsolvable`, `limit` or, in a batch, `invalid`.

    `moves` names the way that the blank goes, and `optimal` is true only with a proof. Without a solution, `reason` or
    `error` says why. An invalid board has `None` for its boards and its size.
    """

    id: Any
    status: str
    moves: str | None
    length: int | None
    optimal: bool
    lower_bound: int | None
    algorithm: str | None
    heuristic: str | None
    expanded: int
    generated: int
    max_frontier: int
    max_depth: int
    seconds: float
    stored: int | None
    weight: float | None
    move_order: str | None
    tie_break: str | None
    goal_test: str | None
    seed: int | None
    limit: str | None
    walk: str | None
    reason: str | None
    error: str | None

    def boards(self, most: int | None = None) -> list[Board]:
        """The start and the board after each move, or after each of the first `most`. Without a solution, none."""
        if self.moves is None:
            return []
        later = _native.replay(self.board, self.moves[:most])
        return [self.board, *(checked_board(tiles, self.width) for tiles in later)]

    def _repr_html_(self) -> str:
        if self.moves is None:
            return (self._puzzle_html() if self.board else "") + _html.paragraph(f"{self.reason or self.error}")
        proof = "proven shortest" if self.optimal else f"not proven shortest; none has fewer than {self.lower_bound:,}"
        method = " ".join(filter(None, [self.algorithm, self.heuristic]))
        boards = self.boards(min(40, _html.MOST_CELLS // len(self.board)))
        steps = zip(self.moves, boards, boards[1:], strict=False)
        return "".join(
            [
                self._puzzle_html(),
                _html.paragraph(f"Solved in {_counted(len(self.moves), 'move')}, {proof}: {self.moves}"),
                _html.paragraph(f"{method}: {self.expanded:,} expanded, {self.generated:,} generated"),
                *(_html.board(new, f"{n}. {way}", old.index(0)) for n, (way, old, new) in enumerate(steps, 1)),
                "…" if 1 < len(boards) <= len(self.moves) else "",
            ]
        )


class Explanation(_OnPuzzle):
    """Whether a board is solvable and why. `heuristics` maps each name to its value, and `working` to its terms."""

    solvable: bool
    inversions: int
    goal_inversions: int
    blank_rows: int
    argument: str
    reachable_goals: list[str]
    heuristics: dict[str, int]
    working: dict[str, list[dict[str, Any]]]

    def _repr_html_(self) -> str:
        verdict = f"This board is {'solvable' if self.solvable else 'unsolvable'}. {self.argument}"
        return self._puzzle_html() + _html.paragraph(verdict) + _html.table([self.heuristics], list(self.heuristics))


class Verdict(Record):
    """The mark for an answer. `gap` is its distance from `shortest` where that is known, or else from `lower_bound`."""

    valid: bool
    length: int
    multi_tile_length: int
    solvable: bool
    shortest: int | None
    lower_bound: int | None
    gap: int | None
    error: str | None
    illegal_move: int | None
    ends_on: Board | None
    valid_as: str | None

    def _repr_html_(self) -> str:
        table = _html.table([self], [key for key, value in self.items() if value is not None and key != "ends_on"])
        return table + (_html.board(self.ends_on, "Ends on") if self.ends_on else "")


class Overestimate(Record):
    """A board that a heuristic rates above its distance."""

    board: Board
    estimate: float
    distance: int


class Inconsistency(Record):
    """A move from `board` to `next` on which a heuristic drops by more than 1."""

    board: Board
    estimate: float
    next: Board
    next_estimate: float


class Audit(Record):
    """How a heuristic does on every board. Each counterexample is the one nearest to the goal."""

    admissible: bool
    consistent: bool
    sum: float
    overestimated: int
    overestimate: Overestimate | None
    inconsistency: Inconsistency | None

    def _repr_html_(self) -> str:
        admissible = _html.paragraph("Admissible: it never exceeds the distance.")
        if over := self.overestimate:
            admissible = _html.paragraph(f"Not admissible: too high on {_counted(self.overestimated, 'board')}.")
            admissible += _html.board(over.board, f"h = {over.estimate:g}, distance {over.distance}")
        consistent = _html.paragraph("Consistent: no move lowers it by more than 1.")
        if drop := self.inconsistency:
            consistent = _html.paragraph("Not consistent: this move lowers it by more than 1.")
            consistent += _html.board(drop.board, f"h = {drop.estimate:g}")
            consistent += _html.board(drop.next, f"h = {drop.next_estimate:g}", drop.board.index(0))
        return admissible + consistent


class Census(Record):
    """A whole puzzle: `counts` has the number of boards at each distance from 0, and `plot` draws them."""

    goal: Board
    counts: list[int]
    hardest: list[Board]
    audit: Audit | None

    def __init__(self, data: dict[str, Any], plot: str) -> None:
        super().__init__(data)
        self.plot = Picture(plot)

    def _repr_html_(self) -> str:
        hardest = "".join(_html.board(board, f"{len(self.counts) - 1} moves") for board in self.hardest)
        return f"<div>{self.plot}</div>{hardest}{self.audit._repr_html_() if self.audit else ''}"


class Comparison(list[dict[str, Any]]):
    """A row for each method on each board, whose place in the input is under `board`.

    `by_depth` has the rows of means by solution depth, `plot` draws the nodes expanded, and `seed` repeats the run.
    """

    def __init__(self, runs: list[list[dict[str, Any]]], by_depth: list[dict[str, Any]], plot: str, seed: int) -> None:
        super().__init__({"board": place, **run} for method in runs for place, run in enumerate(method))
        self.by_depth = by_depth
        self.plot = Picture(plot)
        self.seed = seed

    def _repr_html_(self) -> str:
        costs = ["length", "shortest", "expanded", "generated", "max_frontier", "seconds", "branching_factor"]
        if any(run["board"] for run in self):
            table = _html.table(self.by_depth, ["depth", "method", "boards", "solved", *costs])
        else:
            table = _html.table(self, ["method", "status", *costs])
        return f"{table}<div>{self.plot}</div>"


class Trace:
    """A search, step by step.

    Attributes:
        solution: The same result as `solve` gives.
        nodes: A row for each node that was made. Its `id` is its place in this list.
        steps: A row for each of the first turns: the ids of its `node`, its `children`, and the next `open` and the
            latest `closed` nodes after it, out of `open_count` and `closed_count`.
        bounds: The bound of each round, if the search is iterative.
        tree: The search tree, which is also in Graphviz's language as `dot`.
    """

    def __init__(
        self,
        row: dict[str, Any],
        nodes: list[dict[str, Any]],
        steps: list[dict[str, Any]],
        bounds: list[float],
        svg: str,
        dot: str,
    ) -> None:
        self.solution = Solution(row)
        for node in nodes:
            node["board"] = checked_board(node["board"], row["width"])
        self.nodes = nodes
        self.steps = steps
        self.bounds = bounds
        self.tree = Picture(svg)
        self.dot = dot

    def __repr__(self) -> str:
        return f"<taquin.Trace: {self.solution.algorithm}, {self.solution.status}, {_counted(len(self.nodes), 'node')}>"

    def _repr_svg_(self) -> str:
        return str(self.tree)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
