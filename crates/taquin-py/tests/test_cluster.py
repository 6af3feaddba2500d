"""Real worker processes, on this machine's loopback only."""

import json
import os
import signal
import subprocess
import sys

import pytest
from distributed import Client
from plain import BOARD, command, misplaced, timeless

import taquin
from taquin.cluster import Spread, local_cluster

# Korf and Felner's boards 40 and 37, whose published lengths are 82 and 100.
EASY = "2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23"
DEEP = "23 22 5 3 9 6 18 15 10 2 21 13 19 12 20 7 0 1 16 24 17 4 14 8 11"
# The time only keeps a failure from hanging.
PROOF = {"goal": "blank-first", "optimal": True, "seed": 1, "time": 200}


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster) as client:
        yield client


def test_a_batch_gives_the_rows_of_one_machine_in_order(client):
    boards = [*taquin.generate(3, count=700, seed=1), "2 1/3 0", "1 1/2 0", *taquin.generate(4, count=2, depth=20)]
    options = {"algorithm": "astar", "node_limit": 2000}
    spread, local = taquin.solve_many(boards, client=client, **options), taquin.solve_many(boards, **options)
    assert list(map(timeless, spread)) == list(map(timeless, local))
    assert {row.status for row in spread} == {"solved", "limit", "unsolvable", "invalid"}


def test_one_board_and_a_function_reach_a_worker(client):
    assert taquin.solve(BOARD, heuristic=lambda *pair: misplaced(*pair), client=client).expanded == 206
    assert taquin.solve(BOARD, optimal=True, client=client).length == 14
    with pytest.raises(taquin.Error, match="repeated"):
        taquin.solve("1 1/2 0", client=client)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGKILL")
def test_a_proof_survives_the_death_of_a_worker(client):
    pids, killed = client.run(os.getpid), []

    def kill_a_busy_worker(line):
        if not killed:
            for address in filter(client.processing().get, pids):
                os.kill(pids[address], signal.SIGKILL)
                return killed.append(address)

    [solution] = Spread(client, [DEEP], PROOF, progress=kill_a_busy_worker)
    assert (solution.length, solution.optimal, len(killed)) == (100, True, 1)
    assert killed[0] not in client.nthreads()
    assert taquin.verify(DEEP, solution.moves, goal="blank-first").valid


def test_a_checkpoint_passes_between_one_machine_and_the_cluster(client, tmp_path):
    path, boards = tmp_path / "state", [DEEP, EASY, "1 2 5/3 4 0/6 7 8"]
    [cut] = taquin.solve_many(boards[:1], checkpoint=path, node_limit=3_000_000, **PROOF)
    [brief] = taquin.solve_many(boards[:1], checkpoint=path, client=client, goal="blank-first", time=0.1)
    assert not cut.optimal
    assert brief.lower_bound >= cut.lower_bound
    assert brief.expanded >= cut.expanded
    spread = taquin.solve_many(boards, checkpoint=path, client=client, **PROOF)
    assert [(row.length, row.optimal) for row in spread] == [(100, True), (82, True), (3, True)]
    recalled = taquin.solve_many(boards, checkpoint=path, node_limit=1, **PROOF)
    assert list(map(timeless, recalled)) == list(map(timeless, spread))
    with pytest.raises(taquin.Error, match="state is for other boards"):
        taquin.solve(EASY, checkpoint=path, client=client, **PROOF)


def test_ctrl_c_yields_both_bounds_before_it_is_raised(client):
    def interrupt(line):
        raise KeyboardInterrupt

    results = iter(Spread(client, [DEEP], PROOF, progress=interrupt))
    solution = next(results)
    assert solution.lower_bound <= 100 <= solution.length
    assert not solution.optimal
    with pytest.raises(KeyboardInterrupt):
        next(results)


def test_a_worker_with_another_version_is_refused(client):
    def pretend(version):
        import taquin

        taquin.__version__ = taquin._native.VERSION = version

    client.wait_for_workers(2)
    accepted = Spread(client, [BOARD], {})
    client.run(pretend, "0.0.9")
    try:
        with pytest.raises(taquin.Error, match=r"the worker at tcp://127\.0\.0\.1:\d+ has Taquin 0\.0\.9"):
            taquin.solve(BOARD, client=client)
        with pytest.raises(taquin.Error, match=r"a worker has Taquin 0\.0\.9"):
            list(accepted)
    finally:
        client.run(pretend, taquin.__version__)


@pytest.mark.parametrize("has_scheduler", [True, False])
def test_the_module_prints_the_commands_rows_and_exit_code(client, tmp_path, has_scheduler):
    path = tmp_path / "boards.csv"
    path.write_text(f"id,board\n=first,{BOARD}\nsecond,2 1/3 0\n")
    where = f"--scheduler={client.scheduler.address}" if has_scheduler else "--workers=1"
    arguments = [sys.executable, "-m", "taquin.cluster", where, "--heuristic", "misplaced", path]
    run = subprocess.run(arguments, capture_output=True, check=False, timeout=120)
    rows = [timeless(json.loads(line)) for line in run.stdout.splitlines()]
    assert (run.returncode, rows) == (1, list(map(timeless, command("solve", path, "--heuristic", "misplaced"))))
