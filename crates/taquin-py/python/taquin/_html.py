"""The pieces that results draw themselves with. Each takes text and returns HTML, in the notebook's own colours."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._board import Board

MOST_CELLS = 1024
MOST_CHARACTERS = 2000
MOST_ROWS = 60

_CELL = "width:1.9em;line-height:1.9em;text-align:center;border-radius:.25em"


def board(board: Board, caption: str = "", moved: int | None = None) -> str:
    """A board under a caption, with the tile on the cell `moved` marked."""

    def cell(place: int, tile: int) -> str:
        colours = "#ffedd5;color:#c2410c" if place == moved else "#dbe9fb;color:#0f172a"
        return f'<div style="{_CELL};background:{colours}">{tile}</div>' if tile else "<div></div>"

    if len(board) > MOST_CELLS:
        grid = f"{board.size}, too large to draw"
    else:
        cells = "".join(cell(place, tile) for place, tile in enumerate(board))
        grid = f'<div style="display:grid;grid-template-columns:repeat({board.width},1.9em);gap:2px">{cells}</div>'
    return f'<div style="display:inline-block;vertical-align:top;margin:0 1em .7em 0">{escape(caption)}{grid}</div>'


def paragraph(text: str) -> str:
    cut = text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + "…"
    return f'<p style="overflow-wrap:anywhere">{escape(cut)}</p>'


def table(rows: Sequence[Mapping[str, object]], columns: Sequence[str]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(_cell(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", (row[column] for column in columns)) for row in rows[:MOST_ROWS])
    more = paragraph(f"and {len(rows) - MOST_ROWS:,} more rows") if len(rows) > MOST_ROWS else ""
    return f"<table><thead>{line('th', columns)}</thead><tbody>{body}</tbody></table>{more}"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"
    return "-" if value is None else f"{value:,}" if type(value) is int else str(value)
