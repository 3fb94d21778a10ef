"""The probes, translated and run in the emulator, return what real CUDA returned."""

import re
import shutil

import pytest

import hipify
from hipify import engine
from hipify.facts import SUPPORT_FOLDER, FileContext
from hipify.flags.dialect import dialect_flags
from hipify.ptx.table import forms
from hipify.settings import Settings
from tests.conftest import find_toolchain
from tests.device_code import intrinsic_probes
from tests.device_code.probe import FOLDER, packed, program, unpacked
from tests.device_code.ptx_probes import MATRIX_HEADERS
from tests.device_code.record import HELPERS, LIBRARY, NARROW, SMALL_FLOATS, SUITES
from tests.emulator.running import build, output_of

# These have no result that a row of inputs decides, or only forward to one that is probed.
UNPROBED_NAMES = (
    r"__(trap|brkpt|nanosleep|is[A-Z].*|cvta_.*|NV_.*|nv_is_.*|nv_atomic_(?!fetch_|\w*exchange_n).*)|cuda::.*"
)
UNPROBED_FORMS = (
    r"(trap|brkpt|nanosleep|bar_sync|barrier|shfl_(?!sync)|vote_(?!sync)).*|cvt_(bf16_.8|.8_bf16)"
    r"|applypriority|discard|setmaxnreg.*|createpolicy_cvt_b64"
)


def translated(suite, folder, **settings):
    cuda = folder / "cuda"
    cuda.mkdir()
    shutil.copy(FOLDER / "driver.h", cuda)
    (cuda / "probes.cu").write_text(program(suite.probes, suite.headers))
    result = hipify.translate_tree(cuda, folder / "hip", settings=Settings(**settings))
    assert [each for each in result.diagnostics if each.severity == "error"] == []
    return folder / "hip/probes.cu"


def disagreements(source, toolchain, gpu, suite, *flags):
    vectors, found = suite.recorded(), {}
    executable = build(toolchain, source, source.with_suffix(""), [gpu], *flags)
    results = unpacked(output_of(toolchain, executable, given=packed(vectors["rows"])), suite.probes)
    for probe in suite.probes:
        triples = zip(vectors["rows"], vectors["results"][probe.name], results[probe.name], strict=True)
        for index, (row, recorded, emulated) in enumerate(triples):
            if not probe.agrees(recorded, emulated) and not (probe.skips and probe.skips(row)):
                found.setdefault(probe.name, f"row {index}: CUDA gave {recorded:#x}, and HIP {emulated:#x}")
    return found


# tests/warps pairs each GPU with the other release.
@pytest.mark.parametrize(("gpu", "release"), [("gfx90a", "7.2"), ("gfx942", "6.4"), ("gfx1100", "7.2")])
def test_helpers_return_what_cuda_returned(gpu, release, tmp_path):
    assert disagreements(translated(HELPERS, tmp_path), find_toolchain(release), gpu, HELPERS) == {}


@pytest.mark.parametrize(("gpu", "release"), [("gfx1100", "6.4"), ("gfx942", "7.2")])
def test_the_libraries_return_what_cudas_returned(gpu, release, tmp_path):
    source = translated(LIBRARY, tmp_path)
    assert disagreements(source, find_toolchain(release), gpu, LIBRARY, *dialect_flags()) == {}


def test_fp4_and_fp6_convert_as_cudas_did(rocm_7_2, tmp_path):
    assert disagreements(translated(NARROW, tmp_path, rocm=(7, 2)), rocm_7_2, "gfx90a", NARROW) == {}


def test_ptx_on_small_floats_returns_what_cudas_returned(rocm_6_4, tmp_path):
    assert disagreements(translated(SMALL_FLOATS, tmp_path), rocm_6_4, "gfx90a", SMALL_FLOATS) == {}


def test_broken_helpers_are_caught(rocm_6_4, tmp_path):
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
    every = HELPERS.probes
    broken = [next(probe for probe in every if name in probe.name) for name in faults]
    probes = [*broken, *(probe for probe in every if probe.name == "__vadd4(uint uint)")]
    suite = HELPERS._replace(probes=probes)
    source = translated(suite, tmp_path)
    for name, right, wrong in faults.values():
        header = source.parent / SUPPORT_FOLDER / name
        assert right in header.read_text()
        header.write_text(header.read_text().replace(right, wrong))
    assert list(disagreements(source, rocm_6_4, "gfx90a", suite)) == [probe.name for probe in broken]


@pytest.mark.parametrize("suite", SUITES, ids=lambda suite: suite.path.name)
def test_every_probe_has_a_recording(suite):
    assert [probe.name for probe in suite.probes] == list(suite.recorded()["results"])


def test_every_helper_has_a_probe():
    cuda = program(HELPERS.probes + SMALL_FLOATS.probes)
    called = set(re.findall(r"\w+", cuda))
    assert [
        n
        for n in intrinsic_probes.emulated_names()
        if n not in called and not re.fullmatch(UNPROBED_NAMES, n)
    ] == []
    hip = engine.translate(cuda.encode(), FileContext("probes.cu", support_dir="."), Settings()).data.decode()
    helpers = set(re.findall(r"_ptx::(\w+)", hip))
    helpers |= {name for name, form in forms().items() if form.support in MATRIX_HEADERS}
    assert [name for name in forms() if name not in helpers and not re.fullmatch(UNPROBED_FORMS, name)] == []
