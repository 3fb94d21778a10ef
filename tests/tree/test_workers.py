"""The process pool, in every kind of caller."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import pytest

from hipify import HipifyError, Settings, translate_source, translate_tree
from hipify.project.workers import Workers
from hipify.tables.names import NameTable
from tests.tree.helpers import CUDA, HIP, HIPIFY, read, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use fork, signals and terminals")

LARGE = {"a": 10**6, "b": 10**6}
START = "import hipify, multiprocessing, resource, threading, time\n"
CALL = 'hipify.translate_tree("src", "out", jobs=2)'
THREAD = "threading.Thread(target=time.sleep, args=(600,), daemon=True).start()"
USED_WORKERS = "assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime"
CALLERS = {
    "plain": f"{CALL}; {USED_WORKERS}",
    "thread": f'if __name__ == "__main__": {THREAD}; {CALL}; {USED_WORKERS}',
    "thread and no main guard": f"{THREAD}; {CALL}",
    "two threads at once": f"""
from concurrent.futures import ThreadPoolExecutor
if __name__ == "__main__": list(ThreadPoolExecutor(2).map(lambda _: {CALL}, "ab"))""",
    "daemon process": f"""
def port(): {CALL}
if __name__ == "__main__": multiprocessing.Pool(1).apply(port)""",
}


@pytest.fixture
def many(src):
    """Enough work for two processes. Returns the expected output."""
    return dict.fromkeys(read(write(src, {f"{number}.cu": CUDA for number in range(160)})), HIP)


@pytest.mark.parametrize("caller", CALLERS)
def test_no_caller_deadlocks(tmp_path, out, many, caller):
    write(tmp_path, {"port.py": START + CALLERS[caller]})
    done = subprocess.run([sys.executable, "port.py"], cwd=tmp_path, capture_output=True, timeout=240)
    assert (done.returncode, done.stderr) == (0, b"")
    assert read(out) == many


@pytest.mark.parametrize("allowed", [0, 1])
def test_work_goes_on_where_too_few_processes_can_start(src, out, many, monkeypatch, allowed):
    forks = iter([os.fork] * allowed)

    def refuse():
        raise OSError("too many processes")

    monkeypatch.setattr(threading, "active_count", lambda: 1)
    monkeypatch.setattr(os, "fork", lambda: next(forks, refuse)())
    translate_tree(src, out, jobs=2)
    assert read(out) == many
    assert multiprocessing.active_children() == []


def test_a_killed_worker_is_a_clear_error():
    with Workers(2) as workers, pytest.raises(HipifyError, match="a worker process was killed"):
        assert os.getpid() not in workers.map(eval, ["__import__('os').getpid()"] * 2, LARGE, Settings())
        list(workers.map(signal.raise_signal, [signal.SIGKILL] * 2, LARGE, Settings()))


def test_many_calls_leave_no_process_thread_or_table_behind(src, many):
    def held():
        gc.collect()
        tables = sum(isinstance(each, NameTable) for each in gc.get_objects())
        return tables, threading.active_count(), len(os.listdir("/dev/fd")), multiprocessing.active_children()

    def call(numbers):
        for number in numbers:
            translate_source(CUDA, settings=Settings(names=((f"mine{number}", "yours"),)))
        translate_tree(src, jobs=2)

    call(range(20))
    before = held()
    call(range(20, 40))
    assert held() == before


def test_a_terminal_gets_a_progress_bar(src, out):
    write(src, {"a.cu": CUDA, "b.cu": CUDA})
    ours, terminal = os.openpty()
    subprocess.run([*HIPIFY, "translate", src, "-o", out], stderr=terminal, check=True)
    assert b"]  1/2" in os.read(ours, 4096)
    os.close(ours), os.close(terminal)
