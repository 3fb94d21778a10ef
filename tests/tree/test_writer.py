"""What holds for every way of writing: a kill at any step, a full disk, and two runs at once."""

import io
import itertools
import os
import shutil
import signal
import sys
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import pytest

from hipify.cli import main
from hipify.output.writer import locked
from tests.tree.helpers import CUDA, read, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use fork, signals and resource limits")

CHANGES = {"open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.link", "os.symlink", "os.chmod"}
UNSUPPORTED = "#include <npp.h>\n"
OLD = {"src/a.cu": CUDA, "src/gone/b.cu": CUDA, "src/data": "1"}
NEW = {
    "src/a.cu": UNSUPPORTED + CUDA + "// " + "x" * 2000 + "\n",
    "src/new/b.h": CUDA,
    "src/z.cu": '#include "new/b.h"\n',
    "src/data": "2",
}
# For each mode: a command run on OLD, one run on NEW, the command under test, and the folder that it locks.
MODES = {
    "mirror": ("translate src -o out", "", "translate src -o out", "out"),
    "one file": ("translate src/a.cu -o out/a.cu", "", "translate src/a.cu -o out/a.cu", "out"),
    "in place": ("", "", "translate src --in-place --rename --strict", "src"),
    "one file in place": ("", "", "translate src/a.cu --in-place --rename", "src"),
    "new settings": ("", "translate src --in-place --rename", "translate src --in-place --roc", "src"),
    "reverse": ("", "translate src --in-place", "reverse src --in-place", "src"),
    "check": ("check src out --update", "", "check src out --update", "out"),
    "perl": ("", "", "perl -inplace src/a.cu src/new/b.h src/z.cu", "src"),
    "torch": ("", "", "torch --project-directory src --dump-dict-file /dev/null", "src"),
    "torch copy": (
        "",
        "",
        "torch --project-directory src --output-directory out --dump-dict-file /dev/null",
        ".",
    ),
}


def hipify(command):
    """The exit status and the diagnostics."""
    status, errors = 0, io.TextIOWrapper(io.BytesIO())
    with redirect_stderr(errors), redirect_stdout(io.TextIOWrapper(io.BytesIO())):
        try:
            main(command.split())
        except SystemExit as stop:
            status = stop.code or 0
    errors.seek(0)
    return status, [line for line in errors if "error: " in line or "warning: " in line]


def start(command, prepare=lambda: None):
    if child := os.fork():
        return child
    try:
        prepare()
        os._exit(hipify(command)[0])
    finally:
        os._exit(99)


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def kill_at(step):
    """Die just before that change to the disk."""
    left = iter(range(step))

    def watch(event, arguments):
        is_change = event in CHANGES and (event != "open" or arguments[2] & os.O_CREAT)
        if is_change and next(left, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)


def everything():
    return read(Path()), sorted(Path().rglob("*"))


class Mode:
    """The working folder before and after an undisturbed run."""

    def __init__(self, name, saved):
        on_old, on_new, self.command, self.locks = MODES[name]
        for files, command in ((OLD, on_old), (NEW, on_new)):
            shutil.rmtree("src", ignore_errors=True)
            write(Path(), files)
            assert not command or hipify(command)[0] == 0
        self.saved, self.before = shutil.copytree(".", saved), read(Path())
        self.report, self.after = hipify(self.command), everything()
        assert self.after[0] != self.before
        assert self.report[1] or name == "reverse"
        self.restore()

    def restore(self):
        for name in os.listdir():
            shutil.rmtree(name)
        shutil.copytree(self.saved, ".", dirs_exist_ok=True)


@pytest.fixture(params=MODES)
def mode(request, src, out, monkeypatch):
    monkeypatch.chdir(src)
    return Mode(request.param, out)


def test_a_run_killed_at_any_step_is_finished_by_the_next(mode):
    for step in itertools.count():
        status = status_of(start(mode.command, lambda: kill_at(step)))  # noqa: B023
        now = read(Path())
        assert all(text in (mode.before.get(name), mode.after[0].get(name)) for name, text in now.items())
        assert set(mode.before.values()) & set(NEW.values()) <= set(now.values())
        assert (hipify(mode.command), everything()) == (mode.report, mode.after), step
        if status != -signal.SIGKILL:
            break
        mode.restore()
    assert step > 5


def test_with_no_room_to_write_no_file_changes(mode):
    import resource

    assert (
        status_of(start(mode.command, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))) == 2
    )
    assert read(Path()) == mode.before
    assert not list(Path().rglob("staging"))
    assert (hipify(mode.command), everything()) == (mode.report, mode.after)


def test_runs_wait_for_the_lock_and_take_turns(mode):
    ready, go = os.pipe()
    children = [start(mode.command, lambda: os.read(ready, 1)) for _ in range(3)]
    with locked(mode.locks):
        os.write(go, b"123")
        time.sleep(0.3)
        assert read(Path()) == mode.before
    assert [status_of(child) for child in children] == [mode.report[0]] * 3
    assert everything() == mode.after
    os.close(ready), os.close(go)


def test_an_unreadable_folder_is_an_error(mode, monkeypatch):
    if "src/a.cu" in mode.command:
        pytest.skip("it names its files, and lists no folder")
    scandir = os.scandir

    def deny(path="."):
        if str(path).endswith("src/new"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", deny)
    status, errors = hipify(mode.command)
    assert status == 2
    assert any("new" in line and "Permission denied" in line for line in errors)


@pytest.mark.parametrize("edited", ["a.cu", "a.hip"])
def test_a_file_saved_after_a_kill_is_not_lost(src, monkeypatch, edited):
    monkeypatch.chdir(src)
    for step in itertools.count():
        write(Path("p"), {"a.cu": CUDA})
        status = status_of(start("translate p --in-place --rename", lambda: kill_at(step)))  # noqa: B023
        with suppress(FileNotFoundError):
            os.unlink(f"p/{edited}")
        write(Path("p"), {edited: "int mine;\n"})
        assert hipify("translate p --in-place --rename")[0] == 0
        assert "int mine;\n" in read(Path("p")).values()
        if status != -signal.SIGKILL:
            break
        shutil.rmtree("p")
