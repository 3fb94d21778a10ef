"""Real processes that are killed, interrupted, out of room, or not alone."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from hipify import Settings, translate_tree
from tests.tree.helpers import CUDA, HIP, HIPIFY, read, run, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use fork, signals and resource limits")

RENAME = Settings(rename=True)
CHANGES = {"open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.link", "os.symlink", "os.chmod"}
PADDING = "// " + "x" * 20_000 + "\n"


def killed_at(step, action):
    """Run `action` in a child that is killed just before its `step`th change to the disk."""
    child = os.fork()
    if child:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    left = iter(range(step))

    def watch(event, arguments):
        is_change = event in CHANGES and (event != "open" or arguments[2] & os.O_CREAT)
        if is_change and next(left, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(watch)
        action()
        os._exit(0)
    finally:
        os._exit(1)


def test_a_kill_at_any_step_leaves_whole_files_and_the_next_run_ends_right(tmp_path, src, out):
    editions = [
        {"a.cu": CUDA, "gone/b.cu": CUDA, "data": "1"},
        {"a.cu": CUDA + "int a;\n", "new/c.cu": CUDA, "data": "2"},
        {"a.cu": CUDA + "int b;\n", "data": "1"},
    ]
    trees = [write(tmp_path / f"edition{number}", files) for number, files in enumerate(editions)]
    old, new, last = ({name: text.replace(CUDA, HIP) for name, text in files.items()} for files in editions)
    step, was_killed = 0, True
    while was_killed:
        shutil.rmtree(out, ignore_errors=True)
        translate_tree(trees[0], out)
        was_killed = killed_at(step, lambda: translate_tree(trees[1], out))
        assert all(text in (old.get(name), new.get(name)) for name, text in read(out).items())
        assert translate_tree(trees[2], out).diagnostics == ()
        assert read(out) == last
        step += 1
    assert step > 10


def test_a_kill_at_any_step_in_place_loses_no_original(tmp_path, src):
    files = {"a.cu": CUDA, "z.cu": '#include "a.cu"\n', "b.h": CUDA}
    translate_tree(write(tmp_path / "whole", files), in_place=True, settings=RENAME)
    step, was_killed = 0, True
    while was_killed:
        shutil.rmtree(src)
        write(src, files)
        was_killed = killed_at(step, lambda: translate_tree(src, in_place=True, settings=RENAME))
        now = read(src)
        assert all(text in (now.get(name), now.get(f"{name}.prehip")) for name, text in files.items())
        translate_tree(src, in_place=True, settings=RENAME)
        assert read(src) == read(tmp_path / "whole")
        step += 1
    assert step > 10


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
