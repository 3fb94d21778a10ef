"""Cases whose host code checks its own results, so that they need no GPU."""

import subprocess

import pytest

from tests import corpus


@pytest.mark.parametrize("name", ["vector-braces-in-every-place", "vector-operators-that-fit-less"])
def test_assertions_hold_after_translation(name, hipcc, need, tmp_path):
    corpus.named(f"language/{name}").write_golden(tmp_path)
    flags = ["-w", "-std=c++17", "--cuda-host-only"]
    subprocess.run([hipcc, *flags, "-c", "main.cu"], cwd=tmp_path, check=True)
    subprocess.run([need("g++"), "main.o"], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True)


def test_host_files_build_with_gcc_and_link_with_no_library(toolchain, need, tmp_path):
    corpus.named("host/host-compilers").write_golden(tmp_path)
    include = ["-isystem", toolchain.prefix / "include"]
    subprocess.run([need("gcc"), *include, "-fsyntax-only", "random.c"], cwd=tmp_path, check=True)
    subprocess.run([need("g++"), *include, "main.cpp"], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True)
