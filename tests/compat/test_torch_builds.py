"""Our own extensions, built by the real `torch.utils.cpp_extension` and run in the emulator."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import missing
from tests.emulator.running import output_of

EXTENSIONS = Path(__file__).parent / "extensions"
# What a wheel for ROCm has, and one for the CPU lacks, but for the libraries.
AS_ROCM = """
import torch
torch.version.hip, torch.version.cuda = "7.2.0", None
torch.cuda._is_compiled = lambda: True
torch.cuda.is_available = lambda: False
"""


@pytest.fixture
def rocm_torch(rocm_7_2, tmp_path):
    """The toolchain, with an environment in which PyTorch builds for it."""
    site = Path(os.environ.get("HIPIFY_PYTORCH", "/nonexistent"))
    if not (site / "torch/__init__.py").is_file():
        missing("HIPIFY_PYTORCH does not name a folder with PyTorch: run scripts/install-toolchain")
    (tmp_path / "lib").mkdir()
    for name in ("c10_hip", "torch_hip"):
        (tmp_path / f"lib/lib{name}.a").write_bytes(b"!<arch>\n")
    variables = {
        "PYTHONPATH": site,
        "ROCM_HOME": rocm_7_2.prefix,
        "PYTORCH_ROCM_ARCH": "gfx90a",
        "CPATH": tmp_path / "headers/aten/src",
        "LIBRARY_PATH": tmp_path / "lib",
        "CXXFLAGS": "-O0 -g0",
        "MAX_JOBS": 1,
    }
    return rocm_7_2._replace(env=rocm_7_2.env | {name: str(value) for name, value in variables.items()})


def python(toolchain, code, folder):
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=toolchain.env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stderr


def test_setup_builds_an_extension_for_cuda_alone(rocm_torch, tmp_path):
    headers = Path(rocm_torch.env["PYTHONPATH"], "torch/include/ATen/cuda")
    shutil.copytree(headers, tmp_path / "headers/aten/src/ATen/cuda")
    (tmp_path / "headers/c10").mkdir()
    python(
        rocm_torch,
        "from hipify.compat.torch import hipify; hipify('.', output_directory='.')",
        tmp_path / "headers",
    )
    project = shutil.copytree(EXTENSIONS / "rows", tmp_path / "rows")
    build = "import runpy, sys; sys.argv[1:] = ['build_ext', '--inplace']; runpy.run_path('setup.py')"
    assert 'warp = "32"' in python(rocm_torch, AS_ROCM + build, project)
    run = f"""import torch
torch.ops.load_library({str(project / "rows.so")!r})
rows = torch.arange(-8.0, 88.0).reshape(3, 32)
wanted = 2 * rows.sum(1, keepdim=True) + (rows > 0).sum(1, keepdim=True)
torch.ops.rows.spread(rows)
print(torch.equal(rows, wanted.expand(3, 32)))"""
    assert output_of(rocm_torch, sys.executable, "-c", run) == b"True\n"


def test_load_builds_an_extension_that_is_tuned_for_amd(rocm_torch, tmp_path):
    project = shutil.copytree(EXTENSIONS / "tuned", tmp_path / "tuned")
    (project / "build").mkdir()
    flags = [
        "--use_fast_math",
        "-Xcompiler -DSHIFT=100",
        "-fgpu-flush-denormals-to-zero",
        "--offload-arch=gfx1100",
    ]
    build = f"""from torch.utils.cpp_extension import load
from hipify.compat.torch import install; install()
torch.ops.load_library = lambda path: None  # That needs the emulator.
load("total", ["total.cu"], extra_cuda_cflags={flags}, build_directory="build", is_python_module=False)"""
    assert 'warp = "native"' in python(rocm_torch, AS_ROCM + build, project)
    run = f"import ctypes; print(ctypes.CDLL({str(project / 'build/total.so')!r}).lanes_of_device_and_host())"
    assert output_of(rocm_torch, sys.executable, "-c", run, gpu="gfx90a") == b"6464\n"
    assert output_of(rocm_torch, sys.executable, "-c", run, gpu="gfx1100") == b"3232\n"
