"""Signals, threads, forks and exit codes. The timeouts only keep a failure from hanging."""

import signal
import subprocess
import sys
import textwrap

import pytest
from plain import BOARD, COMMAND, HARD

import taquin

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals or fork")


def python(script):
    return subprocess.check_output([sys.executable, "-c", textwrap.dedent(script)], text=True, timeout=120)


@posix
@pytest.mark.parametrize(
    "call",
    [
        f"solve('{HARD}', algorithm='iddfs')",
        f"solve('{HARD}', algorithm='idastar', heuristic=lambda tiles, goal: 0)",
        f"solve('{HARD}', algorithm='idastar', heuristic=operator.is_)",
        "solve(taquin.generate(7, seed=1)[0], optimal=True)",
        f"solve_many(['{HARD}'] * 3, algorithm='iddfs')",
        f"compare('{HARD}', algorithm='iddfs', time=1000)",
        "generate(4, count=10**9, depth=20)",
        "audit(lambda tiles, goal: 0, size='4x3')",
    ],
)
def test_other_threads_run_and_ctrl_c_stops_an_endless_call(call):
    script = f"""
        import operator, os, signal, threading, taquin
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
            taquin.{call}
        except KeyboardInterrupt:
            print(taquin.solve("{BOARD}").length)
    """
    assert python(script) == "14\n"


@posix
def test_the_child_of_a_fork_can_use_threads():
    script = """
        import os, taquin
        taquin.census(2)
        if os.fork() == 0:
            print(sum(taquin.census(2).counts), flush=True)
            os._exit(0)
        os.wait()
    """
    assert python(script) == "12\n"


@pytest.mark.parametrize("heuristic", ["'zero'", "lambda tiles, goal: 0"])
def test_python_may_exit_while_a_daemon_thread_searches(heuristic):
    script = f"""
        import threading, time, taquin
        options = dict(algorithm="idastar", heuristic={heuristic})
        threading.Thread(target=taquin.solve, args=["{HARD}"], kwargs=options, daemon=True).start()
        time.sleep(0.1)
        print("done")
    """
    assert python(script) == "done\n"


def test_neither_numpy_nor_pandas_is_imported():
    assert (
        python(f"import sys, taquin; taquin.solve('{BOARD}'); print({{'numpy', 'pandas'}} & set(sys.modules))")
        == "set()\n"
    )


@pytest.mark.parametrize(
    ("arguments", "code"),
    [([BOARD], 0), (["2 1/3 0"], 1), (["1 1/2 0"], 2), (["--nonsense"], 2), ([BOARD, "-abfs", "--node-limit=1"], 3)],
)
def test_the_commands_exit_codes(arguments, code):
    assert subprocess.run([COMMAND, "solve", *arguments], capture_output=True, check=False).returncode == code


def test_the_module_runs_the_command():
    printed = subprocess.check_output([sys.executable, "-m", "taquin", "--version"], text=True)
    assert printed == f"taquin {taquin.__version__}\n"


@posix
def test_ctrl_c_ends_the_command_with_130():
    arguments = [COMMAND, "solve", "1 2/0 3", HARD, "--algorithm=iddfs", "--format=json"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"solved" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (130, b"")
