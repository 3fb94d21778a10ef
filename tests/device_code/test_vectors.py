"""The probes, translated and run on the CPU against the shipped headers, return what real CUDA returned."""

import json
import lzma
import re
import subprocess

import pytest

from hipify import engine
from hipify.facts import FileContext
from hipify.ptx.table import forms
from hipify.settings import Settings
from tests.device_code import intrinsic_probes, ptx_probes
from tests.device_code.probe import FOLDER, HEADERS, packed, program, unpacked
from tests.device_code.record import VECTORS, every_probe
from tests.support_headers import write_headers

SIMULATION = FOLDER.parent / "warps/simulation"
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


def translated(probes, headers, folder):
    # The qualifier of the probes is a macro, so the last line tells the rules that this is device code.
    cuda = program(probes, headers) + "__device__ void unused();\n"
    translation = engine.translate(cuda.encode(), FileContext("probes.cu", support_dir="."), Settings())
    assert [each for each in translation.diagnostics if each.severity == "error"] == []
    (folder / "probes.cpp").write_bytes(translation.data)
    return folder / "probes.cpp"


def disagreements(executable, probes, vectors):
    output = subprocess.run([executable], input=packed(vectors["rows"]), stdout=subprocess.PIPE, check=True)
    found = {}
    for probe, replayed in zip(probes, unpacked(output.stdout, probes).values(), strict=True):
        for row, pair in enumerate(zip(vectors["results"][probe.name], replayed, strict=True)):
            if not probe.agrees(*pair):
                found.setdefault(probe.name, f"row {row}: CUDA gave {pair[0]:#x}, the helper {pair[1]:#x}")
    return found


def replay(probes, include, hipcc, linker, folder):
    source = translated(probes, HEADERS, folder)
    flags = ["--cuda-host-only", "-O0", "-w", "-std=c++17", f"-I{include}", f"-I{FOLDER}"]
    subprocess.run([hipcc, *flags, "-c", source, "-o", folder / "probes.o"], check=True)
    # Linked without HIP's runtime, which the probes don't call and which wants a GPU driver.
    subprocess.run([linker, folder / "probes.o", "-o", folder / "probes"], check=True)
    return folder / "probes"


def test_helpers_return_what_cuda_returned(vectors, hipcc, need, tmp_path):
    probes = [*intrinsic_probes.probes(), *ptx_probes.probes()]
    include = write_headers(tmp_path / "include")
    assert disagreements(replay(probes, include, hipcc, need("g++"), tmp_path), probes, vectors) == {}


@pytest.mark.parametrize("width", [32, 64])
def test_warp_instructions_return_what_cuda_returned(width, vectors, need, tmp_path):
    probes = list(ptx_probes.warp_probes())
    sources = [translated(probes, ["cuda_runtime.h"], tmp_path), SIMULATION / "wavefronts.cpp"]
    flags = ["-O0", "-w", "-std=c++17", "-fno-omit-frame-pointer", "-D__HIPCC__", f"-DWAVEFRONT={width}"]
    flags += [f"-I{folder}" for folder in (SIMULATION, write_headers(tmp_path / "include"), FOLDER)]
    subprocess.run([need("g++"), *flags, *sources, "-o", tmp_path / "probes"], check=True)
    assert disagreements(tmp_path / "probes", probes, vectors) == {}


def test_broken_helpers_are_caught(vectors, hipcc, need, tmp_path):
    """Each fault is one that HIP or a plain port has."""
    faults = {
        "__vavgs4(uint uint)": ("simd.h", "(x + y >= 0)", "1"),
        "__float2int_rn(float)": ("conversion.h", "x >= Float(high) ? high : ", ""),
        "__fadd_rd(float float)": ("rounding.h", "mode == Rounding::rd ? -1 : 1", "1"),
        "__hne2(half2 half2)": ("half_compare.h", "ne, x < y || x > y", "ne, x != y"),
        "prmt.b32": ("ptx_bits.h", "selectors & 8 ? byte >> 7 : byte", "byte"),
    }
    include = write_headers(tmp_path / "include")
    for header, right, wrong in faults.values():
        text = (include / header).read_text()
        assert right in text
        (include / header).write_text(text.replace(right, wrong))
    probes = [probe for probe in every_probe() if probe.name in (*faults, "__vadd4(uint uint)")]
    executable = replay(probes, include, hipcc, need("g++"), tmp_path)
    assert disagreements(executable, probes, vectors).keys() == faults.keys()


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
