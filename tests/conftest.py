"""Fixtures for the tools that some tests need, and the option that rewrites goldens."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

RELEASES = ("6.4", "7.2")


def pytest_addoption(parser):
    parser.addoption("--update", action="store_true", help="rewrite the goldens of the selected corpus cases")


def missing(reason):
    """CI installs every tool, so there a skip would hide a test."""
    if os.environ.get("HIPIFY_REQUIRE_TOOLS"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def need():
    return lambda tool: shutil.which(tool) or missing(f"{tool} is not on PATH")


class Toolchain(NamedTuple):
    release: str
    prefix: Path
    hipcc: str
    env: dict[str, str]  # The whole environment in which CMake and make find this release.


@cache
def find_toolchain(release):
    variable = "HIPIFY_ROCM_" + release.replace(".", "_")
    if variable not in os.environ:
        missing(f"no ROCm {release} here: run scripts/install-toolchain, and source its env.sh")
    prefix = Path(os.environ[variable])
    dump = subprocess.check_output(["sh", "-c", '. "$0" && env -0', prefix / "env.sh"], text=True)
    env = dict(entry.split("=", 1) for entry in dump.split("\0") if entry)
    env["CMAKE_PREFIX_PATH"] = str(prefix)  # Or what this release lacks would be found in the other.
    return Toolchain(release, prefix, str(prefix / "bin/hipcc"), env)


@pytest.fixture(scope="session", params=RELEASES)
def toolchain(request):
    """Runs the test once with each release."""
    return find_toolchain(request.param)


@pytest.fixture(scope="session")
def rocm_6_4():
    return find_toolchain("6.4")


@pytest.fixture(scope="session")
def rocm_7_2():
    return find_toolchain("7.2")


@pytest.fixture(scope="session")
def rocm():
    """The ROCm of the environment, for a test to which the release makes no difference."""
    prefix = Path(os.environ.get("ROCM_PATH", "/opt/rocm"))
    if not (prefix / "include/hip/hip_runtime.h").is_file():
        missing("no ROCm here: run scripts/install-toolchain, or set ROCM_PATH")
    return prefix


@pytest.fixture(scope="session")
def hipcc(rocm):
    return str(rocm / "bin/hipcc")


@pytest.fixture(scope="session")
def nvcc():
    """The one tool that CI uses only where the machine has it."""
    if "HIPIFY_CUDA_INCLUDE" not in os.environ:
        pytest.skip("no headers of CUDA's libraries: run scripts/install-toolchain, and source its env.sh")
    return shutil.which("nvcc") or pytest.skip("nvcc is not on PATH")
