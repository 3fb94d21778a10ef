"""The CTest helper and the pre-commit hooks."""

import re
import shlex
import subprocess
from pathlib import Path

from tests.report.commands import PORTABLE, UNSUPPORTED_CALL, replace_in, write

HOOKS = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"
PROJECT = """\
cmake_minimum_required(VERSION 3.21)
project(checked NONE)
find_package(Hipify REQUIRED)
enable_testing()
hipify_add_check(golden SOURCE_DIR "cuda code" GOLDEN_DIR hip OPTIONS --rename)
"""


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_ctest_fails_on_drift_and_a_target_updates_it(hipify, need):
    cmake, ctest = (
        need("cmake"),
        (need("ctest"), "--test-dir", "build", "--output-on-failure", "-L", "hipify"),
    )
    write("project", {"CMakeLists.txt": PROJECT, "cuda code/a.cu": PORTABLE})
    configure = (cmake, "-S", "project", "-B", "build", f"-DHipify_DIR={hipify('cmake-dir').out.strip()}")
    configured = run(*configure)
    assert configured.returncode == 0, configured.stdout
    assert run(cmake, "--build", "build", "--target", "golden-update").returncode == 0
    assert "hipMalloc" in Path("project/hip/a.hip").read_text()
    assert "100% tests passed" in run(*ctest).stdout

    replace_in("project/cuda code/a.cu", "4", "8")
    failed = run(*ctest)
    assert failed.returncode != 0 and "+  hipMalloc(&p, 8);" in failed.stdout

    replace_in("project/CMakeLists.txt", "GOLDEN_DIR hip", "")
    assert "usage: hipify_add_check" in run(*configure).stdout


def test_each_hook_is_a_command_that_can_pass_and_fail(hipify):
    check, scan = (shlex.split(entry)[1:] for entry in re.findall(r"entry: (.*)", HOOKS.read_text()))
    write("src", {"a.cu": PORTABLE})
    hipify(*check, "src", "hip", "--update")
    assert (hipify(*check, "src", "hip").status, hipify(*scan, "src", "--strict").status) == (0, 0)
    write("src", {"a.cu": UNSUPPORTED_CALL})
    assert (hipify(*check, "src", "hip").status, hipify(*scan, "src", "--strict").status) == (1, 1)
