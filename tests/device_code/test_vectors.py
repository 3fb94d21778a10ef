"""The probes, translated and run in the emulator, return what real CUDA returned."""

import json
import lzma
import re
import shutil

import pytest

import hipify
from hipify import engine
from hipify.facts import SUPPORT_FOLDER, FileContext
from hipify.ptx.table import forms
from hipify.settings import Settings
from tests.conftest import find_toolchain
from tests.device_code import intrinsic_probes
from tests.device_code.probe import FOLDER, packed, program, unpacked
from tests.device_code.record import VECTORS, every_probe
from tests.emulator.running import build, output_of

# These have no result that a row of inputs decides, or only forward to one that is probed.
UNPROBED_NAMES = (
    r"__(trap|brkpt|nanosleep|is[A-Z].*|cvta_.*|NV_.*|nv_atomic_(?!fetch_|\w*exchange_n).*)|cuda::.*"
)
UNPROBED_FORMS = (
    r"(trap|brkpt|nanosleep|bar_sync|barrier|shfl_(?!sync)|vote_(?!sync)).*|cvt_(bf16_.8|.8_bf16)"
)


@pytest.fixture(scope="module")
def vectors():
    stored = json.loads(lzma.decompress(VECTORS.read_bytes()))
    assert stored["version"] == 1
    return stored


def translated(probes, folder):
    cuda = folder / "cuda"
    cuda.mkdir()
    shutil.copy(FOLDER / "driver.h", cuda)
    (cuda / "probes.cu").write_text(program(probes))
    result = hipify.translate_tree(cuda, folder / "hip", settings=Settings())
    assert [each for each in result.diagnostics if each.severity == "error"] == []
    return folder / "hip/probes.cu"


def disagreements(source, toolchain, gpu, probes, vectors):
    executable = build(toolchain, source, source.with_suffix(""), [gpu])
    output = output_of(toolchain, executable, given=packed(vectors["rows"]))
    found = {}
    for probe, emulated in zip(probes, unpacked(output, probes).values(), strict=True):
        for row, pair in enumerate(zip(vectors["results"][probe.name], emulated, strict=True)):
            if not probe.agrees(*pair):
                found.setdefault(probe.name, f"row {row}: CUDA gave {pair[0]:#x}, the helper {pair[1]:#x}")
    return found


# tests/warps pairs each GPU with the other release.
@pytest.mark.parametrize(("gpu", "release"), [("gfx90a", "7.2"), ("gfx942", "6.4"), ("gfx1100", "7.2")])
def test_helpers_return_what_cuda_returned(gpu, release, vectors, tmp_path):
    toolchain, probes = find_toolchain(release), every_probe()
    assert disagreements(translated(probes, tmp_path), toolchain, gpu, probes, vectors) == {}


def test_broken_helpers_are_caught(vectors, rocm_6_4, tmp_path):
    """Each fault is one that HIP or a plain port has. The last two forget the upper half of a wavefront."""
    faults = {
        "__vavgs4(uint uint)": ("simd.h", "(x + y >= 0)", "1"),
        "__float2int_rn(float)": ("conversion.h", "x >= Float(high) ? high : ", "x >= Float(high) ? 0 : "),
        "__fadd_rd(float float)": ("rounding.h", "mode == Rounding::rd ? -1 : 1", "1"),
        "__hne2(half2 half2)": ("half_compare.h", "ne, x < y || x > y", "ne, x != y"),
        "prmt.b32": ("ptx_bits.h", "selectors & 8 ? byte >> 7 : byte", "byte"),
        "vote.sync.ballot": ("warp.h", "wavefront::ballot(vote) >> base()", "wavefront::ballot(vote)"),
        "shfl.sync.bfly.b32 %0|p, %2, %3, 31": ("warp.h", "read(base() + source,", "read(source,"),
    }
    every = every_probe()
    broken = [next(probe for probe in every if name in probe.name) for name in faults]
    probes = [*broken, *(probe for probe in every if probe.name == "__vadd4(uint uint)")]
    source = translated(probes, tmp_path)
    for name, right, wrong in faults.values():
        header = source.parent / SUPPORT_FOLDER / name
        assert right in header.read_text()
        header.write_text(header.read_text().replace(right, wrong))
    assert list(disagreements(source, rocm_6_4, "gfx90a", probes, vectors)) == [
        probe.name for probe in broken
    ]


def test_every_helper_has_a_probe_and_every_probe_a_recording(vectors):
    probes = every_probe()
    assert [probe.name for probe in probes] == list(vectors["results"])
    cuda = program(probes)
    called = set(re.findall(r"\w+", cuda))
    assert [
        n
        for n in intrinsic_probes.emulated_names()
        if n not in called and not re.fullmatch(UNPROBED_NAMES, n)
    ] == []
    hip = engine.translate(cuda.encode(), FileContext("probes.cu", support_dir="."), Settings()).data.decode()
    helpers = set(re.findall(r"_ptx::(\w+)", hip))
    assert [name for name in forms() if name not in helpers and not re.fullmatch(UNPROBED_FORMS, name)] == []
