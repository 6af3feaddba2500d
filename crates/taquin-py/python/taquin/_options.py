"""The keywords of each call, and their way to the command's own parser."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, SupportsFloat, TypeAlias, TypedDict

from . import _native

if TYPE_CHECKING:
    from ._board import Board


class Array(Protocol):
    def __array__(self) -> Any: ...


BoardLike: TypeAlias = str | Sequence[Any] | Array
Size: TypeAlias = int | str | tuple[int, int]
Heuristic: TypeAlias = Callable[[tuple[int, ...], "Board"], SupportsFloat]


class ShapeOptions(TypedDict, total=False):
    size: Size | None
    goal: BoardLike | None


class CensusOptions(TypedDict, total=False):
    goal: BoardLike | None
    time: float | None
    memory: float | str | None
    threads: int | None


class MachineOptions(CensusOptions, total=False):
    size: Size | None


class RuleOptions(MachineOptions, total=False):
    move_order: str | None
    tie_break: str | None
    goal_test: str | None
    seed: int | None
    depth_limit: int | None
    node_limit: int | None


class SearchOptions(RuleOptions, total=False):
    """The keywords of `solve`, `solve_many` and `trace`."""

    algorithm: str | None
    heuristic: str | Heuristic | None
    weight: float | None
    optimal: bool


def flags(options: Mapping[str, object], **more: object) -> list[str]:
    """Keywords as the command's flags. `None` and `False` leave an option out."""
    written = []
    for name, value in {**options, **more}.items():
        if value is None or value is False:
            continue
        if name == "goal":
            value = _native.board_text(value)
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        elif not isinstance(value, str) and isinstance(value, Iterable):
            value = ("x" if name == "size" else ",").join(map(str, value))
        flag = "--" + name.replace("_", "-")
        written.append(flag if value is True else f"{flag}={value}")
    return written


def take_function(options: Any) -> Heuristic | None:
    """Removes the heuristic from the keywords if it is a function, which no flag can carry."""
    function: Heuristic | None = options.pop("heuristic") if callable(options.get("heuristic")) else None
    return function
