from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _html, _native
from ._options import BoardLike, Size, flags


class Board(tuple[int, ...]):
    """A board: the tuple of its tiles, row by row with 0 for the blank, which also knows its shape.

    >>> board = Board([[1, 2, 3], [4, 0, 5]])
    >>> board, board.width, board.index(0)
    (Board('1 2 3/4 0 5'), 3, 4)

    It equals any list or tuple of the same tiles, as a board in the command's JSON does.
    """

    width: int

    def __new__(cls, board: BoardLike, size: Size | None = None) -> Board:
        return checked_board(*_native.read_board(board, flags({"size": size})))

    @property
    def height(self) -> int:
        return len(self) // self.width

    @property
    def size(self) -> str:
        """`WIDTHxHEIGHT`"""
        return f"{self.width}x{self.height}"

    @property
    def rows(self) -> list[tuple[int, ...]]:
        return [self[start : start + self.width] for start in range(0, len(self), self.width)]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board) and other.width != self.width:
            return False
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return checked_board, (tuple(self), self.width)

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.rows)

    def __repr__(self) -> str:
        return f"Board('{self}')"

    def _repr_html_(self) -> str:
        return _html.board(self)


def checked_board(tiles: Iterable[int], width: int) -> Board:
    """Wraps tiles that the library has checked."""
    board = tuple.__new__(Board, tiles)
    board.width = width
    return board
