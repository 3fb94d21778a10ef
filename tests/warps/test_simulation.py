"""Translated warp code, run on simulated wavefronts, returns what the original does in CUDA.

The first line of probes/expected.txt.xz says where its results come from.
"""

import lzma
import shutil
import subprocess
from pathlib import Path

import pytest

import hipify
from hipify.facts import SUPPORT_FOLDER
from hipify.settings import Settings

PROBES = Path(__file__).parent / "probes"
SIMULATION = Path(__file__).parent / "simulation"


def results(text):
    """Each thread's result, by probe and scenario."""
    rows = (line.split() for line in text.splitlines() if not line.startswith("#"))
    return {(probe, scenario): values for probe, scenario, *values in rows}


@pytest.fixture(scope="module")
def expected():
    return results(lzma.decompress((PROBES / "expected.txt.xz").read_bytes()).decode())


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probes") / "hip"
    hipify.translate_tree(PROBES, folder, settings=Settings())
    return folder


def build(compiler, folder, *flags):
    program = folder / "simulation"
    options = ["-std=c++14", "-O0", "-U_FORTIFY_SOURCE", "-D__HIPCC__", f"-I{SIMULATION}", f"-I{folder}"]
    subprocess.run([compiler, *options, *flags, *SIMULATION.glob("*.cpp"), "-o", program], check=True)
    return program


def differences(program, width, expected, prefix=""):
    output = subprocess.run([program, str(width), prefix], capture_output=True, text=True, check=True)
    simulated = results(output.stdout)
    assert simulated
    assert simulated.keys() == {key for key in expected if key[0].startswith(prefix)}, (
        "make the expected results again"
    )
    return [
        f"{probe} in {scenario}: thread {thread} has {ours}, CUDA {theirs}"
        for (probe, scenario), values in simulated.items()
        for thread, (ours, theirs) in enumerate(zip(values, expected[probe, scenario], strict=True))
        if ours != theirs
    ]


@pytest.fixture(scope="module")
def program(translated, need):
    return build(need("g++"), translated)


@pytest.mark.parametrize("width", [32, 64])
def test_every_probe_returns_what_cuda_does(width, program, expected):
    assert differences(program, width, expected)[:10] == []


def test_tiles_mean_the_same_with_native_warps(translated, expected, need, tmp_path):
    folder = shutil.copytree(translated, tmp_path / "hip")
    native = build(need("g++"), folder, "-DHIPIFY_NATIVE_WARP", "-D__GFX9__")
    assert differences(native, 64, expected, "tile")[:10] == []
    # A whole wavefront votes.
    output = subprocess.run([native, "64", "legacy_ballot"], capture_output=True, text=True, check=True)
    halves = expected["legacy_ballot", "full-random"]
    whole = int(halves[32], 16) << 32 | int(halves[0], 16)
    assert results(output.stdout)["legacy_ballot", "full-random"][:64] == [f"{whole:x}"] * 64


@pytest.mark.parametrize(
    ("right", "wrong", "probes"),
    [
        ("wavefront::ballot(vote) >> base()", "wavefront::ballot(vote)", "ballot"),
        ("wavefront::read(base() + source,", "wavefront::read(source,", "shfl_down"),
    ],
)
def test_a_helper_that_forgets_the_upper_half_fails(
    right, wrong, probes, translated, expected, need, tmp_path
):
    folder = shutil.copytree(translated, tmp_path / "hip")
    header = folder / SUPPORT_FOLDER / "warp.h"
    header.write_text(header.read_text().replace(right, wrong))
    broken = build(need("g++"), folder)
    assert not differences(broken, 32, expected, probes)
    assert differences(broken, 64, expected, probes)
