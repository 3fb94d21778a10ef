"""Fixtures for the tools that some tests need, and the option that rewrites goldens."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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


@pytest.fixture(scope="session")
def rocm():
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
    return shutil.which("nvcc") or pytest.skip("nvcc is not on PATH")
