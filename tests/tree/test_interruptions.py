"""Real processes that are killed, interrupted, out of room, or not alone."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from hipify import translate_tree
from tests.tree.helpers import CUDA, HIP, HIPIFY, read, run, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use fork, signals and resource limits")

PADDING = "// " + "x" * 20_000 + "\n"


@pytest.mark.parametrize("in_place", [False, True])
def test_with_no_room_to_write_nothing_changes(src, out, in_place):
    import resource

    translate_tree(write(src, {"a.cu": CUDA}), out)
    write(src, {"a.cu": CUDA + "int a;\n", "b.cu": CUDA + PADDING})
    before = read(src.parent)
    done = run(
        *("translate", src, *(["--in-place"] if in_place else ["-o", out])),
        status=2,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
    )
    assert b"cannot write" in done.stderr
    assert read(src.parent) == before
    translate_tree(src, out)
    assert read(out)["b.cu"] == HIP + PADDING


@pytest.fixture
def large(src):
    """Enough work for a pool of processes. Returns the expected output."""
    write(src, {f"{number % 7}/{number}.cu": CUDA + PADDING for number in range(150)})
    return dict.fromkeys(read(src), HIP + PADDING)


def start(src, out, **how):
    command = [*HIPIFY, "translate", src, "-o", out, "-j", "2"]
    return subprocess.Popen(command, start_new_session=True, **({"stderr": subprocess.PIPE} | how))


def wait_until_writing(process, out):
    while process.poll() is None and not (out / ".hipify/staging/0").exists():
        time.sleep(0.001)


@pytest.mark.parametrize("stop", ["ctrl-c", "kill-parent"])
def test_a_pool_ends_with_its_parent(src, out, large, stop):
    process = start(src, out, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until_writing(process, out)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGINT) if stop == "ctrl-c" else process.kill()
    errors = process.communicate(timeout=120)[1]  # Returns once no worker holds the pipe.
    assert b"Traceback" not in errors
    assert process.returncode in (0, 130 if stop == "ctrl-c" else -signal.SIGKILL)
    assert read(out).items() <= large.items()
    translate_tree(src, out)
    assert read(out) == large


def test_two_runs_at_once_take_turns(src, out, large):
    processes = [start(src, out), start(src, out)]
    summaries = b"".join(process.communicate(timeout=120)[1] for process in processes)
    assert [process.returncode for process in processes] == [0, 0]
    assert b"; 150 written" in summaries
    assert b"; 0 written" in summaries
    assert read(out) == large
