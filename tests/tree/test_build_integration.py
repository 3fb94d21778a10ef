"""The CMake package, with real builds."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tree.helpers import read, run, write

REPOSITORY = Path(__file__).parents[2]
GENERATORS = {"Ninja": "ninja", "Unix Makefiles": "make"}
DEVICE_CODE = b"amdgcn-amd-amdhsa--gfx90a"

# Host files that include only a small header keep the many builds quick.
HEADER = '#pragma once\n#include <vector_types.h>\n#define MARK "{}"\n'
START = "cmake_minimum_required(VERSION 3.21)\nproject(app CXX)\n"
TARGETS = """
add_library(headers INTERFACE)
target_include_directories(headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
file(GLOB parts parts/*.cpp)
add_executable(app main.cpp ${parts})
target_link_libraries(app PRIVATE headers)
"""
PROJECT = {
    "CMakeLists.txt": f"""{START}
{TARGETS}
find_package(Hipify 0.1 REQUIRED)
hipify_target(app)
""",
    "include/mark.h": HEADER.format("first edition"),
    "main.cpp": '#include "mark.h"\nconst char *mark = MARK;\nint main() {}\n',
    "parts/other.cpp": "#include <stddef.h>\nint other() { return 1; }\n",
    "hipify.toml": "",
}


class Build:
    """A build folder inside the source folder, with a copy of hipify that the test may change."""

    def __init__(self, work, source, generator, rocm, *options):
        self.source, self.folder, self.tool = source, source / "build", work / "tool"
        for name in ("hipify", "mappings"):
            shutil.copytree(REPOSITORY / name, self.tool / name)
        self.environment = os.environ | {"PYTHONPATH": str(self.tool), "PYTHONDONTWRITEBYTECODE": ""}
        self.configured = self.call(
            *("cmake", "-S", source, "-B", self.folder, "-G", generator, f"-DCMAKE_PREFIX_PATH={rocm}"),
            f"-DHipify_DIR={self.tool}/hipify/support/cmake/package",
            f"-DHIPIFY_EXECUTABLE={sys.executable};-m;hipify",
            *options,
        )

    def call(self, *command):
        return subprocess.run(
            command,
            env=self.environment,
            cwd=self.tool,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def build(self, fails=False):
        assert self.configured.returncode == 0, self.configured.stdout
        done = self.call("cmake", "--build", self.folder, "-j1")
        assert bool(done.returncode) == fails, done.stdout
        return done.stdout

    def compiled(self):
        return sorted(re.findall(r"Building \w+ object .*/(.*)\.o", self.build()))

    def is_idle(self):
        return not re.search("Translating|Building|Linking|Configuring", self.build())

    def product(self, name="app"):
        return (self.folder / name).read_bytes()


@pytest.fixture
def configure(tmp_path, need, rocm):
    def start(files, generator="Ninja", *options):
        need("cmake"), need(GENERATORS[generator])
        return Build(tmp_path, write(tmp_path / "my project", files), generator, rocm, *options)

    return start


@pytest.mark.parametrize("generator", GENERATORS)
def test_each_change_rebuilds_exactly_what_depends_on_it(configure, generator):
    build = configure(PROJECT, generator)
    source = build.source
    assert build.compiled() == ["main.cpp", "other.cpp"]
    assert read_sources(source) == PROJECT
    assert build.is_idle()

    write(source, {"include/mark.h": HEADER.format("second edition")})
    assert build.compiled() == ["main.cpp"]
    assert b"second edition" in build.product()
    assert build.is_idle()

    (source / "include/mark.h").touch()
    assert build.compiled() == []

    write(source, {"parts/added.cpp": '#include "mark.h"\nconst char *added = "added " MARK;\n'})
    assert build.compiled() == ["added.cpp"]
    assert b"added second edition" in build.product()

    write(source, {"hipify.toml": 'headers = { "stddef.h" = "stdint.h" }\n'})
    assert build.compiled() == ["other.cpp"]
    assert build.is_idle()

    mirrored = next(build.folder.rglob("mark.h"))
    mirrored.unlink()
    build.build()
    assert mirrored.exists()

    table = build.tool / "mappings/headers.tsv"
    table.write_text(re.sub(r"(?m)^(vector_types.h\t)\S+", r"\1hip/hip_version.h", table.read_text()))
    assert build.compiled() == ["added.cpp", "main.cpp"]
    assert "hip/hip_version.h" in mirrored.read_text()

    (source / "parts/added.cpp").unlink()
    assert build.compiled() == []
    assert b"added second edition" not in build.product()
    assert build.is_idle()

    (source / "include/mark.h").unlink()
    assert re.search(
        rf"{re.escape(str(source))}/main.cpp:1:\d+: fatal error: .?mark.h", build.build(fails=True)
    )


def read_sources(source):
    return {name: (source / name).read_text() for name in listed(source) if not name.startswith("build/")}


def listed(root):
    return [path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()]


def test_the_example_builds_for_amd(configure):
    build = configure(read(REPOSITORY / "examples/either-vendor"), "Ninja", "-DGPU_VENDOR=amd")
    build.build()
    for needed in (DEVICE_CODE, b"libhipblas", b"librccl"):
        assert needed in build.product("mean_square")


def test_target_paths_and_properties_follow_renamed_sources(configure):
    build = configure(
        {
            "CMakeLists.txt": START + "add_subdirectory(app)\n",
            "app/CMakeLists.txt": """find_package(Hipify REQUIRED)
add_executable(app main.cpp)
hipify_target(app OPTIONS --rename)
target_sources(app PRIVATE $<$<BOOL:1>:kernel.cu> only_included.cu body.inl)
target_include_directories(app PRIVATE ${PROJECT_SOURCE_DIR})
set_source_files_properties(only_included.cu PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties(kernel.cu body.inl PROPERTIES LANGUAGE CUDA COMPILE_DEFINITIONS VALUE=7)
""",
            "app/main.cpp": "int start();\nint main() { return start(); }\n",
            "app/kernel.cu": '#include "app/only_included.cu"\nint start() {\n#include "body.inl"\n}\n',
            "app/only_included.cu": "__global__ void fill(int *p) { *p = VALUE; }\n",
            "app/body.inl": "fill<<<1, 1>>>(nullptr);\nreturn cudaDeviceSynchronize();\n",
        }
    )
    assert build.compiled() == ["kernel.hip", "main.cpp"]
    assert DEVICE_CODE in build.product("app/app")


def test_a_source_with_no_translation_is_refused(configure):
    lists = (
        PROJECT["CMakeLists.txt"]
        + "configure_file(main.cpp made.cu COPYONLY)\ntarget_sources(app PRIVATE made.cu)\n"
    )
    configured = configure(PROJECT | {"CMakeLists.txt": lists}).configured
    assert configured.returncode
    assert "made.cu, a source of app, is not translated" in " ".join(configured.stdout.split())


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_whole_project_is_translated_with_its_cmake(configure, generator):
    inner = {f"cuda/{name}": text for name, text in PROJECT.items()}
    inner["cuda/CMakeLists.txt"] = f"""project(app CXX)
find_package(CUDAToolkit REQUIRED)
{TARGETS}
target_link_libraries(app PRIVATE CUDA::cudart)
"""
    outer = START + "find_package(Hipify REQUIRED)\n"
    build = configure(inner | {"CMakeLists.txt": outer + "hipify_add_subdirectory(cuda)\n"}, generator)
    assert build.compiled() == ["main.cpp", "other.cpp"]
    assert build.is_idle()

    write(build.source, {"cuda/include/mark.h": HEADER.format("second edition")})
    assert build.compiled() == ["main.cpp"]

    more = "add_library(more STATIC parts/other.cpp)\n"
    write(build.source, {"cuda/CMakeLists.txt": inner["cuda/CMakeLists.txt"] + more})
    assert build.compiled() == ["other.cpp"]
    assert build.is_idle()

    build.call("cmake", "--build", build.folder, "--target", "clean")
    assert build.compiled() == ["main.cpp", "other.cpp", "other.cpp"]
    assert b"second edition" in build.product("cuda/app")


def test_cmake_dir_holds_the_package():
    assert (Path(run("cmake-dir").stdout.decode().strip()) / "HipifyConfig.cmake").is_file()
