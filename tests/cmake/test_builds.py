"""Translated projects as their users build them. ROCm's compiler is the judge; nothing runs on a GPU."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from hipify import Settings, translate_tree
from hipify.flags.dialect import dialect_flags
from hipify.report.roundtrip import write_files
from hipify.support import paths_by_name
from tests.corpus import named

CONSUMER = """
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
find_package(Scale REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Scale::scale)
"""


@pytest.fixture
def cmake(need):
    need("ninja")

    def run(*args, env=None):
        done = subprocess.run([need("cmake"), *args], capture_output=True, text=True, env=env, check=False)
        assert done.returncode == 0, done.stdout + done.stderr

    return run


@pytest.fixture
def golden(tmp_path_factory):
    return lambda name: named(f"cmake/{name}").write_golden(tmp_path_factory.mktemp("golden"))


def compile_commands(cmake, source, build, *options):
    cmake("-S", source, "-B", build, "-GNinja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
    entries = json.loads((build / "compile_commands.json").read_text())
    return {os.path.basename(entry["file"]): entry["command"] for entry in entries}


def test_installed_package_serves_a_consumer_once_its_trees_are_gone(cmake, rocm, tmp_path):
    source, build, prefix, consumer = (tmp_path / name for name in ("source", "build", "prefix", "consumer"))
    named("cmake/installed-package").write_golden(source)
    cmake("-S", source, "-B", build, "-GNinja", f"-DCMAKE_INSTALL_PREFIX={prefix}")
    cmake("--build", build, "-j1", "--target", "install")
    shutil.rmtree(source)
    shutil.rmtree(build)
    for file in prefix.rglob("*.cmake"):
        assert str(tmp_path) not in file.read_text()

    consumer.mkdir()
    (consumer / "CMakeLists.txt").write_text(CONSUMER)
    (consumer / "main.cpp").write_text("#include <scale.h>\nint main() { return scale(nullptr); }\n")
    cmake("-S", consumer, "-B", build, "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
    cmake("--build", build, "-j1")
    assert b"amdgcn-amd-amdhsa--gfx90a" in (build / "consumer").read_bytes()


def test_with_its_gpu_option_off_a_project_builds_and_runs_without_rocm(cmake, golden, tmp_path):
    bare = {"PATH": os.defpath}
    ninja = f"-DCMAKE_MAKE_PROGRAM={shutil.which('ninja')}"
    cmake("-S", golden("optional-gpu"), "-B", tmp_path, "-GNinja", ninja, "-DBLUR_USE_CUDA=OFF", env=bare)
    cmake("--build", tmp_path, "-j1", env=bare)
    subprocess.run([tmp_path / "blur"], env=bare, check=True)
    cache = (tmp_path / "CMakeCache.txt").read_text()
    assert "hip_DIR" not in cache
    assert "CMAKE_HIP" not in cache


def test_computed_sources_are_optimised_hip_for_the_users_architecture(cmake, golden, rocm, tmp_path):
    commands = compile_commands(
        cmake, golden("computed-sources"), tmp_path, "-DCMAKE_HIP_ARCHITECTURES=gfx942"
    )
    assert sorted(commands) == ["fill.cu", "main.cpp", "shift.cu"]
    for name in ("fill.cu", "shift.cu"):
        assert commands[name].count(" ".join(dialect_flags())) == 1
        assert [word for word in commands[name].split() if "gfx" in word] == ["--offload-arch=gfx942"]
    assert "-D__HIP_PLATFORM_AMD__" in commands["main.cpp"]


@pytest.mark.parametrize(("options", "name"), [([], "step.cu"), (["--rename"], "step.hip")])
def test_findhip_compiles_each_source_and_no_header(options, name, cmake, rocm, tmp_path):
    case, source, build = named("cmake/findhip-headers").folder, tmp_path / "source", tmp_path / "build"
    subprocess.run(
        [sys.executable, "-m", "hipify", "translate", case / "cuda", "-o", source, *options], check=True
    )
    modules = next(rocm.glob("lib/**/cmake/hip/FindHIP.cmake")).parent
    cmake("-S", source, "-B", build, "-GNinja", f"-DCMAKE_MODULE_PATH={modules}")
    objects = [path.name for path in build.rglob("grid_generated_*.o.cmake")]
    assert objects == [f"grid_generated_{name}.o.cmake"]


SIDES = """
cmake_minimum_required(VERSION 3.21)
project(sides CXX)
find_package(CUDA REQUIRED)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
set(CMAKE_CXX_FLAGS "-DALL -fopenmp -fcf-protection -fno-gnu-unique -std=c++11")
set(CMAKE_CXX_FLAGS_RELEASE "-DRELEASE")
add_compile_options($<$<CONFIG:Release>:-ffast-math>)
add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-mfpmath=sse,-ftrapv>)
cuda_add_executable(legacy k.cu)
"""
HOST = """
set(CUDA_PROPAGATE_HOST_FLAGS OFF)
add_executable(host "a b.cpp")
target_compile_definitions(host PRIVATE $<$<COMPILE_LANGUAGE:CXX>:ONLY_CXX>)
target_link_libraries(host CUDA::cusparse)
"""


def test_flags_keep_their_meaning_and_their_side(cmake, rocm, tmp_path):
    files = {"CMakeLists.txt": SIDES + "add_subdirectory(host)\n", "host/CMakeLists.txt": HOST}
    files |= {"k.cu": "#include <nvtx3/nvToolsExt.h>\n", "host/a b.cpp": "#include <thrust/pair.h>\n"}
    root = tmp_path
    write_files(root / "in", {name: text.encode() for name, text in files.items()})
    translate_tree(root / "in", root / "out", settings=Settings(roc=True))
    commands = compile_commands(cmake, root / "out", root / "build")
    for command in commands.values():
        assert "-DALL -fopenmp -Xarch_host -fcf-protection" in command and "-DRELEASE" in command
        assert command.count("-ffast-math") == command.count("-Xarch_host -ffast-math") == 1
        assert "-Xarch_host -mfpmath=sse -Xarch_host -ftrapv" in command
        assert not any(flag in command for flag in ("-fno-gnu-unique", "-std=c++11", "-flto"))
    assert ("-DONLY_CXX" in commands["a b.cpp"], "-DONLY_CXX" in commands["k.cu"]) == (True, False)
    links = (root / "build/build.ninja").read_text()
    assert "libroctx64" in links and "librocsparse" in links and "libhipsparse" not in links


@pytest.mark.parametrize(("present", "chosen"), [("gfx000 gfx942 gfx942", "gfx942"), ("gfx000", "gfx1100")])
def test_the_gpu_that_is_present_wins_over_the_setting(present, chosen, need, tmp_path):
    (tmp_path / "bin").mkdir()
    for name in ("rocm_agent_enumerator", "amdgpu-arch", "offload-arch"):
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\necho {present}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    head = f'cmake_minimum_required(VERSION 3.21)\ninclude("{paths_by_name()["hip_language.cmake"]}")\n'
    (tmp_path / "CMakeLists.txt").write_text(head + "hipify_prepare_hip(gfx1100)\nproject(p NONE)\n")
    env = os.environ | {"ROCM_PATH": str(tmp_path)}
    command = [need("cmake"), "-S", tmp_path, "-B", tmp_path / "build"]
    said = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout
    assert f"CMAKE_HIP_ARCHITECTURES:STRING={chosen}\n" in (tmp_path / "build/CMakeCache.txt").read_text()
    assert ("No AMD GPU was found: building for gfx1100" in said) == (chosen == "gfx1100")


def test_own_finder_finds_rccl(cmake, golden, rocm, tmp_path):
    cmake("-S", golden("nccl-finder"), "-B", tmp_path, "-GNinja")
    lines = (tmp_path / "CMakeCache.txt").read_text().splitlines()
    assert next(line for line in lines if line.startswith("NCCL_LIBRARY:")).endswith("/librccl.so")


def test_the_hosts_conversion_to_bfloat16_links_from_any_depth(cmake, rocm_7_2, tmp_path):
    lists = """
        cmake_minimum_required(VERSION 3.21)
        project(p CXX CUDA)
        add_library(inner narrow.cu)
        add_library(outer outer.cpp)
        add_executable(program main.cpp)
        target_link_libraries(outer PRIVATE inner)
        target_link_libraries(program outer)"""
    files = {
        "CMakeLists.txt": lists,
        "narrow.cu": "float narrow(float x) { return __bf16(x); }",
        "outer.cpp": "float narrow(float);\nfloat outer() { return narrow(1); }",
        "main.cpp": "float outer();\nint main() { return outer(); }",
    }
    write_files(tmp_path / "in", {name: text.encode() for name, text in files.items()})
    translate_tree(tmp_path / "in", tmp_path / "out")
    cmake("-S", tmp_path / "out", "-B", tmp_path / "build", "-GNinja", env=rocm_7_2.env)
    cmake("--build", tmp_path / "build", "-j1", env=rocm_7_2.env)


def test_host_files_with_thrust_are_hip_however_they_reach_a_target(cmake, rocm, tmp_path):
    lists = """
        cmake_minimum_required(VERSION 3.21)
        project(p CXX CUDA)
        add_library(whole plain.cpp guarded.cpp)
        add_subdirectory(part)
        macro(add_example name)
          add_executable(${name} ${name}.cpp)
        endmacro()
        add_example(by_macro)
        foreach(name by_loop)
          add_executable(${name} ${name}.cpp)
        endforeach()"""
    files = dict.fromkeys(["part/impl/below.cpp", "by_macro.cpp", "by_loop.cpp"], "#include <thrust/pair.h>")
    files |= {"CMakeLists.txt": lists, "part/CMakeLists.txt": "target_sources(whole PRIVATE impl/below.cpp)"}
    files |= {"plain.cpp": "", "gpu.h": "#include <cub/cub.cuh>"}
    files["guarded.cpp"] = '#ifdef __CUDACC__\n#include "gpu.h"\n#include <thrust/pair.h>\n#endif\n'
    write_files(tmp_path / "in", {name: text.encode() for name, text in files.items()})
    translate_tree(tmp_path / "in", tmp_path / "out")
    commands = compile_commands(cmake, tmp_path / "out", tmp_path / "build")
    assert {name for name, command in commands.items() if "gfx90a" not in command} == {
        "plain.cpp",
        "guarded.cpp",
    }


def test_a_project_builds_below_a_top_directory_with_no_language(cmake, rocm, tmp_path):
    lists = """
        project(p CXX CUDA)
        add_library(headers INTERFACE)
        set_target_properties(headers PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
        set(host -Wall -DLEVEL=2)
        list(TRANSFORM host PREPEND -Xcompiler=)
        set(quiet 177 550)
        list(TRANSFORM quiet PREPEND "SHELL:-Xcudafe --diag_suppress=")
        add_executable(program main.cu)
        target_compile_options(program PRIVATE ${host} ${quiet})
        target_link_libraries(program headers)"""
    files = {
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.21)\nproject(top NONE)\nadd_subdirectory(gpu)",
        "gpu/CMakeLists.txt": lists,
        "gpu/main.cu": "__global__ void k() {}\nint main() { k<<<LEVEL, 1>>>(); }",
    }
    write_files(tmp_path / "in", {name: text.encode() for name, text in files.items()})
    translate_tree(tmp_path / "in", tmp_path / "out")
    cmake("-S", tmp_path / "out", "-B", tmp_path / "build", "-GNinja")
    cmake("--build", tmp_path / "build", "-j1")
    assert b"amdgcn-amd-amdhsa--gfx90a" in (tmp_path / "build/gpu/program").read_bytes()
