"""Translated warp code, run in the emulator, returns what the original does in CUDA.

The first line of probes/expected.txt.xz says where its results come from.
"""

import lzma
from pathlib import Path

import pytest

import hipify
from hipify.settings import Settings
from tests.conftest import find_toolchain
from tests.emulator.running import build, output_of

PROBES = Path(__file__).parent / "probes"


def results(output):
    """Each thread's result, by probe and scenario."""
    rows = (line.split() for line in output.decode().splitlines() if not line.startswith("#"))
    return {(probe, scenario): values for probe, scenario, *values in rows}


@pytest.fixture(scope="module")
def expected():
    return results(lzma.decompress((PROBES / "expected.txt.xz").read_bytes()))


def recorder(toolchain, gpu, settings, folder):
    hipify.translate_tree(PROBES, folder / "hip", settings=settings)
    return build(toolchain, folder / "hip/record.cu", folder / "record", [gpu])


def differences(emulated, expected):
    assert emulated.keys() == expected.keys(), "make the expected results again"
    return [
        f"{probe} in {scenario}: thread {thread} has {ours}, CUDA {theirs}"
        for (probe, scenario), values in emulated.items()
        for thread, (ours, theirs) in enumerate(zip(values, expected[probe, scenario], strict=True))
        if ours != theirs
    ]


# tests/device_code pairs each GPU with the other release.
@pytest.mark.parametrize(("gpu", "release"), [("gfx90a", "6.4"), ("gfx942", "7.2"), ("gfx1100", "6.4")])
def test_every_probe_returns_what_cuda_does(gpu, release, expected, tmp_path):
    toolchain = find_toolchain(release)
    program = recorder(toolchain, gpu, Settings(), tmp_path)
    assert differences(results(output_of(toolchain, program)), expected)[:10] == []
    # Nor may they depend on what memory held before, or on the order in which wavefronts run.
    shaken = output_of(toolchain, program, poison=1, reverse=1, slice=7)
    assert differences(results(shaken), expected)[:10] == []


def test_tiles_mean_the_same_with_native_warps(rocm_7_2, expected, tmp_path):
    program = recorder(rocm_7_2, "gfx90a", Settings(warp="native"), tmp_path)
    tiles = {key: values for key, values in expected.items() if key[0].startswith("tile")}
    assert differences(results(output_of(rocm_7_2, program, "tile")), tiles)[:10] == []
    # A whole wavefront votes.
    halves = expected["legacy_ballot", "full-random"]
    whole = int(halves[32], 16) << 32 | int(halves[0], 16)
    ballots = results(output_of(rocm_7_2, program, "legacy_ballot"))
    assert ballots["legacy_ballot", "full-random"][:64] == [f"{whole:x}"] * 64
