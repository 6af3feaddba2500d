"""The client's side: it deals out a batch and its proofs, and gathers the results."""

import math
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

try:
    from distributed import Client, Future, LocalCluster
    from distributed.comm.addressing import get_address_host
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("a cluster needs Dask: pip install 'taquin[cluster]'", name=error.name) from error

from .. import _native
from .._options import BoardLike, flags, take_function
from .._results import Solution
from . import _tasks

#: Each thread has a task waiting behind the one that it runs, so it does not idle while a result travels.
TASKS_PER_THREAD = 2
LARGEST_PARCEL = 256
#: The seconds between two looks at the limits, the progress and the number of workers.
TICK = 0.5
#: The seconds between two notes of a proof in the checkpoint.
PAUSE = 5.0


def local_cluster(workers: int | None = None) -> LocalCluster:
    """Workers of one thread each, by default one for each core, that listen on this machine only.

    Dask's memory limit is off, because it would count the tables, which all workers share, against each of them.
    """
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        memory_limit=0,
        # A terminal sends Ctrl-C to the workers too, but it is the client's to answer.
        preload=["import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"],
    )


class Spread:
    """Solves `boards` on the workers of `client` as it is iterated, and yields their results in order.

    `options` are the keywords of `taquin.solve`. `progress` is given a line of text a few times a second.
    """

    def __init__(
        self,
        client: Client,
        boards: Iterable[BoardLike] | str | os.PathLike[str],
        options: Mapping[str, object],
        checkpoint: str | os.PathLike[str] | None = None,
        progress: Callable[[str], object] = lambda line: None,
    ) -> None:
        options = dict(options)
        if options.get("seed") is None:
            options["seed"] = _native.fresh_seed()
        self._client, self._progress, self._function = client, progress, take_function(options)
        self._batch = _native.Batch(_native.Search(flags(options)), boards, self._function is not None, checkpoint)
        self._worker_flags = flags(options, threads=1)
        # A lambda travels as code, so it also runs on a worker whose Taquin lacks this module.
        versions = client.run(lambda: __import__("taquin").__version__, on_error="return")
        for address, version in versions.items():
            theirs = version if isinstance(version, str) else None
            _tasks.require_version(f"the worker at {address}", theirs, _native.VERSION)

    def __iter__(self) -> Iterator[Solution]:
        batch, due = self._batch, 0
        rows = {index: row for index in range(len(batch)) if (row := batch.known(index))}
        apart = {index for index in range(len(batch)) if index not in rows and not batch.needs_all(index)}
        try:
            for index, row in self._solve_apart(sorted(apart), len(rows)):
                rows[index] = row
                while due in rows:
                    yield Solution(rows.pop(due))
                    due += 1
            for index in range(due, len(batch)):
                if index in rows:
                    yield Solution(rows.pop(index))
                    continue
                proof = batch.begin(index, index in apart)
                try:
                    self._prove_together(index, proof)
                except KeyboardInterrupt:
                    yield Solution(batch.conclude(index, proof))
                    raise
                yield Solution(batch.conclude(index, proof))
        finally:
            batch.save()

    def _solve_apart(self, indices: list[int], done: int) -> Iterator[tuple[int, dict[str, Any]]]:
        """Gives each board to one worker, and yields the rows that are final as they come."""
        batch = self._batch
        quick = list(filter(batch.is_quick, indices))
        slow = set(indices).difference(quick)
        with _Tasks(self._client) as tasks:
            size = max(1, min(LARGEST_PARCEL, math.ceil(len(quick) / tasks.room())))
            parcels = [quick[start : start + size] for start in range(0, len(quick), size)]
            parcels = sorted(parcels + [[index] for index in slow], reverse=True)
            while parcels or tasks.running:
                for _ in range(min(tasks.room(), len(parcels))):
                    parcel = parcels.pop()
                    work = self._worker_flags, batch.parcel(parcel), tasks.most_on_a_host(), self._function
                    tasks.start(parcel, _tasks.solve_parcel, *work)
                for parcel, answers in tasks.results():
                    for index, (row, entry) in zip(parcel, answers, strict=True):
                        if batch.receive(index, row, entry):
                            done += 1
                            yield index, row
                batch.save_if_due()
                self._progress(f"{done:,} of {len(batch):,} boards")

    def _prove_together(self, index: int, proof: _native.Proof) -> None:
        kept = -math.inf
        with _Tasks(self._client) as tasks:
            try:
                while proof.advance():
                    for unit in proof.split(tasks.room()):
                        tasks.start(None, _tasks.search_unit, unit)
                    if time.monotonic() > kept + PAUSE:
                        self._batch.keep(index, proof)
                        kept = time.monotonic()
                    self._progress(f"Board {index + 1:,} of {len(self._batch):,}. {proof.standing()}")
                    for _, finding in tasks.results():
                        proof.merge(finding)
            finally:
                self._batch.keep(index, proof)


class _Tasks:
    """The tasks under way, each with a label. Those that are left at the end are dropped."""

    def __init__(self, client: Client) -> None:
        self.running: dict[Future[Any], Any] = {}
        self._client, self._ended = client, SimpleQueue[Future[Any]]()
        self._threads, self._counted = Counter[str](), -math.inf

    def __enter__(self) -> "_Tasks":
        return self

    def __exit__(self, *_: object) -> None:
        for future in self.running:
            future.release()

    def room(self) -> int:
        """How many more tasks the cluster can use. Workers come and go, and with none a task waits for one."""
        if time.monotonic() > self._counted + TICK:
            self._threads, self._counted = Counter(), time.monotonic()
            for address, count in self._client.nthreads().items():
                self._threads[get_address_host(address)] += count
        return max(0, TASKS_PER_THREAD * max(1, self._threads.total()) - len(self.running))

    def most_on_a_host(self) -> int:
        """How many tasks may share one machine's memory."""
        return max(self._threads.values(), default=1)

    def start(self, label: object, task: Callable[..., object], *arguments: object) -> None:
        future = self._client.submit(task, _native.VERSION, *arguments, pure=False)
        self.running[future] = label
        future.add_done_callback(self._ended.put)

    def results(self) -> Iterator[tuple[Any, Any]]:
        """The label and the result of each task that has ended, after a wait of up to a tick for the first."""
        ended = []
        with suppress(Empty):
            ended.append(self._ended.get(timeout=TICK))
            while True:
                ended.append(self._ended.get_nowait())
        # A failure is raised last, so that the results that came with it are kept.
        good = [future for future in ended if future.status == "finished"]
        bad = list(set(ended).difference(good))
        for futures in filter(None, [good, bad]):
            yield from zip(map(self.running.pop, futures), self._client.gather(futures), strict=True)
