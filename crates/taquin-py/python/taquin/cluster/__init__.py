"""Searches on a Dask cluster. It needs the extra `taquin[cluster]`.

`taquin.solve` and `taquin.solve_many` come here when they are given a `client`. Dask places the tasks, and runs them
again if a worker dies; the library decides what a task is, and when a proof is complete.
"""

from ._spread import Spread, local_cluster

__all__ = ["Spread", "local_cluster"]
