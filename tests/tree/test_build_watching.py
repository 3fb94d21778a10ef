"""What the CMake package notices between two builds. These projects compile nothing."""

import subprocess
import sys
import time

import pytest

from tests.tree.helpers import CUDA, HIP, run, write

GENERATORS = {"Ninja": "ninja", "Unix Makefiles": "make"}
PROJECT = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.21)
project(p NONE)
find_package(Hipify REQUIRED)
hipify_add_subdirectory(cuda)
""",
    "cuda/CMakeLists.txt": "add_custom_target(x ALL)\n",
}
WATCHED = [f"a{character}b" for character in " !&'()+,=@^`{}~é"] + ["a(b)", "@b@", " a", "-a"]
UNWATCHED = [f"a{character}b" for character in '"#$%*:;<>?[\\]|\t\n'] + ["${x}", "$<x>", "a\\"]


class Project:
    def __init__(self, folder, generator, files):
        self.source, self.folder = write(folder / "p", PROJECT | files), folder / "b"
        self.mirror = self.folder / "_hipify/hipify_cuda/tree"
        self.configured = self.call(
            *("-S", self.source, "-B", self.folder, "-G", generator),
            f"-DHipify_DIR={run('cmake-dir').stdout.decode().strip()}",
            f"-DHIPIFY_EXECUTABLE={sys.executable};-P;-m;hipify",
        )
        self.build()

    def call(self, *arguments):
        done = subprocess.run(["cmake", *arguments], capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout + done.stderr
        time.sleep(0.02)  # The next edit has to get a later time.
        return done.stdout + done.stderr

    def build(self, changes=None):
        """Whether it had anything to do."""
        write(self.source, changes or {})
        printed = self.call("--build", self.folder)
        return "Translating" in printed or "Configuring" in printed

    def mirrored(self, name):
        return (self.mirror / name).read_text(errors="replace")


@pytest.fixture(params=GENERATORS)
def project(request, tmp_path, need):
    need("cmake"), need(GENERATORS[request.param])
    return lambda files: Project(tmp_path, request.param, files)


def named(stems, content):
    return {
        f"cuda/{name}": content for stem in stems for name in (f"{stem}.h", f"in/{stem}/a.h", f"in/{stem}_")
    }


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_no_file_name_stops_the_build(project):
    names = named([*WATCHED, *UNWATCHED, "\udce9"], CUDA)
    built = project(names | {"cuda/.gitignore": "*.log\n", 'cuda/logs/".log': "", "cuda/plain/a.h": ""})
    assert "cannot watch" in built.configured
    assert all(built.mirrored(name[5:]).endswith(HIP) for name in names if name.endswith(".h"))
    assert not built.build()

    built.build({"cuda/new.h": CUDA, "cuda/plain/${y}": "", **named(WATCHED, "int edited;\n")})
    assert built.mirrored("new.h").endswith(HIP)
    assert all(built.mirrored(name[5:]).endswith("int edited;\n") for name in named(WATCHED, ""))
    assert not built.build()


@pytest.mark.parametrize("header", ["outside/old.h", "cuda/ignored/old.h", "cuda/old.h"])
def test_a_deleted_header_does_not_stop_the_build(project, header):
    settings = {"cuda/hipify.toml": 'include-dirs = ["../outside", "ignored"]', "cuda/.gitignore": "ignored/"}
    built = project(settings | {header: "", "cuda/k.cu": '#include "old.h"\n'})
    (built.source / header).unlink()
    built.build({"cuda/k.cu": "int k;\n"})
    assert built.mirrored("k.cu").endswith("int k;\n")
    assert list(built.mirror.rglob("old.h")) == []


@pytest.mark.parametrize("present", ["gen/other", "gen/deep/other", "other"])
def test_a_header_that_appears_in_an_ignored_folder_is_translated(project, present):
    files = {"cuda/.gitignore": "gen/", "cuda/k.cu": '#include "gen/deep/made.h"\n', f"cuda/{present}": ""}
    built = project(files)
    assert not built.build()
    built.build({"cuda/gen/deep/made.h": CUDA})
    assert built.mirrored("gen/deep/made.h").endswith(HIP)


def test_a_header_that_appears_outside_the_tree_is_read(project):
    files = {"cuda/hipify.toml": 'include-dirs = ["../outside"]', "outside/other": ""}
    built = project(files | {"cuda/k.cu": '#include "own.h"\n'})
    assert not built.build()
    assert built.build({"outside/own.h": ""})
    assert built.build({"outside/own.h": "int edited;\n"})


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_no_file_name_stops_hipify_torchs_functions(project):
    calls = 'hipify(CUDA_SOURCE_DIR cuda)\nget_hipified_list(cuda/z.cu listed)\nmessage(STATUS "${listed}")'
    lists = PROJECT["CMakeLists.txt"].replace("hipify_add_subdirectory(cuda)", calls)
    sources = {f"cuda/{stem}.cu": CUDA for stem in [*WATCHED, *UNWATCHED, "\udce9", "z"]}
    built = project(sources | {"CMakeLists.txt": lists})
    assert "/z.hip" in built.configured and "cannot watch" in built.configured
    assert not built.build()
    assert built.build({"cuda/z.cu": CUDA + "int edited;\n"})
