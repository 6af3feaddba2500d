"""What runs on a worker."""

from typing import Any

from .. import _native
from .._options import Heuristic

#: A unit's budget, which takes a core between one and two seconds.
UNIT_NODES = 40_000_000


def require_version(worker: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        found = f"Taquin {theirs}" if theirs else "no Taquin"
        raise _native.Error(f"{worker} has {found}, but the client has {ours}; install the same version on both")


def search_unit(version: str, unit: bytes) -> bytes:
    require_version("a worker", _native.VERSION, version)
    return _native.search_unit(unit, UNIT_NODES)


def solve_parcel(
    version: str, flags: list[str], parcel: str, sharers: int, function: Heuristic | None
) -> list[tuple[dict[str, Any], bytes | None]]:
    require_version("a worker", _native.VERSION, version)
    return _native.solve_parcel(_native.Search(flags), parcel, sharers, function)
