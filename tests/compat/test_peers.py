"""The real hipify-perl and PyTorch's real module, run beside ours."""

import importlib.util
import itertools
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hipify.compat.torch import get_hip_file_path
from scripts.peers.compare import KINDS, compare
from scripts.peers.differences import differences, tokens
from scripts.peers.kinds import Facts, Rocm, kinds_of, read_rocm

PROJECT = Path(__file__).parents[2]
KERNEL = """\
// A kernel.
#include <cuda_runtime.h>
__constant__ float scale;
__global__ void twice(float *x) { x[threadIdx.x] *= scale; }
void run(float *x, float s) {
  cudaMemcpyToSymbol(scale, &s, sizeof s);
  twice<<<1, 32>>>(x);
  cudaDeviceSynchronize();
}
"""


@pytest.fixture(scope="module")
def headers(rocm):
    return read_rocm(rocm)


@pytest.mark.parametrize("peer", ["perl", "torch"])
def test_every_difference_on_the_corpus_is_of_a_documented_kind(peer, headers, torch_utils, need, tmp_path):
    need("hipify-perl")
    for case in PROJECT.glob("corpus/*/*/cuda"):
        shutil.copytree(
            case, tmp_path / "tree" / case.parts[-3] / case.parts[-2], ignore_dangling_symlinks=True
        )
    found = compare(peer, tmp_path / "tree", [], headers, tmp_path)
    assert found.unexplained == []
    assert found.files > 50 and set(found.files_by_kind) <= set(KINDS)


def test_every_kind_is_documented():
    page = (PROJECT / "docs/switching.md").read_text()
    assert [kind for kind in KINDS if f"| `{kind}` |" not in page] == []


@pytest.mark.parametrize(
    "ours", [b"cudaFree(p);", b"hipFrea(p);", b"hipFree(q);", b"hipFree();", b'hipFree(p);"x"']
)
def test_a_fault_of_ours_would_not_be_explained(ours):
    facts = Facts(
        Rocm(Path(), frozenset({"hipFree"})), frozenset(tokens(b"cudaFree(p);")), lambda name: False
    )
    assert not all(kinds_of(found, facts) for found in differences(b"hipFree(p);", ours))


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "-quiet -print-stats",
        "-examine plain.h",
        "-hip-kernel",
        "-exclude-files=k.cu",
        "-bogus -ex",
        "-inplace",
    ],
)
def test_the_same_streams_and_files_as_hipify_perl(flags, need, tmp_path):
    def run(name, *command):
        folder = tmp_path / name
        folder.mkdir()
        (folder / "k.cu").write_text(KERNEL)
        (folder / "plain.h").write_text("int plain;\n")
        done = subprocess.run([*command, "k.cu", *flags.split()], cwd=folder, capture_output=True, text=True)
        return (
            done.returncode,
            done.stdout,
            done.stderr,
            {path.name: path.read_text() for path in folder.iterdir()},
        )

    assert run("ours", sys.executable, "-m", "hipify", "perl") == run("theirs", need("hipify-perl"))


def test_the_same_file_names_as_pytorch(torch_utils, monkeypatch):
    spec = importlib.util.spec_from_file_location("their_hipify", torch_utils / "hipify/__init__.py")
    monkeypatch.setitem(sys.modules, spec.name, importlib.util.module_from_spec(spec))
    theirs = importlib.import_module("their_hipify.hipify_python").get_hip_file_path
    folders = [
        "",
        "src/",
        "cuda/",
        "barracuda/",
        "aten/src/THC/",
        "caffe2/core/",
        "torch/csrc/cuda/",
        "../CUDA/",
    ]
    names = ["a.cu", "a.cuh", "a_cuda.cpp", "CUDAGuard.h", "THCTensor.cu", "a.h.in", "Makefile", "a.cuda"]
    for folder, name, is_extension in itertools.product(folders, names, [False, True]):
        assert get_hip_file_path(folder + name, is_extension) == theirs(folder + name, is_extension)
